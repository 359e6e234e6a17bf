package run

import (
	"context"
	"fmt"
	"image"
	"math/big"
	"reflect"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// slot is one view on the page: a subject at the clock's generation, or at one of a sheet's.
type slot struct {
	*subject
	generation *big.Int // nil for the clock's
	blank      bool
	stage      paint.Viewport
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

// framesItself reports whether the subject is one of several panels, and leaves its view to the scene's
// camera, which gives no region.
func (s *subject) framesItself() bool {
	return len(s.plan.subjects) > 1 && s.Camera.Region.Empty() && reflect.DeepEqual(s.Camera, s.plan.Scene.Camera)
}

// takeAims returns what each subject's camera shows. Panels that frame themselves get boxes of one size;
// if any is compared with the first, those that stand still get the same box.
func (p *Plan) takeAims(ctx context.Context) (aims []aim, err error) {
	aims = make([]aim, len(p.subjects))
	var automatic []*aim
	for i, s := range p.subjects {
		if aims[i], err = s.takeAim(ctx); err != nil {
			return nil, err
		}
		if s.framesItself() && !aims[i].box.Empty() {
			automatic = append(automatic, &aims[i])
		}
	}
	if slices.ContainsFunc(p.subjects, func(s *subject) bool { return s.Compare }) {
		uniteStillBoxes(automatic)
	}
	matchSizes(automatic)
	return aims, nil
}

func uniteStillBoxes(aims []*aim) {
	still := slices.DeleteFunc(slices.Clone(aims), func(a *aim) bool { return a.velocity != nil })
	var union camera.Bounds
	for _, a := range still {
		union = union.Union(a.box)
	}
	for _, a := range still {
		a.box = union
	}
}

// matchSizes widens every box to the widest and the tallest. One that stands still keeps to whole cells.
func matchSizes(aims []*aim) {
	if len(aims) == 0 {
		return
	}
	largest := aims[0].box
	for _, a := range aims {
		largest = largest.Widened(a.box)
	}
	across, down := camera.Lens{}.Extent(largest)
	width, height := bigint.Ceil(across), bigint.Ceil(down)
	centred := func(first, size, wider *big.Int) *big.Int {
		return bigint.Sub(first, bigint.Shr(bigint.Sub(wider, size), 1))
	}
	for _, a := range aims {
		if a.velocity != nil {
			a.box = a.box.Widened(largest)
			continue
		}
		own := a.box.Cells()
		x, y := centred(own.X, own.Width, width), centred(own.Y, own.Height, height)
		a.box = camera.BoundsOf(life.Rect{X: x, Y: y, Width: width, Height: height})
	}
}

// shareScale gives the panels that frame themselves cells of one size, at every instant.
func (p *Plan) shareScale() {
	var panels []*subject
	var paths []camera.Path
	for _, s := range p.subjects {
		if s.framesItself() {
			panels = append(panels, s)
			paths = append(paths, s.path)
		}
	}
	for i, path := range camera.AtOneScale(paths) {
		panels[i].path = path
	}
}

// planPage makes the slots, each subject's together, and describes them for a layout.
func (p *Plan) planPage(ctx context.Context, aims []aim) (overlay.Contents, error) {
	sc := p.Scene
	page := overlay.Contents{Font: sc.Style.Font, Background: sc.Style.Colors.Ramp().Background, Margin: sc.Canvas.Margin > 0, Grows: sc.Canvas.Size == image.Point{}}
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
