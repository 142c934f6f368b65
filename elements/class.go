package elements

import "nsstar/kernel"

// Weights gives each class of a scheduler its weight, priority or tick.
type Weights interface {
	// Weight returns the number for a class, if it has one.
	Weight(class ID) (kernel.Num, bool)
	// Classes returns the classes that have one.
	Classes() []ID
}

// WeightList gives class number i the i-th weight.
type WeightList []float64

// Weight implements [Weights].
func (l WeightList) Weight(class ID) (kernel.Num, bool) {
	if i, ok := class.Number(); ok && i >= 0 && i < len(l) {
		return kernel.Float(l[i]), true
	}
	return kernel.Num{}, false
}

// Classes implements [Weights].
func (l WeightList) Classes() []ID {
	classes := make([]ID, len(l))
	for i := range classes {
		classes[i] = Number(i)
	}
	return classes
}

// WeightTable holds weights for any classes, in the order in which they were
// first set. Its zero value is empty.
type WeightTable struct {
	classes []ID
	weights IDMap[kernel.Num]
}

// Set gives a class its weight.
func (t *WeightTable) Set(class ID, weight kernel.Num) {
	if known := t.weights.Find(class); known != nil {
		*known = weight
		return
	}
	t.classes = append(t.classes, class)
	t.weights.Add(class, weight)
}

// Weight implements [Weights].
func (t *WeightTable) Weight(class ID) (kernel.Num, bool) {
	if weight := t.weights.Find(class); weight != nil {
		return *weight, true
	}
	return kernel.Num{}, false
}

// Classes implements [Weights].
func (t *WeightTable) Classes() []ID { return t.classes }

// Class is what a [Server] knows of one class of packets.
type Class struct {
	ID ID
	// Waiting and Bytes count the packets whose service has not begun.
	Waiting int
	Bytes   kernel.Num

	weight   kernel.Num
	version  uint64 // of the weights, when weight was read
	weighed  bool
	observed bool

	wfqClass
	drrClass
	clockClass
	priority *Priority // the latest that a packet of the class was given
}

// FindClass returns the state of a class, or nil if it has none yet.
func (s *Server) FindClass(id ID) *Class {
	if c := s.classes.Find(id); c != nil {
		return *c
	}
	return nil
}

// Class returns the state of a class, which it starts if there is none.
func (s *Server) Class(id ID) *Class {
	if c := s.classes.Find(id); c != nil {
		return *c
	}
	if c := s.classes.Find(s.Net.twin(id)); c != nil {
		return *s.classes.Add(id, *c)
	}
	return *s.classes.Add(id, &Class{ID: id, Bytes: kernel.Int(0)})
}

// ClassOf returns the class that p belongs to.
func (s *Server) ClassOf(p *Packet) ID {
	if s.Classify == nil {
		return p.Flow
	}
	return s.Classify(p)
}

// Classes returns the classes that have been observed, oldest first.
func (s *Server) Classes() []*Class { return s.observed }

// Observe counts a class among [Server.Classes], as the arrival of its first packet does.
func (s *Server) Observe(c *Class) {
	if !c.observed {
		c.observed, s.observed = true, append(s.observed, c)
	}
}

// Observed reports whether the class is among [Server.Classes].
func (c *Class) Observed() bool { return c.observed }

// version identifies the present contents of the weights.
func (s *Server) version() uint64 {
	if s.Version == nil {
		return 0
	}
	return *s.Version
}

// weigh returns the number that Weights holds for c now. The errors call it what.
func (s *Server) weigh(c *Class, what string) kernel.Num {
	if !s.knows(c) {
		weight, ok := s.Weights.Weight(c.ID)
		if !ok {
			s.node.Failf("%w", &MissingWeightError{What: what, Class: s.Quote(c.ID), PerFlow: s.Classify == nil})
		}
		c.weight, c.version, c.weighed = weight, s.version(), true
	}
	return c.weight
}

// knows reports whether c's weight is up to date.
func (s *Server) knows(c *Class) bool { return c.weighed && c.version == s.version() }

// weighPositive is weigh for a number that must be positive and finite.
func (s *Server) weighPositive(c *Class, what string) float64 {
	weight := c.weight
	if !s.knows(c) {
		weight = s.weigh(c, what)
	}
	if !positive(weight.Float) {
		s.node.Failf("the %s of class %s is %v, want a positive, finite number", what, s.Quote(c.ID), weight)
	}
	return weight.Float
}

// MissingWeightError is the cause of an [Error] when a packet's class has no
// entry in a scheduler's weights.
type MissingWeightError struct {
	What    string // weight, priority or vtick
	Class   string
	PerFlow bool // each flow is its own class
}

func (e *MissingWeightError) Error() string {
	if e.PerFlow {
		return "flow " + e.Class + " has no " + e.What + ": give it one, or map flows to classes with flow_classes"
	}
	return "flow_classes gave class " + e.Class + ", which has no " + e.What
}

// LeastWeight returns the smallest of the weights.
func LeastWeight(weights Weights) kernel.Num {
	least := Unlimited()
	for _, class := range weights.Classes() {
		weight, _ := weights.Weight(class)
		least = least.Min(weight)
	}
	return least
}
