package kernel

// abort is the panic value that carries an error up to a Catch.
type abort struct{ err error }

// Abort abandons the current event, and every call up to the nearest [Catch],
// with err. It lets a callback fail from deep inside a model whose methods
// return no errors. [Env.Run] and its variants catch it.
func Abort(err error) {
	panic(abort{err})
}

// Catch, when deferred, stores the error of an [Abort] in *err. Any other
// panic goes on.
func Catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case abort:
		*err = value.err
	default:
		panic(value)
	}
}
