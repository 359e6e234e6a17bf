// Package sums evolves rules with large neighbourhoods by running sums, so that the cost of a cell
// hardly depends on the range.
//
// Cells are held as bits, in blocks that exist only near occupied cells. To step part of a block, a
// worker copies the cells in range of it into a window, adds them up into tables, and reads each
// cell's count from a few places in those.
//
// A block keeps its last even and its last odd generation, and a step overwrites the older one. A cell
// is due only if that changed something in range of it, since otherwise the next step would write what
// is already there. Empty space, still lifes and oscillators of period 2 thus cost nothing.
package sums

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// Engine is an evolving plane or plain torus, whose sides are at least twice the rule's range.
type Engine struct {
	rule      *rules.Rule
	states    states
	terms     []term
	prices    prices
	grid      topology.Grid
	world     area
	blockSide int64
	blank     []quadtree.Tile

	land       terrain.Terrain
	sinceStart int64 // the generation, as land counts it
	heldBack   int64 // steps that have left some cell frozen

	index   map[point]*block
	all     []*block
	awake   []*block // those with cells due
	stepped []*block
	stacks  int // tiles that have planes, counting each parity
	swept   int // how many of them the last sweep left
	parity  int
	started bool

	jobs    int
	workers []*worker
	claimed atomic.Int64 // awake blocks that a worker has taken
	helpers sync.WaitGroup
	cost    budget.Cost
}

// New returns an engine that holds cells, which lie inside grid. It steps on up to jobs goroutines.
func New(rule *rules.Rule, grid topology.Grid, cells quadtree.Tree, jobs int) *Engine {
	e := &Engine{
		rule: rule, states: statesOf(rule), terms: termsOf(rule.Sum), grid: grid, jobs: jobs,
		blockSide: blockSideFor(rule.Sum.Range), index: map[point]*block{},
	}
	e.prices = pricesOf(rule.Sum, e.terms, &e.states)
	e.blank = make([]quadtree.Tile, e.states.depth)
	e.world.left, e.world.right = grid.Columns()
	e.world.top, e.world.bottom = grid.Rows()
	for _, p := range cells.LeavesInOrder() {
		e.load(point{p.X * quadtree.TileSide, p.Y * quadtree.TileSide}, p.Leaf)
	}
	return e
}

// blockSideFor weighs the margin of a window, which larger blocks share better, against its memory.
func blockSideFor(reach int) int64 {
	const most = 1024
	return min(max(int64(1)<<bits.Len(uint(4*reach)), quadtree.TileSide), most)
}

// load puts a leaf in the first generation.
func (e *Engine) load(corner point, leaf *quadtree.Node) {
	t := e.blockAt(point{corner.x &^ (e.blockSide - 1), corner.y &^ (e.blockSide - 1)}).tileAt(corner, e.parity)
	t.leaf = leaf
	t.planes = make([]quadtree.Tile, e.states.height)
	copy(t.planes[:e.states.depth], leaf.Planes)
	e.states.weigh(t.planes, patch{bottom: quadtree.TileSide})
	e.stacks++
	e.wakeAround(marked(corner, t.planes[0].Columns(), t.planes[0].Rows()))
}

// blockAt returns the block that has a given corner, making it if need be.
func (e *Engine) blockAt(corner point) *block {
	b := e.index[corner]
	if b == nil {
		b = newBlock(corner, e.blockSide)
		e.index[corner] = b
		e.all = append(e.all, b)
	}
	return b
}

// pieces calls visit with each part of an area that lies in the world, or in a copy of it beside a
// torus. The part is given in the world's own coordinates, with the move that brought it there.
func (e *Engine) pieces(a area, visit func(part area, dx, dy int64)) {
	if inside := a.within(e.world); inside == a || e.grid.Kind != topology.Torus {
		visit(inside, 0, 0)
		return
	}
	for i := range int64(9) {
		dx, dy := (i%3-1)*e.grid.Width, (i/3-1)*e.grid.Height
		if part := a.moved(dx, dy).within(e.world); !part.empty() {
			visit(part, dx, dy)
		}
	}
}

