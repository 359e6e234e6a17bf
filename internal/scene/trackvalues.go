package scene

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/sonify"
)

type pitch struct {
	kind sonify.Pitch
	note sonify.Note
	drum bool
}

var pitchKinds = map[string]sonify.Pitch{
	"row": sonify.Row, "column": sonify.Column, "age": sonify.Age, "distance": sonify.Distance,
	"root": sonify.Root, "chord": sonify.Chord,
}

func parsePitch(text string) (pitch, error) {
	if kind, ok := pitchKinds[suggest.Fold(text)]; ok {
		return pitch{kind: kind}, nil
	}
	if note, err := sonify.ParseNote(text); err == nil {
		return pitch{kind: sonify.Fixed, note: note}, nil
	}
	drum, err := sonify.ParseDrum(text)
	if err != nil {
		hint := "use row, column, age, distance, root or chord; a note such as C4; or a drum such as snare"
		if near := mistake.From(err).Hint; strings.HasPrefix(near, "did you mean") {
			hint = near
		}
		hint = suggest.Hint(text, slices.Sorted(maps.Keys(pitchKinds)), hint)
		return pitch{}, mistake.New("unknown pitch "+mistake.Quote(text), hint)
	}
	return pitch{sonify.Fixed, drum, true}, nil
}

type instrument struct {
	program sonify.Instrument
	none    bool // no program change is sent
	drums   bool
	drum    sonify.Note // if it names just one
}

func parseInstrument(text string) (instrument, error) {
	if suggest.Fold(text) == "none" {
		return instrument{none: true}, nil
	}
	program, err := sonify.ParseInstrument(text)
	if err == nil {
		return instrument{program: program}, nil
	}
	drum, drumErr := sonify.ParseDrum(text)
	isKit := slices.Contains([]string{"drums", "drum", "drumkit", "kit", "percussion"}, suggest.Fold(text))
	if drumErr == nil || isKit {
		return instrument{drums: true, drum: drum}, nil
	}
	return instrument{}, err
}

func parseVoices(text string) ([2]int, error) {
	if yamltree.Canonical(text) == "all" {
		return [2]int{}, nil
	}
	fewest, most, err := units.Range(text, 1, 128)
	if err != nil && !strings.Contains(text, "..") {
		err = mistake.From(err).Try("use a whole number from 1 to 128, a range such as 1..4, or all")
	}
	return [2]int{fewest, most}, err
}

func parseVelocity(text string) (velocityRange, error) {
	softest, loudest, err := units.Range(text, 1, 127)
	return velocityRange{softest, loudest}, err
}

func parseVolume(text string) (int, error) {
	if value, err := units.Between(text, 2, 127); err == nil {
		return value, nil
	}
	share, err := units.Share(text)
	if err != nil {
		return 0, mistake.From(err).Try("use a number from 0 to 1, or a MIDI value from 2 to 127")
	}
	return int(bigint.Ceil(bigint.Scaled(share, 127)).Int64()), nil
}

type pan struct {
	kind     sonify.Pan
	position int
}

var namedPans = map[string]pan{
	"left":   {sonify.PanFixed, 0},
	"center": {sonify.PanFixed, 64},
	"right":  {sonify.PanFixed, 127},
	"column": {kind: sonify.PanByColumn},
	"row":    {kind: sonify.PanByRow},
}

func parsePan(text string) (pan, error) {
	if p, ok := namedPans[yamltree.Canonical(text)]; ok {
		return p, nil
	}
	if value, err := units.Between(text, 2, 127); err == nil {
		return pan{sonify.PanFixed, value}, nil
	}
	const hint = "use left, center or right, a number from -1 to 1, a MIDI value from 2 to 127, column or row"
	side, err := units.Number(text)
	if err != nil {
		return pan{}, mistake.New("cannot read the pan "+mistake.Quote(text), hint)
	}
	if new(big.Rat).Abs(side).Cmp(big.NewRat(1, 1)) > 0 {
		return pan{}, mistake.New("the pan "+mistake.Quote(text)+" is out of range", hint)
	}
	fromLeft := bigint.Sum(side, big.NewRat(1, 1))
	position := bigint.Round(bigint.Product(fromLeft, big.NewRat(127, 2)))
	return pan{sonify.PanFixed, int(position.Int64())}, nil
}

