package life

import (
	"fmt"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/internal/mistake"
)

// Edges says what lies beyond the edges of a bounded world.
type Edges int

// The kinds of edges.
const (
	Wrap   Edges = iota // each edge joins the one opposite: a torus
	Dead                // the outside is always dead
	Klein               // a Klein bottle: top and bottom wrap, and crossing a side also mirrors y
	Cross               // a cross-surface: crossing any edge mirrors the other coordinate
	Sphere              // the top edge joins the left, and the bottom the right; the world must be square
)

var edgeKinds = map[Edges]topology.Kind{
	Wrap: topology.Torus, Dead: topology.Plane, Klein: topology.Klein, Cross: topology.Cross, Sphere: topology.Sphere,
}

// World is the space that cells live in. The zero World is the infinite plane. Worlds can be
// compared with ==.
type World terrain.Terrain

func (w World) grid() topology.Grid { return terrain.Terrain(w).Grid() }

// NewWorld returns a world of width×height cells whose top-left cell is at −⌊width/2⌋, −⌊height/2⌋,
// as in Golly. A side of 0 is endless.
func NewWorld(width, height int64, edges Edges) (World, error) {
	kind, ok := edgeKinds[edges]
	if !ok {
		return World{}, mistake.Newf("unknown kind of edges %d", edges)
	}
	grid, err := topology.Grid{Kind: kind, Width: width, Height: height}.Checked()
	return World(terrain.Of(grid)), err
}

// Size returns the world's width and height. An endless side is 0.
func (w World) Size() (width, height int64) { return w.grid().Width, w.grid().Height }

// Bounds returns all of a world's cells, or false if it is endless in any direction.
func (w World) Bounds() (Rect, bool) {
	if !w.grid().Finite() {
		return Rect{}, false
	}
	return w.extent(), true
}

// extent is the world's rectangle, with an endless side taken as far as an engine can reach.
func (w World) extent() Rect {
	left, right := w.grid().Columns()
	top, bottom := w.grid().Rows()
	return NewRect(left, top, right-left, bottom-top)
}

// Contains reports whether every cell of r is in the world.
func (w World) Contains(r Rect) bool { return w == World{} || w.extent().Contains(r) }

// Keeps reports whether any pattern evolves alike when moved by dx, dy: that is, whether the world
// is endless in the direction of the move.
func (w World) Keeps(dx, dy *big.Int) bool {
	return (dx.Sign() == 0 || w.grid().Width == 0) && (dy.Sign() == 0 || w.grid().Height == 0)
}

// Crop returns the cells of s that are in the world.
func (w World) Crop(s Snapshot) Snapshot {
	if w == (World{}) {
		return s
	}
	return Snapshot(terrain.Terrain(w).Crop(s.Crop(w.extent()).tree()))
}

// String describes the world in words, such as "30x20 torus".
func (w World) String() string {
	if w == (World{}) {
		return "infinite plane"
	}
	side := func(size int64) string {
		if size == 0 {
			return "∞"
		}
		return fmt.Sprint(size)
	}
	names := map[topology.Kind]string{
		topology.Plane: "plane with dead edges", topology.Torus: "torus", topology.Klein: "Klein bottle",
		topology.Cross: "cross-surface", topology.Sphere: "sphere",
	}
	return side(w.grid().Width) + "x" + side(w.grid().Height) + " " + names[w.grid().Kind]
}
