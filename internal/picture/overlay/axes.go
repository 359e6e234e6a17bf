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
	manner
	*Overlay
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

func (a *axes) draw(s *sketch, v *paint.View) {
	if v.Region.Empty() {
		return
	}
	bounds, r, half := v.Bounds(), v.Region, big.NewRat(1, 2)
	across, down := v.Steps()
	line, long := wholeLine(a.size/16), math.Round(a.size/4)
	var texts []surface.Text
	var ticks []surface.Box
	// A column or a row is numbered where it meets the side, which suits honeycombs and turned cameras too.
	step := roundStep(r.Width, int(bounds.Width()/(a.widest(r.X, r.Width)+0.5*a.size)))
	for _, n := range multiples(step, r.X, bigint.Plus(bigint.Add(r.X, r.Width), -1)) {
		p := v.Place(bigint.Sum(bigint.Rat(n), half), bigint.Rat(r.Y))
		if x := p.X + (bounds.Top-p.Y)*down.X/down.Y; math.Abs(down.Y) > math.Abs(down.X)/2 && x >= bounds.Left && x <= bounds.Right {
			texts = append(texts, a.set(tickText(n), pt(x, bounds.Top-0.8*a.size), 0.5))
			if step.Cmp(bigint.Of(1)) > 0 {
				ticks = append(ticks, surface.Around(pt(x, bounds.Top-long/2), line, long))
			}
		}
	}
	step = roundStep(r.Height, int(bounds.Height()/(1.2*a.size)))
	for _, n := range multiples(step, r.Y, bigint.Plus(bigint.Add(r.Y, r.Height), -1)) {
		p := v.Place(bigint.Rat(r.X), bigint.Sum(bigint.Rat(n), half))
		if y := p.Y + (bounds.Left-p.X)*across.Y/across.X; math.Abs(across.X) > math.Abs(across.Y)/2 && y >= bounds.Top && y <= bounds.Bottom {
			texts = append(texts, a.set(tickText(n), pt(bounds.Left-0.5*a.size, y), 1))
			if step.Cmp(bigint.Of(1)) > 0 {
				ticks = append(ticks, surface.Around(pt(bounds.Left-long/2, y), long, line))
			}
		}
	}
	for i := range ticks {
		ticks[i] = surface.BoxOf(ticks[i].Pixels())
	}
	s.add(surface.Drawing{Color: a.or(a.soft), Texts: texts, Boxes: ticks})
}
