package topology

import "iter"

// Attrs are the named values of a graph, node or edge; nil means none. Readers
// and generators give [Fields], and a caller may put its own store in their
// place. A value is an int, float64, bool or string, nested Fields, a []any of
// those, or whatever such a store holds.
type Attrs interface {
	Get(name string) (value any, ok bool)
	All() iter.Seq2[string, any]
}

// Attr returns the named value of attrs, or nil.
func Attr(attrs Attrs, name string) any {
	if attrs == nil {
		return nil
	}
	value, _ := attrs.Get(name)
	return value
}

// A Field is one attribute.
type Field struct {
	Name  string
	Value any
}

// Fields are attributes in order. They are never changed once made, so many
// nodes or edges can share them.
type Fields []Field

// Get implements [Attrs].
func (f Fields) Get(name string) (any, bool) {
	for _, field := range f {
		if field.Name == name {
			return field.Value, true
		}
	}
	return nil, false
}

// All implements [Attrs].
func (f Fields) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, field := range f {
			if !yield(field.Name, field.Value) {
				return
			}
		}
	}
}

// fieldSet gathers Fields in linear time, however many a file gives.
type fieldSet struct {
	fields Fields
	index  map[string]int
}

// slot returns where the named value is kept. It holds nil if the name is new.
func (s *fieldSet) slot(name string) *any {
	i, ok := s.index[name]
	if !ok {
		if s.index == nil {
			s.index = map[string]int{}
		}
		i = len(s.fields)
		s.index[name] = i
		s.fields = append(s.fields, Field{Name: name})
	}
	return &s.fields[i].Value
}
