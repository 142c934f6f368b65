package system

import (
	_ "embed"

	"nsstar/stdlib/object"
)

//go:embed tqdm.star
var tqdmSource string

func tqdmModule(name string) *object.Module {
	return &object.Module{Name: name, Doc: "`tqdm` and `trange`, which pass their items on and draw no bar.", Source: tqdmSource}
}
