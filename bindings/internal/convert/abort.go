package convert

import "nsstar/kernel"

// Check abandons the current call or event with err, unless it is nil.
func Check(err error) {
	if err != nil {
		kernel.Abort(err)
	}
}

// Must is [Check] for a call that also has a result.
func Must[V any](v V, err error) V {
	if err != nil {
		kernel.Abort(err)
	}
	return v
}
