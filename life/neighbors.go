package life

import (
	"image"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// Neighbors returns, row by row, how many live neighbours each cell of w has. It counts as the rule
// does: in its neighbourhood, with its weights, and across the edges of its world. The window's scale
// must be 0, and it must lie in the world.
func (r Rule) Neighbors(s Snapshot, w Window) []int32 {
	reach := r.Range()
	c := neighborCounter{rule: r.spec(), window: w, counts: make([]int32, w.Width*w.Height)}
	padded := Window{
		X: bigint.Plus(w.X, -reach), Y: bigint.Plus(w.Y, -reach),
		Width: w.Width + 2*reach, Height: w.Height + 2*reach,
	}
	for cell := range s.Samples(padded) {
		c.add(cell.X-reach, cell.Y-reach, cell.State)
	}
	if grid := r.world.grid(); grid.Kind != topology.Infinite && grid.Kind != topology.Plane {
		c.addAcrossEdges(s, grid)
	}
	return c.counts
}

// neighborCounter adds cells to the counts of those in a window that have them for neighbours.
type neighborCounter struct {
	rule    *rules.Rule
	window  Window
	counts  []int32
	offsets [256][]weightedOffset // by state; nil until it is needed
}

type weightedOffset struct{ dx, dy, weight int }

// weightedOffsets returns the places in which a neighbour in some state counts. It is never nil.
func weightedOffsets(rule *rules.Rule, state uint8) []weightedOffset {
	offsets := []weightedOffset{}
	reach := rule.Range()
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if weight := rule.Weight(dx, dy, state); weight != 0 {
				offsets = append(offsets, weightedOffset{dx, dy, weight})
			}
		}
	}
	return offsets
}

// add counts the cell at x, y from the window's top-left cell.
func (c *neighborCounter) add(x, y int, state uint8) {
	if c.offsets[state] == nil {
		c.offsets[state] = weightedOffsets(c.rule, state)
	}
	width, height := c.window.Width, c.window.Height
	counts := c.counts
	for _, offset := range c.offsets[state] {
		x, y := x-offset.dx, y-offset.dy
		if x >= 0 && x < width && y >= 0 && y < height {
			counts[y*width+x] += int32(offset.weight)
		}
	}
}

// addAcrossEdges counts the cells that stand in for those around the window and outside the world.
func (c *neighborCounter) addAcrossEdges(s Snapshot, grid topology.Grid) {
	w := c.window
	reach := c.rule.Range()
	inside := image.Rect(0, 0, w.Width, w.Height)
	for y := -reach; y < w.Height+reach; y++ {
		for x := -reach; x < w.Width+reach; x++ {
			if image.Pt(x, y).In(inside) {
				x = w.Width - 1 // on to the right margin
				continue
			}
			worldX, worldY := w.X.Int64()+int64(x), w.Y.Int64()+int64(y)
			if !grid.Contains(worldX, worldY) {
				sourceX, sourceY, _ := grid.Source(worldX, worldY)
				c.add(x, y, s.state(sourceX, sourceY))
			}
		}
	}
}

func (s Snapshot) state(x, y int64) uint8 {
	column, row := bigint.Of(x>>quadtree.TileLevel), bigint.Of(y>>quadtree.TileLevel)
	for p := range s.tree().Nodes(quadtree.TileLevel, column, row, 1, 1) {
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
