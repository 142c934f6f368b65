package object

// A Roster has instances that die together, such as the elements of one environment. Its zero value is empty.
type Roster struct {
	// A class watches one object, which stands for all its instances here.
	delegates map[*Class]*Object
}

type instances []*Object

func (r *Roster) add(o *Object) {
	delegate := r.delegates[o.class]
	if delegate == nil {
		if delegate = Wrap(o.class, new(instances)); r.delegates == nil {
			r.delegates = map[*Class]*Object{}
		}
		r.delegates[o.class] = delegate
		o.class.watch(delegate)
	}
	list := delegate.native.(*instances)
	*list = append(*list, o)
}
