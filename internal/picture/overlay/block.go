package overlay

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
)

// content is what takes a box of its own: a caption, a legend or a plot.
type content interface {
	// fit returns the size that it takes within a width.
	fit(width float64) surface.Point
	// settle gives it its box, which is as tall as fit last said.
	settle(box surface.Box)
	draw(s *sketch, m *Moment)
}

// block is some content, and the overlay that asked for it.
type block struct {
	content
	*Overlay
	box surface.Box // with its plate, once it floats
}

// manner is how an overlay is drawn, with the defaults filled in.
type manner struct {
	lettering
	theme
	color color.NRGBA // the overlay's own, or transparent
}

func (m manner) or(c color.NRGBA) color.NRGBA { return cmp.Or(m.color, c) }

// backing draws a plate behind what floats in a box.
func (m manner) backing(s *sketch, box surface.Box) {
	s.plate(m.plate, box.Inset(-m.padding()), 1.4*m.padding())
}

func (m manner) padding() float64 { return 0.3 * m.size }

// shelf is blocks stacked above or below the cells. Those that are never seen together share a row.
type shelf struct {
	rows    [][]*block
	heights []float64
}

func (s *shelf) add(b *block) {
	for i, row := range s.rows {
		if !slices.ContainsFunc(row, func(other *block) bool { return other.meets(b.Overlay) }) {
			s.rows[i] = append(row, b)
			return
		}
	}
	s.rows = append(s.rows, []*block{b})
}

// fit returns the shelf's height within a width, with a gap for each row.
func (s *shelf) fit(width, gap float64) (height float64) {
	s.heights = make([]float64, len(s.rows))
	for i, row := range s.rows {
		for _, b := range row {
			s.heights[i] = max(s.heights[i], b.fit(width).Y)
		}
		height += s.heights[i] + gap
	}
	return height
}

// settle stacks the rows from the top of a box. Plots line up with a stage's sides where they can.
func (s *shelf) settle(box, stage surface.Box, gap float64) {
	for i, row := range s.rows {
		box.Bottom = box.Top + s.heights[i]
		for _, b := range row {
			if p, ok := b.content.(*plot); ok {
				p.settle(p.beside(stage, box))
			} else {
				b.settle(kept(placed(pt(b.fit(box.Width()).X, box.Height()), surface.Box{Left: stage.Left, Top: box.Top, Right: stage.Right, Bottom: box.Bottom}, 0.5, 0), box))
			}
		}
		box.Top = box.Bottom + gap
	}
}

func (s *shelf) draw(on *sketch, m *Moment) {
	for _, row := range s.rows {
		for _, b := range row {
			if b.shows(m.Tally[replay.Generation]) {
				b.draw(on, m)
			}
		}
	}
}

// shares returns how far across and down its box a floating place is.
func (p Place) shares() (across, down float64) { return float64(p%3) / 2, float64(p/3) / 2 }

// float gives each block a box within an area. One that would cover an earlier one moves toward the middle.
func float(blocks []*block, area surface.Box, unit float64) {
	padding := 0.45 * unit
	for i, b := range blocks {
		across, down := b.Place.shares()
		box := placed(b.fit(area.Width()), area, across, down)
		for moved := true; moved; {
			moved = false
			for _, other := range blocks[:i] {
				if !other.meets(b.Overlay) || !other.box.Overlaps(box.Inset(-padding+0.01)) {
					continue
				}
				if moved = true; down == 1 {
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
