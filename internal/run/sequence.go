package run

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/output/ledger"
	"github.com/lifereel/lifereel/internal/scene"
)

// sequenceSink is a file for each frame.
type sequenceSink struct {
	plan   *Plan
	out    scene.Output
	span   Span
	folder *atomicfile.Folder
	ledger *ledger.Ledger
	stamps []ledger.Stamp // of each frame of the span
	kept   map[int]bool
	bytes  atomic.Int64
}

func (p *Plan) newSequenceSink(ctx context.Context, out scene.Output) (sink, error) {
	s := &sequenceSink{plan: p, out: out, span: p.options.Share.span(p.Frames), kept: map[int]bool{}}
	fingerprint, err := p.Scene.Fingerprint()
	if err != nil {
		return nil, err
	}
	if s.folder, err = atomicfile.OpenFolder(out.Path); err != nil {
		return nil, err
	}
	s.stamps = make([]ledger.Stamp, s.span.End-s.span.First)
	s.ledger = ledger.New(out.Path, fmt.Append(fingerprint, p.Book.Size))
	others := 0
	for frame := s.span.First; frame < s.span.End && p.options.Share.Resume && ctx.Err() == nil; frame++ {
		p.options.progress("checking", frame-s.span.First, s.span.End-s.span.First)
		if size, stamp, vouched := s.ledger.Check(frame, out.FramePath(frame)); vouched {
			s.stamps[frame-s.span.First] = stamp
			s.kept[frame] = true
			s.bytes.Add(size)
		} else if size > 0 {
			others++
		}
	}
	if others > 0 {
		p.options.warn(fmt.Sprintf("--resume draws %d of the frames in %s again: they are from another scene, other files or another build, or were changed", others, out.Path))
	}
	return s, nil
}

func (s *sequenceSink) lacks(frame int) bool {
	return frame >= s.span.First && frame < s.span.End && !s.kept[frame]
}

func (s *sequenceSink) wants(sh shot) bool {
	for frame := sh.first; frame < sh.first+sh.frames; frame++ {
		if s.lacks(frame) {
			return true
		}
	}
	return false
}

func (s *sequenceSink) newEncoder() encoder {
	write := newStillWriter(s.plan.Book, s.out)
	return func(ctx context.Context, j *job) (func() error, error) {
		fill := func(w io.Writer) error { return write(ctx, j, w) }
		for frame := j.first; frame < j.first+j.frames; frame++ {
			if !s.lacks(frame) {
				continue
			}
			if err := s.writeFrame(frame, fill); err != nil {
				return nil, err
			}
			// The shot's other frames are copies of this one.
			fill = func(w io.Writer) error { return copyFile(w, s.out.FramePath(frame)) }
		}
		return nil, nil
	}
}

// writeFrame streams a frame to its file, since a vector one can be hundreds of megabytes.
func (s *sequenceSink) writeFrame(frame int, fill func(io.Writer) error) error {
	hash := s.ledger.NewHash(frame)
	size, err := s.folder.WriteFile(s.out.FramePath(frame), func(w io.Writer) error {
		return fill(io.MultiWriter(w, hash))
	})
	if err != nil {
		return err
	}
	s.stamps[frame-s.span.First] = s.ledger.Note(frame, hash)
	s.bytes.Add(size)
	return nil
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(w, file)
	return err
}

// describe adds what only a sequence has to its result.
func (s *sequenceSink) describe(r *Result) {
	if r.Kept = len(s.kept); s.span != (Span{0, s.plan.Frames}) {
		r.Part, r.Frames, r.Seconds = &s.span, s.span.End-s.span.First, nil
	}
}

func (s *sequenceSink) finish() (int64, error) {
	if err := s.verify(); err != nil {
		return 0, err
	}
	s.warnOfLeftovers()
	return s.bytes.Load(), nil
}

// verify fails if any frame has gone, or has been replaced, since it was written.
func (s *sequenceSink) verify() error {
	var gone, replaced []string
	for i, stamp := range s.stamps {
		frame := s.span.First + i
		path := s.out.FramePath(frame)
		if _, err := os.Lstat(path); err != nil {
			gone = append(gone, path)
		} else if s.ledger.Replaced(frame, path, stamp) {
			replaced = append(replaced, path)
		}
	}
	switch {
	case gone != nil:
		return fmt.Errorf("%d of the frames, starting with %s, were moved or deleted during the render; "+
			"--resume draws them again", len(gone), gone[0])
	case replaced != nil:
		return fmt.Errorf("another render wrote over %d of the frames, starting with %s; "+
			"give each render its own --out-dir", len(replaced), replaced[0])
	}
	return nil
}

// warnOfLeftovers tells of frames past the last, which a program that reads the sequence would take for part of it.
func (s *sequenceSink) warnOfLeftovers() {
	first, count := "", 0
	for frame, known := s.plan.Frames, s.ledger.Length(); frame < scene.MaxFrames && s.span.End == s.plan.Frames; frame++ {
		if _, err := os.Lstat(s.out.FramePath(frame)); err == nil {
			first, count = cmp.Or(first, s.out.FramePath(frame)), count+1
		} else if frame >= known {
			break
		}
	}
	if count > 0 {
		s.plan.options.warn(fmt.Sprintf("frames from %s on, %d in all, are left over from a longer render; delete them before you use the sequence", first, count))
	}
}

func (s *sequenceSink) output() scene.Output { return s.out }
func (s *sequenceSink) commit() error        { return nil }

func (s *sequenceSink) discard() {
	s.ledger.Close()
	s.folder.Close()
}
