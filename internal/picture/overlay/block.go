package overlay

import (
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// content is what takes a box of its own: a caption, a legend or a plot.
type content interface {
	// fit returns the size that it takes within a width.
	fit(width float64) surface.Point
	// settle gives it its box, which is as tall as fit last said.
	settle(box surface.Box)
	draw(s *drawingList, m *Moment)
}

// block is some content, and the overlay that asked for it.
type block struct {
	content
	*item
	box surface.Box // with its plate, once it floats
}

// stack is blocks stacked above or below the cells. Those that are never seen together share a row.
type stack struct {
	rows    [][]*block
	heights []float64
}

func (s *stack) add(b *block) {
	for i, row := range s.rows {
		if !slices.ContainsFunc(row, func(other *block) bool { return other.meets(b.item) }) {
			s.rows[i] = append(row, b)
			return
		}
	}
	s.rows = append(s.rows, []*block{b})
}

// fit returns the stack's height within a width, with a gap for each row.
func (s *stack) fit(width, gap float64) (height float64) {
	s.heights = make([]float64, len(s.rows))
	for i, row := range s.rows {
		for _, b := range row {
			s.heights[i] = max(s.heights[i], b.fit(width).Y)
		}
		height += s.heights[i] + gap
	}
	return height
}

// settle stacks the rows from the top of a box. Plots line up with a viewport's sides where they can.
func (s *stack) settle(box, viewport surface.Box, gap float64) {
	for i, row := range s.rows {
		box.Bottom = box.Top + s.heights[i]
		for _, b := range row {
			b.settleInRow(box, viewport)
		}
		box.Top = box.Bottom + gap
	}
}

// settleInRow centres a block on a viewport, as nearly as its row allows.
func (b *block) settleInRow(row, viewport surface.Box) {
	if p, ok := b.content.(*plot); ok {
		p.settle(p.beside(viewport, row))
		return
	}
	size := pt(b.fit(row.Width()).X, row.Height())
	overViewport := surface.Box{Left: viewport.Left, Top: row.Top, Right: viewport.Right, Bottom: row.Bottom}
	b.settle(movedInto(placed(size, overViewport, 0.5, 0), row))
}

func (s *stack) draw(on *drawingList, m *Moment) {
	for _, row := range s.rows {
		for _, b := range row {
			b.show(on, func() { b.draw(on, m) })
		}
	}
}

// settleFloating gives each block a box within an area. One that would cover an earlier one moves toward
// the middle.
func settleFloating(blocks []*block, area surface.Box, unit float64) {
	padding := 0.45 * unit
	for i, b := range blocks {
		across, down := b.Place.shares()
		box := placed(b.fit(area.Width()), area, across, down)
		for moved := true; moved; {
			moved = false
			for _, other := range blocks[:i] {
				if !other.meets(b.item) || !other.box.Overlaps(box.Inset(-padding+0.01)) {
					continue
				}
				moved = true
				if down == 1 {
					box = box.Moved(pt(0, other.box.Top-padding-box.Bottom))
				} else {
					box = box.Moved(pt(0, other.box.Bottom+padding-box.Top))
				}
			}
		}
		b.box = box.Inset(-padding)
		b.settle(box)
	}
}
