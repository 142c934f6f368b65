package system

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// calendarMembers are the functions of the module time that know about dates.
func calendarMembers() []object.Member {
	return []object.Member{
		object.Borrow("_moments", "struct_time", "A date and time as a tuple, whose fields are tm_year, tm_mon and so on."),
		object.Borrow("_moments", "gmtime", "The `struct_time` in UTC, now or at so many seconds since 1970."),
		object.Borrow("_moments", "localtime", "`gmtime` in the machine's time zone."),
		object.Borrow("_moments", "asctime", "A `struct_time` as text."),
		object.Borrow("_moments", "ctime", "The local time as text, now or at so many seconds since 1970."),
		object.Func("mktime", object.Rows{py.Any("t")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			moment, err := joinMoment(in, args.At(0), time.Local)
			return starlark.Float(moment.Unix()), err
		}, "The seconds since 1970 of a local `struct_time`."),
		object.Func("strftime", object.Rows{py.Text("format"), py.Maybe("t")}, strftime,
			"A time as text: now, a `struct_time`, or seconds since 1970."),
	}
}

func momentsModule() *object.Module {
	seconds := object.Float.Where("a time within a million years of 1970", func(s float64) bool { return math.Abs(s) < 3e13 })
	return &object.Module{Name: "_moments", Python: pythonFiles(), Members: []object.Member{
		object.Func("_split", object.Rows{object.Arg("seconds", seconds), object.Arg("local", object.Bool)}, splitMoment, ""),
	}}
}

func splitMoment(_ *object.Interp, args object.Args) (starlark.Value, error) {
	t := time.Unix(int64(math.Floor(args.Float(0))), 0)
	if !args.At(1).Truth() {
		t = t.In(time.FixedZone("GMT", 0))
	}
	summer := 0
	if t.IsDST() {
		summer = 1
	}
	var fields starlark.Tuple
	for _, n := range []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), (int(t.Weekday()) + 6) % 7, t.YearDay(), summer} {
		fields = append(fields, starlark.MakeInt(n))
	}
	zone, offset := t.Zone()
	return append(fields, starlark.String(zone), starlark.MakeInt(offset)), nil
}

// joinMoment reads a struct_time, or a tuple like one.
func joinMoment(in *object.Interp, v starlark.Value, zone *time.Location) (time.Time, error) {
	var fields []starlark.Value
	if object.IsIterable(v) {
		fields = py.Collect(in, v)
	}
	if len(fields) != 9 {
		return time.Time{}, raise.TypeError.Errorf("got %s, want a struct_time or a tuple of 9 ints", show.Brief(v))
	}
	var n [6]int
	for i := range n {
		var err error
		if n[i], err = object.Int.From(object.Site{In: in}, fields[i]); err != nil {
			return time.Time{}, err
		}
	}
	return time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], 0, zone), nil
}

func strftime(in *object.Interp, args object.Args) (starlark.Value, error) {
	t := py.Given(args, 1)
	if t == nil {
		return formatTime(time.Now(), args.Text(0))
	}
	if seconds, ok := starlark.AsFloat(t); ok {
		return formatTime(time.Unix(int64(seconds), 0), args.Text(0))
	}
	zone := time.Local
	if name, _ := in.LookupAttr(t, "tm_zone"); name != nil && name != starlark.None {
		offset, _ := starlark.AsInt32(py.Attr(in, t, "tm_gmtoff"))
		zone = time.FixedZone(show.Str(name), offset)
	}
	moment, err := joinMoment(in, t, zone)
	if err != nil {
		return nil, err
	}
	return formatTime(moment, args.Text(0))
}

func formatTime(moment time.Time, format string) (starlark.Value, error) {
	layouts := map[byte]string{
		'Y': "2006", 'y': "06", 'm': "01", 'd': "02", 'e': "_2", 'j': "002", 'H': "15", 'I': "03", 'M': "04", 'S': "05", 'p': "PM",
		'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'z': "-0700", 'Z': "MST", '%': "%", 'R': "15:04", 'D': "01/02/06",
		'F': time.DateOnly, 'T': time.TimeOnly, 'X': time.TimeOnly, 'x': "01/02/06", 'c': time.ANSIC, 'f': ".000000",
	}
	var out strings.Builder
	for rest := format; ; rest = rest[1:] {
		var literal string
		literal, rest, _ = strings.Cut(rest, "%")
		out.WriteString(literal)
		switch {
		case rest == "":
			return starlark.String(out.String()), nil
		case rest[0] == 'w':
			out.WriteString(strconv.Itoa(int(moment.Weekday())))
		case rest[0] == 'U': // The weeks are counted from the first Sunday.
			fmt.Fprintf(&out, "%02d", (moment.YearDay()+6-int(moment.Weekday()))/7)
		case layouts[rest[0]] == "":
			return nil, raise.ValueError.Errorf("strftime() does not support %%%.1s", rest)
		default:
			out.WriteString(strings.TrimPrefix(moment.Format(layouts[rest[0]]), "."))
		}
	}
}
