package main

import (
	"fmt"
	"math/big"
	"os"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life/analysis"
)

// inspection is what inspect --json prints.
type inspection struct {
	Rule            string        `json:"rule"`
	Generation      *big.Int      `json:"generation"`
	Population      *big.Int      `json:"population"`
	Mass            *float64      `json:"mass,omitempty"`
	Bounds          bounds        `json:"bounds"`
	Kind            analysis.Kind `json:"kind,omitempty"`
	Period          int           `json:"period,omitempty"`
	DX              *int          `json:"dx,omitempty"`
	DY              *int          `json:"dy,omitempty"`
	SettlesAt       *int          `json:"settles_at,omitempty"`
	FinalPopulation *big.Int      `json:"final_population,omitempty"`
}

// bounds is the box around a pattern's cells.
type bounds struct {
	X      *big.Int `json:"x"`
	Y      *big.Int `json:"y"`
	Width  *big.Int `json:"width"`
	Height *big.Int `json:"height"`
}

type inspectFlags struct {
	engineFlags
	generation, rule string
	rules            ruleFolders
	asJSON           bool
}

func newInspectCommand() *cobra.Command {
	var flags inspectFlags
	command := &cobra.Command{
		Use:   "inspect SOURCE",
		Short: "Say what a pattern is, or measure it at any generation",
		Long: "Report a pattern's population and bounds, counted as Golly does. Without\n" +
			"--generation, also say what it is: its kind, period, velocity and lifespan.\n\n" + sourceHelp,
		Example: `  lifereel inspect acorn
  lifereel inspect gosper-gun --generation 2^92
  lifereel inspect soup.rle --rule B36/S23 --generation 100 --json`,
		Args:              oneArgument("source", "acorn"),
		ValidArgsFunction: completeSource,
		RunE: func(command *cobra.Command, args []string) error {
			result, err := flags.inspect(args[0], !command.Flags().Changed("generation"))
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
	flags.rules.register(command)
	flags.register(command)
	return command
}

func (f inspectFlags) inspect(source string, analyse bool) (*inspection, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	rules, err := f.rules.all()
	if err != nil {
		return nil, err
	}
	generation, err := units.Generation(f.generation)
	if err != nil {
		return nil, mistake.At(mistake.Place{File: "--generation"}, err)
	}
	status := newStatus(os.Stderr, false)
	defer status.close()
	options.Progress = status.leaping
	ctx, stop := interruptible()
	defer stop()
	request := scene.Request{
		Source: source, Stdin: os.Stdin, Rule: f.rule, Rules: rules, NoOutputs: true, Engine: options,
	}
	project, err := scene.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	start := project.First().FirstLayer().Source
	for _, warning := range project.First().Warnings {
		status.warn(warning)
	}
	cells, err := replay.NewCursor(start, options).At(ctx, generation)
	if err != nil {
		return nil, err
	}
	result := &inspection{
		Rule:       start.Rule.String(),
		Generation: generation,
		Population: cells.Population(),
		Bounds:     bounds(cells.Bounds()),
	}
	if start.Rule.Abilities().Continuous {
		result.Mass = new(quadtree.Tree(cells).Mass())
	}
	if analyse {
		fate, err := replay.Analyse(ctx, start, inspectEffort, options, status.progress)
		result.describe(fate)
		return result, err
	}
	return result, nil
}

const inspectEffort = 2

func (i *inspection) describe(fate analysis.Result) {
	i.Kind = fate.Kind
	switch fate.Kind {
	case analysis.Unknown:
	case analysis.Dies:
		i.SettlesAt = &fate.SettlesAt
		i.FinalPopulation = fate.FinalPopulation
	case analysis.Settles:
		i.SettlesAt = &fate.SettlesAt
		i.FinalPopulation = fate.FinalPopulation
		i.Period = fate.Period
	default:
		i.Period = fate.Period
		i.DX, i.DY = &fate.DX, &fate.DY
	}
}

func (i *inspection) kindInWords() string {
	switch i.Kind {
	case analysis.Oscillator, analysis.Gun:
		return fmt.Sprintf("%s of period %d", i.Kind, i.Period)
	case analysis.Spaceship:
		return fmt.Sprintf("spaceship of period %d, which moves by %d, %d in that time", i.Period, *i.DX, *i.DY)
	case analysis.Dies:
		return fmt.Sprint("dies at generation ", *i.SettlesAt)
	case analysis.Settles:
		cells := units.Counted(i.FinalPopulation, "cell")
		return fmt.Sprintf("settles at generation %d with %s, and then has period %d", *i.SettlesAt, cells, i.Period)
	case analysis.Unknown:
		return "unknown: it was not seen to repeat, die or settle"
	}
	return string(i.Kind)
}

func (i *inspection) rows() [][]string {
	rows := [][]string{
		{"rule", i.Rule},
		{"generation", i.Generation.String()},
		{"population", i.Population.String()},
		{"bounds", fmt.Sprintf("%vx%v, from %v, %v", i.Bounds.Width, i.Bounds.Height, i.Bounds.X, i.Bounds.Y)},
	}
	if i.Mass != nil {
		rows = append(rows, []string{"mass", fmt.Sprintf("%.4f", *i.Mass)})
	}
	if i.Kind != "" {
		rows = append(rows, []string{"kind", i.kindInWords()})
	}
	return rows
}
