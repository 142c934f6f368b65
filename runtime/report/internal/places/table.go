package places

import "nsstar/elements"

// An Index numbers the nodes that it is shown. A network may have a million, so most are found without hashing.
type Index struct {
	nodes    []*elements.Node
	bySerial []int32 // each number plus 1
	strays   map[*elements.Node]int32
}

func (x *Index) number(node *elements.Node) int {
	serial := 0
	if node != nil {
		serial = node.Serial()
	}
	if serial >= len(x.bySerial) {
		x.bySerial = grown(x.bySerial, serial)
	}
	n := x.bySerial[serial]
	if n == 0 {
		x.nodes = append(x.nodes, node)
		x.bySerial[serial] = int32(len(x.nodes))
		return len(x.nodes) - 1
	}
	if x.nodes[n-1] != node { // It is of no network, or of another.
		if n = x.strays[node]; n == 0 {
			x.nodes = append(x.nodes, node)
			n = int32(len(x.nodes))
			x.strays[node] = n
		}
	}
	return int(n - 1)
}

// grown returns a copy of s that has an i-th item, and room for half as many again.
func grown[T any](s []T, i int) []T {
	longer := make([]T, i+1+len(s)/2)
	copy(longer, s)
	return longer
}

// A Table has a value for each node, which starts as zero.
type Table[T any] struct {
	index  *Index
	values []T
}

// NewTable returns one with room for the nodes that an index has.
func NewTable[T any](x *Index) *Table[T] { return &Table[T]{x, make([]T, cap(x.nodes))} }

// At returns the value of a node, which may be nil. The pointer holds until another node is first shown to the index.
func (t *Table[T]) At(node *elements.Node) *T {
	i := t.index.number(node)
	if i >= len(t.values) {
		t.values = grown(t.values, max(i, cap(t.index.nodes)-1))
	}
	return &t.values[i]
}