// wakeAround makes due every cell in range of an area.
func (e *Engine) wakeAround(changed area) {
	e.pieces(changed.grown(int64(e.rule.Sum.Range)), func(part area, _, _ int64) { e.wake(part) })
}

// wake makes due an area inside the world.
func (e *Engine) wake(a area) {
	for corner, part := range a.squares(e.blockSide) {
		b := e.blockAt(corner)
		if b.due.empty() {
			e.awake = append(e.awake, b)
		}
		b.due = b.due.union(part)
	}
}

// Step advances one generation.
func (e *Engine) Step() {
	if !e.started && e.rule.FillsSpace() {
		e.wake(e.world)
	}
	e.thaw()
	e.stepAwake()
	e.sinceStart++
	e.parity ^= 1
	e.stepped = append(e.stepped[:0], e.awake...)
	// The first step overwrites a blank, not a real generation, so all that was due for it stays due.
	if e.started {
		for _, b := range e.awake {
			b.due = area{}
		}
		e.awake = e.awake[:0]
	}
	e.started = true
	for _, b := range e.stepped {
		if !b.changed.empty() {
			e.wakeAround(b.changed)
		}
	}
	if e.stacks > e.swept+e.swept/4+64 {
		e.sweep()
	}
}

// stepAwake shares the awake blocks among as many workers as their cost repays.
func (e *Engine) stepAwake() {
	const leastShare = 40_000
	cost := stepCost
	for _, b := range e.awake {
		cost += e.prices.of(b.due)
	}
	e.cost += cost
	count := max(1, min(e.jobs, len(e.awake), int(cost/leastShare)))
	for len(e.workers) < count {
		e.workers = append(e.workers, newWorker(e))
	}
	e.claimed.Store(0)
	for _, w := range e.workers[1:count] {
		e.helpers.Go(w.work)
	}
	e.workers[0].work()
	e.helpers.Wait()
	for _, w := range e.workers[:count] {
		e.stacks += w.made
		w.made = 0
	}
}

// sweep frees the tiles that are empty, and the blocks that are also asleep.
func (e *Engine) sweep() {
	e.stacks = 0
	e.all = slices.DeleteFunc(e.all, func(b *block) bool {
		held := b.release()
		e.stacks += held
		if held > 0 || !b.due.empty() {
			return false
		}
		delete(e.index, b.corner)
		return true
	})
	e.swept = e.stacks
}

// Cost returns what all the steps so far have cost.
func (e *Engine) Cost() budget.Cost { return e.cost }

// Gambles returns how many steps have left some cell frozen. These rules leave nothing to chance.
func (e *Engine) Gambles() int64 { return e.heldBack }

// Rest does nothing, since no goroutine outlives a step.
func (e *Engine) Rest() {}

// Awake returns about how many tiles the next step will compute.
func (e *Engine) Awake() int {
	cells := 0
	for _, b := range e.awake {
		cells += b.due.inWords().width() * b.due.height()
	}
	const perTile = quadtree.TileSide * quadtree.TileSide
	return (cells + perTile - 1) / perTile
}

// Tiles returns how many tiles the engine holds, each with its two generations.
func (e *Engine) Tiles() int { return (e.stacks + 1) / 2 }

// Population returns the number of cells whose state is not 0.
func (e *Engine) Population() int64 {
	var population int64
	for _, b := range e.all {
		for i := range b.tiles[e.parity] {
			population += b.tiles[e.parity][i].population()
		}
	}
	return population
}

// Cells returns a copy of the current generation. Sleeping tiles share their leaves with earlier copies.
func (e *Engine) Cells() quadtree.Tree {
	leaves := make([]quadtree.Placed, 0, e.Tiles())
	for _, b := range e.all {
		leaves = b.appendLeaves(leaves, e.parity, e.states.depth)
	}
	return quadtree.FromLeaves(leaves)
}
