package output

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"io"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/web"
	"github.com/lifereel/lifereel/render/encode"
)

const (
	// maxHTMLBytes is a limit because a browser holds all of a page.
	maxHTMLBytes = 250_000_000
	// wholeEvery is how often a picture is stored whole, which keeps a jump, or a step back, quick.
	wholeEvery = 24
)

// htmlSink is a web page that plays the frames and the sound.
type htmlSink struct {
	*fileSink
	page     *web.Film
	previous handover[[]uint8]
}

func openHTML(ctx context.Context, base *fileSink) (Sink, error) {
	w := base.work
	header := web.Header{
		Title:  cmp.Or(w.Title, base.out.stem()),
		Alt:    w.Book.Description,
		Width:  w.Book.Size.X,
		Height: w.Book.Size.Y,
		Frames: w.Frames,
		FPS:    bigint.Float(w.Time.FPS()),

		Chapters: w.chaptersByFrame(),
	}
	page, err := web.NewFilm(base.file, header, w.Book.Background, w.Book.Palette)
	if err != nil {
		return nil, err
	}
	base.end = page.Close
	s := &htmlSink{fileSink: base, page: page}
	if base.out.Audible {
		err = s.addSound(ctx)
	}
	return s, err
}

// chaptersByFrame returns the chapters in which a frame starts, each with the first of those.
func (w *Work) chaptersByFrame() (chapters []web.Chapter) {
	for _, c := range w.Chapters {
		frame := int(bigint.Ceil(bigint.Product(c.Start, w.Time.FPS())).Int64())
		if last := len(chapters) - 1; last >= 0 && chapters[last].Frame == frame {
			chapters = chapters[:last]
		}
		if frame < w.Frames {
			chapters = append(chapters, web.Chapter{Title: c.Title, Frame: frame})
		}
	}
	return chapters
}

func (s *htmlSink) addSound(ctx context.Context) error {
	const bytesASecond = 44100 * 4 * 4 / 3 // stereo, of 16 bits, in base 64
	seconds := s.work.FilmSeconds()
	if seconds*bytesASecond > maxHTMLBytes {
		return s.tooLarge()
	}
	return s.page.Sound(func(w io.Writer) error { return s.work.WriteSound(ctx, w, seconds) })
}

func (s *htmlSink) tooLarge() error {
	return s.out.Blame(mistake.Newf("%s would take more than %s", s.out.Path, units.FileSize(maxHTMLBytes)).
		Try("shorten the piece, use a smaller canvas, or write an .mp4"))
}

func (s *htmlSink) NewEncoder() Encoder {
	var png encode.PNG
	transparent := s.work.Book.Background.A == 0
	return func(ctx context.Context, p *Picture) (func() error, error) {
		picture := p.pixels()
		before, err := s.previous.swap(ctx, p.Number, slices.Clone(bytesOf(picture)))
		if err != nil {
			return nil, err
		}
		var changed image.Image
		if p.Number%wholeEvery != 0 && !transparent {
			changed = changes(picture, before)
		}
		whole := changed == nil
		if !whole {
			picture = changed
		}
		var file bytes.Buffer
		err = png.EncodeBands(&file, s.work.Book.Size, transparent || !whole, slices.Values([]image.Image{picture}))
		return func() error { return s.add(p, whole, file.Bytes()) }, err
	}
}

func (s *htmlSink) add(p *Picture, whole bool, png []byte) error {
	if s.file.Size() > maxHTMLBytes {
		return s.tooLarge()
	}
	return s.page.Picture(p.Frames.First, p.Generation, whole, png)
}
