package report

import (
	"runtime"
	"slices"
	"weak"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/runtime/report/internal/places"
	"nsstar/runtime/report/internal/record"
	"nsstar/transport/flowtable"
)

// A network is one environment of the script.
type network struct {
	number int               // from 1, among the script's environments
	held   *elements.Network // nil once it has been let go of, until it runs again
	loose  weak.Pointer[elements.Network]
	ran    bool // since the last new environment

	// As of when it was last settled.
	sent bool
	now  float64

	table flowtable.Table // while the network lives, if there is one
	rows  []flowtable.Row // after that

	names   *places.Names
	history *record.History // nil unless the page will show it, which holds it to the end
}

func (n *network) settle(net *elements.Network) {
	net.Settle()
	n.sent, n.now = net.Totals.Created > 0, net.Now()
}

func (n *network) len() int {
	if n.table == (flowtable.Table{}) {
		return len(n.rows)
	}
	return n.table.Len()
}

func (n *network) row(i int) flowtable.Row {
	if n.rows != nil {
		return n.rows[i]
	}
	return n.table.Row(i)
}

func (n *network) brief(i int) (ids [3]elements.ID, bytes float64) {
	if n.rows != nil {
		r := &n.rows[i]
		return [...]elements.ID{r.Flow, r.Source, r.Destination}, r.Bytes
	}
	return n.table.Brief(i)
}

// networks are the environments of a run, which may be any number of replications.
// One that has stopped running is settled and let go of, so that it can be
// collected. Only the rows of its flow table then stay.
type networks struct {
	all         []*network
	held, loose []*network
	tidyAt      int // the length at which loose is next cleared of the dead
}

func (s *networks) add(net *elements.Network) *network {
	s.held = slices.DeleteFunc(s.held, func(n *network) bool {
		if n.ran || n.history != nil {
			n.ran = false
			return false
		}
		n.settle(n.held)
		if n.loose == (weak.Pointer[elements.Network]{}) {
			n.loose, s.loose = weak.Make(n.held), append(s.loose, n)
		}
		n.held = nil
		return true
	})
	if len(s.loose) >= s.tidyAt {
		s.tidy()
	}
	n := &network{number: len(s.all) + 1}
	hold := func() {
		if n.ran = true; n.held == nil {
			n.held, s.held = net, append(s.held, n)
		}
	}
	hold()
	bindings.AfterRuns(net, hold)
	s.all = append(s.all, n)
	return n
}

func (s *networks) tidy() {
	s.loose = slices.DeleteFunc(s.loose, func(n *network) bool {
		if n.loose.Value() != nil {
			return false
		}
		rows := make([]flowtable.Row, n.len())
		for i := range rows {
			rows[i] = n.row(i)
		}
		n.rows, n.table = rows, flowtable.Table{}
		return true
	})
	s.tidyAt = len(s.loose) + len(s.loose)/4
}

// close settles those that are alive, with the script's values still in reach.
func (s *networks) close() {
	if len(s.loose) > 0 {
		runtime.GC() // Which they are must not depend on when the collector last ran.
	}
	for _, n := range s.all {
		if n.held == nil {
			n.held = n.loose.Value()
		}
		if n.held != nil {
			n.settle(n.held)
		}
	}
}

func (s *networks) sentAny() bool {
	return slices.ContainsFunc(s.all, func(n *network) bool { return n.sent })
}
