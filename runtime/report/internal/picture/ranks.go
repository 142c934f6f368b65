package picture

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"nsstar/elements/routed"
	"nsstar/elements/topology"
)

// climb sets each junction's tier to its distance from the hosts. Where no node is
// declared one, they are those with a single link if traffic ends only at such, or else where it does end.
func climb(junctions []*junction) {
	single := func(j *junction) bool { return len(j.neighbours) == 1 }
	isHost := func(j *junction) bool { return j.node.Kind == "Host" }
	if !slices.ContainsFunc(junctions, isHost) {
		if isHost = single; slices.ContainsFunc(junctions, func(j *junction) bool { return j.endpoint && !single(j) }) {
			isHost = func(j *junction) bool { return j.endpoint }
		}
	}
	var reached []*junction
	done := 0
	spread := func() {
		for ; done < len(reached); done++ {
			for _, next := range reached[done].neighbours {
				if next.tier < 0 {
					next.tier, reached = min(reached[done].tier+1, maxTiers-1), append(reached, next)
				}
			}
		}
	}
	for _, j := range junctions {
		if isHost(j) {
			j.tier, reached = 0, append(reached, j)
		}
	}
	spread()
	for _, j := range junctions { // those that no host reaches
		if j.tier < 0 {
			j.tier, reached = 0, append(reached, j)
			spread()
		}
	}
}

const maxTiers = 12

// joinTwins lowers a junction to the tier of one that has the same neighbours,
// such as a leaf that no traffic uses.
func joinTwins(junctions []*junction) {
	keys, lowest := make([]string, len(junctions)), map[string]int{}
	for i, j := range junctions {
		var indices []int
		for _, n := range j.neighbours {
			indices = append(indices, n.index)
		}
		if slices.Sort(indices); len(indices) < 2 {
			indices = []int{-1 - i}
		}
		var key []byte
		for _, index := range indices {
			key = binary.AppendVarint(key, int64(index))
		}
		keys[i] = string(key)
		if tier, seen := lowest[keys[i]]; !seen || j.tier < tier {
			lowest[keys[i]] = j.tier
		}
	}
	for i, j := range junctions {
		j.tier = lowest[keys[i]]
	}
}

// sortByLayer makes a tier of each value of the nodes' attribute "layer", the nearest
// to the hosts lowest. It reports false unless every node has one.
func (f *fabric) sortByLayer(junctions []*junction) bool {
	members, distance := map[string][]*junction{}, map[string]float64{}
	for _, j := range junctions {
		var value any
		if d, ok := j.node.Component.(*routed.Device); ok {
			value = topology.Attr(d.Network().Graph.Attrs(d.Node()), "layer")
		} else if j.hub {
			value = "medium"
		}
		if value == nil {
			return false
		}
		layer := fmt.Sprint(value)
		if _, numbered := value.(int); numbered {
			layer = "layer " + layer
		}
		members[layer] = append(members[layer], j)
		distance[layer] += float64(j.tier)
	}
	if len(members) > maxTiers {
		return false
	}
	mean := func(layer string) float64 { return distance[layer] / float64(len(members[layer])) }
	f.names = slices.SortedFunc(maps.Keys(members), func(a, b string) int { return cmp.Or(cmp.Compare(mean(a), mean(b)), cmp.Compare(a, b)) })
	for tier, layer := range f.names {
		f.tiers = append(f.tiers, members[layer])
		for _, j := range members[layer] {
			j.tier = tier
		}
	}
	return true
}

// untangle orders each tier by where its neighbours are, starting from the lowest switches.
func (f *fabric) untangle() {
	place := func(tier, beside int) {
		if tier >= len(f.tiers) {
			return
		}
		for _, j := range f.tiers[tier] {
			sum, n := 0.0, 0.0
			for _, other := range j.neighbours {
				if other.tier == beside {
					sum, n = sum+other.across, n+1
				}
			}
			j.across = float64(float32(sum / max(n, 1))) // Rounding must not reorder equals.
		}
		slices.SortStableFunc(f.tiers[tier], func(a, b *junction) int { return cmp.Compare(a.across, b.across) })
		for i, j := range f.tiers[tier] {
			j.across = (float64(i) + 0.5) / float64(len(f.tiers[tier]))
		}
	}
	place(1, -1)
	place(0, 1)
	for tier := 2; tier < len(f.tiers); tier++ {
		place(tier, tier-1)
	}
}
