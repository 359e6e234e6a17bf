package run

import (
	"context"
	"io"

	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/sonify"
)

func (p *Plan) newSink(ctx context.Context, out scene.Output, score *sonify.Score) (sink, error) {
	if out.Sequence() {
		return p.newSequenceSink(ctx, out)
	}
	file, err := atomicfile.Create(p.options.pathOf(out))
	if err != nil {
		return nil, err
	}
	base := &fileSink{file: file, out: out}
	var s sink = base
	switch out.Format {
	case scene.PNG, scene.SVG, scene.PDF:
		if s = (&stillSink{base, p.Book}); out.Pages {
			s = p.newPagesSink(base)
		}
	case scene.HTML:
		s, err = p.newHTMLSink(ctx, base, score)
	case scene.CSV:
		err = p.writeTable(ctx, file)
	case scene.GIF:
		s, err = p.newGIFSink(base)
	case scene.APNG:
		s, err = p.newAPNGSink(base)
	case scene.MP4, scene.WebM:
		s, err = p.newVideoSink(ctx, base, score)
	case scene.MIDI:
		err = score.WriteMIDI(file)
	case scene.WAV:
		err = p.writeSound(ctx, file, score, 0)
	case scene.RLE:
		err = p.savePattern(ctx, file, pattern.File.WriteRLE)
	case scene.Cells:
		err = p.savePattern(ctx, file, pattern.File.WritePlaintext)
	}
	if err != nil {
		file.Discard()
		return nil, err
	}
	return s, nil
}

// savePattern writes the last generation.
func (p *Plan) savePattern(ctx context.Context, w io.Writer, write func(pattern.File, io.Writer) error) error {
	s := p.subjects[0]
	cells, err := s.newReplay().At(ctx, p.Clock.To)
	if err != nil {
		return err
	}
	return write(pattern.File{Title: p.Scene.Title, Cells: cells, Rule: s.Rule, Generation: p.Clock.To}, w)
}

// fileSink is an output that is one file.
type fileSink struct {
	file *atomicfile.File
	out  scene.Output
	end  func() error // writes whatever comes after the last frame; may be nil
}

func (s *fileSink) output() scene.Output { return s.out }

func (s *fileSink) wants(sh shot) bool { return s.out.Animated() == (sh.frames > 0) }

func (s *fileSink) finish() (int64, error) {
	if s.end != nil {
		if err := s.end(); err != nil {
			return 0, err
		}
	}
	return s.file.Size(), nil
}

func (s *fileSink) commit() error { return s.file.Commit(true) }

func (s *fileSink) discard() { s.file.Discard() }
