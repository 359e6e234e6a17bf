package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/scene"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a scene, for editors",
		Long: `Print the JSON Schema of a scene. An editor that has it completes keys, explains them and marks
mistakes. Save it beside your scenes, and put this line in each:

  # yaml-language-server: $schema=lifereel.schema.json`,
		Example: "  lifereel schema > lifereel.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			schema, err := scene.Schema()
			if err == nil {
				_, err = fmt.Printf("%s\n", schema)
			}
			return err
		},
	}
}
