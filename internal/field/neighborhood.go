package field

import (
	"image"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/life"
)

// neighborhood finds the live neighbours of a cell in a [heredity], as a rule counts them.
type neighborhood struct {
	rule    life.Rule
	reach   int
	offsets []image.Point
	rows    []uint64 // has a bit for each offset, from the top left, if they fit in a tile
	grid    topology.Grid
	corner  image.Point     // of the window, in the world
	inner   image.Rectangle // the places whose neighbours lie across no edge of the world
}

func neighborhoodOf(rule life.Rule, window life.Window) *neighborhood {
	reach := rule.Range()
	side := 2*reach + 1
	n := &neighborhood{rule: rule, reach: reach, rows: make([]uint64, side)}
	n.inner = image.Rect(0, 0, window.Width, window.Height)
	if n.grid = terrain.Terrain(rule.World()).Grid(); n.grid.Kind != topology.Infinite {
		n.corner = image.Pt(int(window.X.Int64()), int(window.Y.Int64()))
		left, right := n.grid.Columns()
		top, bottom := n.grid.Rows()
		n.inner = image.Rect(int(left), int(top), int(right), int(bottom)).Inset(reach).Sub(n.corner)
	}
	for i, weight := range countsAroundLoneCell(rule) {
		offset := image.Pt(reach-i%side, reach-i/side)
		if weight > 0 && offset != (image.Point{}) {
			n.offsets = append(n.offsets, offset)
			n.rows[offset.Y+reach] |= 1 << (offset.X + reach)
		}
	}
	return n
}

// countsAroundLoneCell returns those of the cells in its range, row by row.
func countsAroundLoneCell(rule life.Rule) []int32 {
	var lone life.Builder
	_ = lone.AddRow(0, 0, 1)          // one cell is within every limit
	plane, _ := rule.In(life.World{}) // any rule can be put on it
	reach := int64(rule.Range())
	return plane.Neighbors(lone.Snapshot(), life.NewRect(-reach, -reach, 2*reach+1, 2*reach+1).Window(0))
}

// withinTile reports whether all the neighbours of a place are in its own tile.
func (n *neighborhood) withinTile(p image.Point) bool {
	x, y := p.X&(TileSide-1), p.Y&(TileSide-1)
	return min(x, y) >= n.reach && max(x, y) < TileSide-n.reach && p.In(n.inner)
}

// addWithin adds up the live neighbours of a place that has them all in one tile.
func (n *neighborhood) addWithin(sum *tintSum, t *heredityTile, p image.Point) {
	left, top := p.X&(TileSide-1)-n.reach, p.Y&(TileSide-1)-n.reach
	for i, neighbors := range n.rows {
		for row := t.alive[top+i] & (neighbors << left); row != 0; row &= row - 1 {
			sum.add(t.tints[top+i][bits.TrailingZeros64(row)])
		}
	}
}

// addAcross adds up the live neighbours of any place.
func (n *neighborhood) addAcross(sum *tintSum, tiles map[image.Point]*heredityTile, p image.Point) {
	nearEdge := n.grid.Kind != topology.Infinite && !p.In(n.inner)
	corner := CornerOf(p)
	t := tiles[corner]
	for _, offset := range n.offsets {
		q := p.Add(offset)
		if nearEdge {
			x, y, inWorld := n.grid.Source(int64(q.X+n.corner.X), int64(q.Y+n.corner.Y))
			if !inWorld {
				continue
			}
			q = image.Pt(int(x), int(y)).Sub(n.corner)
		}
		if CornerOf(q) != corner {
			corner = CornerOf(q)
			t = tiles[corner]
		}
		if q = q.Sub(corner); t != nil && t.alive[q.Y]>>q.X&1 != 0 {
			sum.add(t.tints[q.Y][q.X])
		}
	}
}
