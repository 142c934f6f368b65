// Package lower rewrites a Python syntax tree until only Starlark is left.
//
// Each pass removes one kind of construct. It may introduce Python constructs
// that a later pass removes, and no others.
package lower

import (
	"strconv"

	"nsstar/internal/ast"
)

// A Library tells what exists outside the file.
type Library interface {
	// IsBuiltin reports whether name is predeclared.
	IsBuiltin(name string) bool
	// Provides reports whether the module exists and, unless member is empty,
	// whether that can be loaded from it.
	Provides(module, member string) bool
	// Members lists the public names of a built-in module. It reports false for
	// any other.
	Members(module string) ([]string, bool)
}

type lowerer struct {
	file     *ast.File
	body     *ast.Block
	library  Library
	running  bool            // the tree is for the compiler, and will not be printed
	made     map[string]bool // names that the passes introduced
	temps    map[string]bool // those of them that no inline function shares
	suffixes map[string]int  // the last number that fresh gave to each stem
	// importsAll says that the file takes in names that are not known before it runs.
	importsAll bool
}

// File lowers file in place. It reports faults by ast.Fail.
func File(file *ast.File, library Library) {
	l := &lowerer{
		file: file, body: file.Body, library: library,
		made: map[string]bool{}, temps: map[string]bool{}, suffixes: map[string]int{},
	}
	l.common()
	for _, pass := range []func(){
		l.generators,
		l.annotations,
		l.classes,
		l.decorators,
		l.walruses,
		l.blocks,
		l.loopElses,
		l.raises,
		l.deletions,
		l.chainedAssignments,
		l.augmentedAssignments,
		l.unpacking,
		l.subscripts,
		l.strings,
		l.numbers,
		l.operators,
		l.generatorExpressions,
		l.displays,
		l.arguments,
		l.share,
		l.shadowedBuiltins,
		l.declarations,
	} {
		pass()
	}
}

// common makes the checks and the changes that both a port and a run begin with.
func (l *lowerer) common() {
	l.refuseUnsupported()
	l.checkPlacement()
	l.mangle()
	l.imports()
	l.matches()
	l.checkDeclarations()
}

func (l *lowerer) taken(id string) bool {
	return l.file.Identifiers[id] > 0 || l.made[id] || l.library.IsBuiltin(id)
}

// fresh returns a name like stem that means nothing yet.
func (l *lowerer) fresh(stem string) string {
	id := stem
	for l.taken(id) {
		l.suffixes[stem]++
		id = stem + "_" + strconv.Itoa(l.suffixes[stem]+1)
	}
	l.made[id] = true
	return id
}

// temp returns the variable for values of one role that live briefly. Those
// that may be alive at once differ in level.
func (l *lowerer) temp(role string, level int) string {
	id := role
	if l.running {
		return "$" + role
	}
	if level > 0 {
		id += strconv.Itoa(level + 1)
	}
	for !l.temps[id] && l.taken(id) {
		id += "_"
	}
	l.made[id], l.temps[id] = true, true
	return id
}

func (l *lowerer) text(n ast.Node) string { return l.file.Source.Slice(n.Where().Span) }
