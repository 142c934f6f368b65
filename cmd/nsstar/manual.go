package main

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"nsstar/docs"
	"nsstar/internal/suggest"
)

func newManual() *cobra.Command {
	return &cobra.Command{
		Use:   "manual [PAGE]",
		Short: "Print the manual's index, or one of its pages",
		Example: `  nsstar manual
  nsstar manual tutorial | less`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: pageNames(),
		RunE: func(_ *cobra.Command, args []string) error {
			name := "README"
			if len(args) > 0 {
				name, _, _ = strings.Cut(path.Base(args[0]), ".md") // so that a link serves as it is
			}
			text, err := docs.Pages.ReadFile(name + ".md")
			if err != nil {
				return usagef("the manual has no page %q%s", name, suggest.DidYouLookFor(name, pageNames()))
			}
			_, err = fmt.Printf("%s", text)
			return err
		},
	}
}

func pageNames() []string {
	names, _ := fs.Glob(docs.Pages, "*.md") // The pattern is well formed.
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".md")
	}
	return names
}
