// Package site renders some scenes into a static gallery, which works from a folder.
//
// Each scene gets a folder, with its page, a picture or a player, its source, and its outputs under files.
package site

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/atomicfile"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/outside"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/units"
	"github.com/lifereel/lifereel/internal/web"
)

const (
	pageFile, thumbnailFile, videoFile, filesFolder = "index.html", "thumbnail.png", "piece.mp4", "files"
	heaviestPlayer                                  = 12_000_000 // bytes
	// The longest side, in pixels, of each kind of picture.
	thumbnailSide, playerSide, stillSide = 720, 1280, 2000
)

// exhibit is one scene, checked and ready to render.
type exhibit struct {
	web.Piece
	dir          string
	shown, files *scene.Project
}

// Build makes a gallery of some sources, or of the built-in scenes if there are none, and returns the
// path of its front page. Every source is checked before a file is written.
func Build(ctx context.Context, sources []string, request scene.Request, options run.Options) (string, error) {
	if len(sources) == 0 {
		for _, example := range gallery.All() {
			sources = append(sources, example.Name)
		}
	}
	index := filepath.Join(request.OutDir, pageFile)
	if err := checkPage(index); err != nil {
		return "", err
	}
	var exhibits []*exhibit
	for _, source := range sources {
		e, err := load(ctx, source, request, exhibits)
		if err != nil {
			return "", err
		}
		exhibits = append(exhibits, e)
	}
	var pieces []web.Piece
	for i, e := range exhibits {
		own := options
		own.Progress, own.Warn = nil, func(message string) { options.Warn(e.Folder + ": " + message) }
		options.Progress("scenes", i, len(exhibits))
		if err := e.render(ctx, own); err != nil {
			return "", err
		}
		pieces = append(pieces, e.Piece)
	}
	_, err := atomicfile.Write(index, true, func(w io.Writer) error { return web.WriteIndex(w, pieces) })
	return index, err
}

// checkPage refuses to replace a page that is not a gallery's.
func checkPage(path string) error {
	if page, err := os.ReadFile(path); err == nil && !bytes.Contains(page, []byte(web.SiteMark)) {
		return mistake.Newf("%s exists, and is not part of a gallery", path).Try("choose another folder with --out-dir")
	}
	return nil
}

func load(ctx context.Context, source string, request scene.Request, earlier []*exhibit) (e *exhibit, err error) {
	if request.Source, request.Show = source, scene.AsWritten; source == "-" {
		return nil, mistake.New("a gallery cannot be made from standard input", "name the scene's file")
	}
	named, err := scene.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(strings.Trim(named.Name(), ". "), "scene")
	e = &exhibit{Piece: web.Piece{Folder: name, Title: cmp.Or(named.First().Title, name), SourceFile: name + ".yaml", Thumbnail: thumbnailFile}}
	for n := 2; slices.ContainsFunc(earlier, func(other *exhibit) bool { return strings.EqualFold(other.Folder, e.Folder) }); n++ {
		e.Folder = fmt.Sprint(name, "-", n)
	}
	if e.Source, err = named.Text(); err != nil {
		return nil, err
	}
	e.Description = description(e.Source)
	if example, ok := gallery.Named(source); ok {
		e.Group, e.Command = example.Audience, "lifereel new piece.yaml --from "+example.Name
	}
	e.dir = filepath.Join(request.OutDir, e.Folder)
	if err := e.checkFolder(); err != nil {
		return nil, err
	}
	request.OutDir = e.dir
	if e.shown, err = scene.Load(ctx, request); err != nil {
		return nil, err
	}
	request.OutDir, request.Show = filepath.Join(e.dir, filesFolder), 0
	e.files, err = scene.Load(ctx, request)
	return e, err
}

// description returns the comment that a scene starts with, apart from any that is for an editor.
func description(source string) string {
	for line := range strings.Lines(source) {
		if !strings.HasPrefix(line, "#") {
			break
		}
		if !strings.Contains(line, "$schema") {
			return strings.Trim(line, "# \n")
		}
	}
	return ""
}

