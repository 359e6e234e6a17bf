// Package render draws cells as pictures.
//
// A [View] says which cells a picture shows, and a [Style] how they look. [Style.Capture] copies
// what one picture needs out of a running universe into a [Frame], which is quick. A [Painter] then
// draws the frame, on any goroutine and in any order.
//
// Square cells of a pixel or more give an *image.Paletted in which every pixel is exactly a colour
// of the style's table. Other pictures have smooth edges, blended in linear light.
package render

import (
	"image/color"

	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// Shape is the outline of a cell.
type Shape int

// The shapes.
const (
	Square Shape = iota
	Circle
)

// ColorBy is what picks a cell's place in a style's table.
type ColorBy int

// What cells can be coloured by.
const (
	Age   ColorBy = iota
	State         // state 1 has the colour of age 0, state 2 that of age 1, and so on
)

// ink returns which of the table's shades a cell has.
func (s Style) ink(cell life.AgedCell) uint8 {
	if s.ColorBy == State {
		return s.Colors.Index(int(cell.State)-1, cell.Dead)
	}
	return s.Colors.Index(cell.Age, cell.Dead)
}

// Style says how cells look.
type Style struct {
	Colors  *palette.Table
	ColorBy ColorBy
	Shape   Shape
	// Gap is the space between neighbouring cells, from 0 to 1 of a cell. A live cell keeps at
	// least one pixel, and square cells round the gap to whole pixels.
	Gap float64
}

// leastShapedPitch is the size in pixels below which a shape only dims a cell, so it is drawn square.
const leastShapedPitch = 3

// crisp reports whether every pixel in the view is one of the table's colours.
func (s Style) crisp(v View) bool {
	return !v.Shaded() && (s.Shape == Square || v.pitch < leastShapedPitch)
}

// Palette returns at most 256 colours for pictures of a view, for formats that need a palette. It
// starts with the table's. If the pictures have smooth edges, blends toward the background follow.
func (s Style) Palette(v View) color.Palette {
	var colors color.Palette
	if !v.Shaded() {
		for _, shade := range s.Colors.Shades() {
			colors = append(colors, shade.Color)
		}
	}
	if s.crisp(v) {
		return colors
	}
	ramp := s.Colors.Ramp()
	if v.Shaded() {
		colors = append(colors, ramp.Background)
	}
	room, hues := 255-len(colors), 1
	for len(ramp.Colors) > 1 && (hues+1)*(hues+1) <= room {
		hues++
	}
	levels, background := room/hues, linearOf(ramp.Background)
	for hue := range hues {
		ink := linearOf(ramp.At(float64(hue) / float64(max(hues-1, 1))))
		for level := range levels {
			colors = append(colors, evenBlend(background, ink, float32(level+1)/float32(levels)))
		}
	}
	return colors
}