type curveKeys struct {
	controller int
	figure     setting[string]
	values     setting[[]int]
	smooth     setting[units.Duration]
	constant   setting[int] // in place of a figure
}

var curveFigures = map[string]sonify.Figure{
	"population": sonify.Population, "births": sonify.BirthCount, "deaths": sonify.DeathCount,
	"center": sonify.CenterX, "center-x": sonify.CenterX, "center-y": sonify.CenterY,
}

func curveFigureNames() []string { return slices.Sorted(maps.Keys(curveFigures)) }

var figure = text.offering(curveFigureNames)

func (k *curveKeys) figureName() string { return keyword(k.figure.value) }

// curve returns the controller's. A figure that is not a common one is the population of a state, which is
// settled later.
func (k *curveKeys) curve() sonify.Curve {
	if k.constant.given() {
		return constantCurve(k.controller, k.constant.value)
	}
	ends := k.values.or([]int{0, 127})
	return sonify.Curve{Controller: k.controller, Figure: curveFigures[k.figureName()], Low: ends[0], High: ends[1]}
}

func constantCurve(controller, value int) sonify.Curve {
	return sonify.Curve{Controller: controller, Figure: sonify.Constant, Low: value, High: value}
}

func (k *curveKeys) table() []key {
	return []key{
		required(k.figure.key("figure", figure, "What the controller follows: a figure, or a state's cells.")),
		k.values.key("range", tuple(controllerValue, 2, "[20, 110]"), "Its values at the figure's least and most."),
		k.smooth.key("smooth", period, "The time over which the figure is averaged, such as 1 beat."),
	}
}

var controllerNames = map[string]int{
	"modulation": 1, "volume": 7, "pan": 10, "expression": 11,
	"resonance": 71, "filter": 74, "brightness": 74, "reverb": 91, "echo": 94,
	"bend": sonify.Bend, "pressure": sonify.Pressure,
}

func parseController(text string) (int, error) {
	if number, ok := controllerNames[suggest.Fold(text)]; ok {
		return number, nil
	}
	number, err := units.Between(text, 0, 119) // those above are commands
	if err != nil {
		names := suggest.Or(slices.Sorted(maps.Keys(controllerNames)))
		err = mistake.New("unknown controller "+mistake.Quote(text), "use a number from 0 to 119, or "+names)
	}
	return number, err
}

var (
	controllerValue = between(0, 127)
	curve           = either(kind[curveKeys]{shape: valueOrFigureSchema, read: readValueOrFigure}, section[curveKeys]())
	curves          = kind[[]curveKeys]{shape: curve.valuesSchema, read: readCurves}
)

func valueOrFigureSchema() *jsonschema.Schema {
	return anyOf(controllerValue.schema(), figure.schema())
}

// readValueOrFigure takes a number for a value. A state that has only a number is written as "state 2".
func readValueOrFigure(c *checker, n *yamltree.Node) (k curveKeys, ok bool) {
	if _, err := units.Number(n.Text); err == nil {
		k.constant.read(c, controllerValue, n)
		return k, k.constant.ok
	}
	k.figure.read(c, figure, n)
	return k, k.figure.ok
}

func readCurves(c *checker, n *yamltree.Node) (curves []curveKeys, ok bool) {
	before := len(c.mistakes)
	if n.Kind != yamltree.Map {
		c.fail(n, mistake.New("expected controllers and figures, not "+describe(n), "write it as in {74: population}"))
	}
	for _, pair := range n.Pairs {
		number, _ := scalar(parseController).read(c, pair.Key)
		k, _ := curve.read(c, pair.Value)
		k.controller = number
		curves = append(curves, k)
	}
	return curves, len(c.mistakes) == before
}

func instrumentNames() []string {
	names := []string{"drums", "none"}
	for program := range sonify.Instrument(128) {
		names = append(names, program.String())
	}
	return names
}
