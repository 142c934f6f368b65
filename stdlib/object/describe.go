package object

import (
	"nsstar/stdlib/outline"
)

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

func (r returning) describe() outline.Entry {
	e := r.Member.describe()
	e.Returns = r.typeName
	return e
}

// Describe returns the module's entry. Of its Source, it describes the public
// functions that have a docstring.
func (m *Module) Describe() outline.Entry {
	e := outline.Entry{Kind: outline.ModuleEntry, Name: m.Name, Doc: m.Doc}
	for _, member := range m.AllMembers() {
		e.Members = append(e.Members, member.describe())
	}
	if file, err := FileOptions().Parse(m.Name, m.Source, 0); err == nil {
		e.Members = append(e.Members, outline.Functions(file)...)
	}
	return e
}

func describeParams(rows Rows) (params []outline.Parameter) {
	for _, r := range rows {
		p := outline.Parameter{Name: r.name, Type: r.typeName, Doc: r.doc, KeywordOnly: r.keywordOnly}
		switch r.role {
		case notParameter:
			continue
		case optional:
			p.Default = outline.Default(r.fallback)
		case restPositional:
			p.Name = "*" + p.Name
		case restKeywords:
			p.Name = "**" + p.Name
		}
		params = append(params, p)
	}
	return params
}

func describeRows(rows Rows) (entries []outline.Entry) {
	for _, r := range rows {
		switch {
		case r.member != nil:
			entries = append(entries, r.member.describe())
		case r.call != nil:
			entries = append(entries, outline.Entry{Kind: outline.MethodEntry, Name: r.name, Doc: r.doc, Callable: true, Params: describeParams(r.params), Returns: r.typeName})
		case r.get != nil:
			entries = append(entries, outline.Entry{Kind: outline.AttributeEntry, Name: r.name, Doc: r.doc, Type: r.typeName, ReadOnly: r.set == nil})
		}
	}
	return entries
}
