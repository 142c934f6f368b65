package convert

import (
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/stdlib/object"
)

// A World is what the elements of one simpy.Environment share.
type World struct {
	*elements.Network
	// Object is the environment as scripts see it.
	Object *object.Object
}

// NewWorld returns the world of the environment self, whose clock reads start.
func NewWorld(in *object.Interp, self *object.Object, start kernel.Num) *World {
	return &World{elements.NewNetwork(kernel.NewEnv(start), random.New(in.Seed)), self}
}
