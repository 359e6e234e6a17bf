package plan

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// measuredPage is what goes on a shot's pages, and their full size and that of their text.
type measuredPage struct {
	contents overlay.Contents
	size     image.Point
	unit     float64
}

// measurePage aims the cameras, and finds the size of the picture unless that is given.
func (p *planner) measurePage(ctx context.Context, given image.Point) (page measuredPage, err error) {
	for _, panel := range p.panels {
		if panel.aim, err = p.takeAim(ctx, panel); err != nil {
			return page, err
		}
	}
	p.matchAims()
	if page.contents, err = p.listContents(ctx); err != nil {
		return page, err
	}
	page.size, page.unit, err = p.fullSize(page.contents)
	switch {
	case given != image.Point{} && (err != nil || page.size != given):
		page.size = given
		page.unit = p.textUnit(page.contents, given)
		for _, panel := range p.panels {
			panel.scale = nil
		}
	case err != nil:
		return page, mistake.At(p.piece.Canvas.Place, err)
	}
	return page, nil
}

// bookContents is what the pages of all the shots hold, as paint.NewBook wants it.
type bookContents struct {
	paper    surface.Paper
	frames   []paint.Frame
	colors   []color.NRGBA
	changing bool
}

// planPictures settles where everything on the shot's pages goes and where each camera looks, and adds to a book.
func (p *planner) planPictures(ctx context.Context, page measuredPage, book *bookContents) (err error) {
	shrink := p.shrinkage(page.size)
	paper := p.shrinkTo(page.size, shrink)
	p.pictures = &Pictures{
		Layout:        overlay.NewLayout(page.contents, page.unit, shrink),
		Sheet:         len(p.shot.Sheet.Generations),
		ShowsNotes:    p.showsNotes(),
		Timed:         p.changesView(),
		HidesOverlays: p.shot.HidesOverlays,
	}
	if p.pictures.Background, err = animate(ctx, p, p.panels[0].run, p.shot.Backgrounds); err != nil {
		return err
	}
	if err := p.arrange(ctx, p.pictures, paper.Size, shrink); err != nil {
		return err
	}
	p.pictures.SameOverlays = p.sameOverlays()
	if book.frames == nil {
		book.paper = paper
	}
	p.addTo(book)
	p.warnOfOverlays()
	p.warnOfSmallViews(paper.Size)
	return p.placeLabels(ctx)
}

// changesLook reports whether any of the shot's colours or shapes is animated.
func (p *planner) changesLook() bool {
	changes := func(n *panel) bool { return slices.ContainsFunc(n.layers, (*layer).changes) }
	return len(p.shot.Backgrounds.Curves) > 0 || p.anyPanel(changes)
}

// changesView reports whether the cells may look different, or be seen from elsewhere, while they stand still.
func (p *planner) changesView() bool {
	return p.changesLook() || p.anyPanel(func(n *panel) bool { return n.Camera.Timed() || len(n.Orbits.Curves) > 0 })
}

// isTimed reports whether the shot's pictures may change while its cells stand still.
func (p *planner) isTimed() bool { return p.changesView() || p.anyPanel((*panel).hasTimedOverlays) }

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
	canvas := p.piece.Canvas
	isSheet := p.shot.Sheet.Generations != nil
	contents := overlay.Contents{
		Font:       p.shot.Font,
		Background: p.shot.Background,
		Margin:     canvas.Margin > 0,
		Grows:      canvas.Size == image.Point{},
		CellsFirst: p.piece.CellsFirst,
		Changing:   p.changesLook(),
		Clock:      p.clock,
		Clocks:     p.laidOutAlike(),
	}
	if isSheet || p.shot.HasPanels {
		contents.Heading = p.shot.Heading
	}
	if isSheet && p.piece.Number > 0 && p.piece.Title != "" {
		contents.Number = fmt.Sprint("No. ", p.piece.Number)
	}
	for _, panel := range p.panels {
		for _, l := range panel.layers {
			l.look = paint.NewLook(l.style.Style)
		}
		slot, err := p.describe(ctx, panel)
		if err != nil {
			return contents, err
		}
		for range p.slotGenerations() {
			contents.Slots = append(contents.Slots, slot)
			slot.Title = ""
			slot.Later = true
		}
	}
	contents.Columns = p.columns(contents)
	return contents, p.checkLegends(contents)
}

// shrinkage returns the share of its size at which a picture is drawn.
func (p *planner) shrinkage(size image.Point) float64 {
	const draftSide = 640
	shrink := cmp.Or(p.options.Reduction.Shrink, 1)
	longest := float64(max(size.X, size.Y))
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
		Description: p.piece.Alt,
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
		for _, l := range panel.layers {
			l.look.ShrinkPens(shrink)
		}
	}
	return paper
}

// planPanel works out what follows from where a panel's camera looks.
func (p *planner) planPanel(ctx context.Context, n *panel, shrink float64) (planned Panel, err error) {
	if !n.viewport.Moving {
		n.fixed = n.viewAt(p.framed.Still(p.framed.To))
		p.warnOfGrid(n)
	}
	planned = Panel{
		Camera:         n.staged(byOwnClock(p, n.path)),
		Moving:         n.viewport.Moving,
		Counted:        len(n.Overlays) > 0 || p.shot.HasPanels,
		Counter:        n.counter(),
		Compare:        n.Compare,
		ComparesStates: p.comparesStates(n),
	}
	drawn, _ := n.drawnLayers()
	for _, l := range drawn {
		layer, err := p.planLayer(ctx, n, l, shrink)
		if err != nil {
			return planned, err
		}
		planned.Layers = append(planned.Layers, layer)
	}
	if planned.Overlays, err = p.planOverlays(ctx, n); err != nil {
		return planned, err
	}
	planned.Key, err = p.planLegend(ctx, n)
	return planned, err
}

func (p *planner) warnOfGrid(n *panel) {
	if n.style.Grid.A > 0 && n.fixed.CellSize() < paint.LeastGridPitch && !p.options.Draft {
		const format = "there is no grid, since cells are less than %d pixels wide; show fewer, or use a larger canvas"
		p.warn(fmt.Sprintf(format, paint.LeastGridPitch))
	}
}

func (p *planner) addTo(book *bookContents) {
	last := p.clock.End()
	for i := range p.pictures.Slots {
		slot := &p.pictures.Slots[i]
		view := p.pictures.ViewAt(slot, last)
		for _, layer := range p.pictures.Panels[slot.Panel].Layers {
			frame := paint.Frame{Look: layer.Look(last).Look, View: view, Layer: layer.Layering(last)}
			book.frames = append(book.frames, frame)
		}
	}
	if !p.shot.HidesOverlays {
		book.colors = append(book.colors, p.pictures.Layout.Colors()...)
		book.changing = book.changing || p.anyPanel((*panel).fadesOverlays)
	}
	if p.shot.Background != book.paper.Background {
		book.colors = append(book.colors, p.shot.Background)
	}
	book.changing = book.changing || p.changesLook()
}
