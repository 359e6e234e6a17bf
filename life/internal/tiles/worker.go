package tiles

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/kernel"
)

// worker holds what one goroutine needs to step tiles.
type worker struct {
	engine  *Engine
	stepper *kernel.Stepper
	scratch kernel.Around
	result  []quadtree.Tile
	free    quadtree.Tile // the cells that may change, of a tile that has others
}

func newWorker(e *Engine) *worker {
	w := &worker{engine: e, stepper: kernel.New(e.rule), result: slices.Clone(e.blank)}
	for i := range w.scratch {
		w.scratch[i] = slices.Clone(e.blank)
	}
	return w
}

func (w *worker) step(tiles []*tile, changes []kernel.Reach, generation uint64) {
	parity := int(generation & 1)
	confined := !w.engine.land.Plain()
	for i, t := range tiles {
		switch {
		case confined && !w.engine.land.Free(&w.free, t.at.place(), w.engine.sinceStart):
			changes[i] = w.stepHeld(t, generation)
		case t.border != nil:
			changes[i] = w.stepBorder(t, generation)
		default:
			changes[i] = w.stepper.Step(t.planes(1-parity), &t.around[parity], t.moment(generation))
		}
	}
}
