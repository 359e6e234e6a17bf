package picture

import (
	"context"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// panel reads the cells and the figures that one of a plan's panels shows.
type panel struct {
	plan.Panel
	readers [][]levelReader // by layer, and then by its levels
	lead    *replay.Cursor  // that the figures are counted with
	// insets has a reader for the cells of each, which open makes.
	insets map[string]*panel
	open   func() *panel
	// The latest figures, and their cells: many frames may show one generation.
	tally replay.Tally
	cells life.Snapshot
}

// levelReader reads one kind of a layer's levels, through a branch of its own.
type levelReader struct {
	run    *replay.Cursor
	fields *field.Source
}

func openPanel(planned plan.Panel, runs []*replay.Cursor, lead *replay.Cursor, options Options) *panel {
	n := &panel{Panel: planned, lead: lead}
	n.insets = map[string]*panel{}
	n.open = func() *panel { return openPanel(planned, runs, lead, options) }
	lead.KeepPrevious = planned.Counter.LooksBack()
	for _, layer := range planned.Layers {
		runs[layer.Run].First = layer.First
		var readers []levelReader
		for _, levels := range layer.Levels {
			run := runs[layer.Run].Branch()
			readers = append(readers, levelReader{run, field.NewSource(field.Setup{
				Spec:      levels.Field,
				Gathering: levels.Gathering,
				Run:       run,
				Dyes:      layer.Dyes,
				Moving:    planned.Moving,
				MaxBytes:  options.MaxBytes,
				Progress:  options.Progress,
			})})
		}
		n.readers = append(n.readers, readers)
	}
	return n
}

// frames returns those of the panel's layers at an instant, and counts its figures. Blank ones have no cells.
func (n *panel) frames(ctx context.Context, view *paint.View, at timeline.Instant, blank bool) ([]paint.Frame, error) {
	frames := make([]paint.Frame, len(n.Layers))
	var runs []*replay.Cursor
	var fills []func() error
	for i, layer := range n.Layers {
		look := layer.Look(at)
		frames[i] = paint.Frame{Look: look.Look, View: view, Layer: layer.Layering(at)}
		for which, reader := range n.readers[i] {
			if which == look.Levels || which == look.Sizes {
				runs = append(runs, reader.run)
				fills = append(fills, func() error { return n.fill(ctx, &frames[i], i, which, look, at) })
			}
		}
	}
	if blank {
		return frames, nil
	}
	err := replay.Together(ctx, runs, func(i int) error { return fills[i]() })
	if err == nil && n.Counted {
		err = n.count(ctx, at.Generation)
	}
	return frames, err
}

// enlarged returns the drawings of some cells at an instant, which fill a box.
func (n *panel) enlarged(
	ctx context.Context, cells life.Rect, box image.Rectangle, honeycomb bool, at timeline.Instant,
) ([]surface.Drawing, error) {
	name := cells.String()
	if n.insets[name] == nil {
		n.insets[name] = n.open()
		n.insets[name].Counted = false
	}
	viewport := paint.Viewport{Box: box, Area: box, Limit: cells, Honeycomb: honeycomb}
	pose := camera.Lens{Size: box.Size(), Honeycomb: honeycomb}.Fit(camera.BoundsOf(cells))
	frames, err := n.insets[name].frames(ctx, paint.NewView(viewport, pose), at, false)
	if err != nil {
		return nil, err
	}
	return frames[0].Drawings()
}

// fill gives the frame of a layer some levels of an instant: for its colours, its sizes or both, as its look says.
func (n *panel) fill(ctx context.Context, f *paint.Frame, layer, which int, look plan.Look, at timeline.Instant) error {
	levels, reader := n.Layers[layer].Levels[which], n.readers[layer][which]
	var region life.Rect
	if f.View.Levelled() {
		region = f.View.Felt(n.Layers[layer].Softness)
	}
	generation, next := at.Generation, at.Next
	if last := levels.Gathering.Span.Last; levels.Field.Gathers() && generation.Cmp(last) > 0 { // the shot runs on
		generation, next = last, last
	}
	now, err := reader.fields.At(ctx, generation, region)
	if err != nil {
		return err
	}
	if which == look.Levels && !levels.Field.Gathers() {
		if f.Cells, err = reader.run.At(ctx, generation); err != nil {
			return err
		}
	}
	var toward *field.Field
	if look.Tween && at.Blend > 0 && !f.View.Shaded() {
		f.Blend = at.Blend
		if toward, err = reader.fields.At(ctx, next, region); err != nil {
			return err
		}
	}
	if which == look.Levels {
		f.Peak = levels.Peak(at)
		f.Field, f.Next = now, toward
	}
	if which == look.Sizes {
		f.Sizes, f.NextSizes = now, toward
	}
	return nil
}

// count brings the figures that the panel's overlays show to a generation.
func (n *panel) count(ctx context.Context, generation *big.Int) (err error) {
	if known := n.tally[replay.Generation]; known == nil || known.Cmp(generation) != 0 {
		n.tally, n.cells, err = n.Counter.Count(ctx, n.lead, generation)
	}
	return err
}

// moment returns what overlays need to know of the panel at an instant, even if it is blank.
func (n *panel) moment(frames []paint.Frame, at timeline.Instant) overlay.Moment {
	m := overlay.Moment{At: at, Frame: frames[0].OnTop(), Tally: replay.Tally{replay.Generation: at.Generation}}
	if frames[0].Layer != nil {
		m.Layers = frames
	}
	if n.Overlays != nil {
		m.Overlays = n.Overlays(at)
	}
	if n.Key != nil {
		m.Key = n.Key(at)
	}
	return m
}

// annotate gives a moment the latest figures, and the counts of neighbours if it shows them.
func (n *panel) annotate(m *overlay.Moment) {
	m.Tally = n.tally
	rule, view := n.lead.Rule(), m.Frame.View
	cells := n.cells
	m.Neighbors = func(cell life.Rect) int32 { return rule.Neighbors(cells, cell.Window(0))[0] }
	if !m.Frame.Look.Numbered || view.CellSize() < overlay.LeastCountedCell {
		return
	}
	m.Counted = field.WithinWorld(rule, view.Region)
	if !m.Counted.Empty() {
		m.Counts = rule.Neighbors(n.cells, m.Counted.Window(0))
		m.Alive = rule.Alive(n.cells)
	}
}
