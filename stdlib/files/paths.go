package files

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Package filepath takes "link/.." to be the folder that holds the link. To the
// operating system it is the folder above the link's target, so nothing here
// cleans a path before its links have been resolved.

const separator = string(filepath.Separator)

// Under returns the path of a name that starts at dir, unless it is absolute.
func Under(dir, name string) string {
	if dir == "" || filepath.IsAbs(name) || name != "" && os.IsPathSeparator(name[0]) {
		return name
	}
	return strings.TrimSuffix(dir, separator) + separator + name
}

// Real returns a path as absolute, with the links resolved in as much of it as exists.
func Real(path string) string {
	if !filepath.IsAbs(path) {
		dir, _ := os.Getwd() // If it has gone, so have the files in it.
		path = Under(dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := parentOf(path); parent != "" && parent != path {
		return filepath.Join(Real(parent), path[len(parent):])
	}
	return filepath.Clean(path)
}

// parentOf returns a path without its last part.
func parentOf(path string) string {
	parent, _ := filepath.Split(strings.TrimRightFunc(path, func(r rune) bool { return r == '/' || r == filepath.Separator }))
	return parent
}

// below returns a clean path from dir, and whether it stays in dir.
func below(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// Real is the function [Real] for a name that starts at the working folder.
func (f *Folder) Real(name string) string { return Real(Under(cmp.Or(f.current, f.dir), name)) }

// Abs returns a name as an absolute path by its text alone, as Python's abspath does.
func (f *Folder) Abs(name string) string {
	return filepath.Clean(Under(cmp.Or(f.current, f.dir), name))
}

// Join joins the parts of a path, and cleans it unless that would lead elsewhere.
func (f *Folder) Join(parts ...string) string {
	clean := filepath.Join(parts...)
	whole := strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
	if strings.Contains(whole, "..") && f.Real(whole) != f.Real(clean) {
		return whole
	}
	return clean
}

// Dir returns the folder that holds a file.
func (f *Folder) Dir(name string) string { return f.Join(parentOf(name), ".") }
