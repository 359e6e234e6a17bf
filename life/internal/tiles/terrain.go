package tiles

import (
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/life/internal/kernel"
)

// Confine keeps the steps to the cells that a terrain leaves free. It comes before the first, whose generation it
// is told.
func (e *Engine) Confine(land terrain.Terrain, generation int64) {
	e.land = land
	e.sinceStart = generation
}

func (k key) place() terrain.Place { return terrain.Place{X: k.x, Y: k.y} }

// holdsBack reports whether a thaw may keep the next step from being what it would be later.
func (e *Engine) holdsBack() bool {
	return e.land.Frozen(e.sinceStart) && (e.rule.FillsSpace() || e.Population() > 0)
}

func (e *Engine) wakeThawing() {
	for at := range e.land.Thawing(e.sinceStart) {
		e.enqueue(e.tileAt(key{at.X, at.Y}))
	}
}

// stepHeld steps a tile in which only the worker's free cells may change.
func (w *worker) stepHeld(t *tile, generation uint64) kernel.Reach {
	parity := int(generation & 1)
	in := t.around[parity]
	if b := t.border; b != nil {
		w.addGhosts(&in, b, parity)
		for y := range w.free {
			w.free[y] &= b.columns & -(b.rows >> y & 1)
		}
	}
	gambled := w.stepper.StepSome(w.result, &in, t.moment(generation), &w.free)
	terrain.Hold(w.result, t.planes(parity), &w.free)
	return kernel.Replace(t.planes(1-parity), w.result) | gambled
}
