package runtime

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// looking declares the builtins for a look at a script from inside.
func looking() *object.Module {
	return &object.Module{Name: "builtins", Members: []object.Member{
		object.Func("breakpoint", nil, breakpoint, "Pauses the run at a prompt, among the caller's variables. `c` goes on."),
		object.Func("help", object.Rows{object.Arg("thing", object.Any).Default(nil)}, help,
			"Describes a module, class, function or object. Given text, it searches as `nsstar doc` does."),
	}}
}

var errQuit = errors.New("the run was ended at a breakpoint")

const breakpointHelp = `Type Python to look at the variables, or one of these:
  c, continue   go on with the run
  w, where      list the calls that led here
  l, list       show the lines round this one
  p EXPRESSION  show a value, also of a variable named like a command
  q, quit       end the run`

// A pause is a session inside a call.
type pause struct {
	session
	frames []Frame
	caller *object.Namespace
	locals map[string]bool // of the calling function, whose variables the session has copies of
}

func breakpoint(in *object.Interp, _ object.Args) (starlark.Value, error) {
	l := *object.State[*loader](in)
	stack := slices.Collect(in.Callers())
	slices.Reverse(stack)
	p := pause{session: session{l, in.Caller(), "(paused) "}, frames: l.frames(stack), caller: in.Caller()}
	if setting, _ := in.LookupEnv("PYTHONBREAKPOINT"); setting == "0" {
		return nil, nil
	}
	if p.caller == nil || len(p.frames) == 0 {
		return nil, raise.RuntimeError.Errorf("breakpoint() must be called by a script's own code, such as a lambda")
	}
	if variables, inFunction := in.Locals(); inFunction {
		p.module, p.locals = in.NewNamespace(p.caller.Name()), map[string]bool{}
		for _, pair := range variables {
			p.locals[show.Str(pair[0])] = true
			p.module.Set(show.Str(pair[0]), pair[1])
		}
	}
	here := p.frames[0]
	fmt.Fprintf(in.Stderr, "Paused at %s:%d, in %s. Type c to go on, or h for help.\n", here.File, here.Line, here.Function)
	for {
		p.copyGlobals()
		text, err := p.read()
		if errors.Is(err, io.EOF) {
			return nil, raise.Fatal(fmt.Errorf("%w, for lack of input", errQuit))
		}
		goOn := false
		if err == nil {
			goOn, err = p.obey(text)
		}
		if goOn || err != nil {
			return nil, err
		}
	}
}

func (p pause) copyGlobals() {
	for _, name := range p.caller.Variables() {
		if p.module != p.caller && !p.locals[name] {
			p.module.Set(name, p.caller.Variable(name))
		}
	}
}

func (p pause) obey(text string) (goOn bool, err error) {
	say := func(text string) { fmt.Fprintln(p.in.Stderr, text) }
	switch word := strings.TrimSpace(text); word {
	case "c", "cont", "continue":
		return true, nil
	case "q", "quit":
		return false, raise.Fatal(errQuit)
	case "h", "help":
		say(breakpointHelp)
	case "w", "where":
		for _, f := range slices.Backward(p.frames) {
			say(fmt.Sprintf("%s:%d, in %s\n    %s", f.File, f.Line, f.Function, strings.TrimSpace(f.Source)))
		}
	case "l", "list":
		say(p.listing())
	default:
		if slices.Contains([]string{"n", "next", "s", "step"}, word) && p.module.Variable(word) == nil {
			say("There is no stepping: call breakpoint() where the run should pause next.")
			break
		}
		if expression, ok := strings.CutPrefix(word, "p "); ok && !strings.HasPrefix(strings.TrimSpace(expression), "=") {
			text = "print(repr((" + expression + ")))\n"
		}
		return false, p.run(text)
	}
	return false, nil
}

// run executes text, and passes on what it assigns to the module's variables.
func (p pause) run(text string) error {
	before := starlark.StringDict{}
	for _, name := range p.module.Variables() {
		before[name] = p.module.Variable(name)
	}
	err := p.execute(text)
	for _, name := range before.Keys() {
		switch v := p.module.Variable(name); {
		case p.module == p.caller || v != nil && object.Identical(v, before[name]):
		case p.locals[name]:
			p.module.Set(name, before[name])
			fmt.Fprintf(p.in.Stderr, "%s keeps its value: a function's variables cannot be assigned here, only the objects in them changed\n", name)
		case v != nil && p.caller.Variable(name) != nil:
			p.caller.Set(name, v)
		}
	}
	return err
}

func (p pause) listing() string {
	const around = 5
	here, number := p.frames[0], 0
	var lines []string
	for line := range bytes.Lines(p.sources[here.File]) {
		mark := " "
		if number++; number == here.Line {
			mark = ">"
		}
		if number >= here.Line-around && number <= here.Line+around {
			lines = append(lines, fmt.Sprintf("%5d %s %s", number, mark, bytes.TrimRight(line, "\n")))
		}
	}
	return strings.Join(lines, "\n")
}
