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
	"math/bits"
	"slices"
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

// Confine keeps the steps to the cells that a terrain leaves free, from a generation on.
func (e *Engine) Confine(land terrain.Terrain, generation int64) {
	e.land = land
	e.sinceStart = generation
}

// holdBack gives the cells that are not free the values that they had.
func (e *Engine) holdBack() {
	if e.land.Plain() {
		return
	}
	if e.land.Frozen(e.sinceStart) {
		e.heldBack++
	}
	const side = quadtree.TileSide
	world := e.now.Rect
	for top := world.Min.Y &^ (side - 1); top < world.Max.Y; top += side {
		for left := world.Min.X &^ (side - 1); left < world.Max.X; left += side {
			var free quadtree.Tile
			if !e.land.Free(&free, terrain.Place{X: int64(left / side), Y: int64(top / side)}, e.sinceStart) {
				e.holdTile(image.Pt(left, top), &free)
			}
		}
	}
}

func (e *Engine) holdTile(corner image.Point, free *quadtree.Tile) {
	world := e.now.Rect.Sub(corner)
	columns := quadtree.Span(int64(world.Min.X), int64(world.Max.X))
	for y := max(world.Min.Y, 0); y < min(world.Max.Y, quadtree.TileSide); y++ {
		now, next := e.now.Row(corner.Y+y), e.next.Row(corner.Y+y)
		for held := columns &^ free[y]; held != 0; held &= held - 1 {
			x := bits.TrailingZeros64(held) - world.Min.X
			next[x] = now[x]
		}
	}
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

// sheet is the values of a world, with a margin of the radius on the left and the right of each row, and after that
// some room for vector code to overrun.
type sheet struct {
	quadtree.ValueGrid
	padded []uint16
	radius int
	wraps  bool
	zeros  []uint16 // a padded row
}

func newSheet(world image.Rectangle, radius int, wraps bool) *sheet {
	stride := world.Dx() + 2*radius + 2*groupWidth
	s := &sheet{padded: make([]uint16, stride*world.Dy()), radius: radius, wraps: wraps, zeros: make([]uint16, stride)}
	s.ValueGrid = quadtree.ValueGrid{Rect: world, Stride: stride, Values: s.padded[radius:]}
	return s
}

// joinSides fills the margins with what lies beyond the sides.
func (s *sheet) joinSides() {
	width := s.Rect.Dx()
	for row := range slices.Chunk(s.padded, s.Stride) {
		if s.wraps {
			copy(row[:s.radius], row[width:])
			copy(row[width+s.radius:], row[s.radius:2*s.radius])
		} else {
			clear(row[width+s.radius:])
		}
	}
}

// from returns the values from a cell rightward, to the end of the padding. The cell may be beyond the world: by any
// number of rows, and by up to the radius in columns.
func (s *sheet) from(x, y int) []uint16 {
	x += s.radius - s.Rect.Min.X
	y -= s.Rect.Min.Y
	if height := s.Rect.Dy(); y < 0 || y >= height {
		if !s.wraps {
			return s.zeros[x:]
		}
		y = (y%height + height) % height
	}
	return s.padded[y*s.Stride:][x:s.Stride]
}

// emptyIn reports whether every value in an area is 0.
func (s *sheet) emptyIn(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if !loops.allZero(s.from(area.Min.X, y)[:roundUp(area.Dx(), stripWidth)]) {
			return false
		}
	}
	return true
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
