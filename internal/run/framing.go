package run

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/camera"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/surface"
)

var (
	// A scene with no canvas gets the largest picture within largestDefault whose cells are a whole
	// number of pixels, and at most largestDefaultCell. If its view changes size, it gets defaultCanvas.
	largestDefault     = image.Pt(1280, 960)
	defaultCanvas      = image.Pt(1280, 720)
	largestDefaultCell = bigint.Of(48)
	// An automatic view rounds down to whole pixels a cell if that keeps this much of its size.
	worthRounding = big.NewRat(85, 100)
)

// planPictures settles the size of the picture and where each camera looks.
func (p *Plan) planPictures(ctx context.Context) error {
	s := p.subjects[0]
	a, err := s.takeAim(ctx)
	if err != nil {
		return err
	}
	canvas := p.Scene.Canvas
	size, scale := canvas.Size, (*big.Rat)(nil)
	if size == (image.Point{}) {
		if size, scale, err = s.naturalSize(a, 2*(canvas.Bleed+canvas.Margin)); err != nil {
			return p.Scene.Blame(err, "canvas.cell", "canvas")
		}
	}
	paper := surface.Paper{Size: size, Millimetres: canvas.Millimetres, Bleed: canvas.BleedMillimetres, DPI: canvas.DPI, Title: p.Scene.Title}
	paper.Background = p.Scene.Style.Colors.Ramp().Background
	shrink := p.shrinkage(size)
	if shrink < 1 {
		paper.Size, paper.DPI, scale = image.Pt(max(surface.Round(shrink*float64(size.X)), 1), max(surface.Round(shrink*float64(size.Y)), 1)), paper.DPI*shrink, nil
	}
	area := image.Rectangle{Max: paper.Size}
	box := area.Inset(min(surface.Round(shrink*float64(canvas.Bleed+canvas.Margin)), (min(paper.Size.X, paper.Size.Y)-1)/2))
	if canvas.Margin > 0 {
		area = box
	}
	style := s.Style.Style
	style.PenWidth *= shrink
	s.look = paint.NewLook(style)
	if err := s.frame(ctx, a, paint.Stage{Box: box, Area: area, Whole: canvas.Margin > 0 || style.Pens}, scale); err != nil {
		return err
	}
	p.Book = paint.NewBook(paper, []paint.Frame{{Look: s.look, View: s.viewAt(p.Clock.Still(p.Clock.To))}}, nil)
	for _, out := range p.Scene.Outputs {
		if err := out.CheckSize(paper.Size, paper.DPI); err != nil {
			return p.Scene.Blame(err, "canvas.cell", "canvas")
		}
	}
	return nil
}

// naturalSize returns the size of a picture that follows from its view and a border, and the pixels to a cell.
func (s *subject) naturalSize(a aim, border int) (image.Point, *big.Rat, error) {
	if a.box.Empty() || s.Camera.Keys != nil {
		return defaultCanvas.Add(image.Pt(border, border)), nil, scene.CheckCanvas(bigint.Of(defaultCanvas.X+border), bigint.Of(1))
	}
	lens, scale := camera.Lens{Size: largestDefault, Honeycomb: s.Style.Honeycomb}, bigint.Fraction(s.Canvas.Cell, 1)
	if s.Canvas.Cell == 0 {
		scale = lens.Fit(a.box).Scale
		if whole := bigint.Floor(scale); whole.Sign() > 0 {
			scale = bigint.Rat(bigint.Min(whole, largestDefaultCell))
		}
	}
	pixels := func(cells *big.Rat) *big.Int { return bigint.Plus(bigint.Ceil(bigint.Product(cells, scale)), border) }
	across, down := lens.Extent(a.box)
	width, height := pixels(across), pixels(down)
	return image.Pt(int(width.Int64()), int(height.Int64())), scale, scene.CheckCanvas(width, height)
}

// frame points the camera, on a stage of which only the pixels are known. scale may be nil.
func (s *subject) frame(ctx context.Context, a aim, stage paint.Stage, scale *big.Rat) (err error) {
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
	whole := bigint.Rat(bigint.Floor(pose.Scale))
	if scale != nil {
		pose.Scale = scale
	} else if !a.exact && !stage.Moving && !lens.Fill && s.Canvas.Millimetres == (surface.Point{}) && whole.Cmp(bigint.Product(pose.Scale, worthRounding)) >= 0 {
		pose.Scale = whole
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
	if s.stage = stage; !stage.Moving {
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
