package kernel

// A Chain is a first-in, first-out queue of items that each have a field for the one
// behind them, so it never allocates. Its methods take that field. Its zero value is empty.
type Chain[T any] struct {
	Head *T
	tail **T
}

// Push adds an item at the back.
func (c *Chain[T]) Push(item *T, behind **T) {
	if *behind = nil; c.Head == nil {
		c.Head = item
	} else {
		*c.tail = item
	}
	c.tail = behind
}

// Pop removes and returns Head, whose field it is given.
func (c *Chain[T]) Pop(behind *T) (head *T) {
	head, c.Head = c.Head, behind
	return head
}
