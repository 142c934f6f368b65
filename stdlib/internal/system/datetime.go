package system

import (
	_ "embed"
	"time"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

//go:embed datetime.star
var datetimeSource string

// datetimeModule gives the calendar to datetime.star, which holds a moment as
// microseconds since 1970 on a clock with no zone.
func datetimeModule() *object.Module {
	moment := func(args object.Args) time.Time { return time.UnixMicro(int64(args.Int(0))).UTC() }
	ticks := py.Int("microseconds")
	return &object.Module{Name: "datetime", Doc: "`datetime` without zones, and `timedelta`.", Source: datetimeSource, Members: []object.Member{
		object.Func("_local", object.Rows{ticks}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			_, offset := moment(args).Local().Zone()
			return starlark.MakeInt(args.Int(0) + offset*1e6), nil
		}, ""),
		object.Func("_midnight", object.Rows{py.Int("year"), py.Int("month"), py.Int("day")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.MakeInt64(time.Date(args.Int(0), time.Month(args.Int(1)), args.Int(2), 0, 0, 0, 0, time.UTC).UnixMicro()), nil
		}, ""),
		object.Func("_strftime", object.Rows{ticks, py.Text("format")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return formatTime(moment(args), args.Text(1))
		}, ""),
	}}
}
