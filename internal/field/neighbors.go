package field

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// Neighbors is how many live neighbours a cell has.
type Neighbors struct{}

// Name implements [Kind].
func (Neighbors) Name() string { return "neighbors" }

// Traits implements [Kind].
func (Neighbors) Traits() Traits { return Traits{Adjustable: true, Counts: true} }

// Top returns five eighths of the most, since few cells have more.
func (Neighbors) Top(rule life.Rule) int { return max((5*rule.MostNeighbors()+7)/8, 1) }

// Legend implements [Kind].
func (Neighbors) Legend(_ life.Rule, top int) []Entry {
	return gradient(fmt.Sprintf("0 to %d neighbours", top), top)
}

func (Neighbors) newReader(s Setup) reader { return neighborsReader{s.Run} }

type neighborsReader struct{ run *replay.Cursor }

func (r neighborsReader) read(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error) {
	cells, err := r.run.At(ctx, generation)
	region = WithinWorld(r.run.Rule(), region)
	if err != nil || region.Empty() {
		return nil, err
	}
	window := region.Window(0)
	counts := r.run.Rule().Neighbors(cells, window)
	b := NewBuilder(window)
	for cell := range cells.Samples(window) {
		count := counts[cell.Y*window.Width+cell.X] // which negative weights can take below 0
		b.Set(cell.X, cell.Y, Cell{Level: uint16(min(max(count, 0), math.MaxUint16))})
	}
	return b.Field(), nil
}
