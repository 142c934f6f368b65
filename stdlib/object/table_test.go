package object_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

type leaky struct {
	rate float64
	bucket
	replaced []string
}

func leakyTable() *object.Table[leaky] {
	inner := func(l *leaky) *bucket { return &l.bucket }
	return &object.Table[leaky]{
		Name: "Leaky", Base: object.Extends(bucketTable(), inner),
		New: func(_ *object.Object, args object.Args) (*leaky, error) {
			return &leaky{rate: args.Float(args.Index("per_minute")) / 60}, nil
		},
		Ready: func(_ *object.Object, l *leaky) error {
			if l.rate > l.depth {
				return raise.ValueError.Errorf("it leaks too fast")
			}
			return nil
		},
		Replaced: func(self *object.Object, l *leaky, method string) {
			l.replaced = append(l.replaced, fmt.Sprint(method, " ", self.Override(method) != nil))
		},
		Rows: append(object.Lift(inner, bucketTable().Rows[0]),
			object.Param("per_minute", object.Float, "").Default(starlark.MakeInt(60)).KeywordOnly(),
			object.Getter("rate", object.Float, func(_ *object.Object, l *leaky) float64 { return l.rate }, ""),
			object.Field("replaced", object.SliceOf(object.String), func(l *leaky) *[]string { return &l.replaced }, ""),
			object.Method("__len__", nil, func(_ *object.Object, l *leaky, _ object.Args) (starlark.Value, error) {
				return starlark.MakeInt(int(l.level)), nil
			}, ""),
		),
	}
}

const loadBuckets = `load("m", "Bucket", "Leaky")`

func TestConstructorsCheckTheirArguments(t *testing.T) {
	check(t, loadBuckets, map[string]string{
		`print(Bucket(3, level = 2).level)`:         "2.0",
		`print(Leaky(5, per_minute = 120).rate)`:    "2.0",
		`Bucket()`:                                  "TypeError: Bucket() is missing 1 argument: depth",
		`Bucket(1, 2, 3)`:                           "TypeError: Bucket() takes at most 2 positional arguments, and got 3",
		`Leaky(1, 2)`:                               "TypeError: Leaky() takes 1 positional argument, and got 2",
		`Bucket(1, depth = 2)`:                      "TypeError: Bucket() got multiple values for argument 'depth'",
		`Bucket(1, lvel = 2)`:                       "TypeError: Bucket() got an unexpected keyword argument 'lvel' (did you mean level?)",
		`Bucket("deep")`:                            "TypeError: Bucket(): depth: got str, want a number",
		`Bucket(float("nan"))`:                      "ValueError: Bucket(): depth: got nan, want an amount that is not negative",
		`Leaky(1, per_minute = None)`:               "TypeError: Leaky(): per_minute: got NoneType, want a number",
		`Leaky(1, per_minute = 600)`:                "ValueError: it leaks too fast",
		`Bucket(1).fill(-1)`:                        "ValueError: Bucket.fill(): tokens: got -1, want an amount that is not negative",
		`Bucket(1).dept`:                            "AttributeError: 'Bucket' object has no attribute 'dept' (did you mean depth?)",
		`Leaky(1).rate = 2`:                         "AttributeError: attribute 'rate' of 'Leaky' objects cannot be changed",
		`Bucket.fill(3, 1)`:                         "TypeError: Bucket.fill() needs a Bucket as its first argument",
		`class_("C", fill = Bucket.fill)().fill(1)`: "TypeError: Bucket.fill() needs a Bucket as its first argument",
	}, bucketTable(), leakyTable())
}

func TestBuiltinClassesCanBeExtended(t *testing.T) {
	const prelude = loadBuckets + `
def init(self, early = False):
    if early:
        self.level = 2
        self.depth = 99
    Leaky.__init__(self, 8)
Double = class_("Double", Leaky, __init__ = init, fill = lambda self, n: super(Double, self).fill(2 * n))`
	check(t, prelude, map[string]string{
		"b = Leaky(5)\nb.fill(3)\nb.tag = 1\nprint(b.level, len(b), b.tag, isinstance(b, Bucket))": "3.0 3 1 True",
		"b = Double()\nb.fill(3)\nprint(b.level)":                                                  "6.0",
		"b = Double(early = True)\nprint(b.level, b.depth, b.__dict__)":                            "2.0 8.0 {}",
		"b = Double()\nb.fill = len\nb.tag = 1\nprint(b.replaced)":                                 "['fill true']",
		"b = Leaky(1)\nBucket.fill = len\nprint(b.replaced)":                                       "['fill true']",
		"b = Leaky(1)\nb.fill = len\ndelattr(b, 'fill')\nprint(b.replaced)":                        "['fill true', 'fill false']",
		`class_("Lazy", Leaky, __init__ = lambda self: None)().fill(1)`: "AttributeError: " +
			"this Lazy is used as a Leaky before Leaky.__init__ has run; call it from Lazy.__init__",
		`class_("C", Bucket, ValueError)`:     "TypeError: a class cannot extend both Bucket and ValueError; keep one of them in an attribute instead",
		`class_("C", Bucket, Leaky)`:          "TypeError: class C: its bases allow no consistent method resolution order",
		`class_("C", __getattribute__ = len)`: "TypeError: class C: __getattribute__ is not supported; use __getattr__ or a property",
		`class_("C", bool)`:                   "TypeError: a class cannot extend bool here; keep the bool in an attribute instead",
	}, bucketTable(), leakyTable())
}

func TestFunctionsTakeRestAndKeywords(t *testing.T) {
	params := object.Rows{
		object.Arg("a", object.Int), object.Rest("rest", ""), object.Arg("b", object.Any).Default(nil), object.Keywords("more", ""),
	}
	f := object.Func("f", params, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return starlark.String(fmt.Sprint(args.Int(0), args.Rest, args.Has(1), args.Keywords)), nil
	}, "")
	check(t, `load("m", "f")`, map[string]string{
		`print(f(True))`:                  "1 () false []",
		`print(f(1, 2, 3, c = 4, b = 5))`: `1 (2, 3) true [("c", 4)]`,
		`f(b = 1)`:                        "TypeError: f() is missing 1 argument: a",
		`f(1 << 70)`:                      "OverflowError: f(): a: got 1180591620717411303424, want an int of at most 64 bits",
	}, f)

	module := &object.Module{Members: []object.Member{f, leakyTable()}, Source: "def g(x, n = -1):\n    'Adds.'\n    pass"}
	var got []string
	for _, entry := range module.Describe().Members {
		got = append(got, entry.Signature())
	}
	if diff := cmp.Diff([]string{"f(a, *rest, b=..., **more)", "Leaky(depth, *, per_minute=60)", "g(x, n=-1)"}, got); diff != "" {
		t.Errorf("signatures (-want +got):\n%s", diff)
	}
}

func TestWrappingIsOneAllocationAndACallIsNone(t *testing.T) {
	in := object.New(t.Context(), object.Options{})
	defer in.Close()
	class, native := in.Class(bucketTable()), &bucket{depth: 1}
	var o *object.Object
	if n := testing.AllocsPerRun(100, func() { o = object.Wrap(class, native) }); n != 1 {
		t.Errorf("Wrap makes %v allocations, want 1", n)
	}
	fill, err := o.Attr("fill")
	if err != nil {
		t.Fatal(err)
	}
	args := starlark.Tuple{starlark.Float(1)}
	if n := testing.AllocsPerRun(100, func() { _, err = in.CallKw(fill, args, nil) }); n != 0 || err != nil {
		t.Errorf("a method call makes %v allocations and fails with %v, want neither", n, err)
	}
}
