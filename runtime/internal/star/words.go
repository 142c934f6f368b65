package star

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
)

// hiddenLoad stands for load where that is a name, as in load = 0.6. It is as
// many letters long, so that positions hold, and no keyword to the parser.
const hiddenLoad = "loaᴅ"

// words matches a comment, a string, or a word with the dot before it and the bracket after it.
var words = regexp.MustCompile(`#[^\n]*|"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?s:\\.|[^"\n])*"|'(?s:\\.|[^'\n])*'|\.?[\pL\pN_]+(?:[ \t]*\()?`)

// parse takes load for the keyword only where it is called, and is no attribute.
// It also takes yield, and notes where.
func (r *reader) parse(path string, source []byte) (*syntax.File, error) {
	if file, err := object.FileOptions().Parse(path, source, 0); err == nil {
		return file, nil
	}
	source = bytes.Clone(source)
	offset, counted := 0, 0 // in runes and in bytes
	for _, at := range words.FindAllIndex(source, -1) {
		if string(bytes.TrimRight(source[at[0]:at[1]], " \t(")) == "yield" {
			offset, counted = offset+utf8.RuneCount(source[counted:at[0]]), at[0]
			r.yields.from[offset] = hideYield(source[at[0]:])
		}
	}
	file, err := object.FileOptions().Parse(path, words.ReplaceAllFunc(source, hideLoad), 0)
	if fault, ok := errors.AsType[syntax.Error](err); ok && len(r.yields.from) > 0 && strings.HasPrefix(fault.Msg, "got not,") {
		// The parser may have read on, so look for the yield in the line so far.
		for column := fault.Pos.Col; column > 0; column-- {
			if pos := syntax.MakePosition(&path, fault.Pos.Line, column); r.hidesYield(pos) {
				return nil, syntax.Error{Pos: pos, Msg: misplacedYield}
			}
		}
	}
	return file, err
}

func hideLoad(word []byte) []byte {
	if string(word) == "load" || string(bytes.TrimRight(word, " \t(")) == ".load" {
		return bytes.Replace(word, []byte("load"), []byte(hiddenLoad), 1)
	}
	return word
}

// unhide has an error speak of load.
func unhide(err error) error {
	if fault, ok := errors.AsType[syntax.Error](err); ok {
		fault.Msg = strings.ReplaceAll(fault.Msg, hiddenLoad, "load")
		return fault
	}
	return err
}

// spelling undoes the ways round Starlark's one keyword that Python lacks: load_
// stands for the name load too, load__ for load_, and so on.
func spelling(id *syntax.Ident) string {
	if id.Name == hiddenLoad {
		return "load"
	}
	if strings.TrimRight(id.Name, "_") == "load" {
		return strings.TrimSuffix(id.Name, "_")
	}
	return id.Name
}
