package format_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// FuzzFormat checks that no text makes a formatter panic, that a field gives
// what its spec alone gives, and that the result is well-formed text.
func FuzzFormat(f *testing.F) {
	for _, spec := range []string{"", "é^+#012,.3_f", ".", "99999999999999999999", "{}", "!r:>{1}", "%(a", "%*.*d%%", "[0].x", "=c", "\xff<5"} {
		f.Add(spec, -1234.5, int64(65))
	}
	f.Fuzz(func(t *testing.T, spec string, x float64, n int64) {
		in := object.New(t.Context(), object.Options{})
		defer in.Close()
		values := starlark.Tuple{starlark.Float(x), starlark.MakeInt64(n), starlark.String("né")}
		unnamed := func(name string) (starlark.Value, error) { return nil, raise.KeyError.With(starlark.String(name)) }
		for _, v := range values {
			want, err := format.Value(in, v, spec)
			if err == nil && !utf8.ValidString(want) {
				t.Errorf("format(%s, %q) = %q, which is not UTF-8", v, spec, want)
			}
			got, fieldErr := format.Template(in, "{:"+spec+"}", starlark.Tuple{v}, unnamed)
			if !strings.ContainsAny(spec, "{}") && (err == nil && got != starlark.String(want) || (err == nil) != (fieldErr == nil)) {
				t.Errorf("{:%s} of %s = %q, %v; want %q, %v", spec, v, got, fieldErr, want, err)
			}
		}
		_ = raise.Try(func() error { // Any error will do.
			_, _ = format.Percent(in, spec, values)
			_, err := format.Template(in, "{"+spec+"}", values, unnamed)
			return err
		})
		text, err := format.Value(in, values[0], "+_.17g")
		if back, _ := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64); err != nil || back != x && !math.IsNaN(x) {
			t.Errorf("format(%v, '+_.17g') = %q, %v, which does not read back", x, text, err)
		}
	})
}