// checkFolder refuses to write among files that a gallery did not make.
func (e *exhibit) checkFolder() error {
	entries, _ := os.ReadDir(e.dir)
	page, _ := os.ReadFile(filepath.Join(e.dir, pageFile))
	if len(entries) > 0 && !bytes.Contains(page, []byte(web.SiteMark)) {
		return mistake.Newf("the folder %s exists, and is not part of a gallery", e.dir).Try("choose another folder with --out-dir")
	}
	return nil
}

func (e *exhibit) write(name string, fill func(io.Writer) error) error {
	_, err := atomicfile.Write(filepath.Join(e.dir, name), false, fill)
	return err
}

func (e *exhibit) render(ctx context.Context, options run.Options) error {
	// The page is written first as well, so that a folder that was left unfinished is known as the gallery's.
	page := func(w io.Writer) error { return web.WritePiece(w, e.Piece) }
	for _, step := range []func() error{
		func() error { return e.write(pageFile, page) },
		func() error { return e.renderThumbnail(ctx, options) },
		func() error { return e.renderPiece(ctx, options) },
		func() error { return e.renderDownloads(ctx, options) },
		func() error {
			return e.write(e.SourceFile, func(w io.Writer) error {
				_, err := io.WriteString(w, e.Source)
				return err
			})
		},
		func() error { return e.write(pageFile, page) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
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
	return e.write(thumbnailFile, func(w io.Writer) error { return projector.WritePNG(ctx, w, projector.Length()*2/5) })
}

func (e *exhibit) renderPiece(ctx context.Context, options run.Options) error {
	s := e.shown.First()
	out := s.Outputs[0]
	if options.LongestSide, options.Warn = stillSide, nil; out.Animated() {
		options.LongestSide = playerSide
	}
	plan, err := run.NewPlan(ctx, s, options)
	if err != nil {
		return err
	}
	e.Picture, e.Plays, e.Sounds = filepath.Base(out.Path), out.Animated(), s.Audible(out)
	e.Width, e.Height, e.Background = plan.Book.Size.X, plan.Book.Size.Y, plan.Book.Background
	results, err := plan.Render(ctx)
	// A browser must fetch all of a player before it starts, but it streams a video.
	heavy := err == nil && results[0].Bytes > heaviestPlayer || mistake.Is(err)
	if !heavy || !out.Animated() || plan.Book.Background.A == 0 || outside.FFmpeg.Check() != nil {
		return err
	}
	video := *s
	video.Outputs = []scene.Output{out}
	video.Outputs[0].Format, video.Outputs[0].Path = scene.MP4, filepath.Join(e.dir, videoFile)
	if plan, err = run.NewPlan(ctx, &video, options); err == nil {
		_, err = plan.Render(ctx)
	}
	if e.Picture, e.Video = videoFile, true; err == nil {
		_ = os.Remove(out.Path) // if it stays, nothing links to it
	}
	return err
}

// renderDownloads leaves out sequences of frames, which no link can fetch, and video if there is no ffmpeg.
func (e *exhibit) renderDownloads(ctx context.Context, options run.Options) error {
	noFFmpeg := outside.FFmpeg.Check()
	options.Only = func(out scene.Output) bool {
		if out.Format.Video() && noFFmpeg != nil {
			options.Warn(fmt.Sprintf("%s is left out: %v", filepath.Base(out.Path), noFFmpeg))
			return false
		}
		return !out.Sequence()
	}
	return run.Each(ctx, e.files, options, func(ctx context.Context, plan *run.Plan) error {
		results, err := plan.Render(ctx)
		for _, result := range results {
			path, _ := filepath.Rel(e.dir, result.Output.Path) // a scene's outputs are inside its folder
			path = filepath.ToSlash(path)
			e.Downloads = append(e.Downloads, web.Download{Name: strings.TrimPrefix(path, filesFolder+"/"), Address: web.Address(path), Size: units.FileSize(result.Bytes)})
		}
		return err
	})
}
