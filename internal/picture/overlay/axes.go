package overlay

import (
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// axes numbers the columns along the top of a view, and the rows down its left side.
type axes struct {
	appearance
	*item
	reach life.Rect
}

// widest returns the most room that a number takes, of so many from a first one.
func (a *axes) widest(first, count *big.Int) float64 {
	if first == nil {
		return a.width("−00")
	}
	return max(a.width(tickText(first)), a.width(bigint.Add(first, count).String()))
}

// gutters returns the room that the numbers take, left of the cells and above them.
func (a *axes) gutters() surface.Point {
	return pt(math.Ceil(a.widest(a.reach.Y, a.reach.Height)+0.6*a.size), math.Ceil(1.5*a.size))
}

// draw numbers a column or a row where it meets the side, which suits honeycombs and turned cameras too.
func (a *axes) draw(s *drawingList, v *paint.View) {
	if v.Region.Empty() {
		return
	}
	drawing := surface.Drawing{Color: a.colorOr(a.soft)}
	a.numberColumns(&drawing, v)
	a.numberRows(&drawing, v)
	s.add(drawing)
}

func (a *axes) numberColumns(d *surface.Drawing, v *paint.View) {
	_, down := v.Steps()
	if math.Abs(down.Y) <= math.Abs(down.X)/2 {
		return // the columns run too nearly along the top
	}
	bounds := v.Bounds()
	r := v.Region
	thickness, length := a.tickSize()
	step := roundStep(r.Width, int(bounds.Width()/(a.widest(r.X, r.Width)+0.5*a.size)))
	for _, n := range multiples(step, r.X, lastOf(r.X, r.Width)) {
		p := v.Place(middleOf(n), bigint.Rat(r.Y))
		x := p.X + (bounds.Top-p.Y)*down.X/down.Y
		if !inRange(x, bounds.Left, bounds.Right) {
			continue
		}
		d.Texts = append(d.Texts, a.set(tickText(n), pt(x, bounds.Top-0.8*a.size), 0.5))
		if bigint.Above(step, 1) {
			tick := surface.Around(pt(x, bounds.Top-length/2), thickness, length)
			d.Boxes = append(d.Boxes, onPixels(tick))
		}
	}
}

func (a *axes) numberRows(d *surface.Drawing, v *paint.View) {
	across, _ := v.Steps()
	if math.Abs(across.X) <= math.Abs(across.Y)/2 {
		return // the rows run too nearly along the side
	}
	bounds := v.Bounds()
	r := v.Region
	thickness, length := a.tickSize()
	step := roundStep(r.Height, int(bounds.Height()/(1.2*a.size)))
	for _, n := range multiples(step, r.Y, lastOf(r.Y, r.Height)) {
		p := v.Place(bigint.Rat(r.X), middleOf(n))
		y := p.Y + (bounds.Left-p.X)*across.Y/across.X
		if !inRange(y, bounds.Top, bounds.Bottom) {
			continue
		}
		d.Texts = append(d.Texts, a.set(tickText(n), pt(bounds.Left-0.5*a.size, y), 1))
		if bigint.Above(step, 1) {
			tick := surface.Around(pt(bounds.Left-length/2, y), length, thickness)
			d.Boxes = append(d.Boxes, onPixels(tick))
		}
	}
}

func (a *axes) tickSize() (thickness, length float64) {
	return wholeLine(a.size / 16), math.Round(a.size / 4)
}

// lastOf returns the last of so many numbers from a first one.
func lastOf(first, count *big.Int) *big.Int { return bigint.Plus(bigint.Add(first, count), -1) }

// middleOf returns the position of the middle of a column or a row.
func middleOf(n *big.Int) *big.Rat { return bigint.Sum(bigint.Rat(n), big.NewRat(1, 2)) }

func inRange(x, least, most float64) bool { return x >= least && x <= most }
