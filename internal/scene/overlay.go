package scene

import (
	"cmp"
	"image"
	"image/color"
	"math/big"
	"slices"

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
	Changing timeline.Changing[overlay.Overlay]
	// Extremes has the overlay at each key of its curves.
	Extremes []overlay.Overlay
	// Written is the same in all the shots that have the item with the same during.
	Written mistake.Place
	Follow  mistake.Place // to blame if it has no ship
}

type overlayKeys struct {
	text, label setting[string]
	at, arrow   setting[[]*big.Rat]
	focus       setting[[]*big.Rat]
	box, inset  setting[life.Rect]
	follow      setting[bool]
	image       setting[*image.NRGBA]
	neighbors   setting[counting]
	plot        setting[[]setting[string]]
	names       setting[legendWords]
	tracks      setting[[]setting[string]]
	legend      setting[legendWords]
	axes, notes setting[bool]
	place       setting[overlay.Place]
	size        setting[units.Length]
	color       setting[color.NRGBA]
	font        setting[*surface.Font]
	opacity     setting[*big.Rat]
	during      setting[timeline.During]
}

func (k *overlayKeys) table() []key {
	return []key{
		k.text.key("text", words,
			"A caption. It may hold {generation}, {population}, {births}, {deaths}, {rule}, {title} or a state."),
		k.label.key("label", words, "Words fixed to the cells."),
		animatedOne(k.at.key("at", anchor, "The cell that a label is centred on, as [x, y].")),
		animatedOne(k.arrow.key("arrow", anchor, "The cell that an arrow points to, as [x, y].")),
		k.box.key("box", rectangle, "Cells to draw a box around, as [x, y, width, height]."),
		k.follow.key("follow", boolean, "The label, arrow or box moves with the ship that it points at."),
		animatedOne(k.focus.key("focus", anchor, "A cell whose neighbours are tinted and counted, as [x, y].")),
		k.inset.key("inset", insetCells, "Cells to show enlarged, as [x, y, width, height]."),
		k.image.key("image", overlayImage, "A picture file, such as a logo or a formula."),
		k.neighbors.key("neighbors", scalar(parseCounting),
			"true writes in each cell how many live neighbours it has. all writes the zeros too."),
		k.plot.key("plot", series, "A curve of population, births, deaths or a state, or a list of them."),
		k.names.key("names", names,
			"Your own words for a plot's curves, in order, and then for generation. With notes, true names each note."),
		k.legend.key("legend", legend, "true says what the colours mean. A list gives your own words for them."),
		k.axes.key("axes", boolean, "Numbers the rows and columns."),
		k.notes.key("notes", boolean, "Lights the cells that sound, and shows the playhead."),
		k.tracks.key("tracks", oneOrMore(text), "The names of the tracks whose notes are shown."),
		animatedOne(k.place.key("place", choice("place", places),
			"Where a caption, legend, plot, inset or image goes, such as top-right or below.")),
		k.size.key("size", length, "The height of the text, the inset or the image, such as 32 pixels or 12pt."),
		animatedOne(k.color.key("color", opaqueColor, "The colour of the text or the lines.")),
		animatedOne(k.opacity.key("opacity", share, "How much the overlay shows, from 0 to 1.")),
		k.font.key("font", fontFile, "A .ttf, .otf or .ttc file for this overlay alone."),
		k.during.key("during", spans,
			"When it shows: generations or times, such as [0, 7] or [2s, 6s], or a list of such."),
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
	anchor = tuple(number, 2, "[x, y]")
	series = atMost(maxCurves, "curves", oneOrMore(text.offering(plottedNames)))
	// names is one word, as a plot of one curve may have, unless that is true or false.
	names    = eitherBy(isSwitch, legend, wordList)
	wordList = refined(listOf(words), func(list []string) (legendWords, error) { return legendWords{true, list}, nil })
	legend   = either(
		refined(boolean, func(on bool) (legendWords, error) { return legendWords{on: on}, nil }),
		wordList,
	)
)

func isSwitch(n *yamltree.Node) bool {
	_, err := parseBoolean(n.Text)
	return n.Kind == yamltree.Scalar && err == nil
}

// anchorAt returns the middle of a cell, or nil if none is given.
func anchorAt(cell setting[[]*big.Rat]) *overlay.Anchor {
	if !cell.ok {
		return nil
	}
	half := big.NewRat(1, 2)
	return &overlay.Anchor{X: bigint.Sum(cell.value[0], half), Y: bigint.Sum(cell.value[1], half)}
}

// resolveOverlays returns those of a panel whose first layer is given.
func (c *checker) resolveOverlays(d *document, layer Layer) (overlays []Overlay) {
	var nodes []*yamltree.Node
	for position, item := range d.keys.overlays.value {
		nodes = append(nodes, item.node)
		versions := c.changingOverlay(d, layer, position, item)
		if versions.First() == nil {
			continue
		}
		o := Overlay{
			Changing: timeline.Derived(versions, func(o *overlay.Overlay) overlay.Overlay { return *o }),
			Written:  d.placeOf(item.value.during.node, item.node),
			Follow:   d.placeOf(item.value.follow.node),
		}
		o.Extremes = o.Changing.Extremes()
		o.Overlay = o.Extremes[0]
		o.Places = overlay.PlacesOf(o.Extremes)
		overlays = append(overlays, o)
	}
	if !d.keys.panels.given() { // a panel may bring overlays of its own
		c.checkPathsToItems(d, "overlays", nodes)
	}
	return overlays
}

// changingOverlay returns an item of the list at each instant. It is nil throughout if the item is turned off, or has
// a mistake.
func (c *checker) changingOverlay(
	d *document, layer Layer, position int, item setting[overlayKeys],
) timeline.Changing[*overlay.Overlay] {
	pairs := d.animationOfItem("overlays", position, item.node)
	pairs = slices.DeleteFunc(pairs, func(pair yamltree.Pair) bool { return pair.Name == "" })
	if d.keys.panels.given() { // each panel reads them for itself
		pairs = nil
	}
	styles := timeline.Fixed(layer.Style)
	if slices.ContainsFunc(item.value.plot.value, isStateToPlot) { // its curve has the state's colour
		styles = layer.Styles
	}
	result := changing(c, pairs, item.value, layer.Source.Rule,
		func(c *checker, k overlayKeys, read timeline.Reader) *overlay.Overlay {
			now, styled := item, layer
			now.value = k
			styled.Style = styles.At(read)
			return c.resolveItem(d, styled, now)
		})
	result.Curves = append(result.Curves, styles.Curves...)
	if len(result.Curves) == 0 {
		return timeline.Fixed(result.First())
	}
	return result
}

func (c *checker) resolveItem(d *document, layer Layer, item setting[overlayKeys]) *overlay.Overlay {
	role, ok := c.roleOf(item)
	if !ok {
		return nil
	}
	c.checkRole(role, item.value)
	if role.off || !item.ok {
		return nil
	}
	if layer.Style.Levels.Spacetime != nil && (role.needsOneMoment() || item.value.follow.value) {
		c.conflict(item.node, "style.spacetime", "this overlay")
	}
	return new(c.resolveOverlay(d, layer, role, item.value))
}

func (c *checker) resolveOverlay(d *document, layer Layer, role overlayRole, k overlayKeys) overlay.Overlay {
	o := overlay.Overlay{
		Kind:    role.kind,
		Place:   k.place.or(role.place),
		Roams:   role.kind == overlay.Inset && !k.place.given(),
		At:      cmp.Or(anchorAt(k.at), anchorAt(k.focus)),
		Follows: k.follow.value,
		Picture: k.image.value,
		Arrow:   anchorAt(k.arrow),
		Box:     k.box.or(k.inset.value),
		All:     k.neighbors.value.all,
		Color:   k.color.value,
		Font:    k.font.or(layer.Style.Font),
		During:  k.during.value,
		Faded:   1 - bigint.Float(k.opacity.or(big.NewRat(1, 1))),
	}
	// Panels may bring rules of their own, and each reads the overlays again.
	if !d.keys.panels.given() {
		c.resolveSeries(&o, layer, k.plot.value)
		if err := field.CheckCounts(layer.Source.Rule); err != nil && (k.neighbors.ok || k.focus.ok) {
			c.fail(cmp.Or(k.neighbors.node, k.focus.node), err)
		} else if k.focus.ok {
			o.Around = c.neighborsInFocus(k.focus.node, layer.Source.Rule)
		}
	}
	c.resolveNotes(&o, &d.Shot.Music, k)
	o.Words = c.ownWords(role.kind, k, len(o.Series))
	o.Size = c.textSize(k.size, d.Canvas)
	o.Text = c.template(d, layer.Source.Rule, cmp.Or(k.text, k.label))
	c.checkGlyphs(o.Text.Fill(replay.Tally{}), o.Font)
	for _, text := range o.Words {
		c.checkGlyphs(text, o.Font)
	}
	return o
}

// resolveNotes says which tracks an overlay shows, and how.
func (c *checker) resolveNotes(o *overlay.Overlay, m *Music, k overlayKeys) {
	if o.Kind != overlay.Notes {
		c.needs(k.tracks.node, "tracks", "notes")
		return
	}
	if k.names.value.words != nil {
		c.fail(k.names.node, mistake.New("notes have names of their own", "write names: true"))
	}
	if len(m.Tracks) == 0 && c.hasAudio {
		c.fail(k.notes.node, mistake.New("notes shows those of tracks, and music.audio leaves none",
			"list some under music.tracks, or remove this"))
		return
	}
	o.NamesNotes = k.names.value.on
	o.TrackCount = len(m.Tracks)
	for _, extras := range m.Extras {
		if !isTransparent(extras.Color) {
			o.TrackColors = append(o.TrackColors, extras.Color)
		}
	}
	for _, name := range k.tracks.value {
		if index, found := c.findTrack(m, name); found {
			o.Tracks = append(o.Tracks, m.Tracks[index].Name)
		}
	}
}

// ownWords returns the names that a scene gives to the curves of a plot, or to the colours of a legend.
func (c *checker) ownWords(kind overlay.Kind, k overlayKeys, curves int) []string {
	switch {
	case kind == overlay.Notes:
		return nil
	case kind != overlay.Plot:
		c.needs(k.names.node, "names", "plot or notes")
		return k.legend.value.words
	case k.names.ok && isSwitch(k.names.node):
		return []string{k.names.node.Text}
	}
	if curves > 0 && len(k.names.value.words) > curves+1 {
		c.fail(k.names.node, mistake.New("the plot has too many names",
			"give one for each curve, and then one for generation"))
	}
	return k.names.value.words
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
