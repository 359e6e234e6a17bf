package run

import (
	"context"
	"fmt"
	"image"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/camera"
	"github.com/lifereel/lifereel/internal/overlay"
	"github.com/lifereel/lifereel/internal/paint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// slot is one view on the page: a subject at the clock's generation, or at one of a sheet's.
type slot struct {
	*subject
	generation *big.Int // nil for the clock's
	blank      bool
	stage      paint.Stage
	view       *paint.View // nil if the camera moves
}

// moveTo gives the slot its subject's stage, shifted to a box of the same size.
func (s *slot) moveTo(box image.Rectangle) {
	s.stage = s.subject.stage
	if s.stage.Box, s.stage.Area = box, s.stage.Area.Add(box.Min.Sub(s.stage.Box.Min)); !s.stage.Moving {
		s.view = s.viewAt(s.plan.Clock.Still(s.plan.Clock.To))
	}
}

func (s *slot) viewAt(at timeline.Instant) *paint.View {
	if s.view != nil {
		return s.view
	}
	return paint.NewView(s.stage, s.path(at))
}

// takeAims returns what each subject's camera shows. Panels that frame themselves get boxes of one size, so
// their cells are of one size too; if any is compared with the first, they get the same box.
func (p *Plan) takeAims(ctx context.Context) (aims []aim, err error) {
	aims = make([]aim, len(p.subjects))
	var automatic []*aim
	var union life.Rect
	width, height := new(big.Int), new(big.Int)
	for i, s := range p.subjects {
		if aims[i], err = s.takeAim(ctx); err != nil {
			return nil, err
		}
		if a := &aims[i]; !a.exact && a.velocity == nil && !a.box.Empty() && len(aims) > 1 {
			cells := a.box.Cells()
			automatic, union, width, height = append(automatic, a), union.Union(cells), bigint.Max(width, cells.Width), bigint.Max(height, cells.Height)
		}
	}
	for _, a := range automatic {
		cells := union
		if !slices.ContainsFunc(p.subjects, func(s *subject) bool { return s.Compare }) {
			own := a.box.Cells()
			centred := func(first, size, wider *big.Int) *big.Int {
				return bigint.Sub(first, bigint.Shr(bigint.Sub(wider, size), 1))
			}
			cells = life.Rect{X: centred(own.X, own.Width, width), Y: centred(own.Y, own.Height, height), Width: width, Height: height}
		}
		a.box = camera.BoxOf(cells)
	}
	return aims, nil
}

// planPage makes the slots, each subject's together, and describes them for a layout.
func (p *Plan) planPage(ctx context.Context, aims []aim) (overlay.Page, error) {
	sc := p.Scene
	page := overlay.Page{Font: sc.Style.Font, Background: sc.Style.Colors.Ramp().Background, Margin: sc.Canvas.Margin > 0, Grows: sc.Canvas.Size == image.Point{}}
	generations := sc.Sheet.Generations
	if generations != nil || sc.Panels != nil {
		page.Heading = sc.Title
	}
	if generations == nil {
		generations = []*big.Int{nil}
	} else if sc.Number > 0 && sc.Title != "" {
		page.Number = fmt.Sprint("No. ", sc.Number)
	}
	for i, s := range p.subjects {
		s.look = paint.NewLook(s.Style.Style)
		described, err := s.describe(ctx, aims[i])
		if err != nil {
			return page, err
		}
		for _, generation := range generations {
			p.slots = append(p.slots, &slot{subject: s, generation: generation, blank: generation != nil && sc.Sheet.IsBlank(generation)})
			page.Slots = append(page.Slots, described)
			described.Title = "" // it stands over the first of a panel's generations only
		}
	}
	page.Columns = p.columns(page, aims[0])
	return page, p.checkLegends(page)
}
