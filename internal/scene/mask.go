package scene

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/stencil"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// maskKeys is text or an image that says how dark each cell of a soup or a world is. It is written as a seed's part is.
// The part is behind a pointer, since it may hold a soup, which may hold a mask.
type maskKeys struct{ *partKeys }

var maskKeyNames = strings.Fields("text image font height width threshold dither invert flip rotate at")

func (k *maskKeys) table() []key {
	k.partKeys = new(partKeys)
	return slices.DeleteFunc(k.partKeys.table(), func(k key) bool { return !slices.Contains(maskKeyNames, k.name) })
}

var maskKind = kind[maskKeys]{shape: section[maskKeys]().shape, read: readMask}

func readMask(c *checker, n *yamltree.Node) (k maskKeys, ok bool) {
	const example = "write it as {image: logo.png} or {text: HELLO}"
	if n.Kind != yamltree.Map {
		c.fail(n, mistake.New("expected an image or text, not "+describe(n), example))
		return k, false
	}
	before := len(c.mistakes)
	k, ok = section[maskKeys]().read(c, n)
	switch {
	case k.text.given() && k.image.given():
		c.conflict(k.image.node, "text", "image")
	case k.text.given() || k.image.given():
		unused := *k.partKeys
		unused.invert.node = nil // unlike a seed's, a mask's text can be inverted
		c.checkUnusedKeys(&unused)
	case ok:
		c.fail(n, mistake.New("this mask has no image or text", example))
	}
	return k, len(c.mistakes) == before
}

// maskUse is how a mask is laid on some cells.
type maskUse struct {
	area image.Rectangle
	// stretch makes a mask that has no size cover the area.
	stretch bool
	// greys keeps those of an image that has no threshold and is not dithered.
	greys bool
	// roomy sets text in the built-in font heavier, for cells to live in. In narrow strokes, growth soon stops.
	roomy bool
}

// heightPerThickening is how many cells high a capital is for each cell by which roomy text is thickened.
const heightPerThickening = 16

// drawMask returns the darkness of each cell of an area. It is empty if the scene has been found too large.
func (c *checker) drawMask(k maskKeys, use maskUse) (*image.Alpha, error) {
	room := use.area.Size()
	if !c.affordTerrain(cmp.Or(k.text.node, k.image.node), use.area) {
		return new(image.Alpha), nil
	}
	if k.rotate.value%2 == 1 {
		room = image.Pt(room.Y, room.X)
	}
	use.stretch = use.stretch && !k.width.given() && !k.height.given()
	draw, source := c.imageMask, k.image.node
	if k.text.ok {
		draw, source = c.textMask, k.text.node
	}
	darkness, err := draw(k, room, use)
	if err != nil {
		return nil, mistake.At(source.Place, err)
	}
	placed, cut := k.placement(use.area).In(use.area, darkness)
	if cut && k.text.ok {
		c.warn("the mask's text%s is %dx%d cells, and is cut off; give it a smaller height",
			onLine(source), darkness.Rect.Dx(), darkness.Rect.Dy())
	}
	if !slices.ContainsFunc(placed.Pix, func(shade uint8) bool { return shade > 0 }) {
		c.warn("no part of the mask%s is dark; try invert, or another threshold or place", onLine(source))
	}
	return placed, nil
}

func (c *checker) textMask(k maskKeys, room image.Point, use maskUse) (*image.Alpha, error) {
	height := k.height.or(defaultTextHeight)
	if use.stretch {
		height = heightToStretch(k.text.value, room)
	}
	cells, err := stencil.Text(k.text.value, k.font.or(surface.Bold()), height)
	if err != nil {
		return nil, err
	}
	darkness := stencil.DarknessOf(cells, cells.Bounds())
	if use.roomy && !k.font.given() && !k.invert.value {
		stencil.Thicken(darkness, height/heightPerThickening)
	}
	if use.stretch && !cells.Empty() {
		darkness = stencil.Stretched(darkness, room)
	}
	return darkness, nil
}

// heightToStretch returns a height of capitals at which some text has about as much detail as some room can show.
func heightToStretch(text string, room image.Point) int {
	const least, most = 32, 1024
	lines := strings.Split(text, "\n")
	letters := 1
	for _, line := range lines {
		letters = max(letters, utf8.RuneCountInString(line))
	}
	return max(min(room.Y/len(lines), 2*room.X/letters, most), least)
}

func (c *checker) imageMask(k maskKeys, room image.Point, use maskUse) (*image.Alpha, error) {
	pixels, err := c.decoded(k.image.value)
	if err != nil {
		return nil, err
	}
	halftone := k.halftone().Within(pixels, room)
	if use.stretch {
		halftone.Width, halftone.Height = room.X, room.Y
	}
	if use.greys && !k.threshold.given() && !k.dither.value {
		return halftone.Darkness(pixels)
	}
	drawn, err := c.halftoned(k.image.value, halftone)
	return stencil.DarknessOf(drawn.cells, life.NewRect(0, 0, int64(drawn.size.X), int64(drawn.size.Y))), err
}

// placement centres a mask in an area as a seed's part is centred in the world, unless it is given a place.
func (k maskKeys) placement(area image.Rectangle) stencil.Placement {
	p := stencil.Placement{Mirror: k.flip.ok, Quarters: k.rotate.value, Invert: k.text.ok && k.invert.value}
	if k.flip.ok && k.flip.value == axisY {
		p.Quarters += 2
	}
	p.Corner = func(size image.Point) image.Point { return area.Min.Add(area.Size().Div(2)).Sub(size.Div(2)) }
	if k.at.ok {
		far := bigint.Pow2(30) // and so outside any area
		var at [2]int
		for i, along := range k.at.value {
			at[i] = int(bigint.Max(bigint.Min(along, far), bigint.Neg(far)).Int64())
		}
		p.Corner = func(image.Point) image.Point { return image.Pt(at[0], at[1]) }
	}
	return p
}
