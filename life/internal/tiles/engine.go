// Package tiles evolves a rule of range 1, in any world, one generation at a time.
//
// The world is cut into 64×64 tiles, which exist only near live cells. A tile keeps its last even
// and its last odd generation, and a step overwrites the older one. If that changes nothing in a
// tile or along its neighbours' near edges, the next step would also write what is already there,
// so the tile sleeps. Empty space, still lifes and oscillators of period 2 thus cost nothing.
package tiles

import (
	"cmp"
	"slices"

	"github.com/lifereel/lifereel/internal/quadtree"
	"github.com/lifereel/lifereel/life/internal/kernel"
	"github.com/lifereel/lifereel/life/internal/rules"
	"github.com/lifereel/lifereel/life/internal/topology"
)

// key is a position in tiles.
type key struct{ x, y int64 }

func keyOf(x, y int64) key { return key{x >> quadtree.TileLevel, y >> quadtree.TileLevel} }

// beside returns the position at index i of a kernel.Around.
func (k key) beside(i int) key { return key{k.x + int64(i%3-1), k.y + int64(i/3-1)} }

type tile struct {
	around [2]kernel.Around // by parity; a missing neighbour is the engine's blank
	border *border          // nil unless the tile touches an edge of the world
	near   [9]*tile
	at     key
	due    int64 // the last step for which the tile was queued
	// What is known of each parity's cells, until they change.
	known  [2]knowledge
	counts [2]int32
	leaves [2]*quadtree.Node
}

type knowledge uint8

const (
	countKnown knowledge = 1 << iota
	leafKnown
)

func (t *tile) planes(parity int) []quadtree.Tile { return t.around[parity][kernel.Self] }

// Engine is an evolving world.
type Engine struct {
	rule   *rules.Rule
	grid   topology.Grid
	blank  []quadtree.Tile
	index  map[key]*tile
	all    []*tile
	spare  []*tile // swept away, and empty
	swept  int     // how many tiles the last sweep left
	steps  int64
	parity int
	awake  []*tile
	queue  []*tile // awake in the next step
	crew   crew
}

// New returns an engine that holds cells, which lie inside grid, at a generation of the given
// parity. It steps on up to jobs goroutines.
func New(rule *rules.Rule, grid topology.Grid, cells quadtree.Tree, parity, jobs int) *Engine {
	e := &Engine{
		rule: rule, grid: grid, parity: parity, index: map[key]*tile{},
		blank: make([]quadtree.Tile, quadtree.PlanesFor(rule.States)),
	}
	e.crew = crew{engine: e, size: jobs}
	for p := range cells.Leaves() {
		copy(e.tileAt(key{p.X, p.Y}).planes(parity), p.Leaf.Planes)
	}
	e.steps = -1
	for _, t := range e.all {
		e.wake(t, kernel.ReachOf(&t.planes(parity)[0]))
	}
	e.awake, e.queue, e.steps = e.queue, nil, 0
	return e
}

// tileAt returns the tile at a position inside the world, making it if need be.
func (e *Engine) tileAt(at key) *tile {
	if t := e.index[at]; t != nil {
		return t
	}
	var t *tile
	var even, odd []quadtree.Tile
	if n := len(e.spare); n > 0 {
		t, e.spare = e.spare[n-1], e.spare[:n-1]
		even, odd = t.planes(0), t.planes(1)
	} else {
		depth := len(e.blank)
		both := make([]quadtree.Tile, 2*depth)
		t, even, odd = new(tile), both[:depth], both[depth:]
	}
	*t = tile{at: at, due: -1, border: newBorder(e.grid, at)}
	t.around[0][kernel.Self], t.around[1][kernel.Self] = even, odd
	e.index[at], e.all = t, append(e.all, t)
	for i := range t.near {
		other := e.index[at.beside(i)]
		e.link(t, i, other)
		if other != nil {
			e.link(other, len(t.near)-1-i, t)
		}
	}
	return t
}

func (e *Engine) link(t *tile, i int, other *tile) {
	t.near[i] = other
	for parity := range t.around {
		if other == nil {
			t.around[parity][i] = e.blank
		} else {
			t.around[parity][i] = other.planes(parity)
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
		for _, at := range t.border.partners {
			e.enqueue(e.tileAt(at))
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
	changes := e.crew.step(e.awake)
	e.parity ^= 1
	// Tiles that stay awake go first and keep their order, so each core keeps its part of the world.
	for i, t := range e.awake {
		// The first step overwrites a blank, not a real generation, so no change proves nothing.
		if changes[i] != 0 || e.steps == 0 {
			t.known[e.parity] = 0
			e.enqueue(t)
		}
	}
	for i, t := range e.awake {
		if changes[i] != 0 {
			e.wake(t, changes[i]&^(1<<kernel.Self))
		}
	}
	e.awake, e.queue = e.queue, e.awake[:0]
	e.steps++
	if len(e.all) > e.swept+e.swept/4+64 {
		e.sweep()
	}
	if e.steps%256 == 1 {
		slices.SortFunc(e.awake, func(a, b *tile) int {
			return cmp.Or(cmp.Compare(a.at.y, b.at.y), cmp.Compare(a.at.x, b.at.x))
		})
	}
}

// Rest releases the goroutines that Step started.
func (e *Engine) Rest() { e.crew.dismiss() }

// sweep removes the tiles that are asleep and empty.
func (e *Engine) sweep() {
	e.all = slices.DeleteFunc(e.all, func(t *tile) bool {
		if t.due == e.steps || t.count(0) > 0 || t.count(1) > 0 {
			return false
		}
		for i, other := range t.near {
			if other != nil && other != t {
				e.link(other, len(t.near)-1-i, nil)
			}
		}
		delete(e.index, t.at)
		e.spare = append(e.spare, t)
		return true
	})
	e.swept = len(e.all)
}

func (t *tile) count(parity int) int32 {
	if t.known[parity]&countKnown == 0 {
		t.counts[parity] = int32(t.planes(parity)[0].Count())
		t.known[parity] |= countKnown
	}
	return t.counts[parity]
}

// Awake returns how many tiles the next step will compute.
func (e *Engine) Awake() int { return len(e.awake) }

// Bytes returns about how much memory the engine holds.
func (e *Engine) Bytes() int64 { return int64(len(e.all)+len(e.spare)) * BytesPerTile(e.rule) }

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
