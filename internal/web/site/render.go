package site

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output/outside"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/web"
)

// heaviestPlayer is in bytes. A browser must fetch all of a player before it starts, but it streams a video.
const heaviestPlayer = 12_000_000

// The longest side, in pixels, of each kind of picture.
const (
	thumbnailSide = 720
	playerSide    = 1280
	stillSide     = 2000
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
		func() error { return e.renderPiece(ctx, options) },
		func() error { return e.renderDownloads(ctx, options) },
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

// renderPlan writes a plan's outputs, and notes those that were finished.
func (e *exhibit) renderPlan(ctx context.Context, plan *run.Plan) ([]run.Result, error) {
	results, err := plan.Render(ctx)
	for _, result := range results {
		err = cmp.Or(err, e.out.note(result.Output.Path))
	}
	return results, err
}

func (e *exhibit) renderThumbnail(ctx context.Context, options run.Options) error {
	options.LongestSide, options.Warn = thumbnailSide, nil
	plan, err := run.NewPlan(ctx, e.shown.First(), options)
	if err != nil {
		return err
	}
	projector, err := plan.NewProjector(ctx)
	if err != nil {
		return err
	}
	frame := projector.Length() * 2 / 5
	return e.write(thumbnailFile, func(w io.Writer) error { return projector.WritePNG(ctx, w, frame) })
}

func (e *exhibit) renderPiece(ctx context.Context, options run.Options) error {
	s := e.shown.First()
	out := s.Outputs[0]
	options.Warn = nil
	options.LongestSide = stillSide
	if out.Animated() {
		options.LongestSide = playerSide
	}
	plan, err := run.NewPlan(ctx, s, options)
	if err != nil {
		return err
	}
	e.Picture = filepath.Base(out.Path)
	e.Plays, e.Sounds = out.Animated(), s.Audible(out)
	e.Width, e.Height = plan.Book.Size.X, plan.Book.Size.Y
	e.Ground = web.Ground(plan.Book.Background, plan.Book.Palette)
	results, err := e.renderPlan(ctx, plan)
	heavy := err == nil && results[0].Bytes > heaviestPlayer || mistake.Is(err)
	if !heavy || !out.Animated() || plan.Book.Background.A == 0 || outside.VideoEncoders(false, e.Sounds).Check() != nil {
		return err
	}
	if len(results) > 0 {
		_ = os.Remove(out.Path) // if it stays, nothing links to it
	}
	return e.renderVideo(ctx, options)
}

// renderVideo shows the piece as a video instead of a player.
func (e *exhibit) renderVideo(ctx context.Context, options run.Options) error {
	video := *e.shown.First()
	out := video.Outputs[0]
	out.Format, out.Path = scene.MP4, filepath.Join(e.dir, videoFile)
	video.Outputs = []scene.Output{out}
	plan, err := run.NewPlan(ctx, &video, options)
	if err != nil {
		return err
	}
	e.Picture, e.Video = videoFile, true
	_, err = e.renderPlan(ctx, plan)
	return err
}

// renderDownloads leaves out sequences of frames, which no link can fetch, and video if there is no ffmpeg.
func (e *exhibit) renderDownloads(ctx context.Context, options run.Options) error {
	options.Only = func(out scene.Output) bool {
		if !out.Format.Video() {
			return !out.Sequence()
		}
		err := outside.VideoEncoders(out.Format == scene.WebM, true).Check()
		if err != nil {
			options.Warn(fmt.Sprintf("%s is left out: %v", filepath.Base(out.Path), err))
		}
		return err == nil
	}
	return run.Each(ctx, e.files, options, func(ctx context.Context, plan *run.Plan) error {
		results, err := e.renderPlan(ctx, plan)
		for _, result := range results {
			path, _ := filepath.Rel(e.dir, result.Output.Path) // a scene's outputs are inside its folder
			path = filepath.ToSlash(path)
			e.Downloads = append(e.Downloads, web.Download{
				Name:    strings.TrimPrefix(path, filesFolder+"/"),
				Address: web.Address(path),
				Size:    units.FileSize(result.Bytes),
			})
		}
		return err
	})
}
