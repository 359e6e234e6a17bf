package field

import (
	"cmp"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// gatherer takes in the generations of a gathering one at a time, within the memory allowed.
type gatherer struct {
	Setup
	done int // generations, from the first
}

func (g *gatherer) bytesAllowed() int64 { return cmp.Or(g.MaxBytes, 4e9) }

// countTo returns how many generations have been gathered once some generation has.
func (g *gatherer) countTo(generation *big.Int) int {
	return max(int(bigint.Sub(generation, g.Gathering.Span.First).Int64())+1, 0)
}

// gather calls take with each generation until so many have been gathered. take returns the memory in use.
func (g *gatherer) gather(count int, take func(generation *big.Int) (bytes int64, err error)) error {
	const worthShowing = 1000
	for first := g.done; g.done < count; g.done++ {
		if count-first > worthShowing {
			g.Progress.Tell("gathering", g.done-first, count-first)
		}
		generation := bigint.Plus(g.Gathering.Span.First, g.done)
		bytes, err := take(generation)
		if err != nil {
			return err
		}
		if err := g.afford(generation, bytes); err != nil {
			return err
		}
	}
	return nil
}

// afford refuses more memory than is allowed.
func (g *gatherer) afford(generation *big.Int, bytes int64) error {
	if most := g.bytesAllowed(); bytes > most {
		const format = "at generation %v the picture needs more than the %d MB of memory allowed"
		return mistake.Newf(format, generation, most/1e6).Try("show fewer cells or generations, or raise --max-memory")
	}
	return nil
}
