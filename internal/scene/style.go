package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// Style is how cells look, and what picks their colours.
type Style struct {
	paint.Style
	ColorBy   ColorBy
	Spacetime *Spacetime
	Font      *surface.Font // nil for the built-in ones
}

// ColorBy is what picks a cell's place in a style's table.
type ColorBy string

// What cells can be coloured by.
const (
	Age       ColorBy = "age"
	State     ColorBy = "state" // state 1 has the colour of age 0, state 2 that of age 1, and so on
	Neighbors ColorBy = "neighbors"
	Fate      ColorBy = "fate"
	Heat      ColorBy = "heat"
	Born      ColorBy = "born"
)

// Exposure reports whether the colours come from the whole run so far.
func (c ColorBy) Exposure() bool { return c == Heat || c == Born }

// Spacetime draws each generation as one row.
type Spacetime struct {
	Row *big.Int // the row of the world to show; nil for every row at once
}

type styleKeys struct {
	palette     setting[palette.Palette]
	pens        setting[palette.Palette]
	penWidth    setting[units.Length]
	span, trail setting[int]
	curve       setting[palette.Curve]
	background  setting[color.NRGBA]
	shape       setting[paint.Shape]
	gap, glow   setting[*big.Rat]
	tween       setting[bool]
	grid        setting[gridLines]
	colorBy     setting[ColorBy]
	spacetime   setting[*Spacetime]
	font        setting[*surface.Font]
}

func (k *styleKeys) fields() []field {
	return []field{
		k.palette.field("palette", either(scalar(parsePalette).offering(paletteNames), colorList), "A palette's name, or a list of colours from newborn to old."),
		k.colorBy.field("color_by", choice("thing to colour by", map[string]ColorBy{
			"age": Age, "state": State, "neighbors": Neighbors, "fate": Fate, "heat": Heat, "born": Born,
		}), "What picks a cell's colour."),
		k.span.field("span", between(1, palette.MaxSpan), "The age, or the count of neighbours, at which a cell reaches the last colour."),
		k.curve.field("curve", choice("curve", map[string]palette.Curve{"linear": palette.Linear, "log": palette.Log}),
			"How ages are spread along the palette. log gives the young more of it."),
		k.trail.field("trail", between(0, palette.MaxSpan), "Generations over which a dead cell fades."),
		k.background.field("background", scalar(parseBackground), "The colour of empty space, or transparent."),
		k.shape.field("shape", choice("shape", map[string]paint.Shape{
			"square": paint.Square, "circle": paint.Circle, "rounded": paint.Rounded, "diamond": paint.Diamond, "hexagon": paint.Hexagon, "blob": paint.Blob,
		}), "The outline of a cell."),
		k.gap.field("gap", share, "The space between cells, from 0 to 1 of a cell."),
		k.glow.field("glow", scalar(parseGlow), "A halo of light around cells, from 0 to 1."),
		k.tween.field("tween", boolean, "Cells grow and shrink between generations."),
		k.grid.field("grid", scalar(parseGrid), "Lines between cells: true, or their colour."),
		k.pens.field("pens", colorList, "Flat inks for a plotter, which share the ages evenly. Cells become outlines."),
		k.penWidth.field("pen_width", length, "The width of the pens' lines, such as 0.5mm."),
		k.spacetime.field("spacetime", spacetime, "Time runs down the page: true, or {row: N} for one row of the world."),
		k.font.field("font", fontFile, "A .ttf or .otf file for titles and overlays."),
	}
}

type spacetimeKeys struct{ row setting[*big.Int] }

func (k *spacetimeKeys) fields() []field {
	return []field{k.row.field("row", integer, "The one row of the world to show.")}
}

var spacetime = either(
	refined(boolean, func(on bool) (*Spacetime, error) { return map[bool]*Spacetime{true: {}}[on], nil }),
	refined(section[spacetimeKeys](), func(k spacetimeKeys) (*Spacetime, error) { return &Spacetime{k.row.value}, nil }),
)

