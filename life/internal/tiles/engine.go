// Package tiles evolves a rule of range 1, in any world, one generation at a time.
//
// The world is cut into 64×64 tiles, which exist only near live cells. A tile keeps its last even
// and its last odd generation, and a step overwrites the older one. If that changes nothing in a
// tile or along its neighbours' near edges, the next step would also write what is already there,
// so the tile sleeps. Empty space, still lifes and oscillators of period 2 thus cost nothing.
// A tile that has left a cell to chance in either of its generations stays awake.
package tiles

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/kernel"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// Engine is an evolving world.
type Engine struct {
	rule       *rules.Rule
	grid       topology.Grid
	land       terrain.Terrain
	sinceStart int64 // the generation, as land counts it
	blank      []quadtree.Tile
	index      map[key]*tile
	all        []*tile
	spare      []*tile // swept away, and empty
	swept      int     // how many tiles the last sweep left
	steps      int64
	generation uint64 // its low bits
	parity     int
	gambles    int64 // steps that have left some cell to chance, or frozen
	awake      []*tile
	queue      []*tile // awake in the next step
	pool       pool
	cost       budget.Cost
}

// New returns an engine that holds cells, which lie inside grid, at a generation that has the given
// low bits. It steps on up to jobs goroutines.
func New(rule *rules.Rule, grid topology.Grid, cells quadtree.Tree, generation uint64, jobs int) *Engine {
	parity := int(generation & 1)
	e := &Engine{
		rule: rule, grid: grid, generation: generation, parity: parity, index: map[key]*tile{},
		blank: make([]quadtree.Tile, quadtree.PlanesFor(rule.States)),
	}
	e.pool.start(e, jobs)
	// Tiles made in the order that they are stepped lie in that order in memory, which the processor prefetches.
	for _, p := range cells.LeavesInOrder() {
		copy(e.tileAt(key{p.X, p.Y}).planes(parity), p.Leaf.Planes)
	}
	e.steps = -1
	for _, t := range e.all {
		e.wake(t, kernel.ReachOf(&t.planes(parity)[0]))
	}
	if rule.FillsSpace() {
		e.wakeWorld()
	}
	e.awake = e.queue
	e.queue = nil
	e.steps = 0
	return e
}

// wakeWorld queues every tile of a finite world.
func (e *Engine) wakeWorld() {
	left, right := e.grid.Columns()
	top, bottom := e.grid.Rows()
	first, last := keyOf(left, top), keyOf(right-1, bottom-1)
	for y := first.y; y <= last.y; y++ {
		for x := first.x; x <= last.x; x++ {
			e.enqueue(e.tileAt(key{x, y}))
		}
	}
}

func (e *Engine) enqueue(t *tile) {
	if t.due <= e.steps {
		t.due = e.steps + 1
		e.queue = append(e.queue, t)
	}
}

// wake queues for the next step the tiles that a change in t reaches.
func (e *Engine) wake(t *tile, reach kernel.Reach) {
	if t.border != nil {
		reach &= t.border.inside
		for _, p := range t.border.partners {
			if p.tile == nil {
				p.tile = e.tileAt(p.at)
			}
			e.enqueue(p.tile)
		}
	}
	for ; reach != 0; reach &= reach - 1 {
		i := reach.First()
		other := t.near[i]
		if other == nil {
			other = e.tileAt(t.at.beside(i))
		}
		e.enqueue(other)
	}
}

// Step advances one generation. Call Rest after the last of a series.
func (e *Engine) Step() {
	if e.holdsBack() {
		e.gambles++
	}
	changes := e.pool.step(e.awake)
	e.parity ^= 1
	e.generation++
	e.sinceStart++
	if e.rule.Random {
		e.keepGamblersAwake(changes)
	}
	borders := e.keepBusyAwake(changes)
	e.cost += e.pool.cost(len(e.awake), borders)
	kept := len(e.queue)
	e.wakeReached(changes)
	e.wakeThawing()
	e.awake = merged(e.awake[:0], e.queue[:kept], e.queue[kept:])
	e.queue = e.queue[:0]
	e.steps++
	if len(e.all) > e.swept+e.swept/4+64 {
		e.sweep()
	}
	if e.steps%256 == 1 {
		slices.SortFunc(e.awake, readingOrder)
	}
}

