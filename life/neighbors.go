package life

import (
	"image"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life/internal/topology"
)

// Neighbors returns, row by row, how many live neighbours each cell of w has. It counts as the rule
// does: in its neighbourhood, with its weights, and across the edges of its world. The window's scale
// must be 0, and it must lie in the world.
func (r Rule) Neighbors(s Snapshot, w Window) []int32 {
	counts, reach, spec := make([]int32, w.Width*w.Height), r.Range(), r.spec()
	type term struct{ dx, dy, weight int }
	var terms [256][]term
	add := func(x, y int, state uint8) {
		if terms[state] == nil {
			terms[state] = []term{}
			for i := range (2*reach + 1) * (2*reach + 1) {
				dx, dy := i%(2*reach+1)-reach, i/(2*reach+1)-reach
				if weight := spec.Weight(dx, dy, state); weight != 0 {
					terms[state] = append(terms[state], term{dx, dy, weight})
				}
			}
		}
		for _, t := range terms[state] {
			if x, y := x-t.dx, y-t.dy; x >= 0 && x < w.Width && y >= 0 && y < w.Height {
				counts[y*w.Width+x] += int32(t.weight)
			}
		}
	}
	padded := Window{X: bigint.Plus(w.X, -reach), Y: bigint.Plus(w.Y, -reach), Width: w.Width + 2*reach, Height: w.Height + 2*reach}
	for cell := range s.Samples(padded) {
		add(cell.X-reach, cell.Y-reach, cell.State)
	}
	if grid := r.world.grid; grid.Kind != topology.Infinite && grid.Kind != topology.Plane {
		for y := -reach; y < w.Height+reach; y++ {
			for x := -reach; x < w.Width+reach; x++ {
				if image.Pt(x, y).In(image.Rect(0, 0, w.Width, w.Height)) {
					x = w.Width - 1
				} else if worldX, worldY := w.X.Int64()+int64(x), w.Y.Int64()+int64(y); !grid.Contains(worldX, worldY) {
					sourceX, sourceY, _ := grid.Source(worldX, worldY)
					add(x, y, s.state(sourceX, sourceY))
				}
			}
		}
	}
	return counts
}

func (s Snapshot) state(x, y int64) uint8 {
	for p := range s.tree().Nodes(quadtree.TileLevel, bigint.Of(x>>quadtree.TileLevel), bigint.Of(y>>quadtree.TileLevel), 1, 1) {
		return quadtree.StateAt(p.Leaf.Planes, int(x&(quadtree.TileSide-1)), int(y&(quadtree.TileSide-1)))
	}
	return 0
}

// MostNeighbors returns the count of a cell whose neighbours of positive weight are all alive.
func (r Rule) MostNeighbors() (count int) {
	for dy := -r.Range(); dy <= r.Range(); dy++ {
		for dx := -r.Range(); dx <= r.Range(); dx++ {
			count += max(r.spec().Weight(dx, dy, 1), 0)
		}
	}
	return count
}

// FewestToSurvive returns the lowest count of neighbours with which a live cell can stay alive, or −1
// if none ever does.
func (r Rule) FewestToSurvive() int { return r.spec().FewestToSurvive() }
