package synth

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
)

// Recording is a sound in a temporary file, as floats, which cannot clip. It may be played from any place, and several
// times at once.
type Recording struct {
	dir  string
	file *os.File
}

const sampleBytes = 8 // for both sides

// newRecording returns one that fill has written to a path, in a folder that it may use for other files too.
func newRecording(fill func(path string) error) (*Recording, error) {
	dir, err := os.MkdirTemp("", "lifereel-")
	if err != nil {
		return nil, err
	}
	r := &Recording{dir: dir}
	path := filepath.Join(dir, "sound.raw")
	if err = fill(path); err == nil {
		r.file, err = os.Open(path)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Record returns the first so many samples of a source. progress, which may be nil, is told how many are done.
func Record(ctx context.Context, source Source, samples int64, progress func(done int64)) (*Recording, error) {
	return newRecording(func(path string) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		out := bufio.NewWriterSize(file, 1<<16)
		err = eachBlock(ctx, source, samples, func(b *Block, start int64) error {
			if start%(1024*blockSize) == 0 && progress != nil {
				progress(start)
			}
			var data [sampleBytes * blockSize]byte
			for i := range 2 * blockSize {
				binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(b[i%2][i/2]))
			}
			_, err := out.Write(data[:])
			return err
		})
		return cmp.Or(err, out.Flush(), file.Close())
	})
}

// eachBlock visits those that hold a source's first so many samples.
func eachBlock(ctx context.Context, source Source, samples int64, visit func(b *Block, start int64) error) error {
	var b Block
	for start := int64(0); start < samples; start += blockSize {
		if start%(64*blockSize) == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := source.Fill(&b); err != nil {
			return err
		}
		if err := visit(&b, start); err != nil {
			return err
		}
	}
	return nil
}

// From plays the recording from a sample. After its end there is silence.
func (r *Recording) From(sample int64) Source {
	rest := io.NewSectionReader(r.file, sampleBytes*sample, math.MaxInt64/2)
	return &playback{samples: bufio.NewReaderSize(rest, 1<<16)}
}

type playback struct {
	samples *bufio.Reader
	data    [sampleBytes * blockSize]byte
}

func (p *playback) Fill(out *Block) error {
	read, err := io.ReadFull(p.samples, p.data[:])
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	clear(p.data[read:])
	for i := range 2 * blockSize {
		out[i%2][i/2] = math.Float32frombits(binary.LittleEndian.Uint32(p.data[4*i:]))
	}
	return nil
}

// Close removes the recording.
func (r *Recording) Close() {
	_ = r.file.Close()
	_ = os.RemoveAll(r.dir)
}
