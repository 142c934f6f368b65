package object

import (
	"math/big"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An EntryKind says what an Entry describes.
type EntryKind string

// The kinds of entry.
const (
	ModuleEntry    EntryKind = "module"
	ClassEntry     EntryKind = "class"
	FunctionEntry  EntryKind = "function"
	MethodEntry    EntryKind = "method"
	AttributeEntry EntryKind = "attribute"
	ValueEntry     EntryKind = "value"
)

// An Entry describes a module or a part of one, for the manual.
type Entry struct {
	Kind      EntryKind
	Name, Doc string
	Type      string // of an attribute
	ReadOnly  bool   // of an attribute
	Base      string // of a class
	Returns   string // of a function or method, if it is declared
	Callable  bool
	Params    []Parameter
	Members   []Entry // of a module or class, without the inherited ones
}

// A Parameter describes one parameter.
type Parameter struct {
	Name        string // with the stars of *args and **kwargs
	Type, Doc   string
	Default     string // as Python writes it, "..." if it is computed, or "" if there is none
	KeywordOnly bool
}

// Signature returns the entry as in a def statement: Port(env, rate, qlimit=None).
func (e Entry) Signature() string {
	if !e.Callable {
		return e.Name
	}
	var parts []string
	starred := false
	for _, p := range e.Params {
		if p.KeywordOnly && !starred {
			parts = append(parts, "*")
		}
		starred = starred || p.KeywordOnly || strings.HasPrefix(p.Name, "*")
		if p.Default != "" {
			p.Name += "=" + p.Default
		}
		parts = append(parts, p.Name)
	}
	return strings.TrimSuffix(e.Name+"("+strings.Join(parts, ", ")+") -> "+e.Returns, " -> ")
}

// Returns says what a method gives, for the manual and for editors: a type as a
// [Converter] names it, such as "Link", "list of Link" or "seconds or None".
func (r Row) Returns(typeName string) Row {
	r.typeName = typeName
	return r
}

// Returning is [Row.Returns] for a module's function.
func Returning(typeName string, function Member) Member { return returning{function, typeName} }

type returning struct {
	Member
	typeName string
}

func (r returning) describe() Entry {
	e := r.Member.describe()
	e.Returns = r.typeName
	return e
}

// Describe returns the module's entry. Of its Source, it describes the public
// functions that have a docstring.
func (m *Module) Describe() Entry {
	e := Entry{Kind: ModuleEntry, Name: m.Name, Doc: m.Doc}
	for _, member := range m.AllMembers() {
		e.Members = append(e.Members, member.describe())
	}
	if file, err := FileOptions().Parse(m.Name, m.Source, 0); err == nil {
		for _, stmt := range file.Stmts {
			if def, ok := stmt.(*syntax.DefStmt); ok && def.Name.Name[0] != '_' && docstring(def) != "" {
				e.Members = append(e.Members, describeDef(def))
			}
		}
	}
	return e
}

func docstring(def *syntax.DefStmt) string {
	if stmt, ok := def.Body[0].(*syntax.ExprStmt); ok {
		if text, ok := constant(stmt.X).(starlark.String); ok {
			return strings.Join(strings.Fields(string(text)), " ")
		}
	}
	return ""
}

func describeDef(def *syntax.DefStmt) Entry {
	e := Entry{Kind: FunctionEntry, Name: def.Name.Name, Doc: docstring(def), Callable: true}
	for _, param := range def.Params {
		var p Parameter
		switch param := param.(type) {
		case *syntax.Ident:
			p.Name = param.Name
		case *syntax.UnaryExpr:
			if p.Name = param.Op.String(); param.X != nil {
				p.Name += param.X.(*syntax.Ident).Name
			}
		case *syntax.BinaryExpr:
			p.Name, p.Default = param.X.(*syntax.Ident).Name, describeDefault(constant(param.Y))
		}
		e.Params = append(e.Params, p)
	}
	return e
}

func describeDefault(v starlark.Value) string {
	if v == nil {
		return "..."
	}
	return Repr(v)
}

func describeParams(rows Rows) (params []Parameter) {
	for _, r := range rows {
		p := Parameter{Name: r.name, Type: r.typeName, Doc: r.doc, KeywordOnly: r.keywordOnly}
		switch r.role {
		case notParameter:
			continue
		case optional:
			p.Default = describeDefault(r.fallback)
		case restPositional:
			p.Name = "*" + p.Name
		case restKeywords:
			p.Name = "**" + p.Name
		}
		params = append(params, p)
	}
	return params
}

func describeRows(rows Rows) (entries []Entry) {
	for _, r := range rows {
		switch {
		case r.member != nil:
			entries = append(entries, r.member.describe())
		case r.call != nil:
			entries = append(entries, Entry{Kind: MethodEntry, Name: r.name, Doc: r.doc, Callable: true, Params: describeParams(r.params), Returns: r.typeName})
		case r.get != nil:
			entries = append(entries, Entry{Kind: AttributeEntry, Name: r.name, Doc: r.doc, Type: r.typeName, ReadOnly: r.set == nil})
		}
	}
	return entries
}

// constant returns the value that a literal expression spells, or nil.
func constant(expr syntax.Expr) starlark.Value {
	switch expr := expr.(type) {
	case *syntax.Literal:
		switch v := expr.Value.(type) {
		case string:
			return starlark.String(v)
		case int64:
			return starlark.MakeInt64(v)
		case *big.Int:
			return starlark.MakeBigInt(v)
		case float64:
			return starlark.Float(v)
		}
	case *syntax.Ident:
		if expr.Name == "None" || expr.Name == "True" || expr.Name == "False" {
			return starlark.Universe[expr.Name]
		}
	case *syntax.ParenExpr:
		return constant(expr.X)
	case *syntax.UnaryExpr:
		if x := constant(expr.X); x != nil {
			v, _ := starlark.Unary(expr.Op, x)
			return v
		}
	case *syntax.TupleExpr:
		items := make(starlark.Tuple, len(expr.List))
		for i, item := range expr.List {
			if items[i] = constant(item); items[i] == nil {
				return nil
			}
		}
		return items
	}
	return nil
}
