package manual

import (
	"fmt"
	"strings"

	"nsstar/stdlib/outline"
)

// Markdown returns the whole manual as one page.
func (m *Manual) Markdown() string {
	var text strings.Builder
	text.WriteString("# Reference\n\n" +
		"Every module, class and function that a script can use; `nsstar doc NAME` prints one.\n" +
		"This page is generated from the binding tables by `go generate ./cmd/nsstar`.\n\n" +
		"| Module | What it holds |\n|---|---|\n")
	for _, module := range m.modules {
		fmt.Fprintf(&text, "| %s | %s |\n", link(module.Name, module.Name), cell(summary(module.Doc)))
	}
	for _, module := range m.modules {
		m.writeModule(&text, module)
	}
	return text.String()
}

func (m *Manual) writeModule(text *strings.Builder, module outline.Entry) {
	fmt.Fprintf(text, "\n## %s\n", module.Name)
	paragraph(text, module.Doc)
	var elsewhere []string
	var brief, long []outline.Entry
	for _, member := range module.Members {
		switch home := m.homes[identity(member)]; {
		case home != module.Name:
			elsewhere = append(elsewhere, link(member.Name, home))
		case len(member.Members) > 0 || len(documented(member)) > 0:
			long = append(long, member)
		default:
			brief = append(brief, member)
		}
	}
	if elsewhere != nil {
		fmt.Fprintf(text, "\nAlso here: %s.\n", strings.Join(elsewhere, ", "))
	}
	writeMembers(text, module, "Name", brief)
	for _, e := range long {
		fmt.Fprintf(text, "\n### %s.%s\n\n`%s`\n", module.Name, e.Name, e.Signature())
		paragraph(text, e.Doc+" "+extends(e))
		for i, p := range documented(e) {
			if i == 0 {
				text.WriteString("\n| Parameter | Type | Meaning |\n|---|---|---|\n")
			}
			fmt.Fprintf(text, "| `%s` | %s | %s |\n", p.Name, cell(typeOf(e, p.Name, p.Type)), cell(p.Doc))
		}
		writeMembers(text, e, "Attribute or method", beyondParameters(e))
	}
}

func writeMembers(text *strings.Builder, owner outline.Entry, heading string, members []outline.Entry) {
	for i, e := range members {
		if i == 0 {
			fmt.Fprintf(text, "\n| %s | Meaning |\n|---|---|\n", heading)
		}
		doc := e.Doc + " " + extends(e)
		for _, p := range documented(e) {
			doc += " `" + p.Name + "`: " + p.Doc
		}
		fmt.Fprintf(text, "| %s | %s |\n", cell(typed("`"+e.Signature()+"`", typeOf(owner, e.Name, e.Type))), cell(doc))
	}
}

func paragraph(text *strings.Builder, doc string) {
	if doc = prose(doc); doc != "" {
		fmt.Fprintf(text, "\n%s\n", doc)
	}
}

func link(text, heading string) string {
	return fmt.Sprintf("[%s](#%s)", prose(text), strings.ToLower(strings.ReplaceAll(heading, ".", "")))
}

// prose puts text on one line, and keeps what stands outside backquotes from being read as markup.
func prose(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("*", `\*`, "<", `\<`, "__", `\_\_`, "$", `\$`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func cell(text string) string { return strings.ReplaceAll(prose(text), "|", `\|`) }
