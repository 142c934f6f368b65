package routebind

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/medium"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// sharedMedium is the native part of a Medium.
type sharedMedium struct {
	*routing.Medium
	network *network
}

// An accessOption is a parameter that only some access methods have. It is None for the others.
type accessOption struct {
	name, doc string
	seconds   func(*medium.Spec) *float64
	count     func(*medium.Spec) *int
}

func accessOptions() []accessOption {
	type spec = medium.Spec
	return []accessOption{
		{name: "retries", count: func(s *spec) *int { return &s.Retries },
			doc: "How often a frame is sent again before it is dropped. None is 0 for ALOHA, 15 for csma_cd and 6 for csma_ca."},
		{name: "slot", seconds: func(s *spec) *float64 { return &s.Slot },
			doc: "Seconds. None is the longest frame so far for slotted_aloha, 512 bits for csma_cd and 20e-6 for csma_ca, or twice the delay if that is more."},
		{name: "sifs", seconds: func(s *spec) *float64 { return &s.SIFS }, doc: "csma_ca: the seconds before an ACK. None is 10e-6."},
		{name: "preamble", seconds: func(s *spec) *float64 { return &s.Preamble }, doc: "csma_ca: the seconds that each frame and ACK begins with. None is 192e-6."},
		{name: "cw_min", count: func(s *spec) *int { return &s.CWMin }, doc: "csma_ca: the first contention window, in slots. None is 31."},
		{name: "cw_max", count: func(s *spec) *int { return &s.CWMax }, doc: "csma_ca: the largest. None is 1023."},
	}
}

func (o accessOption) converter() object.Converter[value] {
	if o.count != nil {
		return object.Any.Named("int or None")
	}
	return object.Any.Named("seconds or None")
}

func (o accessOption) get(m *sharedMedium) value {
	switch {
	case !slices.Contains(m.Access.Options(), o.name) || o.name == "slot" && m.Slot == 0:
		return starlark.None
	case o.count != nil:
		return starlark.MakeInt(*o.count(&m.Spec))
	}
	return starlark.Float(*o.seconds(&m.Spec))
}

func (o accessOption) set(s *medium.Spec, at object.Site, v value) (err error) {
	switch options := s.Access.Options(); {
	case v == starlark.None || options == nil: // An unknown method is the better error.
	case !slices.Contains(options, o.name):
		return raise.ValueError.Errorf("%s has no such option (it takes %s)", s.Access, strings.Join(options, ", "))
	case o.count != nil:
		*o.count(s), err = object.Int.From(at, v)
	default:
		*o.seconds(s), err = object.Float.From(at, v)
	}
	return err
}

// mediumRows are the parameters of add_medium, and the attributes of its result.
func mediumRows() object.Rows {
	type shared = sharedMedium
	usual := routing.DefaultLink()
	size := object.Optional(object.Float, math.Inf(1))
	rows := object.Rows{
		getter("stations", aList(), func(m *shared) value { return m.network.names(m.Stations) }, "The nodes that share it.").Required(),
		getter("rate", object.Float, func(m *shared) float64 { return m.Rate }, "Bits a second.").Default(starlark.Float(1e6)),
		getter("delay", object.Float, func(m *shared) float64 { return m.Delay }, "Seconds between any two stations.").Default(starlark.Float(1e-6)),
		getter("access", object.String, func(m *shared) string { return string(m.Access) },
			`"aloha", "slotted_aloha", "csma_cd" or "csma_ca".`).Default(starlark.String(medium.CSMACA)),
	}
	keywords := object.Rows{
		getter("cost", object.Num, func(m *shared) kernel.Num { return m.Link.Cost }, "What routes pay to cross it.").Default(object.NumValue(usual.Cost)),
		getter("buffer_size", size, func(m *shared) float64 { return m.Link.BufferSize },
			"Of each station: bytes, or packets without limit_bytes. None for no limit.").Default(starlark.MakeInt(int(usual.BufferSize))),
		getter("limit_bytes", object.Bool, func(m *shared) bool { return !m.Link.BufferPackets }, "Whether buffer_size counts bytes.").Default(starlark.True),
		getter("queue", discipline(), func(m *shared) queueSpec { return m.Link.Queue }, "Each station's discipline, or None for drop-tail.").Default(starlark.None),
		getter("loss", losses(), func(m *shared) lossModel { return m.Link.Loss }, "What noise spoils of each station's attempts, as for a link.").Default(starlark.MakeInt(0)),
	}
	for _, o := range accessOptions() {
		keywords = append(keywords, getter(o.name, o.converter(), o.get, o.doc).Default(starlark.None))
	}
	for _, row := range keywords {
		rows = append(rows, row.KeywordOnly())
	}
	return rows
}

