package graphs

import (
	"slices"
	"strings"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/internal/suggest"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Modules returns networkx and the modules of ns.topos.
func Modules() []*object.Module {
	exceptions := []object.Member{
		networkXException(), networkXError(), nodeNotFound(), unfeasible(), noPath(), unbounded(), notImplemented(), pointless(),
	}
	return append(slices.Concat(toposModules(), drawingModules()),
		&object.Module{Name: "networkx.exception", Doc: "The exceptions of networkx.", Members: exceptions},
		&object.Module{
			Name: "networkx",
			Doc:  "Graphs, shortest paths, generators and topology files, with networkx's names, order and results.",
			Later: func() []object.Member {
				return slices.Concat([]object.Member{
					graphTable(topology.Kind{}), graphTable(topology.Kind{Directed: true}),
					graphTable(topology.Kind{Multi: true}), graphTable(topology.Kind{Directed: true, Multi: true}),
					object.Func("__getattr__", object.Rows{object.Arg("name", object.String)}, unsupported, ""),
				}, graphFunctions(), pathFunctions(), measureFunctions(), classicGenerators(), randomGenerators(), fileFunctions(), exceptions)
			},
		})
}

// unsupported answers for the many names of networkx that are not here.
func unsupported(in *object.Interp, args object.Args) (value, error) {
	name := args.Text(0)
	advice := "`nsstar doc networkx` lists what nsstar has of it"
	if strings.HasPrefix(name, "draw") || strings.HasSuffix(name, "_layout") {
		advice = "nsstar has draw, with the spring, circular, shell, random and multipartite layouts"
	}
	return nil, raise.AttributeError.Errorf("module 'networkx' has no attribute '%s'%s; %s",
		name, suggest.DidYouMean(name, convert.Must(in.Import("networkx")).AttrNames()), advice)
}

func exception(name string, base object.ExceptionClass, doc string) *object.ExceptionType {
	return &object.ExceptionType{Name: name, Base: base, Doc: doc}
}

func networkXException() *object.ExceptionType {
	return exception("NetworkXException", raise.Exception, "The base of networkx's exceptions.")
}

func networkXError() *object.ExceptionType {
	return exception("NetworkXError", networkXException(), "A missing node or edge, a bad argument or a broken file.")
}

func nodeNotFound() *object.ExceptionType {
	return exception("NodeNotFound", networkXException(), "The end of a path is not in the graph.")
}

func unfeasible() *object.ExceptionType {
	return exception("NetworkXUnfeasible", networkXException(), "A problem has no solution.")
}

func noPath() *object.ExceptionType {
	return exception("NetworkXNoPath", unfeasible(), "No path joins two nodes.")
}

func unbounded() *object.ExceptionType {
	return exception("NetworkXUnbounded", networkXException(), "A cycle has negative weight.")
}

func notImplemented() *object.ExceptionType {
	return exception("NetworkXNotImplemented", networkXException(), "A function does not apply to this kind of graph.")
}

func pointless() *object.ExceptionType {
	return exception("NetworkXPointlessConcept", networkXException(), "A function does not apply to a graph without nodes.")
}
