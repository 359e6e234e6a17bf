package field

import (
	"context"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// Age is how many generations a cell has lived.
type Age struct{}

// Name implements [Kind].
func (Age) Name() string { return "age" }

// Traits implements [Kind].
func (Age) Traits() Traits { return Traits{Adjustable: true, Historic: true} }

// Top implements [Kind].
func (Age) Top(life.Rule) int { return 0 }

// Legend implements [Kind].
func (Age) Legend(_ life.Rule, top int) []Entry { return gradient("young to old", top) }

func (Age) newReader(s Setup) reader {
	return historyReader{replay.NewAges(s.Run, s.Reach(), s.Trail), ageOf}
}

func ageOf(cell life.AgedCell) int { return cell.Age }

// OfAges returns the field of some ages, in a window of scale 0.
func OfAges(ages *life.Ages, w life.Window) *Field { return levelled(ages, w, ageOf) }

// historyReader reads levels that come from following each cell through the latest generations.
type historyReader struct {
	ages  *replay.Ages
	level func(life.AgedCell) int
}

func (r historyReader) read(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error) {
	ages, err := r.ages.At(ctx, generation, region)
	if err != nil {
		return nil, err
	}
	return levelled(ages, region.Window(0), r.level), nil
}

func levelled(ages *life.Ages, w life.Window, level func(life.AgedCell) int) *Field {
	b := NewBuilder(w)
	for cell := range ages.Cells(w) {
		b.Set(cell.X, cell.Y, Cell{Level: uint16(level(cell)), Dead: uint16(min(cell.Dead, math.MaxUint16))})
	}
	return b.Field()
}
