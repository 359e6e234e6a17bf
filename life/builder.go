package life

import (
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
)

const (
	maxCoordinate = 1_000_000_000_000_000_000
	// maxBuilderTiles keeps a builder to about 200 MB.
	maxBuilderTiles = 300_000
)

// Builder collects cells into a [Snapshot]. The zero Builder is ready to use.
type Builder struct{ cells quadtree.Builder }

// AddRow gives states to the cells from x, y rightward. State 0 leaves a cell as it is.
//
// It fails if a coordinate is beyond ±10^18, or once the cells are spread over more than 300,000
// squares of 64×64 (fewer if there are several states).
func (b *Builder) AddRow(x, y int64, states ...uint8) error {
	if min(x, y) < -maxCoordinate || y > maxCoordinate || x > maxCoordinate+1-int64(len(states)) {
		return mistake.New("a cell lies more than 10^18 cells from the origin", "check the counts and coordinates")
	}
	b.cells.AddRow(x, y, states)
	if b.cells.Tiles() > maxBuilderTiles {
		const tooLarge = "the pattern is too large: its cells touch more than %d squares of 64×64"
		return mistake.Newf(tooLarge, maxBuilderTiles).
			Try("check the counts, or save it as a macrocell (.mc) file")
	}
	return nil
}

// Snapshot returns the cells added so far and leaves the builder empty.
func (b *Builder) Snapshot() Snapshot { return Snapshot(b.cells.Tree()) }
