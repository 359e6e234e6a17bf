package scene

import (
	"cmp"
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

const (
	maxOverlays   = 1000
	maxTextPixels = 4000
	maxCurves     = 256
)

// Overlay is one item of a panel's list, as it starts.
type Overlay struct {
	overlay.Overlay
	// Extremes has the overlay at each key of its curves.
	Extremes []overlay.Overlay
	// Written is the same in all the shots that have the item with the same during.
	Written mistake.Place
}

type overlayKeys struct {
	text, label setting[string]
	at, arrow   setting[*overlay.Anchor]
	box         setting[life.Rect]
	neighbors   setting[counting]
	plot        setting[[]setting[string]]
	names       setting[[]string]
	legend      setting[legendWords]
	axes, notes setting[bool]
	place       setting[overlay.Place]
	size        setting[units.Length]
	color       setting[color.NRGBA]
	font        setting[*surface.Font]
	during      setting[timeline.During]
}

func (k *overlayKeys) table() []key {
	return []key{
		k.text.key("text", words,
			"A caption. It may hold {generation}, {population}, {births}, {deaths}, {rule}, {title} or a state."),
		k.label.key("label", words, "Words fixed to the cells."),
		k.at.key("at", anchor, "The cell that a label is centred on, as [x, y]."),
		k.arrow.key("arrow", anchor, "The cell that an arrow points to, as [x, y]."),
		k.box.key("box", rectangle, "Cells to draw a box around, as [x, y, width, height]."),
		k.neighbors.key("neighbors", scalar(parseCounting),
			"true writes in each cell how many live neighbours it has. all writes the zeros too."),
		k.plot.key("plot", series, "A curve of population, births, deaths or a state, or a list of them."),
		k.names.key("names", listOf(words), "Your own words for a plot's curves, in order, and then for generation."),
		k.legend.key("legend", legend, "true says what the colours mean. A list gives your own words for them."),
		k.axes.key("axes", boolean, "Numbers the rows and columns."),
		k.notes.key("notes", boolean, "Lights the cells that sound, and shows the playhead."),
		k.place.key("place", choice("place", places),
			"Where a caption, a legend or a plot goes, such as top-right or below."),
		k.size.key("size", length, "The height of the text, such as 32 pixels or 12pt."),
		k.color.key("color", opaqueColor, "The colour of the text or the lines."),
		k.font.key("font", fontFile, "A .ttf or .otf file for this overlay alone."),
		k.during.key("during", spans, "When it shows: generations or times, such as [0, 7] or [2s, 6s], or a list of such."),
	}
}

var places = map[string]overlay.Place{
	"top-left": overlay.TopLeft, "top": overlay.Top, "top-right": overlay.TopRight,
	"left": overlay.Left, "center": overlay.Centre, "right": overlay.Right,
	"bottom-left": overlay.BottomLeft, "bottom": overlay.Bottom, "bottom-right": overlay.BottomRight,
	"above": overlay.Above, "below": overlay.Below, "heading": overlay.Heading,
}

type counting struct{ on, all bool }

func parseCounting(text string) (counting, error) {
	if yamltree.Canonical(text) == "all" {
		return counting{true, true}, nil
	}
	on, err := parseBoolean(text)
	if err != nil {
		err = mistake.From(err).Try("write true, or all to see the zeros too")
	}
	return counting{on: on}, err
}

type legendWords struct {
	on    bool
	words []string
}

var (
	anchor = refined(tuple(number, 2, "[x, y]"), func(v []*big.Rat) (*overlay.Anchor, error) {
		half := big.NewRat(1, 2)
		return &overlay.Anchor{X: bigint.Sum(v[0], half), Y: bigint.Sum(v[1], half)}, nil
	})
	series = atMost(maxCurves, "curves", oneOrMore(text.offering(plottedNames)))
	legend = either(
		refined(boolean, func(on bool) (legendWords, error) { return legendWords{on: on}, nil }),
		refined(listOf(words), func(list []string) (legendWords, error) { return legendWords{true, list}, nil }),
	)
)

func (c *checker) resolveOverlays(d *document, layer Layer) (overlays []Overlay) {
	for _, item := range d.keys.overlays.value {
		role, ok := c.roleOf(item)
		if !ok {
			continue
		}
		c.checkRole(role, item.value)
		if role.off || !item.ok {
			continue
		}
		o := c.resolveOverlay(d, layer, role, item.value)
		written := d.placeOf(item.value.during.node, item.node)
		overlays = append(overlays, Overlay{Overlay: o, Extremes: []overlay.Overlay{o}, Written: written})
		if layer.Style.Levels.Spacetime != nil && (role.kind == overlay.Counts || role.kind == overlay.Notes) {
			c.conflict(item.node, "style.spacetime", "this overlay")
		}
	}
	return overlays
}

func (c *checker) resolveOverlay(d *document, layer Layer, role overlayRole, k overlayKeys) overlay.Overlay {
	o := overlay.Overlay{
		Kind:   role.kind,
		Place:  k.place.or(role.place),
		At:     k.at.value,
		Arrow:  k.arrow.value,
		Box:    k.box.value,
		All:    k.neighbors.value.all,
		Color:  k.color.value,
		Font:   k.font.or(layer.Style.Font),
		During: k.during.value,
	}
	// Panels may bring rules of their own, and each reads the overlays again.
	if !d.keys.panels.given() {
		c.resolveSeries(&o, layer, k.plot.value)
		if err := field.CheckCounts(layer.Source.Rule); err != nil && role.kind == overlay.Counts {
			c.fail(k.neighbors.node, err)
		}
	}
	o.Words = c.ownWords(role.kind, k, len(o.Series))
	o.Size = c.textSize(k.size, d.Canvas)
	o.Text = c.template(d, layer.Source.Rule, cmp.Or(k.text, k.label))
	c.checkGlyphs(o.Text.Fill(replay.Tally{}), o.Font)
	for _, text := range o.Words {
		c.checkGlyphs(text, o.Font)
	}
	return o
}

// ownWords returns the names that a scene gives to the curves of a plot, or to the colours of a legend.
func (c *checker) ownWords(kind overlay.Kind, k overlayKeys, curves int) []string {
	if kind != overlay.Plot {
		c.needs(k.names.node, "names", "plot")
		return k.legend.value.words
	}
	if curves > 0 && len(k.names.value) > curves+1 {
		c.fail(k.names.node, mistake.New("the plot has too many names",
			"give one for each curve, and then one for generation"))
	}
	return k.names.value
}

// textSize returns the height of some text in pixels, or 0 if none is given.
func (c *checker) textSize(size setting[units.Length], canvas Canvas) float64 {
	pixels := canvas.Pixels(size.value)
	if size.ok && (pixels < 1 || pixels > maxTextPixels) {
		c.fail(size.node, mistake.Newf("text can be from 1 to %d pixels high", maxTextPixels).
			Try("give a size such as 32 or 12pt"))
	} else if canvas.OnPaper() {
		c.checkUnit(size)
	}
	return pixels
}
