package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"nsstar/runtime"
)

func newPort() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "port FILE.py [-o FILE.star]",
		Short: "Print the Starlark translation of a Python file",
		Long: `Print the Starlark that "nsstar run FILE.py" runs: the file's own text, names and
comments, changed only where Starlark has no way to say the same thing.`,
		Example: `  nsstar port mm1.py
  nsstar port mm1.py -o mm1.star`,
		DisableFlagsInUseLine: true,
		Args:                  cobra.ExactArgs(1),
		ValidArgsFunction:     cobra.FixedCompletions([]cobra.Completion{"py"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(command *cobra.Command, args []string) error {
			if !isPythonFile(args[0]) {
				return usagef("%s is not a .py file", args[0])
			}
			if isPythonFile(output) {
				return usagef("the translation is Starlark, so its name cannot be %s; end it in .star", output)
			}
			return runtime.Port(command.Context(), runtime.Options{Path: args[0], Stdout: os.Stdout, Stderr: os.Stderr}, output)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write to `FILE`, not to standard output")
	return command
}

func isPythonFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".py") }
