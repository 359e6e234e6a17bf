package preview

import (
	"context"
	"math"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// leastDrawnCell is the size in pixels below which a cell cannot be aimed at.
const leastDrawnCell = 2

// cellsAfterStroke returns the cells of a frame with part of a stroke over them. All of a stroke is in the state
// that comes after that of the cell where it starts.
func (s *Session) cellsAfterStroke(ctx context.Context, rev *revision, a action) (life.Snapshot, error) {
	view, pose, _ := rev.Camera(a.position())
	if view.CellSize() < leastDrawnCell || !a.isNearPicture() || len(a.Points) == 0 {
		return life.Snapshot{}, mistake.New("no single cell is under the pointer", "zoom in to draw")
	}
	cells, err := rev.Cells(ctx, a.position())
	if err != nil {
		return cells, err
	}
	var builder life.Builder
	if err := builder.AddRow(0, 0, 1); err != nil {
		return cells, err
	}
	dot := builder.Snapshot()

	var stroke life.Snapshot
	last := a.point(0)
	for i := range a.Points {
		way := a.point(i).Minus(last)
		stroke = stroke.Add(stampAlong(view, pose, dot, last, way))
		last = last.Plus(way)
		if i == 0 && a.On {
			s.brush = stateAfter(cells.Crop(stroke.Bounds()), rev.rule())
		}
	}
	if s.brush == 0 {
		return cells.Erase(stroke), nil
	}
	return cells.Add(rev.rule().World().Crop(stroke).Paint(s.brush)), nil
}

// stateAfter returns what a click makes of one cell, or of none. An automaton's cells go through each state in
// turn, and any other live cell, or a wall, is erased.
func stateAfter(cell life.Snapshot, rule life.Rule) uint8 {
	switch abilities := rule.Abilities(); {
	case cell.Empty():
		return 1
	case abilities.Automaton && !abilities.Walls:
		return uint8((int(quadtree.Tree(cell).MaxState()) + 1) % rule.States())
	}
	return 0
}

// stampAlong returns a copy of a dot at each cell in view that is under a straight line of pixels.
func stampAlong(view *paint.View, pose paint.Pose, dot life.Snapshot, start, way surface.Point) (line life.Snapshot) {
	centre := surface.BoxOf(view.Box).Centre()
	steps := math.Ceil(2*way.Length()/view.CellSize()) + 1
	for step := 1.0; step <= steps; step++ {
		at := start.Plus(way.Times(step / steps))
		if !surface.Around(at, 0, 0).Overlaps(surface.BoxOf(view.Area)) {
			continue
		}
		dx, dy := view.Offset(at.Minus(centre))
		x := bigint.Floor(bigint.Sum(pose.X, dx))
		y := bigint.Floor(bigint.Sum(pose.Y, dy))
		line = line.Add(dot.Translate(x, y))
	}
	return line
}
