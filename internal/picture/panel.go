package picture

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// panel reads what one of a plan's shows.
type panel struct {
	plan.Panel
	readers []*replay.Cursor  // a branch for each layer
	lead    *replay.Cursor    // that the figures are counted with
	fields  [][]*field.Source // by layer, and then by its levels
	// The latest figures, and their cells: many frames may show one generation.
	tally replay.Tally
	cells life.Snapshot
}

func openPanel(planned plan.Panel, runs []*replay.Cursor, lead *replay.Cursor, options Options) *panel {
	n := &panel{Panel: planned, lead: lead}
	lead.KeepPrevious = planned.Counter.LooksBack()
	for _, layer := range planned.Layers {
		runs[layer.Run].First = layer.First
		run := runs[layer.Run].Branch()
		n.readers = append(n.readers, run)
		var fields []*field.Source
		for _, levels := range layer.Levels {
			fields = append(fields, field.NewSource(field.Setup{
				Spec:      levels.Field,
				Gathering: levels.Gathering,
				Run:       run,
				Moving:    planned.Moving,
				MaxBytes:  options.MaxBytes,
				Progress:  options.Progress,
			}))
		}
		n.fields = append(n.fields, fields)
	}
	return n
}

// frames returns those of the panel's layers at an instant, and counts its figures. Blank ones have no cells.
func (n *panel) frames(ctx context.Context, view *paint.View, at timeline.Instant, blank bool) ([]paint.Frame, error) {
	frames := make([]paint.Frame, len(n.Layers))
	err := replay.Together(ctx, n.readers, func(i int) error {
		look := n.Layers[i].Look(at)
		frames[i] = paint.Frame{Look: look.Look, View: view, Layer: n.Layers[i].Layering(at)}
		if blank {
			return nil
		}
		return n.fill(ctx, &frames[i], i, look.Levels, at)
	})
	if err == nil && n.Counted && !blank {
		err = n.count(ctx, at.Generation)
	}
	return frames, err
}

// fill gives the frame of a layer, which has its view and its look, the cells and some levels of an instant.
func (n *panel) fill(ctx context.Context, frame *paint.Frame, layer, which int, at timeline.Instant) (err error) {
	levels, fields := n.Layers[layer].Levels[which], n.fields[layer][which]
	frame.Peak = levels.Peak(at)
	var region life.Rect
	if frame.View.Levelled() {
		region = frame.View.Region
	}
	generation, next := at.Generation, at.Next
	if last := levels.Gathering.Span.Last; levels.Field.Gathers() && generation.Cmp(last) > 0 { // the shot runs on
		generation, next = last, last
	}
	if frame.Field, err = fields.At(ctx, generation, region); err != nil {
		return err
	}
	if !levels.Field.Gathers() {
		if frame.Cells, err = n.readers[layer].At(ctx, generation); err != nil {
			return err
		}
	}
	if frame.Look.Tween && at.Blend > 0 && !frame.View.Shaded() {
		frame.Blend = at.Blend
		frame.Next, err = fields.At(ctx, next, region)
	}
	return err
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
	m := overlay.Moment{At: at, Frame: &frames[0], Tally: replay.Tally{replay.Generation: at.Generation}}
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
	if !m.Frame.Look.Numbered || view.CellSize() < overlay.LeastCountedCell {
		return
	}
	m.Counted = field.WithinWorld(rule, view.Region)
	if !m.Counted.Empty() {
		m.Counts = rule.Neighbors(n.cells, m.Counted.Window(0))
		m.Alive = rule.Alive(n.cells)
	}
}
