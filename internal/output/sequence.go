package output

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/output/ledger"
	"github.com/lifereel/lifereel/internal/picture/pen"
)

// sequenceSink is a file for each frame of the work's part.
type sequenceSink struct {
	out    Output
	work   *Work
	folder *atomicfile.Folder
	ledger *ledger.Ledger
	stamps []ledger.Stamp // of each frame of the part
	kept   map[int]bool
	bytes  atomic.Int64

	plotted plotted
}

func openSequence(ctx context.Context, out Output, w *Work) (Sink, error) {
	folder, err := atomicfile.OpenFolder(out.Path)
	if err != nil {
		return nil, err
	}
	s := &sequenceSink{
		out:    out,
		work:   w,
		folder: folder,
		ledger: ledger.New(out.Path, fmt.Append(slices.Clone(w.Fingerprint), w.Book.Size)),
		stamps: make([]ledger.Stamp, w.Part.Length()),
		kept:   map[int]bool{},
	}
	if w.Resume {
		s.keepFinished(ctx)
	}
	return s, nil
}

// keepFinished finds the frames that need not be drawn again.
func (s *sequenceSink) keepFinished(ctx context.Context) {
	others := 0
	for i := 0; i < len(s.stamps) && ctx.Err() == nil; i++ {
		s.work.Progress.Tell("checking", i, len(s.stamps))
		frame := s.work.Part.First + i
		size, stamp, vouched := s.ledger.Check(frame, s.out.FramePath(frame))
		if vouched {
			s.stamps[i] = stamp
			s.kept[frame] = true
			s.bytes.Add(size)
		} else if size > 0 {
			others++
		}
	}
	if others > 0 {
		s.work.Warn(fmt.Sprintf("--resume draws %d of the frames in %s again: "+
			"they are from another scene, other files or another build, or were changed", others, s.out.Path))
	}
}

func (s *sequenceSink) lacks(frame int) bool {
	return frame >= s.work.Part.First && frame < s.work.Part.End && !s.kept[frame]
}

func (s *sequenceSink) Wants(frames Span) bool {
	for frame := frames.First; frame < frames.End; frame++ {
		if s.lacks(frame) {
			return true
		}
	}
	return false
}

func (s *sequenceSink) NewEncoder() Encoder {
	write := s.out.Format.newPageWriter(s.work.Book, s.out)
	return func(ctx context.Context, p *Picture) (func() error, error) {
		var effort pen.Effort
		fill := func(w io.Writer) (err error) {
			effort, err = write(ctx, p, w)
			return err
		}
		for frame := p.Frames.First; frame < p.Frames.End; frame++ {
			if !s.lacks(frame) {
				continue
			}
			if err := s.writeFrame(frame, fill); err != nil {
				return nil, err
			}
			s.plotted.add(effort)
			// The picture's other frames are copies of this one.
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
	s.stamps[frame-s.work.Part.First] = s.ledger.Note(frame, hash)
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

func (s *sequenceSink) Finish(context.Context) (Result, error) {
	if err := s.verify(); err != nil {
		return Result{}, err
	}
	if s.work.Part.End == s.work.Frames {
		s.warnOfLeftovers()
	}
	result := s.out.Expect(s.work)
	result.Bytes = s.bytes.Load()
	result.Plot = s.plotted.millimetres(s.work)
	result.Kept = len(s.kept)
	if part := s.work.Part; part.Length() < s.work.Frames {
		result.Part = &part
		result.Frames = part.Length()
		result.Seconds = nil
	}
	return result, nil
}

// verify fails if any frame has gone, or has been replaced, since it was written.
func (s *sequenceSink) verify() error {
	var gone, replaced []string
	for i, stamp := range s.stamps {
		frame := s.work.Part.First + i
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
	var leftovers []string
	known := s.ledger.Length()
	for frame := s.work.Frames; frame < MaxFrames; frame++ {
		path := s.out.FramePath(frame)
		if _, err := os.Lstat(path); err == nil {
			leftovers = append(leftovers, path)
		} else if frame >= known {
			break
		}
	}
	if leftovers != nil {
		s.work.Warn(fmt.Sprintf("frames from %s on, %d in all, are left over from a longer render; "+
			"delete them before you use the sequence", leftovers[0], len(leftovers)))
	}
}

func (s *sequenceSink) Commit() error { return nil }

func (s *sequenceSink) Discard() {
	s.ledger.Close()
	s.folder.Close()
}
