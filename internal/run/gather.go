package run

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene"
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
	add := func(_ int, entry output.Entry) error {
		defer func() { _ = os.Remove(entry.Film) }() // the folder goes in any case
		for _, c := range collectors {
			if err := c.Add(entry); err != nil {
				return err
			}
		}
		return nil
	}
	if err := each(ctx, g.series, g.kept, g.cores(), entryOf, add); err != nil {
		return nil, err
	}
	for i, c := range collectors {
		if results[i].Bytes, err = c.Close(); err != nil {
			return results[:i], err
		}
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