// gridLines has no colour if it is to suit the background.
type gridLines struct {
	on    bool
	color color.NRGBA
}

func parseGrid(text string) (gridLines, error) {
	if on, err := parseBoolean(text); err == nil {
		return gridLines{on: on}, nil
	}
	c, err := parseOpaque(text)
	if err != nil {
		err = mistake.From(err).Try("write true, or the colour of the lines")
	}
	return gridLines{true, c}, err
}

func parseGlow(text string) (*big.Rat, error) {
	if on, err := parseBoolean(text); err == nil {
		return map[bool]*big.Rat{false: new(big.Rat), true: big.NewRat(1, 2)}[on], nil
	}
	return units.Share(text)
}

const (
	defaultPalette = "ember"
	defaultSpan    = 12
	// exposureSpan gives a long exposure nearly all the colours that a table can have.
	exposureSpan = 200

	defaultPenMillimetres = 0.4
	maxPenPixels          = 500
)

var (
	defaultGap  = big.NewRat(1, 10)
	opaqueColor = scalar(parseOpaque)
	colorList   = refined(atMost(255, "colours", oneOrMore(opaqueColor)), func(colors []setting[color.NRGBA]) (palette.Palette, error) {
		return palette.Of(valuesOf(colors)...), nil
	})
)

func (c *checker) resolveStyle(k styleKeys, rule life.Rule, canvas Canvas) Style {
	s := Style{ColorBy: Age, Spacetime: k.spacetime.value, Font: k.font.value}
	if rule.States() > 2 && !k.span.given() {
		s.ColorBy = State
	}
	s.ColorBy = k.colorBy.or(s.ColorBy)
	if s.Shape = k.shape.value; rule.Hexagonal() && s.Spacetime == nil {
		s.Shape = k.shape.or(paint.Hexagon)
		s.Honeycomb = s.Shape == paint.Hexagon || s.Shape == paint.Circle
	}
	s.Gap, s.Glow = bigint.Float(k.gap.or(defaultGap)), bigint.Float(k.glow.or(new(big.Rat)))
	s.Tween, s.Fates = k.tween.value, s.ColorBy == Fate
	if s.Shape == paint.Blob && s.Gap > paint.WidestBlobGap {
		c.fail(k.gap.node, mistake.Newf("blobs would come apart with this gap").Try("use %v or less, or another shape", paint.WidestBlobGap))
	}
	if s.Spacetime != nil && s.ColorBy != Age && s.ColorBy != State {
		c.conflict(k.colorBy.node, "style.spacetime", "style.color_by: "+string(s.ColorBy))
	}
	if k.pens.given() {
		c.exclude("style.pens", map[string]*yamltree.Node{"style.palette": k.palette.node, "style.glow": k.glow.node})
		if s.Pens, s.Solid, s.PenWidth = true, true, canvas.Pixels(k.penWidth.value); canvas.DPI > 0 {
			c.checkUnit(k.penWidth)
			s.PenWidth = cmp.Or(s.PenWidth, defaultPenMillimetres/25.4*canvas.DPI)
		}
		s.PenWidth = min(s.PenWidth, maxPenPixels)
	} else {
		c.needs(k.penWidth.node, "style.pen_width", "style.pens")
	}
	ramp := c.resolveRamp(k, s, rule)
	if k.grid.value.on {
		s.Grid = cmp.Or(k.grid.value.color, gridColor(ramp.Background))
	}
	var err error
	if s.Colors, err = ramp.Table(); err != nil {
		c.mistakes = append(c.mistakes, mistake.From(err))
	} else if s.Pens {
		c.warnOfLostPens(s.Colors)
	}
	return s
}

