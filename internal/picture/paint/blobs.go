package paint

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// shapedSpots is [Frame.spots] for drawing the cells' own shapes. It tells each blob which neighbours it melts into.
func (f *Frame) shapedSpots(box surface.Box, visit func(s *spot, side float64)) {
	l, v := f.Look, f.View
	if l.Shape != Blob || l.Fates || v.Shaded() || v.Region.Empty() {
		f.spots(box, 0, visit)
		return
	}
	whole := f.wholeCells(v.windowSamplesIn(box.Inset(-2)).Inset(-1))
	f.spots(box, 0, func(s *spot, side float64) {
		if whole.has(s.sample) {
			for i, offset := range around {
				if whole.has(s.sample.Add(offset)) {
					s.variant |= 1 << i
				}
			}
		}
		visit(s, side)
	})
}

// cellSet is some of the cells of an area.
type cellSet struct {
	area image.Rectangle
	bits []uint64
}

func (s *cellSet) index(p image.Point) uint {
	return uint((p.Y-s.area.Min.Y)*s.area.Dx() + p.X - s.area.Min.X)
}

func (s *cellSet) add(p image.Point) {
	i := s.index(p)
	s.bits[i/64] |= 1 << (i % 64)
}

// has needs a cell of the area.
func (s *cellSet) has(p image.Point) bool {
	i := s.index(p)
	return s.bits[i/64]>>(i%64)&1 != 0
}

// wholeCells returns those of an area that are alive and of full size, and stay so for as long as the frame tweens.
func (f *Frame) wholeCells(area image.Rectangle) *cellSet {
	l := f.Look
	isWhole := func(material *CellMaterial, p image.Point, ink uint8) bool {
		return l.shades[ink].Strength == 1 && (!l.Sized() || widthOf(material.Area(p)) == 1)
	}
	whole := &cellSet{area, make([]uint64, area.Dx()*area.Dy()/64+1)}
	own, nextOwn, next := f.Material(), f.NextMaterial(), f.nextInks()
	tweens := f.Next != nil && f.Blend != 0
	f.inks().each(area.Intersect(f.View.samples()), func(p image.Point, ink uint8) {
		if isWhole(own, p, ink) && (!tweens || isWhole(nextOwn, p, next.at(p))) {
			whole.add(p)
		}
	})
	return whole
}
