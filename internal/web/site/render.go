package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/web"
)

// The longest side, in pixels, of each kind of picture.
const (
	thumbnailSide = 720
	playerSide    = 1280
)

func (e *exhibit) write(name string, fill func(io.Writer) error) error {
	return e.out.write(filepath.Join(e.dir, name), fill)
}

func (e *exhibit) render(ctx context.Context, options run.Options) error {
	// The page is written first as well, so that a folder that was left unfinished is known as the gallery's.
	page := func(w io.Writer) error { return web.WriteExhibit(w, e.Exhibit) }
	for _, step := range []func() error{
		func() error { return e.write(pageFile, page) },
		func() error { return e.renderThumbnail(ctx, options) },
		func() error { return e.renderDownloads(ctx, options) },
		func() error { return e.renderPicture(ctx, options) },
		e.writeSource,
		e.copyInputs,
		func() error { return e.write(pageFile, page) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// renderJob writes a job's outputs, and notes those that were finished.
func (e *exhibit) renderJob(ctx context.Context, job *run.Job) ([]output.Result, error) {
	results, err := job.Render(ctx)
	for _, result := range results {
		err = cmp.Or(err, e.out.note(result.Output.Path))
	}
	return results, err
}

func (e *exhibit) renderThumbnail(ctx context.Context, options run.Options) error {
	options.LongestSide = thumbnailSide
	options.Warn = nil
	job, err := run.NewJob(ctx, e.shown.First(), options)
	if err != nil {
		return err
	}
	projector, err := job.NewProjector(ctx)
	if err != nil {
		return err
	}
	frame := projector.Length() * 2 / 5
	if job.HasShots { // a piece in shots builds up to its last
		frame = projector.Length() - 1
	}
	at := run.Position{Frame: frame}
	e.Ground = web.Ground(projector.Background(at), job.Book.Palette)
	return e.write(thumbnailFile, func(w io.Writer) error { return projector.WritePNG(ctx, w, at) })
}

// renderPicture writes what the page shows: a still, a player, or a video if a player would be too heavy.
func (e *exhibit) renderPicture(ctx context.Context, options run.Options) error {
	piece := e.shown.First()
	out := piece.Outputs[0]
	options.Warn = nil
	options.LongestSide = e.weight.stillSide
	if out.Animated() {
		options.LongestSide = playerSide
	}
	job, err := run.NewJob(ctx, piece, options)
	if err != nil {
		return err
	}
	book := job.Book
	e.Width, e.Height = book.Size.X, book.Size.Y
	if e.Interactive { // one of the downloads is shown instead
		return nil
	}
	e.Picture = filepath.Base(out.Path)
	e.Plays = out.Animated()
	e.Sounds = out.Audible
	results, err := e.renderJob(ctx, job)
	isTooHeavy := mistake.Is(err) || err == nil && results[0].Bytes > e.weight.player
	isTransparent := book.Background.A == 0
	if !isTooHeavy || !out.Animated() || isTransparent || e.asVideo().CheckPrograms() != nil {
		return err
	}
	if len(results) > 0 {
		e.out.takeBack(out.Path)
	}
	return e.renderVideo(ctx, options)
}

// asVideo returns the output that would show the piece as a video.
func (e *exhibit) asVideo() output.Output {
	out := e.shown.First().Outputs[0]
	out.Format = output.FormatOf(filepath.Ext(videoFile))
	out.Path = filepath.Join(e.dir, videoFile)
	out.Best = e.weight.videoLoss > 0 // the slower encoder keeps more of the picture in few bytes
	return out
}

// renderVideo shows the piece as a video instead of a player.
func (e *exhibit) renderVideo(ctx context.Context, options run.Options) error {
	options.VideoLoss = e.weight.videoLoss
	video := *e.shown.First()
	video.Outputs = []output.Output{e.asVideo()}
	job, err := run.NewJob(ctx, &video, options)
	if err != nil {
		return err
	}
	e.Picture = videoFile
	e.Video = true
	_, err = e.renderJob(ctx, job)
	return err
}

// renderDownloads leaves out sequences of frames, which no link can fetch, and video if there is no ffmpeg.
func (e *exhibit) renderDownloads(ctx context.Context, options run.Options) error {
	options.Only = func(out output.Output) bool {
		err := out.CheckPrograms()
		if err != nil {
			options.Warn(fmt.Sprintf("%s is left out: %v", filepath.Base(out.Path), errors.Unwrap(err)))
		}
		return err == nil && !out.Sequence()
	}
	return run.Each(ctx, e.downloads, options, func(ctx context.Context, job *run.Job) error {
		results, err := e.renderJob(ctx, job)
		for _, result := range results {
			e.offer(result)
		}
		return err
	})
}

// offer lists an output on the page. One that is too heavy is listed without its file, and one that is
// interactive takes the place of the picture.
func (e *exhibit) offer(result output.Result) {
	path, _ := filepath.Rel(e.dir, result.Output.Path) // a scene's outputs are inside its folder
	path = filepath.ToSlash(path)
	download := web.Download{Name: strings.TrimPrefix(path, filesFolder+"/"), Size: units.FileSize(result.Bytes)}
	if result.Bytes > e.weight.download {
		e.out.takeBack(result.Output.Path)
		e.Heavy = append(e.Heavy, download)
		return
	}
	download.Address = web.Address(path)
	e.Downloads = append(e.Downloads, download)
	if result.Output.Format == output.Interactive && !e.Interactive {
		e.Picture = download.Address
		e.Interactive = true
	}
}
