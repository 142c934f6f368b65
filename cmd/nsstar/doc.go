package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nsstar/internal/manual"
	"nsstar/runtime"
)

//go:generate go test -run TestReferencePageIsCurrent -update

func newDoc() *cobra.Command {
	return &cobra.Command{
		Use:   "doc [NAME]",
		Short: "Describe a module, class or function, or list the modules",
		Example: `  nsstar doc
  nsstar doc Port
  nsstar doc PacketSink.waits
  nsstar doc numpy.random`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeName,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			book := manual.New(runtime.Modules())
			text := book.Index()
			if len(args) > 0 {
				if text, err = book.Text(args[0]); err != nil {
					return usageError{err}
				}
			}
			_, err = fmt.Print(text)
			return err
		},
	}
}

// completeName offers names a part at a time.
func completeName(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(manual.New(runtime.Modules()).Names(), func(name string) bool {
		rest, ok := strings.CutPrefix(name, typed)
		return len(args) > 0 || !ok || strings.Contains(rest, ".")
	}), cobra.ShellCompDirectiveNoFileComp
}
