package scene

import (
	"cmp"
	"image/color"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

const (
	maxOverlays   = 1000
	maxTextPixels = 4000
)

type overlayKeys struct {
	text, label setting[string]
	at, arrow   setting[*overlay.Anchor]
	box         setting[life.Rect]
	neighbors   setting[counting]
	plot        setting[[]replay.Figure]
	names       setting[[]string]
	legend      setting[legendWords]
	axes, notes setting[bool]
	place       setting[overlay.Place]
	size        setting[units.Length]
	color       setting[color.NRGBA]
	font        setting[*surface.Font]
	during      setting[[]*big.Int]
}

func (k *overlayKeys) keyList() []key {
	return []key{
		k.text.key("text", words, "A caption. It may hold {generation}, {population}, {births}, {deaths}, {rule} or {title}."),
		k.label.key("label", words, "Words fixed to the cells."),
		k.at.key("at", anchor, "The cell that a label is centred on, as [x, y]."),
		k.arrow.key("arrow", anchor, "The cell that an arrow points to, as [x, y]."),
		k.box.key("box", rectangle, "Cells to draw a box around, as [x, y, width, height]."),
		k.neighbors.key("neighbors", scalar(parseCounting), "true writes in each cell how many live neighbours it has. all writes the zeros too."),
		k.plot.key("plot", series, "A curve of population, births or deaths, or a list of them."),
		k.names.key("names", listOf(words), "Your own words for a plot's curves, in order, and then for generation."),
		k.legend.key("legend", legend, "true says what the colours mean. A list gives your own words for them."),
		k.axes.key("axes", boolean, "Numbers the rows and columns."),
		k.notes.key("notes", boolean, "Lights the cells that sound, and shows the playhead."),
		k.place.key("place", choice("place", places), "Where a caption, a legend or a plot goes, such as top-right or below."),
		k.size.key("size", length, "The height of the text, such as 32 pixels or 12pt."),
		k.color.key("color", opaqueColor, "The colour of the text or the lines."),
		k.font.key("font", fontFile, "A .ttf or .otf file for this overlay alone."),
		k.during.key("during", during, "The first and last generations at which it shows."),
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
	series = refined(oneOrMore(choice("figure to plot", map[string]replay.Figure{
		"population": replay.Population, "births": replay.Births, "deaths": replay.Deaths,
	})), func(items []setting[replay.Figure]) (measures []replay.Figure, _ error) {
		for _, measure := range valuesOf(items) {
			if !slices.Contains(measures, measure) {
				measures = append(measures, measure)
			}
		}
		return measures, nil
	})
	legend = either(
		refined(boolean, func(on bool) (legendWords, error) { return legendWords{on: on}, nil }),
		refined(listOf(words), func(list []string) (legendWords, error) { return legendWords{true, list}, nil }),
	)
	during = either(
		scalar(parseSpan),
		refined(tuple(generation, 2, "[first, last]"), func(g []*big.Int) ([]*big.Int, error) { return g, checkSpan(g) }),
	)
)

// parseSpan returns the first and last generations of a range, or one generation twice.
func parseSpan(text string) ([]*big.Int, error) {
	from, to, ranged := strings.Cut(text, "..")
	if !ranged {
		to = from
	}
	first, firstErr := units.Generation(from)
	last, lastErr := units.Generation(to)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return nil, mistake.From(err).Try("write generations as in [0, 7] or 0..7")
	}
	return []*big.Int{first, last}, checkSpan([]*big.Int{first, last})
}

func checkSpan(span []*big.Int) error {
	if span[0].Cmp(span[1]) > 0 {
		return mistake.New("this ends before it starts", "put the smaller number first")
	}
	return nil
}

func (c *checker) resolveOverlays(d *document, layer Layer) (overlays []overlay.Overlay) {
	for _, item := range d.keys.overlays.value {
		o, on := c.overlayKind(item)
		if !on {
			continue
		}
		w := item.value
		o.At, o.Arrow, o.Box, o.All, o.Series, o.Words = w.at.value, w.arrow.value, w.box.value, w.neighbors.value.all, w.plot.value, w.legend.value.words
		if o.Kind != overlay.Plot {
			c.needs(w.names.node, "names", "plot")
		} else if o.Words = w.names.value; len(o.Words) > len(o.Series)+1 {
			c.fail(w.names.node, mistake.New("the plot has too many names", "give one for each curve, and then one for generation"))
		}
		o.Place, o.Color, o.Font = w.place.or(o.Place), w.color.value, w.font.or(layer.Style.Font)
		if w.during.ok {
			o.First, o.Last = w.during.value[0], w.during.value[1]
		}
		if o.Size = d.Canvas.Pixels(w.size.value); w.size.ok && (o.Size < 1 || o.Size > maxTextPixels) {
			c.fail(w.size.node, mistake.Newf("text can be from 1 to %d pixels high", maxTextPixels).Try("give a size such as 32 or 12pt"))
		} else if d.Canvas.OnPaper() {
			c.checkUnit(w.size)
		}
		o.Text = c.template(d, layer.Source.Rule, cmp.Or(w.text, w.label))
		for _, text := range append([]string{o.Text.Fill(replay.Tally{})}, o.Words...) {
			c.checkGlyphs(text, o.Font)
		}
		if layer.Style.Levels.Spacetime != nil && (o.Kind == overlay.Counts || o.Kind == overlay.Notes) {
			c.conflict(item.node, "style.spacetime", "this overlay")
		}
		overlays = append(overlays, o)
	}
	return overlays
}

// overlayKind returns an overlay with its kind and its default place, and whether it is sound and turned on.
func (c *checker) overlayKind(item setting[overlayKeys]) (o overlay.Overlay, on bool) {
	k := item.value
	type keys = map[string]*yamltree.Node
	marks, looks := keys{"label": k.label.node, "arrow": k.arrow.node, "box": k.box.node, "at": k.at.node}, keys{"place": k.place.node}
	others := keys{"text": k.text.node, "neighbors": k.neighbors.node, "plot": k.plot.node, "legend": k.legend.node, "axes": k.axes.node, "notes": k.notes.node}
	var name string
	switch on = true; {
	case k.text.given() && k.at.given():
		c.fail(k.at.node, mistake.New("text is a caption, which has a place, such as top-right", "for words at a cell, write label instead of text"))
		return o, false
	case k.text.given():
		name, o, looks = "text", overlay.Overlay{Kind: overlay.Caption, Place: overlay.Suited}, nil
	case k.plot.given():
		name, o, looks = "plot", overlay.Overlay{Kind: overlay.Plot, Place: overlay.Below}, nil
	case k.legend.given():
		name, o, looks, on = "legend", overlay.Overlay{Kind: overlay.Legend, Place: overlay.Below}, nil, k.legend.value.on
	case k.neighbors.given():
		name, o.Kind, on = "neighbors", overlay.Counts, k.neighbors.value.on
	case k.axes.given():
		name, o.Kind, on = "axes", overlay.Axes, k.axes.value
	case k.notes.given():
		name, o.Kind, on, looks["size"], looks["font"] = "notes", overlay.Notes, k.notes.value, k.size.node, k.font.node
	case k.label.given() && !k.at.given() && !k.arrow.given() && !k.box.given():
		c.fail(k.label.node, mistake.New("this label has no cell to stand at", "add at: [x, y]; or write text instead of label for a caption"))
		return o, false
	case k.label.given() || k.arrow.given() || k.box.given():
		if name, o.Kind, marks = "a label, an arrow or a box", overlay.Mark, nil; !k.label.given() {
			c.needs(k.font.node, "font", "label")
		}
		if !k.label.given() && !k.arrow.given() {
			c.needs(k.at.node, "at", "label or arrow")
		}
	case item.ok:
		c.fail(item.node, mistake.New("this overlay draws nothing", "give it text, label, arrow, box, neighbors, plot, legend, axes or notes"))
	}
	delete(others, name)
	maps.Copy(others, marks)
	for _, other := range slices.Sorted(maps.Keys(others)) {
		if others[other] != nil && name != "" {
			c.fail(others[other], mistake.Newf("one overlay cannot be both %s and %s", name, other).Try("make each its own item of the list"))
		}
	}
	for _, unused := range slices.Sorted(maps.Keys(looks)) {
		if looks[unused] != nil && name != "" {
			c.fail(looks[unused], mistake.Newf("%s does nothing for %s", unused, name).Try("remove it"))
		}
	}
	return o, on && item.ok && name != ""
}
