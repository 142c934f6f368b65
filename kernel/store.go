package kernel

// A Store is a first-in, first-out buffer whose users wait for room and for
// items. Its events fire in the order of SimPy's Store.
type Store[T any] struct {
	env        *Env
	capacity   int
	items      Ring[T]
	puts, gets Ring[*Event[T]] // pending; a put carries its item as its value
}

// NewStore returns an empty store for up to capacity items; math.MaxInt is no limit.
func NewStore[T any](env *Env, capacity int) *Store[T] {
	return &Store[T]{env: env, capacity: capacity}
}

// Len returns the number of items in the store.
func (s *Store[T]) Len() int { return s.items.Len() }

// Put returns an event that succeeds when item has entered the store.
func (s *Store[T]) Put(item T) *Event[T] {
	put := NewEvent[T](s.env)
	put.value = item
	put.Await((*afterPut[T])(s))
	s.puts.Push(put)
	s.admit()
	return put
}

// Get returns an event that succeeds with the oldest item.
func (s *Store[T]) Get() *Event[T] {
	get := NewEvent[T](s.env)
	get.Await((*afterGet[T])(s))
	s.gets.Push(get)
	s.serve()
	return get
}

// Cancel withdraws a put or a get that is still pending.
func (s *Store[T]) Cancel(request *Event[T]) {
	for _, queue := range [...]*Ring[*Event[T]]{&s.puts, &s.gets} {
		for i := range queue.Len() {
			if *queue.At(i) == request {
				queue.Remove(i)
				return
			}
		}
	}
}

func (s *Store[T]) admit() {
	if s.puts.Len() > 0 && s.items.Len() < s.capacity {
		put := s.puts.Pop()
		s.items.Push(put.value)
		put.Succeed(put.value)
	}
}

func (s *Store[T]) serve() {
	if s.gets.Len() > 0 && s.items.Len() > 0 {
		s.gets.Pop().Succeed(s.items.Pop())
	}
}

// afterPut and afterGet are the store in its two roles as a waiter.
type (
	afterPut[T any] Store[T]
	afterGet[T any] Store[T]
)

func (s *afterPut[T]) Notify(*Event[T]) { (*Store[T])(s).serve() }
func (s *afterGet[T]) Notify(*Event[T]) { (*Store[T])(s).admit() }
