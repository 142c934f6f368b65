package text

import (
	_ "embed"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

var (
	//go:embed re.star
	reSource string
	//go:embed pprint.star
	pprintSource string
)

func patternError() *object.ExceptionType {
	return &object.ExceptionType{Name: "PatternError", Doc: "A pattern is malformed, or not supported.", Base: object.Exception}
}

func reModule() *object.Module {
	return &object.Module{
		Name: "re", Source: reSource,
		Doc: "Regular expressions without backreferences or lookaround: `compile`, `search`, `match`, `fullmatch`, `findall`, `finditer`, `sub` and `split`.",
		Members: []object.Member{
			patternError(), object.Alias("error", patternError()),
			object.Func("escape", object.Rows{py.Text("pattern")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
				return starlark.String(strings.ReplaceAll(regexp.QuoteMeta(args.Text(0)), "-", `\-`)), nil
			}, "A pattern that matches the text itself."),
			object.Func("_names", object.Rows{py.Text("pattern")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
				return py.Strings(compiled(in, args.Text(0), false).SubexpNames()), nil
			}, ""),
			object.Func("_scan", object.Rows{py.Text("pattern"), py.Text("string"), py.Int("most")}, scan, ""),
		},
	}
}

type patternKey struct {
	pattern string
	oneLine bool
}

// compiled translates a pattern. Python's $ also matches before a final line
// end, which for text of one line is Go's $ in multi-line mode.
func compiled(in *object.Interp, pattern string, oneLine bool) *regexp.Regexp {
	const mostKept = 512
	cache, key := object.State[map[patternKey]*regexp.Regexp](in), patternKey{pattern, oneLine}
	if re := (*cache)[key]; re != nil {
		return re
	}
	tokens := regexp.MustCompile(`(?s)\\.|\[\^?\]?(?:\\.|[^\]])*\]|\$|\{,`)
	re, err := regexp.Compile(tokens.ReplaceAllStringFunc(pattern, func(token string) string {
		switch {
		case token == `\Z`:
			return `\z`
		case token == "{,":
			return "{0,"
		case token == "$" && oneLine:
			return "(?m:$)"
		}
		return token
	}))
	if err != nil {
		in.Abort(in.RaiseNew(patternError(), "%v (backreferences and lookaround are not supported)", err))
	}
	if *cache == nil || len(*cache) == mostKept {
		*cache = map[patternKey]*regexp.Regexp{}
	}
	(*cache)[key] = re
	return re
}

// scan returns the matches, and the text after the last. A match is the text
// since the one before, its groups, and their spans in characters.
func scan(in *object.Interp, args object.Args) (starlark.Value, error) {
	text := args.Text(1)
	re := compiled(in, args.Text(0), !strings.Contains(strings.TrimSuffix(text, "\n"), "\n"))
	var matches starlark.Tuple
	end, characters := 0, 0
	position := func(offset int) starlark.Value {
		return starlark.MakeInt(characters + utf8.RuneCountInString(text[end:offset]))
	}
	for _, bounds := range re.FindAllStringSubmatchIndex(text, args.Int(2)) {
		var groups, spans starlark.Tuple
		for i := 0; i < len(bounds); i += 2 {
			if from, to := bounds[i], bounds[i+1]; from >= 0 {
				groups, spans = append(groups, starlark.String(text[from:to])), append(spans, starlark.Tuple{position(from), position(to)})
			} else {
				groups, spans = append(groups, starlark.None), append(spans, starlark.Tuple{starlark.MakeInt(-1), starlark.MakeInt(-1)})
			}
		}
		matches = append(matches, starlark.Tuple{starlark.String(text[end:bounds[0]]), groups, spans})
		end, characters = bounds[1], characters+utf8.RuneCountInString(text[end:bounds[1]])
	}
	return starlark.Tuple{matches, starlark.String(text[end:])}, nil
}