func mediumTable() *object.Table[sharedMedium] {
	return &object.Table[sharedMedium]{
		Name: "Medium", Doc: "A shared medium of a Network. See docs/links.md.",
		Rows: append(mediumRows(), repr(func(m *sharedMedium) string {
			return fmt.Sprintf("<Medium of %d stations, %s>", len(m.Stations), m.Access)
		})),
	}
}

func addMediumRow() object.Row {
	return method("add_medium", mediumRows(), (*network).addMedium,
		"Joins nodes by one channel that they contend for, adds those that are new, and returns the Medium. Each two of them get a link.").Returns("Medium")
}

func (n *network) addMedium(args object.Args) value {
	if _, text := args.At(0).(starlark.String); text {
		convert.Check(fmt.Errorf("stations: %w", object.WrongType(args.At(0), "a list of nodes")))
	}
	var stations []any
	for _, name := range convert.Must(n.in.Collect(args.At(0))) {
		stations = append(stations, n.key(name))
	}
	spec, link := medium.Default(medium.Access(args.Text(3)), args.Float(1), args.Float(2)), routing.DefaultLink()
	for _, o := range accessOptions() {
		if err := o.set(&spec, object.Site{In: n.in}, args.At(args.Index(o.name))); err != nil {
			convert.Check(fmt.Errorf("%s: %s: %w", routing.MediumName(stations), o.name, err))
		}
	}
	link.Cost = object.Get[kernel.Num](args, args.Index("cost"))
	link.BufferSize, link.BufferPackets = args.Float(args.Index("buffer_size")), !args.Bool(args.Index("limit_bytes"))
	link.Queue, link.Loss = object.Get[queueSpec](args, args.Index("queue")), object.Get[lossModel](args, args.Index("loss"))
	return object.Wrap(n.in.Class(mediumTable()), &sharedMedium{valid(n.AddMedium(stations, spec, link)), n})
}

// liveMediumRows are what a PacketNetwork has for its media.
func liveMediumRows() object.Rows {
	return object.Rows{
		getter("media", aList(), func(l *live) value { return listOf(l.graph.Media(), l.mediumValue) }, "Each RoutedMedium."),
		method("medium", object.Rows{arg("which")}, func(l *live, args object.Args) value { return l.mediumValue(l.findMedium(args.At(0))) },
			"The RoutedMedium for what add_medium returned, or for a node that is on just one.").Returns("RoutedMedium"),
	}
}

func (l *live) findMedium(which value) *routing.Medium {
	if m, ok := object.Native[sharedMedium](which); ok {
		if m.network.Network != l.Graph {
			refuse(fmt.Errorf("%s belongs to another Network", show.Repr(which)))
		}
		return m.Medium
	}
	node := l.graph.node(which)
	found := slices.DeleteFunc(slices.Clone(l.graph.Media()), func(m *routing.Medium) bool { return !slices.Contains(m.Stations, node) })
	if len(found) != 1 {
		refuse(fmt.Errorf("%v is on %d media, want one; or give what add_medium returned", l.graph.Name(node), len(found)))
	}
	return found[0]
}

func (l *live) mediumValue(description *routing.Medium) value {
	m := l.Medium(description)
	if m.Script == nil {
		m.Script = object.Wrap(l.graph.in.Class(routedMediumTable()), m)
	}
	return m.Script.(value)
}

func routedMediumTable() *object.Table[routed.Medium] {
	station := object.Param("station", aName(), "A node on the medium, or None for all together.").Default(starlark.None)
	return &object.Table[routed.Medium]{
		Name: "RoutedMedium", Doc: "A shared medium of a PacketNetwork.",
		Rows: object.Rows{
			getter("stations", aList(), func(m *routed.Medium) value { return liveOf(m.Network()).graph.names(m.Description.Stations) }, "The nodes that share it."),
			method("stats", object.Rows{station}, mediumStats, "A dict like a link's, for what a station has sent, with attempts, collisions and retries too.").Returns("dict"),
			repr(func(m *routed.Medium) string {
				return fmt.Sprintf("<RoutedMedium of %d stations, %s>", len(m.Description.Stations), m.Description.Access)
			}),
		},
	}
}

func mediumStats(m *routed.Medium, args object.Args) value {
	var d *device
	if args.At(0) != starlark.None {
		if d = liveOf(m.Network()).device(args.At(0)); !m.Has(d) {
			refuse(fmt.Errorf("%v is not a station of this medium", d.Address()))
		}
	}
	return statsValue(m.Stats(d))
}
