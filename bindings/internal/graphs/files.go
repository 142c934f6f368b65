package graphs

import (
	"io"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A reader parses text, with the options that follow the first argument.
type reader func(text io.Reader, args object.Args) (*topology.Graph, error)

func readGML(text io.Reader, args object.Args) (*topology.Graph, error) {
	return topology.ReadGML(text, args.Text(1))
}

func readGraphML(text io.Reader, args object.Args) (*topology.Graph, error) {
	options := topology.GraphMLOptions{Multi: args.Bool(3)}
	in := args.In
	if args.Has(1) {
		options.NodeKey = func(id string) any {
			return convert.Must(Key(in, convert.Must(in.Call(args.At(1), starlark.String(id)))))
		}
	}
	if args.Has(2) {
		options.EdgeKey = func(id string) any {
			key, err := in.Call(args.At(2), starlark.String(id))
			if in.Matches(err, raise.ValueError) {
				return id
			}
			return convert.Must(Key(in, convert.Must(key, err)))
		}
	}
	return topology.ReadGraphML(text, options)
}

func readFile(name string, read reader, args object.Args) (value, error) {
	file, err := args.In.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	g, err := read(file, args)
	if err != nil {
		return nil, args.In.RaiseNew(networkXError(), "%s: %v", name, err)
	}
	return graphValue(args.In, g), nil
}

// readers declares read_FORMAT, which takes a file's name, and parse_FORMAT, which takes text or lines.
func readers(format, textName string, options object.Rows, read reader, doc string) []object.Member {
	return []object.Member{
		object.Func("read_"+format, append(object.Rows{object.Arg("path", stdlib.Path())}, options...),
			func(_ *object.Interp, args object.Args) (value, error) { return readFile(args.Text(0), read, args) }, doc),
		object.Func("parse_"+format, append(object.Rows{arg(textName)}, options...),
			func(in *object.Interp, args object.Args) (value, error) {
				text, isText := starlark.AsString(args.At(0))
				if !isText {
					lines := convert.Must(object.SliceOf(object.String).From(object.Site{In: in}, args.At(0)))
					for i, line := range lines {
						lines[i] = strings.TrimSuffix(line, "\n")
					}
					text = strings.Join(lines, "\n")
				}
				g, err := read(strings.NewReader(text), args)
				if err != nil {
					return nil, in.RaiseNew(networkXError(), "%v", err)
				}
				return graphValue(in, g), nil
			}, "The same from text."),
	}
}

func fileFunctions() []object.Member {
	members := readers("gml", "lines",
		object.Rows{object.Arg("label", object.Optional(object.String, "")).Default(starlark.String("label"))}, readGML,
		`Reads a GML file. Nodes are named by the attribute label, by their id if they lack it, and as "label (id)" if it is repeated.`)
	members = append(members, readers("graphml", "graphml_string", object.Rows{
		object.Arg("node_type", object.Callable).Default(nil),
		object.Arg("edge_key_type", object.Callable).Default(nil),
		object.Arg("force_multigraph", object.Bool).Default(starlark.False),
	}, readGraphML, "Reads a GraphML file. Nodes are named by their ids, as strings unless node_type converts them.")...)
	return append(members, function("write_graphml", object.Rows{object.Arg("path", stdlib.Path())}, func(g *graph, args object.Args) value {
		file := convert.Must(g.in.Create(args.Text(1)))
		if err := topology.WriteGraphML(file, g.Graph); err != nil {
			file.Discard()
			g.fail(networkXError(), "%v", err)
		}
		convert.Check(file.Close())
		return starlark.None
	}, "Writes a GraphML file."))
}
