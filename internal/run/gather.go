package run

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// gathering is the outputs of one piece that hold all the variations which are kept.
type gathering struct {
	*series
	position int // among each variation's pieces that gather
	first    *scene.Piece
}

// gatherings returns a job for each, which has the plan of the first variation.
func (s *series) gatherings(ctx context.Context) (jobs []*Job, _ error) {
	pieces, err := s.pieces(ctx, s.kept[0], true)
	if err != nil {
		return nil, err
	}
	for position, piece := range pieces {
		if !slices.ContainsFunc(piece.Outputs, s.options.wants) {
			continue
		}
		if out := piece.Outputs[0]; out.Share() == output.ItsPicture && len(s.kept) > output.MaxContacts {
			return nil, out.Blame(mistake.Newf("a contact sheet holds %d variations at most", output.MaxContacts).
				Try("pick fewer, or put {n} in the name"))
		}
		job, err := NewJob(ctx, withOutput(piece, ".rle", ""), s.alone(s.kept[0]))
		if err != nil {
			return nil, inVariation(s.project, s.kept[0], err)
		}
		job.gathering = &gathering{s, position, piece}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

// withOutput returns a piece that has only one, of the format that an extension names.
func withOutput(piece *scene.Piece, extension, path string) *scene.Piece {
	out := output.Output{Format: output.FormatOf(extension), Path: path + extension, Place: piece.Outputs[0].Place}
	out.Audible = out.Format.Sound && piece.Outputs[0].Audible
	piece = new(*piece)
	piece.Outputs = []output.Output{out}
	return piece
}

func (g *gathering) expect() (results []output.Result) {
	for _, out := range g.first.Outputs {
		if g.options.wants(out) {
			results = append(results, output.Result{Output: out, Variations: len(g.kept)})
		}
	}
	return results
}

func (g *gathering) render(ctx context.Context, work *output.Work) ([]output.Result, error) {
	scratch, err := os.MkdirTemp("", "lifereel-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	shot := g.first.Shots[0]
	look := output.GatheredLook{Alt: g.first.Alt, Background: shot.Background, Font: shot.Font,
		Size: g.first.Canvas.Size}
	results := g.expect()
	var collectors []*output.Collector
	for _, result := range results {
		c, err := result.Output.Collect(work, look, len(g.kept))
		if err != nil {
			return nil, err
		}
		defer c.Discard()
		collectors = append(collectors, c)
	}
	entryOf := func(variation int) (output.Entry, error) { return g.entry(ctx, variation, scratch) }
	err = each(ctx, g.series, g.kept, g.cores(), entryOf, func(_ int, entry output.Entry) (err error) {
		for i := 0; i < len(collectors) && err == nil; i++ {
			err = collectors[i].Add(entry)
		}
		_ = os.Remove(entry.Film) // the folder goes in any case
		return err
	})
	for i := 0; i < len(collectors) && err == nil; i++ {
		if results[i].Bytes, err = collectors[i].Close(); err != nil {
			return results[:i], err
		}
	}
	if err != nil {
		return nil, err
	}
	return results, nil
}

// entry makes what one variation adds. Any files go in a folder.
func (g *gathering) entry(ctx context.Context, variation int, folder string) (e output.Entry, _ error) {
	pieces, err := g.pieces(ctx, variation, true)
	if err != nil {
		return e, err
	}
	if g.position >= len(pieces) || pieces[g.position].Outputs[0].Share() != g.first.Outputs[0].Share() {
		return e, g.first.Outputs[0].Blame(mistake.New("this variation has other outputs than the first",
			"give them all the same shots, layers, sheet and kind of background"))
	}
	piece, options := pieces[g.position], g.alone(variation)
	e = output.Entry{Number: variation + 1, Values: g.project.Values(variation)}
	switch piece.Outputs[0].Share() {
	case output.ItsFigures:
		e.Figures, err = figuresOf(ctx, piece, options)
	case output.ItsPicture:
		e.Picture, err = smallPicture(ctx, piece, options, output.ContactSide(len(g.kept)))
	default:
		const posterSide, filmSide = 240, 480
		path := filepath.Join(folder, fmt.Sprint(variation))
		e.Poster, e.Film = path+".png", path+".html"
		if err = renderSmall(ctx, withOutput(piece, ".png", path), options, posterSide); err == nil {
			err = renderSmall(ctx, withOutput(piece, ".html", path), options, filmSide)
		}
	}
	return e, err
}

func renderSmall(ctx context.Context, piece *scene.Piece, options Options, side int) error {
	options.LongestSide = side
	job, err := NewJob(ctx, piece, options)
	if err == nil {
		_, err = job.Render(ctx)
	}
	return err
}

// smallPicture returns a piece's still, with at most so many pixels on a side.
func smallPicture(ctx context.Context, piece *scene.Piece, options Options, side int) (*image.NRGBA, error) {
	options.LongestSide = side
	job, err := NewJob(ctx, withOutput(piece, ".png", ""), options)
	if err != nil {
		return nil, err
	}
	projector, err := job.NewProjector(ctx)
	if err != nil {
		return nil, err
	}
	drawn, err := projector.Image(ctx, 0)
	if err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(drawn.Bounds())
	draw.Draw(picture, picture.Rect, drawn, image.Point{}, draw.Src)
	return picture, nil
}

// ending is the run of a piece's last shot, and its cells at the end.
type ending struct {
	source      replay.Source
	first, last *big.Int
	cells       life.Snapshot
	engine      life.Options
}

func endingOf(ctx context.Context, piece *scene.Piece, options Options) (e ending, _ error) {
	job, err := NewJob(ctx, withOutput(piece, ".rle", ""), options)
	if err != nil {
		return e, err
	}
	shot := job.Last()
	e = ending{source: shot.Lead().Source, first: shot.Clock.From, last: shot.Clock.To, engine: options.Engine}
	e.cells, err = replay.NewCursor(e.source, e.engine).At(ctx, e.last)
	return e, err
}

// settlesAt returns the generation from which the run's population repeats, and whether that comes by its end. The
// search for it is made only if a short look at the end finds that it has.
func (e ending) settlesAt(ctx context.Context) (generation int, settled bool, _ error) {
	const glance, thorough = 1.0 / 16, 32
	isSettled := func(fate analysis.Result) bool { return fate.Kind != analysis.Unknown && fate.Kind != analysis.Gun }
	fate, err := analysis.Of(ctx, e.source.Rule, e.cells, analysis.Options{Options: e.engine, Effort: glance})
	if err != nil || !isSettled(fate) || fate.SettlesAt > 0 {
		return 0, false, err
	}
	fate, err = replay.Analyse(ctx, e.source, thorough, e.engine, nil)
	return fate.SettlesAt, isSettled(fate) && e.last.Cmp(bigint.Of(fate.SettlesAt)) >= 0, err
}

// figuresOf returns a piece's, for output.FigureColumns. Density is over the world or, if that is endless, the box of
// the cells.
func figuresOf(ctx context.Context, piece *scene.Piece, options Options) ([]string, error) {
	end, err := endingOf(ctx, piece, options)
	if err != nil {
		return nil, err
	}
	area, bounded := end.source.Rule.World().Bounds()
	if !bounded {
		area = end.cells.Bounds()
	}
	density, settlesAt, notes := 0.0, "", ""
	if !area.Empty() {
		density = bigint.Float(bigint.Ratio(end.cells.Population(), bigint.Mul(area.Width, area.Height)))
	}
	generation, settled, err := end.settlesAt(ctx)
	if settled {
		settlesAt = strconv.Itoa(generation)
	}
	if err == nil && (piece.HasMusic() || piece.Outputs[0].Gathering.Musical) {
		notes, err = countNotes(ctx, piece, options)
	}
	return []string{end.cells.Population().String(), strconv.FormatFloat(density, 'f', 6, 64), settlesAt, notes}, err
}

func countNotes(ctx context.Context, piece *scene.Piece, options Options) (string, error) {
	job, err := NewJob(ctx, withOutput(piece, ".mid", ""), options)
	if err != nil {
		return "", err
	}
	a := &attempt{Job: job, work: job.newWork()}
	if err := a.pass(ctx, a.compose); err != nil {
		return "", err
	}
	notes := 0
	for track := range a.work.Score.Tracks() {
		notes += len(a.work.Score.Notes(track))
	}
	return strconv.Itoa(notes), nil
}
