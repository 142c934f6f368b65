package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"nsstar/internal/suggest"
	"nsstar/scripts"
)

func newExamples() *cobra.Command {
	return &cobra.Command{
		Use:   "examples [NAME]",
		Short: "List the example scripts, or print one",
		Example: `  nsstar examples
  nsstar examples tcp > tcp.star`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeExample,
		RunE: func(_ *cobra.Command, args []string) error {
			examples, err := scripts.All()
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return listExamples(examples)
			}
			return printExample(examples, args[0])
		},
	}
}

func listExamples(examples []scripts.Example) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, example := range examples {
		fmt.Fprintf(table, "%s\t%s\n", example.Name, example.Summary())
	}
	return table.Flush()
}

func printExample(examples []scripts.Example, name string) error {
	var names []string
	for _, example := range examples {
		if strings.EqualFold(example.Name, strings.TrimSuffix(name, ".star")) {
			_, err := fmt.Print(example.Source)
			return err
		}
		names = append(names, example.Name)
	}
	return usagef("there is no example %q%s", name, suggest.DidYouLookFor(name, names))
}

func completeExample(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	examples, err := scripts.All()
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []cobra.Completion
	for _, example := range examples {
		names = append(names, cobra.CompletionWithDesc(example.Name, example.Summary()))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
