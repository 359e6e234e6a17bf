// Package continuous evolves Lenia.
//
// Values and weights are whole numbers, so each cell's weighted sum is one too. It is found in floating point, with an
// error far below a half, and so comes out the same whatever the order of the additions or the instructions used.
//
// The world is cut into blocks. A block's columns go through a Fourier transform, which leaves only a short sum along
// each row. So a cell costs in proportion to the radius, not to its square, and every loop runs along rows, as vector
// code likes.
package continuous

import (
	"image"
	"sync"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/life/internal/budget"
)

// Engine is an evolving plain torus, or plane with dead edges, whose sides are at least twice the rule's radius.
type Engine struct {
	transform *transform
	blocks    []image.Rectangle
	now, next *sheet

	land       terrain.Terrain
	sinceStart int64 // the generation, as land counts it
	heldBack   int64 // steps that have left some cell frozen

	jobs    int
	workers []*worker
	claimed atomic.Int64 // blocks that a worker has taken
	cost    budget.Cost
}

// New returns an engine that holds cells, which lie inside grid. It steps on up to jobs goroutines.
func New(tables *lenia.Tables, grid topology.Grid, cells quadtree.Tree, jobs int) *Engine {
	left, right := grid.Columns()
	top, bottom := grid.Rows()
	world := image.Rect(int(left), int(top), int(right), int(bottom))
	e := &Engine{transform: newTransform(tables, world.Size()), jobs: jobs}
	size := e.transform.block
	for y := world.Min.Y; y < world.Max.Y; y += size.Y {
		for x := world.Min.X; x < world.Max.X; x += size.X {
			e.blocks = append(e.blocks, image.Rect(x, y, x+size.X, y+size.Y).Intersect(world))
		}
	}
	wraps := grid.Kind == topology.Torus
	e.now = newSheet(world, tables.Radius, wraps)
	e.next = newSheet(world, tables.Radius, wraps)
	e.now.Fill(cells)
	return e
}

// Step advances one generation.
func (e *Engine) Step() {
	e.now.joinSides()
	e.claimed.Store(0)
	for len(e.workers) < min(e.jobs, (len(e.blocks)+1)/2) {
		e.workers = append(e.workers, newWorker(e))
	}
	var helpers sync.WaitGroup
	for _, w := range e.workers[1:] {
		helpers.Go(w.work)
	}
	e.workers[0].work()
	helpers.Wait()
	e.holdBack()
	e.now, e.next = e.next, e.now
	e.sinceStart++
	e.cost += e.transform.cost * budget.Cost(len(e.blocks))
}

// Rest does nothing, since no goroutine outlasts a step.
func (e *Engine) Rest() {}

// Awake returns about how many tiles the next step will compute.
func (e *Engine) Awake() int { return e.Tiles() }

// Cost returns what all the steps so far have cost.
func (e *Engine) Cost() budget.Cost { return e.cost }

// Gambles returns how many steps have left some cell frozen.
func (e *Engine) Gambles() int64 { return e.heldBack }

// Tiles returns about how many tiles the world covers.
func (e *Engine) Tiles() int { return len(e.now.Values)/(quadtree.TileSide*quadtree.TileSide) + 1 }

// Population returns how many cells count as alive.
func (e *Engine) Population() (count int64) {
	for y := e.now.Rect.Min.Y; y < e.now.Rect.Max.Y; y++ {
		for _, value := range e.now.Row(y) {
			if value >= quadtree.LeastLiveValue {
				count++
			}
		}
	}
	return count
}

// Cells returns the current generation.
func (e *Engine) Cells() quadtree.Tree { return e.now.Tree() }

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
