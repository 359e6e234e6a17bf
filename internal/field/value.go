package field

import (
	"context"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life"
)

// Value is a cell's value under a continuous rule. Cells too faint to count as alive have one too.
type Value struct{}

// Name implements [Kind].
func (Value) Name() string { return "value" }

// Traits implements [Kind].
func (Value) Traits() Traits { return Traits{Rising: true, Continuous: true} }

// Top implements [Kind].
func (Value) Top(life.Rule) int { return exposureTop }

// Legend implements [Kind].
func (Value) Legend(_ life.Rule, top int) []Entry { return gradient("faint to full", top) }

func (Value) newReader(s Setup) reader { return valueReader{s} }

type valueReader struct{ Setup }

func (r valueReader) read(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error) {
	cells, err := r.Run.At(ctx, generation)
	window := WithinWorld(r.Run.Rule(), region).Window(0)
	if err != nil || window.Width == 0 || window.Height == 0 {
		return nil, err
	}
	corner := image.Pt(int(window.X.Int64()), int(window.Y.Int64()))
	b := NewBuilder(window)
	for cell, value := range quadtree.Tree(cells).ValuesIn(image.Rect(0, 0, window.Width, window.Height).Add(corner)) {
		if level := (int(value)*r.Top + quadtree.FullValue/2) / quadtree.FullValue; level > 0 {
			b.Set(cell.X-corner.X, cell.Y-corner.Y, Cell{Level: uint16(level)})
		}
	}
	return b.Field(), nil
}
