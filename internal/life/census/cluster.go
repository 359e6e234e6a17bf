// Package census splits a pattern into objects that do not touch, and finds what each does alone.
// It works on the infinite plane, within 2^60 cells of the origin.
package census

import (
	"image"
	"iter"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

const (
	side = quadtree.TileSide
	// widestRange keeps the search around each cell short.
	widestRange = 16
)

// Possible reports whether a census can be taken of some cells under a rule.
func Possible(rule life.Rule, cells life.Snapshot) bool {
	nearOrigin := quadtree.Tree(cells).Level() < quadtree.SmallLevel
	alikeEverywhere := rule.World() == life.World{} && rule.Abilities().Deterministic
	return alikeEverywhere && rule.Range() <= widestRange && nearOrigin
}

// Points yields the positions of some cells.
func Points(cells life.Snapshot) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for p := range quadtree.Tree(cells).Leaves() {
			for y, row := range p.Leaf.Planes[0] {
				for ; row != 0; row &= row - 1 {
					if !yield(image.Pt(int(p.X)*side+bits.TrailingZeros64(row), int(p.Y)*side+y)) {
						return
					}
				}
			}
		}
	}
}

// Field is some cells, from which clusters can be taken one by one.
type Field struct {
	cells quadtree.Tree
	link  int
	tiles map[image.Point]*fieldTile
}

type fieldTile struct {
	planes []quadtree.Tile
	left   quadtree.Tile // not yet taken
}

// NewField returns a field in which two cells are linked if some cell has both for neighbours.
func NewField(rule life.Rule, cells life.Snapshot) *Field {
	return &Field{cells: quadtree.Tree(cells), link: 2 * rule.Range(), tiles: map[image.Point]*fieldTile{}}
}

// tile returns the tile that holds a cell, or nil if it is empty.
func (f *Field) tile(x, y int) *fieldTile {
	at := image.Pt(x>>quadtree.TileLevel, y>>quadtree.TileLevel)
	t, ok := f.tiles[at]
	if !ok {
		for p := range f.cells.Nodes(quadtree.TileLevel, bigint.Of(at.X), bigint.Of(at.Y), 1, 1) {
			t = &fieldTile{p.Leaf.Planes, p.Leaf.Planes[0]}
		}
		f.tiles[at] = t
	}
	return t
}

// State returns the state of a cell, whether or not it has been taken.
func (f *Field) State(p image.Point) uint8 {
	if t := f.tile(p.X, p.Y); t != nil {
		return quadtree.StateAt(t.planes, p.X&(side-1), p.Y&(side-1))
	}
	return 0
}

// Take removes the cells that are linked to p and returns them, or nothing if p is already taken.
// It gives up once it has more than most.
func (f *Field) Take(p image.Point, most int) []image.Point {
	cluster := f.takeSquare(nil, p, 0)
	for i := 0; i < len(cluster) && len(cluster) <= most; i++ {
		cluster = f.takeSquare(cluster, cluster[i], f.link)
	}
	return cluster
}

func (f *Field) takeSquare(taken []image.Point, centre image.Point, reach int) []image.Point {
	for top := (centre.Y - reach) &^ (side - 1); top <= centre.Y+reach; top += side {
		for left := (centre.X - reach) &^ (side - 1); left <= centre.X+reach; left += side {
			t := f.tile(left, top)
			if t == nil {
				continue
			}
			columns := quadtree.Span(int64(centre.X-reach-left), int64(centre.X+reach+1-left))
			for y := max(centre.Y-reach-top, 0); y <= min(centre.Y+reach-top, side-1); y++ {
				for row := t.left[y] & columns; row != 0; row &= row - 1 {
					taken = append(taken, image.Pt(left+bits.TrailingZeros64(row), top+y))
				}
				t.left[y] &^= columns
			}
		}
	}
	return taken
}

// Hull returns the smallest rectangle around some points.
func Hull(points []image.Point) image.Rectangle {
	var box image.Rectangle
	for _, p := range points {
		box = box.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
	}
	return box
}
