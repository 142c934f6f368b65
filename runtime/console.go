package runtime

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings"
	"nsstar/runtime/internal/compile"
	"nsstar/runtime/python"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A Console reads what the user types at a prompt.
type Console interface {
	// ReadLine returns a line without its end, or io.EOF, or [ErrLineDropped].
	// complete returns the words that could replace text from start on.
	ReadLine(prompt string, complete func(text string) (start int, words []string)) (string, error)
}

// ErrLineDropped says that the user has pressed Ctrl-C at a prompt.
var ErrLineDropped = errors.New("the line was dropped")

// A session is a prompt at which Python runs among a module's variables.
type session struct {
	*loader
	module *object.Namespace
	prompt string
}

// prompts is what the sessions of a run share.
type prompts struct {
	console Console // nil to read standard input, and show no prompt
	inputs  int
}

// UseConsole gives a run's prompts a console. Call it from [Options.Setup].
func UseConsole(in *object.Interp, console Console) { object.State[prompts](in).console = console }

// Interact runs a script, and then what the user types, among the script's variables.
// [object.Interp.Interrupt] ends the script or a statement. The run fails if the script did.
func Interact(ctx context.Context, opts Options) error {
	return perform(ctx, opts, func(l *loader) error { return l.interact(opts) })
}

func (l *loader) interact(opts Options) error {
	l.in.Resume()
	bindings.KeepFlowTables(l.in) // which the user may yet ask for
	err := l.report(guard(func() error { return l.main(opts) }))
	main := l.in.Imported(mainModule)
	if main == nil || errors.Is(err, errQuit) || !l.in.Resume() {
		return reported{err}
	}
	status, show := Status(err)
	if show {
		fmt.Fprintln(l.in.Stderr, err)
	}
	for s := (session{l, main, ">>> "}); ; {
		text, err := s.read()
		if err == nil {
			err = s.execute(text)
		}
		if err == nil {
			continue
		}
		if !errors.Is(err, io.EOF) {
			if err = l.report(err); err != nil {
				return reported{err}
			}
		}
		if status != 0 {
			return reported{&ExitError{status}}
		}
		return nil
	}
}

// reported wraps what has been through loader.report already.
type reported struct{ result error }

func (r reported) Error() string { return fmt.Sprint(r.result) }

// read returns one statement, which may take several lines. A block ends with an empty line.
func (s session) read() (string, error) {
	text, inBlock := "", false
	for {
		prompt := s.prompt
		if text != "" {
			prompt = "... "
		}
		var line string
		var err error
		s.in.Idle(func() { line, err = s.readLine(prompt) })
		switch {
		case errors.Is(err, ErrLineDropped):
			text, inBlock = "", false
			continue
		case errors.Is(err, io.EOF) && text != "":
			return text, nil
		case err != nil:
			return "", err
		}
		text += line + "\n"
		_, fault := python.Parse("", []byte(text), library{s.loader})
		says := func(words string) bool { return fault != nil && strings.Contains(fault.Error(), words) }
		inBlock = inBlock || says("expected an indented block") || strings.HasPrefix(text, "@")
		if open := says("never closed") || says("unterminated") && inLongString(text) || fault != nil && strings.HasSuffix(line, `\`); !open && (!inBlock || strings.TrimSpace(line) == "") {
			return text, nil
		}
	}
}

func inLongString(text string) bool {
	return strings.Count(text, `"""`)%2 == 1 || strings.Count(text, "'''")%2 == 1
}

func (s session) readLine(prompt string) (string, error) {
	_, _ = s.in.Stderr.Write(nil) // This flushes the output, and clears a line of progress.
	if console := object.State[prompts](s.in).console; console != nil {
		return console.ReadLine(prompt, s.complete)
	}
	// Through sys.stdin, whose buffer the script's own input() shares.
	var line starlark.Value
	err := guard(func() error {
		readline, err := s.find("sys.stdin.readline", s.in.Import)
		if err == nil {
			line, err = s.in.Call(readline)
		}
		return err
	})
	if err != nil {
		return "", err
	} else if !line.Truth() {
		return "", io.EOF
	}
	return strings.TrimSuffix(show.Str(line), "\n"), nil
}

// execute runs a statement, and shows its value or its error. It returns only an error that ends the run.
func (s session) execute(text string) error {
	shared := object.State[prompts](s.in)
	shared.inputs++
	path := fmt.Sprintf("<input %d>", shared.inputs)
	err := guard(func() error {
		source, err := s.admit(path, []byte(text))
		if err != nil {
			return err
		}
		v, err := s.exec(source, true, compile.Options{Path: path, Module: s.module, Result: true})
		if err == nil && v != nil && v != starlark.None {
			s.builtins.Set("_", v)
			_, err = fmt.Fprintln(s.in.Stdout, show.Repr(v))
		}
		return err
	})
	if err == nil || s.in.Matches(err, raise.SystemExit) || errors.Is(err, errQuit) || !s.in.Resume() {
		return err
	}
	fmt.Fprintln(s.in.Stderr, s.report(err))
	return nil
}

// find follows a dotted name, whose first part it asks root for.
func (s session) find(dotted string, root func(name string) (*object.Namespace, error)) (v starlark.Value, err error) {
	parts := strings.Split(dotted, ".")
	if root != nil {
		v, err = root(parts[0])
	} else if v = s.module.Variable(parts[0]); v == nil {
		v, err = s.in.LookupAttr(s.builtins, parts[0])
	}
	for _, name := range parts[1:] {
		if v != nil && err == nil {
			v, err = s.in.LookupAttr(v, name)
		}
	}
	if v == nil && err == nil {
		err = raise.NameError.Errorf("there is no %s", dotted)
	}
	return v, err
}

// complete offers variables, attributes and what can be imported. It follows names, and calls nothing.
func (s session) complete(text string) (start int, words []string) {
	start = len(text) - len(regexp.MustCompile(`[\pL\pN_.]*$`).FindString(text))
	typed := text[start:]
	owner, last := "", typed
	if dot := strings.LastIndexByte(typed, '.'); dot >= 0 {
		owner, last = typed[:dot+1], typed[dot+1:]
	}
	_ = guard(func() (err error) { // A name that leads nowhere has no completions.
		words, err = s.candidates(text[:start], owner)
		return err
	})
	words = slices.DeleteFunc(words, func(word string) bool {
		return !strings.HasPrefix(word, last) || strings.HasPrefix(word, "_") && last == ""
	})
	slices.Sort(words)
	return start + len(owner), slices.Compact(words)
}

func (s session) candidates(before, owner string) (names []string, err error) {
	var v starlark.Value
	switch words := strings.Fields(before); {
	case len(words) == 1 && (words[0] == "import" || words[0] == "from"):
		for _, module := range Modules() {
			if rest, ok := strings.CutPrefix(module.Name, owner); ok {
				names = append(names, strings.Split(rest, ".")[0])
			}
		}
		return names, nil
	case len(words) > 2 && words[0] == "from" && s.in.IsBuiltinModule(words[1]):
		v, err = s.in.Import(words[1])
	case owner == "":
		return slices.Concat(s.module.Variables(), s.names), nil
	default:
		v, err = s.find(strings.TrimSuffix(owner, "."), nil)
	}
	if err == nil {
		v, err = s.in.Call(s.builtins.Original("dir"), v)
	}
	if err != nil {
		return nil, err
	}
	return object.SliceOf(object.String).From(object.Site{In: s.in}, v)
}
