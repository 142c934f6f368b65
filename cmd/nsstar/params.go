package main

import (
	"context"
	"fmt"
	"strings"

	"nsstar/bindings"
	"nsstar/runtime"
	"nsstar/stdlib/object"
)

// parseParams reads the -p flags of one run.
func parseParams(flags []string) (map[string]string, error) {
	given := map[string]string{}
	for _, flag := range flags {
		name, value, found := strings.Cut(flag, "=")
		if name = strings.TrimSpace(name); !found || name == "" {
			return nil, usagef("-p %s: want NAME=VALUE", flag)
		}
		if _, twice := given[name]; twice {
			return nil, usagef("-p %s is given twice; to try several values, use nsstar sweep", name)
		}
		given[name] = value
	}
	return given, nil
}

// runStudy runs a script with its -p flags, and lists what it recorded on standard error.
func runStudy(ctx context.Context, options runtime.Options, flags []string) error {
	given, err := parseParams(flags)
	if err != nil {
		return err
	}
	var study *bindings.Study
	var interp *object.Interp
	setup := options.Setup
	options.Setup = func(in *object.Interp) error {
		study, interp = bindings.StudyOf(in), in
		if study.Given = given; setup != nil {
			return setup(in)
		}
		return nil
	}
	if err := runtime.Run(ctx, options); err != nil {
		return err
	}
	if len(options.Args) > 0 && !interp.ArgsRead {
		interp.Warn("the script never reads sys.argv, so %q had no effect; nsstar's own flags go before the script", strings.Join(options.Args, " "))
	}
	if err := study.Unread(); err != nil {
		return usageError{err}
	}
	for _, record := range study.Records {
		if record.Value != "" {
			fmt.Fprintf(options.Stderr, "recorded %s = %s\n", record.Name, record.Value)
		}
	}
	return nil
}
