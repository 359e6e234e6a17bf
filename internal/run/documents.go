package run

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/surface"
	"github.com/lifereel/lifereel/internal/units"
	"github.com/lifereel/lifereel/internal/web"
	"github.com/lifereel/lifereel/sonify"
)

// A PDF is held in memory until it ends, and a browser holds all of a web page.
const maxDocumentBytes = 250_000_000

func tooLargeToOpen(out scene.Output) error {
	return out.Blame(mistake.Newf("%s would take more than %s", out.Path, units.FileSize(maxDocumentBytes)).
		Try("shorten the piece, use a smaller canvas, or write an .mp4"))
}

// pagesSink is a PDF with a page for each frame.
type pagesSink struct {
	*fileSink
	document *surface.PDF
}

func (p *Plan) newPagesSink(base *fileSink) sink {
	s := &pagesSink{base, surface.NewPDF(p.Book.Paper)}
	base.end = func() error { return s.document.Write(base.file) }
	return s
}

func (s *pagesSink) newEncoder() encoder {
	return func(_ context.Context, j *job) (func() error, error) {
		layers, err := j.page.Layers()
		if err != nil {
			return nil, s.out.Blame(err)
		}
		return func() error {
			if s.document.AddPage(layers); s.document.Bytes > maxDocumentBytes {
				return tooLargeToOpen(s.out)
			}
			return nil
		}, nil
	}
}

// htmlSink is a web page that plays the frames and the sound.
type htmlSink struct {
	*fileSink
	book *paint.Book
	page *web.Film
}

func (p *Plan) newHTMLSink(ctx context.Context, base *fileSink, score *sonify.Score) (sink, error) {
	const soundBytesASecond = 44100 * 4 * 4 / 3
	page, err := web.NewFilm(base.file, web.Reel{
		Title: cmp.Or(p.Scene.Title, strings.TrimSuffix(filepath.Base(base.out.Path), filepath.Ext(base.out.Path))),
		Width: p.Book.Size.X, Height: p.Book.Size.Y, Frames: p.Frames, FPS: bigint.Float(p.Clock.FPS),
	}, p.Book.Background)
	if seconds := bigint.Float(p.Clock.FrameStart(p.Frames)); err == nil && p.Scene.Audible(base.out) {
		if seconds*soundBytesASecond > maxDocumentBytes {
			return nil, tooLargeToOpen(base.out)
		}
		err = page.Sound(func(w io.Writer) error { return p.writeSound(ctx, w, score, seconds) })
	}
	base.end = page.Close
	return &htmlSink{base, p.Book, page}, err
}

func (s *htmlSink) newEncoder() encoder {
	write := newStillWriter(s.book, scene.Output{Format: scene.PNG})
	return func(ctx context.Context, j *job) (func() error, error) {
		var picture bytes.Buffer
		err := write(ctx, j, &picture)
		return func() error {
			if s.file.Size() > maxDocumentBytes {
				return tooLargeToOpen(s.out)
			}
			return s.page.Shot(j.first, j.Generation.String(), picture.Bytes())
		}, err
	}
}
