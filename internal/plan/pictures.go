package plan

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/timeline"
)

// planPictures settles the size of the picture, where everything on it goes, and where each camera looks.
func (p *planner) planPictures(ctx context.Context) (_ *Pictures, err error) {
	for _, panel := range p.panels {
		if panel.aim, err = p.takeAim(ctx, panel); err != nil {
			return nil, err
		}
	}
	p.matchAims()
	contents, err := p.listContents(ctx)
	if err != nil {
		return nil, err
	}
	size, unit, err := p.fullSize(contents)
	if err != nil {
		return nil, mistake.At(p.piece.Canvas.Place, err)
	}
	shrink := p.shrinkage(size)
	paper := p.shrinkTo(size, shrink)
	pictures := &Pictures{
		Layout:     overlay.NewLayout(contents, unit, shrink),
		Sheet:      len(p.shot.Sheet.Generations),
		ShowsNotes: p.showsNotes(),
	}
	if err := p.arrange(ctx, pictures, paper.Size, shrink); err != nil {
		return nil, err
	}
	pictures.Book = p.newBook(pictures, paper)
	for _, out := range p.piece.Outputs {
		if err := out.CheckSize(paper.Size, paper.DPI); err != nil {
			return nil, mistake.At(p.piece.Canvas.Place, err)
		}
	}
	p.warnOfOverlays()
	return pictures, nil
}

// slotGenerations returns the generation of each of a panel's slots. nil stands for the clock's.
func (p *planner) slotGenerations() []*big.Int {
	if p.shot.Sheet.Generations == nil {
		return []*big.Int{nil}
	}
	return p.shot.Sheet.Generations
}

func (p *planner) slotCount() int { return len(p.panels) * len(p.slotGenerations()) }

// listContents describes the page for a layout.
func (p *planner) listContents(ctx context.Context) (overlay.Contents, error) {
	canvas, isSheet := p.piece.Canvas, p.shot.Sheet.Generations != nil
	contents := overlay.Contents{
		Font:       p.shot.Font,
		Background: p.shot.Background,
		Margin:     canvas.Margin > 0,
		Grows:      canvas.Size == image.Point{},
	}
	if isSheet || p.shot.HasPanels {
		contents.Heading = p.piece.Title
	}
	if isSheet && p.piece.Number > 0 && p.piece.Title != "" {
		contents.Number = fmt.Sprint("No. ", p.piece.Number)
	}
	for _, panel := range p.panels {
		panel.look = paint.NewLook(panel.style.Style)
		slot, err := p.describe(ctx, panel)
		if err != nil {
			return contents, err
		}
		for range p.slotGenerations() {
			contents.Slots = append(contents.Slots, slot)
			slot.Title = "" // it stands over the first of a panel's generations only
		}
	}
	contents.Columns = p.columns(contents)
	return contents, p.checkLegends(contents)
}

// shrinkage returns the share of its size at which a picture is drawn.
func (p *planner) shrinkage(size image.Point) float64 {
	const draftSide = 640
	shrink, longest := cmp.Or(p.options.Reduction.Shrink, 1), float64(max(size.X, size.Y))
	if p.options.Draft && p.has(func(o output.Output) bool { return o.Drawn() && !o.Format.Vector }) {
		shrink *= min(draftSide/longest, 1)
	}
	if p.options.LongestSide > 0 {
		shrink = min(shrink, float64(p.options.LongestSide)/longest)
	}
	return shrink
}

// shrinkTo returns the paper for a picture that is drawn at a share of its size, and makes the panels suit it.
func (p *planner) shrinkTo(size image.Point, shrink float64) surface.Paper {
	canvas := p.piece.Canvas
	paper := surface.Paper{
		Size:        size,
		Millimetres: canvas.Millimetres,
		Bleed:       canvas.BleedMillimetres,
		DPI:         canvas.DPI,
		Title:       p.piece.Title,
		Background:  p.shot.Background,
	}
	if shrink >= 1 {
		return paper
	}
	shrunk := func(side int) int { return max(surface.Round(shrink*float64(side)), 1) }
	paper.Size = image.Pt(shrunk(size.X), shrunk(size.Y))
	paper.DPI *= shrink
	for _, panel := range p.panels {
		panel.scale = nil
		panel.look.PenWidth *= shrink
	}
	return paper
}

// planPanel works out what follows from where a panel's camera looks.
func (p *planner) planPanel(ctx context.Context, n *panel) (_ Panel, err error) {
	if !n.viewport.Moving {
		n.fixed = n.viewAt(p.clock.Still(p.clock.To))
		p.warnOfGrid(n)
	}
	look := n.look
	layer := Layer{
		Field: n.levels,
		First: n.runIn(n.loopRunIn).First(),
		Look:  func(timeline.Instant) *paint.Look { return look },
		Tween: n.style.Tween,
	}
	if layer.Gathering, err = p.planGathering(n); err != nil {
		return Panel{}, err
	}
	if layer.Peaks, err = p.planPeaks(ctx, n); err != nil {
		return Panel{}, err
	}
	return Panel{
		Layer:          layer,
		Camera:         n.path,
		Moving:         n.viewport.Moving,
		Counted:        len(n.Overlays) > 0 || p.shot.HasPanels,
		Counter:        n.counter(),
		Compare:        n.Compare,
		ComparesStates: p.comparesStates(n),
	}, nil
}

func (p *planner) warnOfGrid(n *panel) {
	if n.style.Grid.A > 0 && n.fixed.CellSize() < paint.LeastGridPitch && !p.options.Draft {
		const format = "there is no grid, since cells are less than %d pixels wide; show fewer, or use a larger canvas"
		p.warn(fmt.Sprintf(format, paint.LeastGridPitch))
	}
}

func (p *planner) newBook(pictures *Pictures, paper surface.Paper) *paint.Book {
	var frames []paint.Frame
	last := p.clock.Still(p.clock.To)
	for i := range pictures.Slots {
		slot := &pictures.Slots[i]
		frames = append(frames, paint.Frame{Look: p.panels[slot.Panel].look, View: pictures.ViewAt(slot, last)})
	}
	return paint.NewBook(paper, frames, pictures.Layout.Colors(), false)
}
