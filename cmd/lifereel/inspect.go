package main

import (
	"fmt"
	"math/big"
	"os"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/units"
	"github.com/lifereel/lifereel/life"
)

// inspection is what inspect --json prints.
type inspection struct {
	Rule       string   `json:"rule"`
	Generation *big.Int `json:"generation"`
	Population *big.Int `json:"population"`
	Bounds     struct {
		X      *big.Int `json:"x"`
		Y      *big.Int `json:"y"`
		Width  *big.Int `json:"width"`
		Height *big.Int `json:"height"`
	} `json:"bounds"`
}

type inspectFlags struct {
	generation, rule string
	asJSON           bool
}

func newInspectCommand() *cobra.Command {
	var flags inspectFlags
	command := &cobra.Command{
		Use:   "inspect SOURCE",
		Short: "Report a pattern's population and bounds",
		Long:  "Report a pattern's population and bounds, counted as Golly does.\n\n" + sourceHelp,
		Example: `  lifereel inspect acorn --generation 5206
  lifereel inspect soup.rle --rule B36/S23 --generation 100 --json`,
		Args: oneArgument("source", "acorn"),
		RunE: func(_ *cobra.Command, args []string) error {
			result, err := flags.inspect(args[0])
			switch {
			case err != nil:
				return err
			case flags.asJSON:
				return printJSON(os.Stdout, result)
			}
			return printTable(os.Stdout, result.rows())
		},
	}
	command.Flags().StringVar(&flags.generation, "generation", "0", "evolve it by `N` generations first")
	command.Flags().StringVar(&flags.rule, "rule", "", "run it under `RULE` instead of its own")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON object")
	return command
}

func (f inspectFlags) inspect(source string) (*inspection, error) {
	generation, err := units.Generation(f.generation)
	if err != nil {
		return nil, mistake.At(mistake.Place{File: "--generation"}, err)
	}
	s, err := scene.Load(scene.Request{Source: source, Stdin: os.Stdin, Rule: f.rule, NoOutputs: true})
	if err != nil {
		return nil, err
	}
	universe, err := life.NewUniverse(s.Rule, s.Seed, life.Options{})
	if err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	if err := universe.Advance(ctx, generation); err != nil {
		return nil, err
	}
	cells := universe.Snapshot()
	result, bounds := &inspection{Rule: s.Rule.String(), Generation: generation, Population: cells.Population()}, cells.Bounds()
	result.Bounds.X, result.Bounds.Y, result.Bounds.Width, result.Bounds.Height = bounds.X, bounds.Y, bounds.Width, bounds.Height
	return result, nil
}

func (i *inspection) rows() [][]string {
	return [][]string{
		{"rule", i.Rule},
		{"generation", i.Generation.String()},
		{"population", i.Population.String()},
		{"bounds", fmt.Sprintf("%vx%v, from %v, %v", i.Bounds.Width, i.Bounds.Height, i.Bounds.X, i.Bounds.Y)},
	}
}
