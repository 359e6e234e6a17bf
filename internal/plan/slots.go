package plan

import (
	"context"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// An automatic view rounds down to whole pixels a cell if that keeps this much of its size.
var worthRounding = big.NewRat(85, 100)

// arrange gives each slot its part of a picture, and points the cameras. It fills in the panels and the slots.
func (p *planner) arrange(ctx context.Context, pictures *Pictures, size image.Point, shrink float64) error {
	canvas := p.piece.Canvas
	bare := pictures.Layout.Bare()
	whole := image.Rectangle{Max: size}
	border := surface.Round(shrink * float64(canvas.Bleed+canvas.Margin))
	inside := whole.Inset(min(border, (min(size.X, size.Y)-1)/2))
	var room image.Point
	boxes := pictures.Layout.Arrange(inside, func(most image.Point) image.Point {
		room = most
		return p.viewSize(most, bare)
	})
	if boxes == nil {
		err := mistake.New("the text leaves no room for the cells",
			"use a larger canvas, smaller or fewer overlays, or other columns")
		return mistake.At(p.shot.Places.Room, err)
	}
	for i, panel := range p.panels {
		box := boxes[i*len(p.slotGenerations())]
		panel.viewport = paint.Viewport{Box: box, Area: box, Whole: bare && canvas.Margin > 0 || panel.style.Pens}
		if bare && canvas.Margin == 0 {
			panel.viewport.Area = whole
		}
		if err := p.point(ctx, panel); err != nil {
			return err
		}
	}
	p.shareScale()
	for _, panel := range p.panels {
		planned, err := p.planPanel(ctx, panel, shrink)
		if err != nil {
			return err
		}
		pictures.Panels = append(pictures.Panels, planned)
	}
	for i, box := range boxes {
		pictures.Slots = append(pictures.Slots, p.newSlot(i, box))
	}
	p.warnOfMargin(pictures, size, room)
	return nil
}

// newSlot returns a slot that has its panel's viewport, shifted to a box of the same size.
func (p *planner) newSlot(number int, box image.Rectangle) Slot {
	generations := p.slotGenerations()
	slot := Slot{Panel: number / len(generations), Generation: generations[number%len(generations)]}
	slot.Blank = slot.Generation != nil && p.shot.Sheet.IsBlank(slot.Generation)
	panel := p.panels[slot.Panel]
	if _, blank := panel.drawnLayers(); blank {
		slot.Blank = true
	}
	slot.Viewport = panel.viewport
	slot.Viewport.Box = box
	slot.Viewport.Area = panel.viewport.Area.Add(box.Min.Sub(panel.viewport.Box.Min))
	if !slot.Viewport.Moving {
		slot.Fixed = paint.NewView(slot.Viewport, panel.staged(panel.path)(p.framed.Still(p.framed.To)))
	}
	return slot
}

// viewSize returns how much of some room every view takes. If that is less than all, it sets each panel's scale.
func (p *planner) viewSize(room image.Point, bare bool) (size image.Point) {
	fillsRoom := func(n *panel) bool { return !n.keepsShape() || p.slotCount() == 1 && n.aim.limit.Empty() }
	if bare || p.anyPanel(fillsRoom) {
		return room
	}
	for _, panel := range p.panels {
		if most := panel.scaleWithin(room); panel.scale == nil || panel.scale.Cmp(most) > 0 {
			panel.scale = p.rounded(most)
		}
		width, height := panel.pixels()
		size = larger(size, image.Pt(int(width.Int64()), int(height.Int64())))
	}
	return size
}

// keepsShape reports whether the camera shows bounds whose shape is known, and nothing but those matters.
func (n *panel) keepsShape() bool {
	return !n.aim.bounds.Empty() && n.Camera.Keys == nil && !n.Camera.Fill
}

// rounded returns the pixels to a cell as a whole number, if that is worth it.
func (p *planner) rounded(scale *big.Rat) *big.Rat {
	whole := bigint.Rat(bigint.Floor(scale))
	if p.hasExactMargin() || whole.Cmp(bigint.Product(scale, worthRounding)) < 0 {
		return scale
	}
	return whole
}
