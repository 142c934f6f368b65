package routebind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements/routing"
	"nsstar/stdlib/raise"
)

// An attribute that is a list or a dict reads as it is at that moment. It makes
// only the items that are looked at, so live.hosts[name] in a loop costs no more
// in a large network than in a small one.

// lazyList is the data of a list whose items are made on demand, until a script changes it.
type lazyList struct {
	length int
	item   func(i int) value // nil once the list has items of its own
	own    []value
}

func (l *lazyList) Len() int { return l.length }

func (l *lazyList) At(i int) value {
	if l.item == nil {
		return l.own[i]
	}
	return l.item(i)
}

func (l *lazyList) Append(v value) error {
	for i := 0; l.item != nil && i < l.length; i++ {
		l.own = append(l.own, l.item(i))
	}
	return l.Replace(append(l.own, v))
}

func (l *lazyList) Replace(items []value) error {
	*l = lazyList{length: len(items), own: items}
	return nil
}

// logOf returns the present items of a slice that only ever grows.
func logOf[T any](n *network, items []T, convert func(T) value) value {
	return view.NewList(n.in, &lazyList{length: len(items), item: func(i int) value { return convert(items[i]) }})
}

// fixedDict returns a dict that refuses changes, which would reach no router.
func (n *network) fixedDict(keys func() []value, find func(key value) (value, error)) value {
	return view.NewDict(n.in, view.Mapping{Keys: keys, Find: find, Set: func(_, _ value) error {
		return raise.TypeError.Errorf("this dict only shows the network, and cannot be changed: " +
			"steer packets with set_cost or a routing function, or copy it with dict()")
	}})
}

// nodeDict is [network.byNode] as a fixedDict.
func (n *network) nodeDict(entry func(routing.Node) value) value {
	count := routing.Node(n.Len())
	return n.fixedDict(func() (keys []value) {
		convert.Check(n.in.Poll())
		for node := range count {
			if entry(node) != nil {
				keys = append(keys, n.name(node))
			}
		}
		return keys
	}, func(name value) (value, error) {
		if name != starlark.None {
			if node, err := n.Find(n.key(name)); err == nil && node < count {
				return entry(node), nil
			}
		}
		return nil, nil
	})
}

// shownTable is [network.forwardingTable] as a fixedDict.
func (n *network) shownTable(routes []routing.Route) value {
	return n.nodeDict(func(node routing.Node) value {
		if int(node) >= len(routes) || routes[node].NextHop == routing.None {
			return nil
		}
		return n.shownRoute(routes[node])
	})
}

func (n *network) shownRoute(route routing.Route) value {
	return n.fixedDict(func() []value { return n.routeEntry(route).Keys() }, func(key value) (value, error) {
		if v, found, _ := n.routeEntry(route).Get(key); found {
			return v, nil
		}
		return nil, nil
	})
}
