package run

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// An automatic view rounds down to whole pixels a cell if that keeps this much of its size.
var worthRounding = big.NewRat(85, 100)

// planPictures settles the size of the picture, where everything on it goes, and where each camera looks.
func (p *Plan) planPictures(ctx context.Context) error {
	aims, err := p.takeAims(ctx)
	if err != nil {
		return err
	}
	page, err := p.planPage(ctx, aims)
	if err != nil {
		return err
	}
	canvas := p.Scene.Canvas
	size, unit, scales := canvas.Size, overlay.Unit(canvas.Size), make([]*big.Rat, len(aims))
	if size == (image.Point{}) {
		if size, unit, err = p.naturalPage(page, aims, scales); err != nil {
			return p.Scene.Blame(err, "canvas.cell", "canvas")
		}
	}
	paper := surface.Paper{Size: size, Millimetres: canvas.Millimetres, Bleed: canvas.BleedMillimetres, DPI: canvas.DPI, Title: p.Scene.Title, Background: page.Background}
	shrink := p.shrinkage(size)
	if shrink < 1 {
		paper.Size, paper.DPI = image.Pt(max(surface.Round(shrink*float64(size.X)), 1), max(surface.Round(shrink*float64(size.Y)), 1)), paper.DPI*shrink
		clear(scales)
	}
	for _, s := range p.subjects {
		s.look.PenWidth *= shrink
	}
	p.layout = overlay.NewLayout(page, unit, shrink)
	if err := p.setStages(ctx, paper.Size, surface.Round(shrink*float64(canvas.Bleed+canvas.Margin)), aims, scales); err != nil {
		return err
	}
	var frames []paint.Frame
	for _, s := range p.slots {
		frames = append(frames, paint.Frame{Look: s.look, View: s.viewAt(p.Clock.Still(p.Clock.To))})
	}
	p.Book = paint.NewBook(paper, frames, p.layout.Colors())
	for _, out := range p.Scene.Outputs {
		if err := out.CheckSize(paper.Size, paper.DPI); err != nil {
			return p.Scene.Blame(err, "canvas.cell", "canvas")
		}
	}
	p.warnOfOverlays()
	return nil
}

// setStages gives each slot its part of a picture that has a border, and points the cameras.
func (p *Plan) setStages(ctx context.Context, size image.Point, border int, aims []aim, scales []*big.Rat) error {
	area, margin := image.Rectangle{Max: size}, p.Scene.Canvas.Margin > 0
	var stageRoom image.Point
	boxes := p.layout.Arrange(area.Inset(min(border, (min(size.X, size.Y)-1)/2)), func(room image.Point) (stage image.Point) {
		stageRoom = room
		for i, s := range p.subjects {
			if p.layout.Bare() || !s.keepsShape(aims[i]) || len(p.slots) == 1 && aims[i].limit.Empty() {
				return room
			}
		}
		for i, s := range p.subjects {
			own := s.snugSize(aims[i], room, &scales[i])
			stage = image.Pt(max(stage.X, own.X), max(stage.Y, own.Y))
		}
		return stage
	})
	if boxes == nil {
		return p.Scene.Blame(mistake.New("the text leaves no room for the cells", "use a larger canvas, smaller or fewer overlays, or other columns"), "canvas.size", "overlays")
	}
	each := len(p.slots) / len(p.subjects)
	for i, s := range p.subjects {
		stage := paint.Viewport{Box: boxes[i*each], Area: boxes[i*each], Whole: margin && p.layout.Bare() || s.Style.Pens}
		if p.layout.Bare() && !margin {
			stage.Area = area
		}
		if err := s.frame(ctx, aims[i], stage, scales[i]); err != nil {
			return err
		}
	}
	p.shareScale()
	for _, s := range p.subjects {
		if err := s.planView(ctx); err != nil {
			return err
		}
	}
	for i, s := range p.slots {
		s.moveTo(boxes[i])
	}
	p.warnOfMargin(size, stageRoom, aims)
	return nil
}

// keepsShape reports whether the camera shows a box whose shape is known, and nothing but that box matters.
func (s *subject) keepsShape(a aim) bool {
	return !a.box.Empty() && s.Camera.Keys == nil && !s.Camera.Fill
}

