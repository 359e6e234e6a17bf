package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// builtInNames returns the patterns and scenes that start with some letters.
func builtInNames(typed string) (names []cobra.Completion) {
	for _, row := range slices.Concat(listPatterns(), listScenes()) {
		if strings.HasPrefix(row[0], typed) {
			names = append(names, row[0])
		}
	}
	return names
}

// completeSource offers built-in names along with files. A shell offers files itself only when it is given nothing.
func completeSource(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := builtInNames(typed)
	if typed == "" || names == nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	files, _ := filepath.Glob(typed + "*") // the start of a name has no special characters
	return append(names, files...), cobra.ShellCompDirectiveDefault
}

func completeBuiltIn(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return builtInNames(typed), cobra.ShellCompDirectiveNoFileComp
}

// explainCompletion gives cobra's own commands the examples that the others have.
func explainCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "completion":
			command.Short = "Print a script that lets your shell complete commands and names"
			command.Example = `  source <(lifereel completion bash)
  lifereel completion zsh --help     says how to install it for good`
			// Only a command that runs refuses an unknown shell.
			command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
		case "help":
			command.Example = "  lifereel help render"
		}
	}
}