// warnOfLostPens says so if every pen has ages of its own, and the table has no room for them all.
func (c *checker) warnOfLostPens(table *palette.Table) {
	ramp := table.Ramp()
	if ramp.Curve != palette.Linear || ramp.Span < len(ramp.Colors)-1 {
		return
	}
	pens := map[color.NRGBA]bool{}
	for _, pen := range ramp.Colors {
		pens[pen] = true
	}
	for _, shade := range table.Shades() {
		delete(pens, shade.Color)
	}
	if len(pens) > 0 {
		c.warnings = append(c.warnings, fmt.Sprintf(
			"a picture has room for only %d of the %d pens, so some ages share one; list fewer",
			len(ramp.Colors)-len(pens), len(ramp.Colors)))
	}
}

// faintestFirst returns the stretch of a palette that grows stronger on a background, or on its own if
// that is transparent, and ends with the strongest. Sorting instead would blend hues that turn to grey.
func faintestFirst(p palette.Palette, background color.NRGBA) []color.NRGBA {
	const plainlyStronger = 1.1
	if background.A == 0 {
		background = p.Background
	}
	contrast := func(c color.NRGBA) float32 { return light.Contrast(c, background) }
	colors := slices.Clone(p.Colors)
	strongest := slices.MaxFunc(colors, func(a, b color.NRGBA) int { return cmp.Compare(contrast(a), contrast(b)) })
	if slices.Index(colors, strongest) < len(colors)/2 {
		slices.Reverse(colors)
	}
	colors = colors[:slices.Index(colors, strongest)+1]
	for contrast(colors[0]) > plainlyStronger*contrast(colors[1]) {
		colors = colors[1:]
	}
	return colors
}

func (c *checker) resolveRamp(k styleKeys, s Style, rule life.Rule) palette.Ramp {
	fallback, _ := palette.Named(defaultPalette)
	p := k.palette.or(fallback)
	ramp := palette.Ramp{Colors: p.Colors, Background: k.background.or(p.Background), Span: defaultSpan, Curve: palette.Log, Trail: p.Trail}
	if pens := k.pens.value.Colors; k.pens.ok {
		ramp = palette.Ramp{Colors: pens, Flat: true, Background: k.background.or(white), Span: max(len(pens)-1, 1)}
	}
	if rule.Decays() {
		ramp.Trail = 0 // the dying states are one already
	}
	unused := map[string]*yamltree.Node{"style.span": k.span.node, "style.trail": k.trail.node}
	switch s.ColorBy {
	case Age:
		clear(unused)
	case State:
		ramp.Span, ramp.Curve = max(rule.States()-2, 1), palette.Linear
		delete(unused, "style.trail")
	case Neighbors:
		ramp.Span, ramp.Curve, ramp.Trail = min(max((5*rule.MostNeighbors()+7)/8, 1), palette.MaxSpan), palette.Linear, 0
		delete(unused, "style.span")
	case Heat, Born:
		ramp.Span, ramp.Curve, ramp.Trail = exposureSpan, palette.Linear, 0
		if s.ColorBy == Heat && p.Name != "" && !k.pens.ok {
			ramp.Colors = faintestFirst(p, ramp.Background)
		}
	case Fate:
		colors := fateColors(ramp.Background)
		for i := 0; i < len(colors) && (k.palette.ok || k.pens.ok); i++ {
			colors[i] = ramp.At(float64(i) / float64(paint.Crowded))
		}
		if rule.Decays() {
			colors = append(colors, color.NRGBA{0x8a, 0x8d, 0x96, 0xff})
		}
		ramp = palette.Ramp{Colors: colors, Flat: true, Background: ramp.Background, Span: len(colors) - 1}
		unused["style.curve"] = k.curve.node
	}
	if k.trail.ok && k.trail.value == 0 {
		delete(unused, "style.trail")
	}
	c.exclude("style.color_by: "+string(s.ColorBy), unused)
	ramp.Span, ramp.Curve, ramp.Trail = k.span.or(ramp.Span), k.curve.or(ramp.Curve), k.trail.or(ramp.Trail)
	return ramp
}