// snugSize returns the pixels that a view takes within some room, and sets the pixels to a cell if they are nil.
func (s *subject) snugSize(a aim, room image.Point, scale **big.Rat) image.Point {
	lens := camera.Lens{Size: room, Honeycomb: s.Style.Honeycomb}
	if most := lens.Fit(a.box).Scale; *scale == nil || (*scale).Cmp(most) > 0 {
		*scale = s.plan.rounded(most)
	}
	width, height := pixelsOf(lens, a.box, *scale)
	return image.Pt(int(width.Int64()), int(height.Int64()))
}

// rounded returns the pixels to a cell as a whole number, if that is worth it.
func (p *Plan) rounded(scale *big.Rat) *big.Rat {
	if p.hasExactMargin() {
		return scale
	}
	if whole := bigint.Rat(bigint.Floor(scale)); whole.Cmp(bigint.Product(scale, worthRounding)) >= 0 {
		return whole
	}
	return scale
}

func pixelsOf(lens camera.Lens, box camera.Bounds, scale *big.Rat) (width, height *big.Int) {
	across, down := lens.Extent(box)
	return bigint.Ceil(bigint.Product(across, scale)), bigint.Ceil(bigint.Product(down, scale))
}

// frame points the camera, on a stage of which only the pixels are known. scale may be nil.
func (s *subject) frame(ctx context.Context, a aim, stage paint.Viewport, scale *big.Rat) (err error) {
	stage.Limit, stage.Honeycomb = a.limit, s.Style.Honeycomb
	if stage.Moving, err = s.cameraMoves(ctx); err != nil {
		return err
	}
	lens := camera.Lens{Size: stage.Box.Size(), Honeycomb: stage.Honeycomb, Fill: s.Camera.Fill}
	if lens.Fill {
		lens.Size = stage.Area.Size() // the bleed too
	}
	if keys := s.Camera.Keys; keys != nil && keys[0].Angle != nil {
		lens.Angle = bigint.Float(keys[0].Angle)
	}
	pose := paint.Pose{Scale: big.NewRat(1, 1)}
	if !a.box.Empty() {
		pose = lens.Fit(a.box)
	}
	if scale != nil {
		pose.Scale = scale
	} else if !a.exact && !stage.Moving && !lens.Fill && s.Canvas.Millimetres == (surface.Point{}) {
		pose.Scale = s.plan.rounded(pose.Scale)
	}
	if bigint.Above(bigint.Floor(pose.Scale), 2*max(stage.Box.Dx(), stage.Box.Dy())) {
		return s.Blame(mistake.New("one cell would be larger than the picture", "show more cells"), "camera")
	}
	switch {
	case s.Camera.Keys != nil:
		s.path = lens.Keyed(s.Camera.Keys, pose, s.plan.Clock)
	case s.Camera.Fit.Moves():
		if s.path, err = s.refitting(ctx, lens); err != nil {
			return err
		}
	case a.velocity != nil:
		if s.path = camera.Following(pose, *a.velocity); a.exact && !stage.Honeycomb {
			width, height := lens.Extent(a.box)
			pixels := func(cells *big.Rat) float64 { return min(bigint.Float(bigint.Product(cells, pose.Scale)), 1e9) }
			stage.Area = stage.Area.Intersect(surface.Around(surface.BoxOf(stage.Box).Centre(), pixels(width), pixels(height)).Pixels())
		}
	default:
		s.path = camera.Fixed(pose)
	}
	s.stage = stage
	return nil
}

// planView works out what follows from where the camera looks.
func (s *subject) planView(ctx context.Context) error {
	if !s.stage.Moving {
		s.view = s.viewAt(s.plan.Clock.Still(s.plan.Clock.To))
		if s.Style.Grid.A > 0 && s.view.CellSize() < paint.LeastGridPitch && !s.plan.options.Draft {
			s.plan.options.warn(fmt.Sprintf("there is no grid, since cells are less than %d pixels wide; show fewer, or use a larger canvas", paint.LeastGridPitch))
		}
	}
	if err := s.planExposure(); err != nil {
		return err
	}
	return s.planPeaks(ctx)
}
