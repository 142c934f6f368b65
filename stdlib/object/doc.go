// Package object has Python's classes and modules, and the tables through which
// Go code declares its own.
//
// A [Module] lists functions, constants and classes. A built-in class is a
// [Table] of rows; each [Row] names a parameter, attribute or method once, and
// the constructor, dir(), "did you mean" and the manual all follow from it.
// Modules and tables are declarations: an [Interp], the context of one run,
// turns them into values when a script first imports them.
//
// Instances of script classes and of built-in classes are all of one type,
// [Object], so a script can subclass a table and give its instances attributes.
//
// Where a Starlark interface has no room for an error (Iterator.Next, Truth,
// Len, String), the error leaves through kernel.Abort. The machine, and every
// built-in function and method, catches it again.
package object
