package output

import (
	"math"
	"sync"

	"github.com/lifereel/lifereel/internal/picture/pen"
)

// plotted sums what the pens do on the pages of an output. It may be shared between goroutines.
type plotted struct {
	lock   sync.Mutex
	pixels pen.Effort
}

func (p *plotted) add(page pen.Effort) {
	// Lengths are rounded to a binary fraction, so that their sum is exact, and the same in any order.
	const fineness = 1024
	page.Ink = math.Round(page.Ink*fineness) / fineness
	page.Travel = math.Round(page.Travel*fineness) / fineness
	p.lock.Lock()
	defer p.lock.Unlock()
	p.pixels = p.pixels.Plus(page)
}

// millimetres returns the sum, to a tenth of one, once every page has been added.
func (p *plotted) millimetres(w *Work) pen.Effort {
	if p.pixels.Lifts == 0 {
		return pen.Effort{}
	}
	tenths := func(pixels float64) float64 { return math.Round(10*pixels*w.Book.MillimetresToAPixel()) / 10 }
	return pen.Effort{Ink: tenths(p.pixels.Ink), Travel: tenths(p.pixels.Travel), Lifts: p.pixels.Lifts}
}
