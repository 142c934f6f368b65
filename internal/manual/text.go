package manual

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"nsstar/stdlib/outline"
)

const lineWidth = 96

// Index lists the modules.
func (m *Manual) Index() string {
	var text strings.Builder
	writeSummaries(&text, "", m.modules)
	return text.String()
}

// Text describes a module, class, function or member. The name may lack its
// first parts, as "Port.qlimit" does; if it fits several, all are described.
func (m *Manual) Text(name string) (string, error) {
	pages, err := m.find(name)
	var text strings.Builder
	writePages(&text, pages)
	return text.String(), err
}

// Matching describes what has this name, and of several the one with this description.
func (m *Manual) Matching(name, doc string) string {
	pages, _ := m.find(name)
	if same := slices.DeleteFunc(slices.Clone(pages), func(p page) bool { return p.Doc != doc }); len(same) > 0 {
		pages = same
	} else if doc != "" || len(pages) == 0 {
		pages = []page{{name, outline.Entry{Kind: outline.ValueEntry, Doc: cmp.Or(doc, "It has no description.")}}}
	}
	var text strings.Builder
	writePages(&text, pages)
	return text.String()
}

func writePages(text *strings.Builder, pages []page) {
	for i, p := range pages {
		if i > 0 {
			text.WriteString("\n")
		}
		writePage(text, p)
	}
}

func writePage(text *strings.Builder, p page) {
	full := p.Entry
	full.Name = p.path
	wrap(text, string(p.Kind)+" ", "        ", typed(full.Signature(), p.Type))
	wrap(text, "    ", "    ", p.Doc+" "+extends(p.Entry))
	if p.Kind == outline.ModuleEntry {
		text.WriteString("\n")
		writeSummaries(text, "  ", p.Members)
		return
	}
	for i, param := range documented(p.Entry) {
		if i == 0 {
			text.WriteString("\nParameters\n")
		}
		writeItem(text, typed(param.Name, typeOf(p.Entry, param.Name, param.Type)), param.Doc)
	}
	for i, member := range beyondParameters(p.Entry) {
		if i == 0 {
			text.WriteString("\nAttributes and methods\n")
		}
		writeItem(text, typed(member.Signature(), typeOf(p.Entry, member.Name, member.Type)), member.Doc)
	}
}

func typed(name, typeName string) string {
	if typeName == "" {
		return name
	}
	return name + " (" + typeName + ")"
}

func writeItem(text *strings.Builder, heading, doc string) {
	wrap(text, "  ", "        ", heading)
	wrap(text, "      ", "      ", doc)
}

func writeSummaries(text *strings.Builder, indent string, entries []outline.Entry) {
	width := 0
	for _, e := range entries {
		width = max(width, min(len(e.Name), 26))
	}
	for _, e := range entries {
		if doc := summary(e.Doc); doc == "" {
			fmt.Fprintf(text, "%s%s\n", indent, e.Name)
		} else {
			wrap(text, fmt.Sprintf("%s%-*s  ", indent, width, e.Name), indent+strings.Repeat(" ", width+2), doc)
		}
	}
}

// wrap fills lines with a paragraph's words, after first on the first line and rest on the others.
func wrap(text *strings.Builder, first, rest, paragraph string) {
	line := ""
	for word := range strings.FieldsSeq(paragraph) {
		switch {
		case line == "":
			line = first + word
		case utf8.RuneCountInString(line+word) >= lineWidth:
			text.WriteString(line + "\n")
			line = rest + word
		default:
			line += " " + word
		}
	}
	if line != "" {
		text.WriteString(line + "\n")
	}
}
