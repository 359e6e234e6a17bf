package census

import (
	"context"
	"image"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Saved scenes' notes depend on these numbers.
const (
	longestShip = 64   // generations
	largestShip = 1000 // cells
	mostStrays  = 1 << 16
)

// Stage finds the box of a run without the ships that fly off. The box grows to hold every cluster
// that reaches outside it and is not a ship.
type Stage struct {
	rule  life.Rule
	ships *Catalogue
	box   life.Rect
}

// NewStage returns a stage that starts as the given box, which may be empty.
func NewStage(rule life.Rule, box life.Rect) *Stage {
	return &Stage{rule: rule, ships: NewCatalogue(rule, longestShip), box: box}
}

// Box returns the stage so far.
func (s *Stage) Box() life.Rect { return s.box }

// Observe takes in one generation, and returns how many cells it had to look at.
func (s *Stage) Observe(ctx context.Context, cells life.Snapshot) int {
	bounds := cells.Bounds()
	if s.box.Contains(bounds) {
		return 0
	}
	strays := cells.Erase(cells.Crop(s.box))
	if !Possible(s.rule, cells) || bigint.Above(strays.Population(), mostStrays) {
		s.box = s.box.Union(bounds)
		return 0
	}
	var box image.Rectangle
	if !s.box.Empty() {
		box = rectangle(s.box)
	}
	field, looked := NewField(s.rule, cells), 0
	for p := range Points(strays) {
		if p.In(box) {
			continue
		}
		cluster := field.Take(p, largestShip)
		if looked += len(cluster); len(cluster) > 0 && len(cluster) <= largestShip {
			if o, _ := s.ships.Identify(ctx, field, cluster); o.Moves() {
				continue
			}
		}
		box = box.Union(Box(cluster))
	}
	s.box = life.NewRect(int64(box.Min.X), int64(box.Min.Y), int64(box.Dx()), int64(box.Dy()))
	return looked
}
