package runtime

import (
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// Find implements object.Loader. Besides dotted names it takes the path of a
// file, and a name that starts with dots; both start at the file that asks.
func (l *loader) Find(name string) (*object.Namespace, error) {
	if strings.HasSuffix(name, ".star") || isPython(name) && l.isFile(l.besideCaller(name)) {
		return l.findFile(name)
	}
	if strings.HasPrefix(name, ".") {
		return l.findRelative(name)
	}
	parts := strings.Split(name, ".")
	for _, part := range parts {
		if part == "" || strings.ContainsAny(part, `/\`) {
			return nil, nil
		}
	}
	path := l.search(filepath.Join(parts...))
	if path == "" {
		return nil, nil
	}
	last := len(parts) - 1
	if last == 0 {
		return l.open(name, path)
	}
	parent, err := l.in.Import(strings.Join(parts[:last], "."))
	if err != nil {
		return nil, err
	}
	if module := l.in.Imported(name); module != nil {
		return module, nil // Its package imported it.
	}
	module, err := l.open(name, path)
	if err == nil {
		parent.Set(parts[last], module)
	}
	return module, err
}

func (l *loader) besideCaller(name string) string {
	if caller := l.in.Caller(); caller != nil && !filepath.IsAbs(name) {
		if file, ok := caller.Variable("__file__").(starlark.String); ok {
			return l.in.Files().Join(l.folderOf(string(file)), name)
		}
	}
	return name
}

// folderOf returns the folder of a script, which for a link is that of its target, as in Python.
func (l *loader) folderOf(script string) string {
	view := l.in.Files()
	folder, target := view.Dir(script), filepath.Dir(view.Real(script))
	if view.Real(folder) == target || !l.isFile(script) {
		return folder
	}
	return target
}

func (l *loader) findFile(name string) (*object.Namespace, error) {
	path := l.besideCaller(name)
	if module := l.files[l.in.Files().Real(path)]; module != nil {
		return module, nil
	}
	return l.open(path, path)
}

func (l *loader) findRelative(name string) (*object.Namespace, error) {
	var parts []string
	if caller := l.in.Caller(); caller != nil {
		if pkg, _ := caller.Variable("__package__").(starlark.String); pkg != "" {
			parts = strings.Split(string(pkg), ".")
		}
	}
	rest := strings.TrimLeft(name, ".")
	keep := len(parts) - (len(name) - len(rest) - 1)
	if keep <= 0 {
		return nil, raise.ImportError.Errorf("attempted relative import with no known parent package")
	}
	return l.in.Import(strings.TrimSuffix(strings.Join(parts[:keep], ".")+"."+rest, "."))
}

// searchPath returns the script's folder, and then whatever sys.path lists.
func (l *loader) searchPath() []string {
	folders := []string{l.root}
	if sys := l.in.Imported("sys"); sys != nil {
		if list, ok := sys.Variable("path").(*starlark.List); ok {
			for folder := range list.Elements() {
				folders = append(folders, show.Str(folder))
			}
		}
	}
	return folders
}

// search returns the file of a module, or the folder of a package that has none, or "".
func (l *loader) search(stem string) (found string) {
	for _, folder := range l.searchPath() {
		base := l.in.Files().Join(folder, stem)
		for _, path := range []string{l.in.Files().Join(base, "__init__.py"), base + ".py", base + ".star"} {
			if l.isFile(path) {
				return path
			}
		}
		if found == "" && l.isFolder(base) {
			found = base
		}
	}
	return found
}

func (l *loader) isFile(path string) bool {
	info, err := l.in.Files().Peek(path)
	return err == nil && !info.IsDir()
}

func (l *loader) isFolder(path string) bool {
	info, err := l.in.Files().Peek(path)
	return err == nil && info.IsDir()
}

// open runs a file as the module of that name.
func (l *loader) open(name, path string) (*object.Namespace, error) {
	if l.isFolder(path) && !strings.HasSuffix(name, ".star") {
		return l.in.AddModule(name), nil
	}
	source, err := l.in.ReadFile(path, maxScriptSize)
	if err != nil {
		return nil, err
	}
	module := l.in.AddModule(name)
	pkg := name
	if filepath.Base(path) != "__init__.py" {
		pkg = name[:max(strings.LastIndexByte(name, '.'), 0)]
	}
	if name != path {
		module.Set("__package__", starlark.String(pkg))
	}
	if err := l.run(module, path, source); err != nil {
		l.in.RemoveModule(name)
		delete(l.files, l.in.Files().Real(path))
		return nil, err
	}
	return module, nil
}
