package object_test

import (
	"strings"
	"testing"

	"nsstar/tests/reference"
)

// failures are lines of both languages, with the exception that CPython raises.
const failures = `KeyError {}["a"]
KeyError {}[(1, "not in x", -2.5)]
KeyError {}.pop(1)
KeyError set().remove(1)
IndexError [][0]
IndexError (1,)[-2]
IndexError "a"[1]
IndexError [].pop()
ZeroDivisionError 1 / 0
ZeroDivisionError 1 // 0
ZeroDivisionError 1.5 % 0
AttributeError None.size
AttributeError (1).size = 2
AttributeError object().size
TypeError 1 + "a"
TypeError -"a"
TypeError 1 < "a"
TypeError None > 1
TypeError object() < object()
TypeError {[]: 1}
TypeError [1]["a"]
TypeError [1][0.5:]
TypeError None[0]
TypeError (1,)[0] = 2
TypeError None()
TypeError object()()
TypeError object(1)
TypeError len(1)
TypeError len(object())
TypeError [x for x in 1]
TypeError [x for x in object()]
TypeError 1 in 2
TypeError a, b = 1
TypeError (lambda: 1)(2)
TypeError (lambda a: 1)()
TypeError (lambda a: 1)(1, b = 2)
TypeError (lambda a: 1)(1, a = 2)
TypeError (lambda a: 1)(**1)
ValueError a, b = [1]
ValueError a, b = [1, 2, 3]
ValueError [1][::0]
ValueError [1].index(2)
ValueError [1].remove(2)
ValueError "a".index("b")
ValueError 1 << -1
OverflowError (1 << 500) * (1 << 500) * (1 << 500) * 1.0
NameError (lambda: later)(); later = 1
RecursionError f = lambda: f(); f()
`

func TestStarlarkErrorsAreThoseOfPython(t *testing.T) {
	for line := range strings.Lines(failures) {
		want, code, _ := strings.Cut(line, " ")
		if got := run(t, code); !strings.HasPrefix(got, want+":") {
			t.Errorf("%sgot %s, want a %s", code, got, want)
		}
	}
}

func TestPythonRaisesTheListedFailures(t *testing.T) {
	program := "for line in r'''" + failures + `'''.splitlines():
    want, code = line.split(" ", 1)
    try:
        exec(code, {})
        print(line)
    except Exception as e:
        if type(e).__name__ != want:
            print(line)`
	if wrong := reference.Eval(t, program); wrong != "" {
		t.Errorf("CPython disagrees with:\n%s", wrong)
	}
}

func TestExceptionsReadAsInPython(t *testing.T) {
	check(t, `Drop = class_("Drop", ValueError, __init__ = lambda self, a, b: None)`, map[string]string{
		`{}["a"]`:            "KeyError: 'a'",
		`{}[(1, None)]`:      "KeyError: (1, None)",
		`raise_(Drop(1, 2))`: "Drop: (1, 2)",
		`raise_(KeyError)`:   "KeyError:",
		`raise_("no")`:       "TypeError: exceptions must derive from BaseException, and str does not",
		`raise_()`:           "RuntimeError: No active exception to reraise",
		`print([ValueError("a")], OSError(2, "gone"), StopIteration(3).value, issubclass(Drop, Exception))`: "" +
			"[ValueError('a')] [Errno 2] gone 3 True",
	})
}