// keepBusyAwake queues the tiles that have just changed. It returns how many of all those stepped have a border.
func (e *Engine) keepBusyAwake(changes []kernel.Reach) (borders int) {
	for i, t := range e.awake {
		if t.border != nil {
			borders++
		}
		// The first step overwrites a blank, not a real generation, so no change proves nothing.
		busy := changes[i] != 0 || e.steps == 0
		if busy {
			t.known[e.parity] = 0
			e.enqueue(t)
		}
		if busy != (t.busy>>kernel.Self&1 != 0) {
			t.toggleBusy()
		}
	}
	return borders
}

// wakeReached queues the tiles that a change has reached, and that are not busy themselves.
func (e *Engine) wakeReached(changes []kernel.Reach) {
	for i, t := range e.awake {
		if reach := changes[i] &^ t.busy; reach != 0 || t.border != nil && changes[i] != 0 {
			e.wake(t, reach)
		}
	}
}

// keepGamblersAwake turns the mark of a step that left a cell to chance into a change of the tile itself, for
// two steps.
func (e *Engine) keepGamblersAwake(changes []kernel.Reach) {
	var all kernel.Reach
	for i, t := range e.awake {
		all |= changes[i]
		gambled := changes[i]&kernel.Gambled != 0
		changes[i] &^= kernel.Gambled
		if gambled || t.gambled {
			changes[i] |= 1 << kernel.Self
		}
		t.gambled = gambled
	}
	if all&kernel.Gambled != 0 {
		e.gambles++
	}
}

// Gambles returns a count that rises at each step that leaves some cell to chance, or frozen.
func (e *Engine) Gambles() int64 { return e.gambles }

// merged appends the tiles that stayed awake, which are about in reading order, and those just woken. Keeping
// that order keeps each core to its own part of the world.
func merged(dst, stayed, woken []*tile) []*tile {
	if len(stayed)+len(woken) < tilesPerWorker {
		return append(append(dst, stayed...), woken...)
	}
	slices.SortFunc(woken, readingOrder)
	for _, t := range woken {
		n := 0
		for n < len(stayed) && stayed[n].at.y <= t.at.y {
			n++
		}
		dst = append(dst, stayed[:n]...)
		dst = append(dst, t)
		stayed = stayed[n:]
	}
	return append(dst, stayed...)
}

// Rest releases the goroutines that Step started.
func (e *Engine) Rest() { e.pool.stop() }

// Awake returns how many tiles the next step will compute.
func (e *Engine) Awake() int { return len(e.awake) }

// Cost returns what all the steps so far have cost.
func (e *Engine) Cost() budget.Cost { return e.cost }

// Tiles returns how many tiles the engine holds.
func (e *Engine) Tiles() int { return len(e.all) + len(e.spare) }

// BytesPerTile returns about how much memory one tile takes under a rule.
func BytesPerTile(rule *rules.Rule) int64 {
	const bookkeeping, bothParities = 700, 2 * quadtree.TileSide * quadtree.TileSide / 8
	return bookkeeping + bothParities*int64(quadtree.PlanesFor(rule.States))
}

// Population returns the number of cells whose state is not 0.
func (e *Engine) Population() int64 {
	var population int64
	for _, t := range e.all {
		population += int64(t.count(e.parity))
	}
	return population
}

// Cells returns a copy of the current generation. Sleeping tiles share their leaves with earlier copies.
func (e *Engine) Cells() quadtree.Tree {
	leaves := make([]quadtree.Placed, 0, len(e.all))
	for _, t := range e.all {
		if t.count(e.parity) == 0 {
			continue
		}
		if t.known[e.parity]&leafKnown == 0 {
			t.leaves[e.parity] = quadtree.Leaf(slices.Clone(t.planes(e.parity)))
			t.known[e.parity] |= leafKnown
		}
		leaves = append(leaves, quadtree.Placed{X: t.at.x, Y: t.at.y, Leaf: t.leaves[e.parity]})
	}
	return quadtree.FromLeaves(leaves)
}
