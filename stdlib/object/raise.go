package object

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
)

// IsException reports whether v is an instance of BaseException.
func IsException(v starlark.Value) bool {
	o, ok := v.(*Object)
	return ok && o.class.exception
}

// instantiateException takes an exception, or a class to make one of.
func (in *Interp) instantiateException(exc starlark.Value) (_ *Object, err error) {
	if c, ok := exc.(*Class); ok && c.exception {
		if exc, err = in.Call(c); err != nil {
			return nil, err
		}
		if !IsException(exc) {
			return nil, raise.TypeError.Errorf("calling %s should have returned an instance of BaseException, not %s", c, TypeName(exc))
		}
	}
	if !IsException(exc) {
		return nil, raise.Hinted(raise.TypeError.Errorf("exceptions must derive from BaseException"), func() string { return ", and " + TypeName(exc) + " does not" })
	}
	return exc.(*Object), nil
}

// Raise returns the error of raising an exception, or a class to make one of.
// An exception that was caught keeps the frames it came from.
func (in *Interp) Raise(exc starlark.Value) error {
	o, err := in.instantiateException(exc)
	if err != nil {
		return err
	}
	return &raise.Raised{Kind: raise.Kind(o.class.name), Instance: o, Cause: o.native.(*exception).origin}
}

// RaiseFrom is the statement `raise exc from cause`. Either may be nil.
func (in *Interp) RaiseFrom(exc, cause starlark.Value) error {
	handled := in.Handled()
	switch {
	case exc != nil:
	case handled == nil:
		return raise.RuntimeError.Errorf("No active exception to reraise")
	default:
		return in.Raise(handled)
	}
	o, err := in.instantiateException(exc)
	if err == nil && cause != nil && cause != starlark.None {
		cause, err = in.instantiateException(cause)
	}
	if err != nil {
		return err
	}
	e := o.native.(*exception)
	if cause != nil {
		e.cause, e.suppress = cause, true
	}
	o.followOn(handled)
	return in.Raise(o)
}

// During returns err as raised while another exception was being handled, if there is
// one and Go code has only just raised err.
func (in *Interp) During(err error) error {
	if e := raise.Plainly(err); e != nil && e.Instance != nil {
		return err
	}
	handled := in.Handled()
	if handled == nil || raise.Classify(err).Instance != nil {
		return err
	}
	o := in.Exception(err)
	o.followOn(handled)
	return in.Raise(o)
}

// SetArgs gives a new exception a copy of the arguments of its class's call.
func SetArgs(exc *Object, args []starlark.Value) { exc.native.(*exception).setArgs(args) }

// Origin returns the error that an exception was last caught as, or nil.
func Origin(exc *Object) error { return exc.native.(*exception).origin }

// followOn makes another exception, unless that is nil or o itself, the __context__ of o.
func (o *Object) followOn(handled *Object) {
	if handled == nil || handled == o {
		return
	}
	// The chain must not become a ring, nor grow without end in a loop that raises and catches.
	const longest = 100
	for e, n := handled.native.(*exception), 1; IsException(e.context); n++ {
		if e.context == starlark.Value(o) || n == longest {
			e.context = nil
			break
		}
		e = e.context.(*Object).native.(*exception)
	}
	o.native.(*exception).context = handled
}

// RaiseNew returns the error of raising an exception class with one argument, a message.
func (in *Interp) RaiseNew(class ExceptionClass, format string, args ...any) error {
	message := starlark.String(fmt.Sprintf(format, args...))
	return in.Raise(Wrap(in.ExceptionClass(class), &exception{args: starlark.Tuple{message}}))
}

// Catches reports whether an except clause for a class, or a tuple of them, catches exc.
func Catches(classes starlark.Value, exc *Object) (bool, error) {
	if c, ok := classes.(*Class); ok && c.exception {
		return exc.class.IsSubclass(c), nil
	}
	list, ok := classes.(starlark.Tuple)
	if !ok {
		list = starlark.Tuple{classes}
	}
	caught := false
	for _, v := range list {
		c, ok := v.(*Class)
		if !ok || !c.exception {
			return false, raise.TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed")
		}
		caught = caught || exc.class.IsSubclass(c)
	}
	return caught, nil
}

// Exception returns the exception that an except clause sees for err, or nil if
// err is nil or fatal.
func (in *Interp) Exception(err error) *Object {
	if err == nil || raise.IsFatal(err) {
		return nil
	}
	e := raise.Classify(err)
	if e.Kind == raise.KeyboardInterrupt {
		in.Tidy()
	}
	o, _ := e.Instance.(*Object)
	if o == nil {
		args := e.Args
		if args == nil {
			args = starlark.Tuple{starlark.String(e.Message)}
		}
		var native *exception
		o, native = WrapNew[exception](in.kind(e.Kind))
		native.args = args
	}
	o.native.(*exception).origin = err
	return o
}

// Matches reports whether an except clause for the class would catch err.
func (in *Interp) Matches(err error, class ExceptionClass) bool {
	if err == nil || raise.IsFatal(err) {
		return false
	}
	wanted, e := in.ExceptionClass(class), raise.Classify(err)
	if e.Instance != nil {
		return e.Instance.(*Object).class.IsSubclass(wanted)
	}
	return in.kind(e.Kind).IsSubclass(wanted)
}

// kind returns the class of a kind.
func (in *Interp) kind(k raise.Kind) *Class {
	c := in.classes.kinds[k]
	if c == nil {
		c = in.Class(builtinException(k))
		in.classes.kinds[k] = c
	}
	return c
}

// Here returns err with the calls that are under way, for an error that is kept to be reported later.
func (in *Interp) Here(err error) error {
	stack := slices.Collect(in.Callers())
	slices.Reverse(stack)
	return raise.WithFrames(err, stack)
}
