package paint

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// blockInk is the cells of one layer in one block. The A of their light is the share of the block that they cover.
type blockInk struct {
	light light.Color
	faded float32 // as much of that share as is the background's
}

func (b *blockInk) add(c light.Color, faded, share float32) {
	b.light = b.light.Plus(c.Times(share))
	b.faded += faded * c.A * share
}

// addLayers adds those of a slot. In each block it blends their mean colours, as if the cells of each lay at random
// on those beneath.
func (b *Brightness) addLayers(grid blockGrid, slot []Frame) {
	inks := make([][Blocks][Blocks]blockInk, len(slot))
	for i := range slot {
		if !slot[i].hidden() && grid.gather(slot[i].settled(), &inks[i]) {
			b.Empty = false
		}
	}
	background := slot[0].Look.background
	grid.each(surface.BoxOf(slot[0].View.Area), func(x, y int, inSlot float32) {
		mean := light.Of(background)
		for i := range slot {
			if ink := inks[i][y][x]; ink.light.A > 0 {
				c := ink.light.Times(1 / ink.light.A).NRGBA()
				c.A = uint8(255*(1-ink.faded/ink.light.A) + 0.5)
				layer := slot[i].Layer
				covered := layer.Blend.Over(surface.Unmatted(c, background), mean.NRGBA(), layer.Opacity)
				mean = mean.Toward(light.Of(covered), min(ink.light.A/inSlot, 1))
			}
		}
		b.Blocks[y][x] += (onWhite(mean).Luminance() - luminanceOf(background)) * inSlot
	})
}

// gather adds up a layer's cells in each block, and reports whether any shows.
func (g blockGrid) gather(f *Frame, inks *[Blocks][Blocks]blockInk) (shows bool) {
	columns, rows, share := g.ofSmallCells(f)
	if share > 0 && f.Layer.Offset.Length() < g.detail() {
		f.inks().each(f.View.samples(), func(p image.Point, ink uint8) {
			s := &f.Look.shades[ink]
			inks[rows[p.Y]][columns[p.X]].add(s.light, s.faded, share)
			shows = true
		})
		return shows
	}
	g.eachSpot(f, f.Layer.Offset, func(s *spot, box surface.Box) {
		g.each(box, func(x, y int, share float32) { inks[y][x].add(s.color, s.faded, share) })
		shows = true
	})
	return shows
}
