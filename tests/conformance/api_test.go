package conformance

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"nsstar/runtime"
	"nsstar/stdlib/object"
	"nsstar/stdlib/outline"
	"nsstar/tests/reference"
)

// public is a class or function of the reference.
type public struct {
	Module, Name string
	Params       []outline.Parameter // nil for an enum
	Attributes   []string            // the methods too
	Methods      map[string][]outline.Parameter
}

// dropSocketInternals removes what a proxy has only because it polls Python's
// socket objects, as docs/compatibility.md says.
func (p *public) dropSocketInternals() {
	if !strings.HasPrefix(p.Name, "Proxy") {
		return
	}
	internals := strings.Fields(`sockets flow_ids on_tcp_accept on_tcp_close remove_closed_sockets
		init_realtime poll_interval socket_timeout udp_receive_size`)
	p.Attributes = slices.DeleteFunc(p.Attributes, func(name string) bool { return slices.Contains(internals, name) })
	for _, name := range internals {
		delete(p.Methods, name)
	}
}

func referenceAPI(t *testing.T) (api []public) {
	path, err := filepath.Abs("testdata/api.py")
	if err == nil {
		err = json.Unmarshal([]byte(reference.Run(t, reference.Script{Path: path})), &api)
	}
	if err != nil || len(api) < 40 {
		t.Fatalf("got %d classes and functions and the error %v, want 40 or more", len(api), err)
	}
	return api
}

// manual holds the entry of each member of a module, by its own name and by its dotted one.
type manual map[string]outline.Entry

func newManual() manual {
	m := manual{}
	for _, module := range runtime.Modules() {
		for _, entry := range module.Describe().Members {
			m[module.Name+"."+entry.Name] = entry
			if _, taken := m[entry.Name]; !taken || module.Name == "ns" {
				m[entry.Name] = entry
			}
		}
	}
	return m
}

// method finds the entry of a method in a class or its ancestors.
func (m manual) method(class outline.Entry, name string) (outline.Entry, bool) {
	if i := slices.IndexFunc(class.Members, func(e outline.Entry) bool { return e.Name == name }); i >= 0 {
		return class.Members[i], true
	}
	if base, ok := m[class.Base]; ok {
		return m.method(base, name)
	}
	return outline.Entry{}, false
}

func TestEveryPublicNameOfTheReferenceIsHere(t *testing.T) {
	t.Parallel()
	api, entries := referenceAPI(t), newManual()
	err := runtime.Run(t.Context(), runtime.Options{Path: "empty.star", Source: []byte{}, Setup: func(in *object.Interp) error {
		for _, want := range api {
			name := want.Module + "." + want.Name
			want.dropSocketInternals()
			if err := checkAttributes(t, in, want); err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			if want.Params != nil {
				checkParams(t, name, want.Params, entries[name].Params)
			}
			for method, params := range want.Methods {
				if got, ok := entries.method(entries[name], method); ok && got.Callable {
					checkParams(t, name+"."+method, params, got.Params)
				} else {
					t.Errorf("%s has no method %s", name, method)
				}
			}
		}
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
}

func checkAttributes(t *testing.T, in *object.Interp, want public) error {
	module, err := in.Import(want.Module)
	if err != nil {
		return err
	}
	got, err := module.Attr(want.Name)
	if err != nil {
		return err
	}
	var names []string
	if class, ok := got.(starlark.HasAttrs); ok {
		names = class.AttrNames()
	}
	if missing := slices.DeleteFunc(slices.Clone(want.Attributes), func(name string) bool { return slices.Contains(names, name) }); len(missing) > 0 {
		t.Errorf("%s.%s lacks %v", want.Module, want.Name, missing)
	}
	return nil
}

// checkParams allows further parameters that a call need not give, and any
// stand-in for a default that is not a literal.
func checkParams(t *testing.T, name string, want, got []outline.Parameter) {
	same := func(w, g outline.Parameter) bool {
		return w.Name == g.Name && (w.Default == g.Default || w.Default == "..." && g.Default != "")
	}
	n := min(len(want), len(got))
	if !slices.EqualFunc(want, got[:n], same) || slices.ContainsFunc(got[n:], func(p outline.Parameter) bool { return p.Default == "" }) {
		signature := func(params []outline.Parameter) string {
			return outline.Entry{Callable: true, Params: params}.Signature()
		}
		t.Errorf("%s:\n got %s\nwant %s", name, signature(got), signature(want))
	}
}
