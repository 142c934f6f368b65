package datacenter

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/routed"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport/workload"
)

func hostsRow(doc string) object.Row {
	return object.Param("hosts", object.Any.Named("list of nodes or None"), doc+" None is all the network's hosts.").Default(starlark.None)
}

// sizeRow takes a float too, as in 1e9 / 3, and rounds it.
func sizeRow(doc string) object.Row {
	return object.Param("size", object.Float.Named("bytes").Where("from 1 byte to a pebibyte", func(x float64) bool {
		return x >= 1 && x <= workload.MaxSize
	}), doc)
}

func (c call) size() int { return int(math.Round(c.number("size"))) }

// hosts reads a list of nodes, for which None is all the hosts.
func (c call) hosts(name string) (hosts []*routed.Device) {
	given := c.At(c.Index(name))
	if given == starlark.None {
		for _, d := range c.live.Network().Devices() {
			if d.IsHost() {
				hosts = append(hosts, d)
			}
		}
		return hosts
	}
	if _, text := given.(starlark.String); text || !object.IsIterable(given) {
		convert.Check(fmt.Errorf("%s(): %s: %w", c.function, name, object.WrongType(given, "a list of nodes")))
	}
	for _, node := range convert.Must(c.In.Collect(given)) {
		hosts = append(hosts, c.live.Device(node))
	}
	return hosts
}

// parse reads a file. A fault in it is a ValueError.
func parse[T any](c call, path string, read func(io.Reader) (T, error)) T {
	file := convert.Must(c.In.Open(path))
	defer file.Close() //nolint:errcheck // It was only read.
	result, err := read(file)
	c.refuse(err)
	return result
}

func poissonFlows() object.Member {
	return maker("poisson_flows", "Flows between random hosts that arrive at random, at a given load.", object.Rows{
		object.Param("sizes", object.Any, `"websearch" or "datamining"; a file, or a list of pairs, of sizes and cumulative shares; `+
			"a function that returns a size; or one size for all."),
		object.Param("load", object.Float, "The payload that is offered, as a share of the rate of the hosts' links."),
		object.Param("duration", object.Float.Named("seconds"), "The time for which flows arrive."),
		hostsRow("Those that send."),
		object.Param("receivers", object.Any.Named("list of nodes or None"), "Those that receive. None is hosts.").Default(starlark.None),
		object.Param("scale", positive("times"), "Multiplies each size, as 1460 does for a file that counts packets.").Default(starlark.MakeInt(1)),
	}, func(c call) workload.Pattern {
		p := workload.Poisson{Senders: c.hosts("hosts"), Load: c.number("load"), Duration: c.number("duration")}
		if p.Receivers = p.Senders; c.At(c.Index("receivers")) != starlark.None {
			p.Receivers = c.hosts("receivers")
		}
		sizes, scale := c.At(c.Index("sizes")), c.number("scale")
		if object.IsCallable(sizes) {
			sampler := convert.Must(convert.Sampler().From(object.Site{In: c.In, Name: "sizes"}, sizes))
			p.Draw = func() float64 { return scale * sampler.Sample().Float }
			return p
		}
		p.Sizes = c.distribution(sizes)
		for i := range p.Sizes {
			p.Sizes[i].Size *= scale
		}
		return p
	})
}

func (c call) distribution(sizes value) workload.Distribution {
	at := object.Site{In: c.In, Name: "sizes"}
	var points []workload.Point
	if size, ok := object.AsNum(sizes); ok {
		points = []workload.Point{{Size: size.Float, Share: 1}}
	} else if path, err := stdlib.Path().From(at, sizes); err == nil {
		return c.named(path)
	} else {
		pairs, err := object.SliceOf(object.SliceOf(object.Float).Where("a size and a share", func(p []float64) bool { return len(p) == 2 })).From(at, sizes)
		if err != nil {
			convert.Check(fmt.Errorf("%s(): sizes: %w", c.function, err))
		}
		for _, pair := range pairs {
			points = append(points, workload.Point{Size: pair[0], Share: pair[1]})
		}
	}
	d, err := workload.NewDistribution(points)
	if err != nil {
		c.refuse(fmt.Errorf("sizes: %w", err))
	}
	return d
}

// named returns a published distribution, or else a file's.
func (c call) named(name string) (d workload.Distribution) {
	if d = workload.Published(strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))); d != nil {
		return d
	}
	err := raise.Try(func() error {
		d = parse(c, name, func(r io.Reader) (workload.Distribution, error) { return workload.ReadDistribution(r, name) })
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = raise.FileNotFoundError.Errorf("%s(): sizes: %q is no file, and not one of %s", c.function, name, strings.Join(workload.PublishedNames(), " and "))
	}
	convert.Check(err)
	return d
}

func incast() object.Member {
	return maker("incast", "Many hosts send to one, all at once.", object.Rows{
		object.Arg("senders", object.Any.Named("list of nodes")), object.Arg("receiver", object.Any.Named("node")), sizeRow("What each sends."),
	}, func(c call) workload.Pattern {
		return workload.Incast{Senders: c.hosts("senders"), Receiver: c.live.Device(c.At(c.Index("receiver"))), Size: c.size()}
	})
}

func permutation() object.Member {
	return maker("permutation", "Each host sends one flow and receives one, in random pairs.", object.Rows{sizeRow("What each sends."), hostsRow("Those that take part.")},
		func(c call) workload.Pattern { return workload.Permutation{Hosts: c.hosts("hosts"), Size: c.size()} })
}

func allToAll() object.Member {
	return maker("all_to_all", "Each host sends to every other, beginning with the next in the list.", object.Rows{
		hostsRow("Those that take part."), sizeRow("What a host sends to each of the others."),
		orNone("parallel", count(), "How many flows a host sends at a time, or None for all."),
	}, func(c call) workload.Pattern {
		return workload.AllToAll{Hosts: c.hosts("hosts"), Size: c.size(), Parallel: c.Int(c.Index("parallel"))}
	})
}

func ring(name string, passes int, doc string) object.Member {
	return maker(name, doc, object.Rows{hostsRow("The ring, in order."), sizeRow("The whole buffer, which is cut into a piece for each host.")},
		func(c call) workload.Pattern {
			return workload.Ring{Hosts: c.hosts("hosts"), Size: c.size(), Passes: passes}
		})
}

func treeAllreduce() object.Member {
	return maker("tree_allreduce", "Leaves each host with the sum of all their buffers, which goes up a binary tree and back down.", object.Rows{
		hostsRow("The tree, from its root and level by level."), sizeRow("The buffer."),
		object.Param("chunks", object.Int, "The pieces that it is cut into. Each is passed on as soon as it is whole.").Default(starlark.MakeInt(1)),
	}, func(c call) workload.Pattern {
		return workload.Tree{Hosts: c.hosts("hosts"), Size: c.size(), Chunks: c.Int(c.Index("chunks"))}
	})
}

func readConnections() object.Member {
	return maker("read_connections", "Runs one of htsim's connection matrices, with its triggers.", object.Rows{
		object.Arg("path", stdlib.Path()), hostsRow("What the file's numbers 0, 1 and so on stand for."),
	}, func(c call) workload.Pattern {
		path, hosts := c.Text(c.Index("path")), c.hosts("hosts")
		matrix := parse(c, path, func(r io.Reader) (*workload.Matrix, error) { return workload.ReadMatrix(r, path, len(hosts)) })
		return workload.Replay{Matrix: matrix, Hosts: hosts}
	})
}
