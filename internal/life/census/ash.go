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

// Ash finds the box of a run without the ships that fly off. The box grows to hold every cluster
// that reaches outside it and is not a ship.
type Ash struct {
	rule  life.Rule
	ships *Catalogue
	box   life.Rect
}

// NewAsh returns an ash that starts as the given box, which may be empty.
func NewAsh(rule life.Rule, box life.Rect) *Ash {
	return &Ash{rule: rule, ships: NewCatalogue(rule, longestShip), box: box}
}

// Box returns the box so far.
func (a *Ash) Box() life.Rect { return a.box }

// Observe takes in one generation, and returns how many cells it had to look at.
func (a *Ash) Observe(ctx context.Context, cells life.Snapshot) int {
	bounds := cells.Bounds()
	if a.box.Contains(bounds) {
		return 0
	}
	strays := cells.Erase(cells.Crop(a.box))
	if !Possible(a.rule, cells) || bigint.Above(strays.Population(), mostStrays) {
		a.box = a.box.Union(bounds)
		return 0
	}
	var box image.Rectangle
	if !a.box.Empty() {
		box = rectangle(a.box)
	}
	field := NewField(a.rule, cells)
	looked := 0
	for p := range Points(strays) {
		if p.In(box) {
			continue
		}
		cluster := field.Take(p, largestShip)
		looked += len(cluster)
		if len(cluster) > 0 && len(cluster) <= largestShip {
			if o, _ := a.ships.Identify(ctx, field, cluster); o.Moves() {
				continue
			}
		}
		box = box.Union(Hull(cluster))
	}
	a.box = life.NewRect(int64(box.Min.X), int64(box.Min.Y), int64(box.Dx()), int64(box.Dy()))
	return looked
}
