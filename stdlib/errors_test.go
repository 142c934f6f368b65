package stdlib_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"nsstar/runtime"
	"nsstar/stdlib/raise"
)

func TestAnErrorGivesTheLineAndTheCause(t *testing.T) {
	for source, want := range map[string]string{
		`[].sort(len)`:            "sort() takes 0 positional arguments, and got 1",
		`sorted([], revers=True)`: "did you mean",
		`"{:d}".format(1.5)`:      "unknown format code 'd' for object of type 'float'",
		`"%.2f" % None`:           "%f format: got NoneType, want a number",
		`[d.pop(k) for d in [{1: 1, 2: 2}] for k in d]`: "dictionary changed size during iteration",
		`list(map(int, ["x"]))`:                         "invalid literal for int() with base 10: 'x'",
		`10 ** 10 ** 9`:                                 "the limit for an int is 4194304",
		`math.factorial(10 ** 9)`:                       "the limit for an int is 4194304",
		`"%1000000000d" % 1`:                            "above the limit",
		`list(range(10 ** 12))`:                         "limit",
		`math.log(0)`:                                   "expected a positive input, got 0.0",
		`random.gammavariate(math.nan, 1)`:              "alpha and beta must be > 0.0",
		`json.loads('{"a":\n[1 2]}')`:                   "Expecting ',' delimiter: line 2 column 4",
		`json.loads("[" * 100000)`:                      "Nested more than 1000 deep",
		`list(csv.reader(['"'] + ["x" * 99] * 9999))`:   "is a quote left open?",
		`queue.Queue().get()`:                           "would wait for ever",
		`open("missing.csv")`:                           "missing.csv",
		`open("x", "r+")`:                               "the mode 'r+' is not supported",
	} {
		got := run(t, "import csv, json, math, queue, random\nx = "+source+"\n")
		if !strings.Contains(got, "case.py:2:") || !strings.Contains(got, want) {
			t.Errorf("%s reported\n%s\nwant case.py:2 and %q", source, got, want)
		}
	}
}

func TestATimeoutStopsALoopInsideABuiltin(t *testing.T) {
	for _, source := range []string{"sum(itertools.count())", "max(range(10 ** 18))", "-1 in itertools.cycle([1])", "time.sleep(1e6)"} {
		err := runtime.Run(t.Context(), runtime.Options{
			Path: "case.py", Source: []byte("import itertools, time\n" + source), Timeout: 50 * time.Millisecond,
		})
		if !errors.Is(err, raise.ErrLimit) {
			t.Errorf("%s ended with %v, want the time limit", source, err)
		}
	}
}
