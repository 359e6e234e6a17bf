// Package paint draws cells.
//
// A [View] says which cells a picture shows, a field.Field what level each has, and a [Look] how levels
// look. Together they make a [Frame]. A [Page] is some frames with drawings on top; a [Painter] draws it
// as pixels, on any goroutine and in any order, and [Page.Layers] gives it as vectors.
//
// Still, square cells give an *image.Paletted in which every pixel is exactly a colour of the style's
// table. Other pictures have smooth edges, blended in linear light.
package paint

import (
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/palette"
)

// Style says how cells look.
type Style struct {
	Material
	Colors  *palette.Table
	Shape   Shape
	Surface Surface
	Solid   Solid
	// Gap is the space between neighbouring cells, from 0 to 1 of a cell. A live cell keeps at
	// least one pixel, and still square cells round the gap to whole pixels.
	Gap  float64
	Glow float64     // from 0 to 1
	Grid color.NRGBA // of the lines between cells; transparent for none
	// Honeycomb sets each row half a cell left of the one above, as a hexagonal rule means.
	Honeycomb bool
	// Tween says that frames may lie between generations. Trails then shrink as they fade.
	Tween bool
	// Unfading makes trails shrink instead of fading.
	Unfading bool
	// Pens draws outlines, in a layer for each of the table's colours. PenWidth is in pixels; 0 suits the cell.
	Pens     bool
	PenWidth float64
	Hatch    Hatching
	// Fates says that the table's colours are those of each Fate, which also has a mark. Numbered
	// moves the marks aside.
	Fates, Numbered bool
}

// Look is a style made ready for drawing. It may be shared between goroutines.
type Look struct {
	Style
	background color.NRGBA
	// distinct says that levels are states, whose colours lie on no scale, so small cells mix them as light.
	distinct bool
	// mixes says that a position does not tell an ink's colour: that of a state, of a trail with its own colours, or
	// on a ramp that wraps.
	mixes     bool
	faint     bool             // see palette.Ramp.Faint
	shades    []shade          // by ink
	ramp      [256]light.Color // by position
	outlines  []surface.Path   // by variant
	plain     surface.Path     // without a mark, and without neighbours
	stretched stretchedOutlines
	contourLook
	penLook
}

// shade is how cells of one ink are drawn.
type shade struct {
	palette.Shade
	light   light.Color
	unfaded light.Color
	faded   float32    // the share of its colour that is the background's
	size    float64    // as a share of a live cell's
	fate    field.Fate // in a look that shows fates
}

// NewLook prepares a style.
func NewLook(style Style) *Look {
	ramp := style.Colors.Ramp()
	l := &Look{Style: style, background: ramp.Background, outlines: style.outlines(), plain: style.outline()}
	l.distinct = ramp.Distinct && !style.Pens
	l.faint = ramp.Faint
	l.penLook = newPenLook(style)
	l.mixes = l.distinct || ramp.Trail > 0 && len(ramp.TrailColors) > 0 || ramp.Repeat != 0 || ramp.Shift != 0
	if style.Shape == Contour || style.Solid.Form != Flat {
		l.contourLook = newContourLook(ramp)
	}
	for _, s := range style.Colors.Shades() {
		size := 1.0
		if style.Tween || style.Unfading || style.Shape == Blob || s.Strength == 0 {
			size = s.Strength
		}
		if style.Unfading && s.Strength > 0 {
			s.Color = s.Unfaded
		} else if l.faint {
			size = math.Sqrt(size) // a trail that is dim already need not be tiny too
		}
		if style.valued() { // for its glow
			size *= math.Sqrt(s.Position)
		}
		fate := field.Fate(math.Round(s.Position * float64(ramp.Span)))
		c, unfaded := light.Of(s.Color), light.Of(s.Unfaded)
		faded := fadedShare(c, unfaded, light.Of(l.background), s.Strength)
		l.shades = append(l.shades, shade{s, c, unfaded, faded, size, fate})
	}
	for i := range l.ramp {
		l.ramp[i] = light.Of(ramp.At(float64(i) / 255))
	}
	return l
}

// Background returns the colour of empty space.
func (l *Look) Background() color.NRGBA { return l.background }

// leastNumberedSize returns the smallest share of its size at which a cell holds a count, and any mark beside it.
func (l *Look) leastNumberedSize() float64 {
	if l.Fates || l.Shape == Diamond {
		return 1
	}
	return 0.65
}

// leastShapedPitch is the size in pixels below which a shape only dims a cell, so it is drawn square.
const leastShapedPitch = 3

// boxy reports whether cells in a view are upright squares on whole pixels.
func (l *Look) boxy(v *View) bool {
	if l.Shape == Contour {
		return false
	}
	return v.still() && !v.Shaded() && (v.pitch < leastShapedPitch || l.Shape == Square && !l.Pens && !l.Fates)
}

// crisp reports whether every pixel in a view is one of the table's colours.
func (l *Look) crisp(v *View) bool {
	return l.boxy(v) && l.uniform() && l.Glow == 0 && !l.Tween && (!l.Unfading || l.Colors.Ramp().Trail == 0)
}

// stroke returns the width of a cell's outline in pixels, or 0 if cells are filled.
func (l *Look) stroke(v *View) float64 {
	switch {
	case !l.Pens:
		return 0
	case l.PenWidth > 0:
		return l.PenWidth
	}
	return max(v.pitch/12, 1)
}

// abuts reports whether neighbouring cells share an edge.
func (l *Look) abuts() bool {
	return !l.Pens && (l.Shape == Blob || l.Gap == 0 && (l.Shape == Square || l.Shape == Hexagon && l.Honeycomb))
}
