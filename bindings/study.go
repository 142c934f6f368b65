package bindings

import (
	"math/big"

	"nsstar/bindings/internal/study"
	"nsstar/stdlib/object"
)

type (
	// A Study is the parameters that a run is given and reads, and the results that it records.
	Study = study.Study
	// A Param is a parameter that a script has read.
	Param = study.Param
	// A ParamKind is the type of a parameter.
	ParamKind = study.Kind
	// A Record is a result that a script has reported.
	Record = study.Record
)

// TextParam is the kind of a parameter whose default is a string.
const TextParam = study.String

// StudyOf returns a run's study, to fill in before the script starts and to read afterwards.
func StudyOf(in *object.Interp) *Study { return study.Of(in) }

// UnreadParam returns the error for a parameter that is not among those that a script read.
func UnreadParam(name string, read []Param) error { return study.Unread(name, read) }

// ParseDecimal returns the exact value of a number as a parameter's value would spell it.
func ParseDecimal(text string) (*big.Rat, bool) { return study.Decimal(text) }
