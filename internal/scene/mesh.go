package scene

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene/units"
)

// In millimetres.
const defaultPrintedCell, defaultBase = 3, 2

func parsePrintedLength(text string) (millimetres float64, err error) {
	length, err := units.ParseLength(text)
	if err != nil {
		return 0, err
	}
	if length.Real() {
		millimetres = bigint.Float(length.Millimetres(big.NewRat(1, 1)))
	}
	if millimetres < 0.1 || millimetres > 1000 {
		return 0, mistake.New("a model needs a length from 0.1mm to 1000mm", "write it with its unit, as in 3mm")
	}
	return millimetres, nil
}

// checkMesh reports a shot that an output cannot make one object of.
func (c *checker) checkMesh(d *document, out output.Output) {
	shots := d.Shots[cmp.Or(d.OnlyShot, len(d.Shots))-1:][:1]
	if out.Animated() && d.OnlyShot == 0 {
		shots = d.Shots
	}
	for _, shot := range shots {
		shown := slices.DeleteFunc(slices.Clone(shot.Panels[0].Layers), func(l Layer) bool { return l.Hidden })
		var err error
		switch {
		case len(shot.Panels) > 1 || shot.Sheet.Generations != nil:
			err = mistake.New("a model is one solid, and cannot hold panels or a sheet",
				"make each in a scene of its own")
		case len(shown) != 1:
			err = mistake.New("a model is one solid, and cannot hold layers", "name it as in model-{layer}.stl")
		case shown[0].Style.Solid.Form == paint.Flat:
			err = mistake.New("a model needs a solid", "add solid: history or solid: height to the style")
		case shown[0].Style.Shape == paint.Square && (shown[0].Style.Gap > 0 || shown[0].Style.Sized()):
			d.Warnings = append(d.Warnings, "in "+out.Path+" the cubes are whole, or they would not hold together")
		}
		if err != nil {
			c.mistakes = append(c.mistakes, out.Blame(err))
			return
		}
	}
}
