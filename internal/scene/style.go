package scene

import (
	"cmp"
	"image/color"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// Style is which levels cells have, and how those look.
type Style struct {
	paint.Style
	Levels field.Spec
	Font   *surface.Font // nil for the built-in ones
	// NamesBackground says that state 0 has a name that is worth a place in a legend.
	NamesBackground bool
	sizeBy          field.Kind // nil if cells are whole
}

// background returns the colour of empty space, which is arbitrary if the style has a mistake.
func (s Style) background() color.NRGBA {
	if s.Colors == nil {
		return white
	}
	return s.Colors.Ramp().Background
}

// inBlackInk makes the style that of a printing plate.
func (s *Style) inBlackInk() {
	if s.Colors == nil {
		return
	}
	ramp := s.Colors.Ramp()
	ramp.Colors = slices.Repeat([]color.NRGBA{black}, len(ramp.Colors))
	ramp.TrailColors = nil
	s.OwnColors = false
	ramp.Background = white
	s.Colors, _ = ramp.Table() // it differs from a sound one only in its colours
	if s.Grid.A > 0 {
		s.Grid = black
	}
}

type styleKeys struct {
	penKeys
	materialKeys
	stepKeys
	contourKeys
	solidKeys
	palette     setting[scheme]
	span, trail setting[int]
	curve       setting[palette.Curve]
	background  setting[color.NRGBA]
	shape       setting[paint.Shape]
	gap, glow   setting[*big.Rat]
	tween       setting[bool]
	grid        setting[gridLines]
	colorBy     setting[field.Kind]
	spacetime   setting[*field.Spacetime]
	font        setting[*surface.Font]

	trailPalette setting[palette.Palette]
	defaults     lookDefaults // of the scene's version
}

func (k *styleKeys) table() []key {
	colors := paletteKind()
	curve := choice("curve", map[string]palette.Curve{"linear": palette.Linear, "log": palette.Log})
	shape := choice("shape", map[string]paint.Shape{
		"square": paint.Square, "circle": paint.Circle, "rounded": paint.Rounded,
		"diamond": paint.Diamond, "hexagon": paint.Hexagon, "blob": paint.Blob, "contour": paint.Contour,
	})
	looks := animated(
		k.palette.key("palette", refined(colors, asScheme),
			"A palette's name, a list of colours from newborn to old, or a file of them."),
		k.colorBy.key("color_by", choice("thing to colour by", kindsByName()), "What picks a cell's colour."),
		k.span.key("span", between(1, palette.MaxSpan),
			"The age, or the count of neighbours, at which a cell reaches the last colour."),
		k.curve.key("curve", curve, "How ages are spread along the palette. log gives the young more of it."),
		k.trail.key("trail", between(0, palette.MaxSpan), "Generations over which a dead cell fades."),
		k.trailPalette.key("trail_palette", colors,
			"A palette's name, for its faint trail, or a list of colours from just dead to long dead."),
		k.background.key("background", scalar(parseBackground).shaped(colorSchema),
			"The colour of empty space, or transparent."),
		k.shape.key("shape", shape, "The outline of a cell, or contour for one smooth surface."),
		k.gap.key("gap", share, "The space between cells, from 0 to 1 of a cell."),
		k.glow.key("glow", scalar(parseGlow).shaped(shareSchema), "A halo of light around cells, from 0 to 1."),
		k.tween.key("tween", boolean, "Cells grow and shrink between generations."),
		k.grid.key("grid", scalar(parseGrid), "Lines between cells: true, or their colour."),
	)
	looks = slices.Concat(looks, k.stepTable(), k.contourTable(), k.solidTable(), k.materialTable(), k.penTable())
	return append(looks,
		k.spacetime.key("spacetime", spacetime, "Time runs down the page: true, or {row: N} for one row of the world."),
		k.font.key("font", fontFile, "A .ttf, .otf or .ttc file for titles and overlays."),
	)
}

func kindsByName() map[string]field.Kind {
	kinds := map[string]field.Kind{}
	for _, kind := range field.Kinds {
		kinds[kind.Name()] = kind
	}
	return kinds
}

type spacetimeKeys struct{ row setting[*big.Int] }

func (k *spacetimeKeys) table() []key {
	return []key{k.row.key("row", integer, "The one row of the world to show.")}
}

var spacetime = either(
	refined(boolean, func(on bool) (*field.Spacetime, error) {
		if !on {
			return nil, nil
		}
		return &field.Spacetime{}, nil
	}),
	refined(section[spacetimeKeys](), func(k spacetimeKeys) (*field.Spacetime, error) {
		return &field.Spacetime{Row: k.row.value}, nil
	}),
)

// gridLines has no colour if it is to suit the background.
type gridLines struct {
	on    bool
	color color.NRGBA
}

func (g gridLines) toward(other any, t float64) any {
	if to := other.(gridLines); g.color.A > 0 && to.color.A > 0 {
		g.color = palette.Blend(g.color, to.color, t)
	}
	return g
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
	on, err := parseBoolean(text)
	switch {
	case err != nil:
		return units.Share(text)
	case on:
		return big.NewRat(1, 2), nil
	}
	return new(big.Rat), nil
}

const (
	defaultPalette = "ember"
	defaultSpan    = 12
)

var defaultGap = big.NewRat(1, 10)

func (c *checker) resolveStyle(k styleKeys, rule life.Rule, canvas Canvas) Style {
	s := Style{Font: k.font.value, NamesBackground: namesBackground(rule)}
	s.Levels = field.Spec{Kind: k.colorBy.or(defaultKind(k, rule)), Spacetime: k.spacetime.value}
	traits := s.Levels.Kind.Traits()
	if rule.Abilities().Continuous {
		k.shape = k.shape.defaulting(paint.Contour)
	}
	k = k.withSolidDefaults()
	s.Shape = k.shape.value
	if rule.Hexagonal() && s.Levels.Spacetime == nil {
		s.Shape = k.shape.or(paint.Hexagon)
		s.Honeycomb = s.Shape == paint.Hexagon || s.Shape == paint.Circle || s.Shape == paint.Contour
	}
	s.Gap = bigint.Float(k.gap.or(defaultGap))
	s.Glow = bigint.Float(k.glow.or(new(big.Rat)))
	s.Tween = k.tween.value
	s.Fates = traits.Fates
	if s.Shape == paint.Blob && s.Gap > paint.WidestBlobGap {
		c.fail(k.gap.node, mistake.Newf("blobs would come apart with this gap").
			Try("use %v or less, or another shape", paint.WidestBlobGap))
	}
	if s.Levels.Spacetime != nil && !traits.Historic {
		c.conflict(k.colorBy.node, "style.spacetime", "style.color_by: "+s.Levels.Kind.Name())
	}
	if err := field.Check(s.Levels.Kind, rule); err != nil {
		c.fail(k.colorBy.node, err)
	}
	k = c.resolveMaterial(&s, k, rule)
	k = c.resolveContour(&s, k)
	c.resolveSolid(&s, k)
	c.resolvePens(&s, k, canvas)
	ramp := c.resolveRamp(k, s.Levels.Kind, rule)
	s.Levels.Top = ramp.Span
	s.Levels.Trail = ramp.Trail
	if k.grid.value.on {
		s.Grid = cmp.Or(k.grid.value.color, gridColor(ramp.Background))
	}
	var err error
	s.Colors, err = ramp.Table()
	if err != nil {
		c.mistakes = append(c.mistakes, mistake.From(err))
	} else if s.Pens && s.Shape != paint.Contour {
		c.warnOfLostPens(s.Colors)
	}
	return s
}

func defaultKind(k styleKeys, rule life.Rule) field.Kind {
	if wantsAges := k.span.given() || k.spacetime.value != nil; rule.Abilities().Continuous && !wantsAges {
		return field.Value{}
	}
	if (rule.States() > 2 || rule.Abilities().Automaton) && !k.span.given() {
		return field.State{}
	}
	return field.Age{}
}
