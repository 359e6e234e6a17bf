// Package sums evolves rules with large neighbourhoods by running sums, so that the cost of a cell
// hardly depends on the range. It works in blocks, and only near occupied cells.
package sums

import (
	"maps"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/budget"
	"github.com/lifereel/lifereel/life/internal/rules"
	"github.com/lifereel/lifereel/life/internal/topology"
)

// Engine is an evolving plane or plain torus, whose sides are at least twice the rule's range.
type Engine struct {
	rule       *rules.Rule
	grid       topology.Grid
	world      area
	terms      []term
	used       [tableCount]bool
	blockLevel int
	cells      quadtree.Tree
	leaves     int
	jobs       int
	workers    []*worker
	cost       budget.Cost
}

// New returns an engine that holds cells, which lie inside grid. It steps on up to jobs goroutines.
func New(rule *rules.Rule, grid topology.Grid, cells quadtree.Tree, jobs int) *Engine {
	e := &Engine{
		rule: rule, grid: grid, terms: termsOf(rule.Sum), cells: cells, jobs: jobs,
		blockLevel: max(bits.Len(uint(2*rule.Sum.Range)), quadtree.TileLevel+1),
	}
	e.world.left, e.world.right = grid.Columns()
	e.world.top, e.world.bottom = grid.Rows()
	for _, t := range e.terms {
		e.used[t.table] = true
	}
	return e
}

// Step advances one generation.
func (e *Engine) Step() {
	blocks := e.blocks()
	for _, block := range blocks {
		e.cost += e.blockCost(block)
	}
	const blocksPerWorker = 2
	workers := max(1, min(e.jobs, len(blocks)/blocksPerWorker))
	for len(e.workers) < workers {
		e.workers = append(e.workers, &worker{Engine: e})
	}
	var next atomic.Int64
	work := func(w *worker) {
		for i := int(next.Add(1)); i <= len(blocks); i = int(next.Add(1)) {
			w.step(blocks[i-1])
		}
	}
	var group sync.WaitGroup
	for _, w := range e.workers[1:workers] {
		group.Go(func() { work(w) })
	}
	work(e.workers[0])
	group.Wait()
	var leaves []quadtree.Placed
	for _, w := range e.workers {
		leaves = append(leaves, w.out.Leaves()...)
	}
	e.cells = quadtree.FromLeaves(leaves)
	e.leaves = len(leaves)
}

// blocks returns the areas in which a cell could be occupied next. No two share a leaf.
func (e *Engine) blocks() []area {
	blocks := map[[2]int64]area{}
	side := int64(1) << e.blockLevel
	cover := func(a area, _, _ int64) {
		for y := a.top &^ (side - 1); y < a.bottom; y += side {
			for x := a.left &^ (side - 1); x < a.right; x += side {
				blocks[[2]int64{x, y}] = blocks[[2]int64{x, y}].union(a.within(area{x, y, x + side, y + side}))
			}
		}
	}
	if e.rule.FillsSpace() {
		cover(e.world, 0, 0)
	}
	for p := range e.cells.Leaves() {
		columns, rows := p.Leaf.Planes[0].Columns(), p.Leaf.Planes[0].Rows()
		box := area{
			left: int64(bits.TrailingZeros64(columns)), right: int64(bits.Len64(columns)),
			top: int64(bits.TrailingZeros64(rows)), bottom: int64(bits.Len64(rows)),
		}
		e.pieces(box.moved(p.X*quadtree.TileSide, p.Y*quadtree.TileSide).grown(int64(e.rule.Sum.Range)), cover)
	}
	return slices.Collect(maps.Values(blocks))
}

// blockCost returns what stepping an area costs.
func (e *Engine) blockCost(block area) budget.Cost {
	const (
		startCost  = 4000
		gatherCost = 2
		decideCost = 5
		termCost   = 0.5
	)
	cells := func(a area) budget.Cost { return budget.Cost((a.right - a.left) * (a.bottom - a.top)) }
	gathering := gatherCost * cells(block.grown(int64(e.rule.Sum.Range)))
	deciding := (decideCost + termCost*budget.Cost(len(e.terms))) * cells(block)
	return startCost + gathering + deciding
}

// Cost returns what all the steps so far have cost.
func (e *Engine) Cost() budget.Cost { return e.cost }

// Gambles returns 0, since these rules leave nothing to chance.
func (e *Engine) Gambles() int64 { return 0 }

// Rest does nothing, since no goroutine outlives a step.
func (e *Engine) Rest() {}

// Awake returns about how many tiles the next step will compute.
func (e *Engine) Awake() int { return e.leaves }

// Tiles returns how many tiles the engine holds.
func (e *Engine) Tiles() int { return e.leaves }

// Population returns the number of cells whose state is not 0.
func (e *Engine) Population() int64 { return e.cells.Population().Int64() }

// Cells returns the current generation.
func (e *Engine) Cells() quadtree.Tree { return e.cells }
