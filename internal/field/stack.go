package field

import (
	"context"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// MaxStacked is the most cells in all the generations of a stack.
const MaxStacked = 10_000_000

// stackReader keeps the field of every generation of a gathering.
type stackReader struct {
	gatherer
	levels reader
	window life.Window
	stack  []*Field
	cells  int
	bytes  int64
}

func newStackReader(s Setup) reader {
	r := &stackReader{gatherer: gatherer{Setup: s}, window: s.Gathering.Region.Window(0)}
	if s.Kind != (Born{}) {
		r.levels = s.Kind.newReader(s)
	}
	return r
}

func (r *stackReader) read(ctx context.Context, generation *big.Int, _ life.Rect) (*Field, error) {
	count := r.countTo(generation)
	err := r.gather(count, func(generation *big.Int) (int64, error) {
		err := r.add(ctx, generation)
		return r.bytes, err
	})
	if err != nil || count == 0 {
		return nil, err
	}
	top := *r.stack[count-1]
	top.Stack = r.stack[:count:count]
	return &top, nil
}

func (r *stackReader) add(ctx context.Context, generation *big.Int) (err error) {
	const tileBytes, cellBytes = 800, 50 // with the blocks that are made of them
	var f *Field
	if r.levels != nil {
		if f, err = r.levels.read(ctx, generation, r.Gathering.Region); err != nil {
			return err
		}
	}
	if r.Kind.Traits().Gathers {
		if f, err = r.living(ctx, generation, f); err != nil {
			return err
		}
	}
	if f == nil {
		f = NewBuilder(r.window).Field()
	}
	r.stack = append(r.stack, f)
	r.cells += f.Count()
	r.bytes += int64(tileBytes*len(f.Tiles) + cellBytes*f.Count())
	if r.cells > MaxStacked {
		return mistake.Newf("at generation %v the solid has more than %d cells", generation, MaxStacked).
			Try("stack fewer generations, with from and to, or fewer cells, with camera.region")
	}
	return nil
}

// living returns the cells that are alive at a generation, with their levels in a long exposure. Without one, a cell's
// level is when its present life began.
func (r *stackReader) living(ctx context.Context, generation *big.Int, exposure *Field) (*Field, error) {
	cells, err := r.Run.At(ctx, generation)
	if err != nil {
		return nil, err
	}
	b := NewBuilder(r.window)
	if exposure == nil && len(r.stack) > 0 {
		exposure = r.stack[len(r.stack)-1]
	}
	newborn := Cell{Level: uint16(bornLevels(r.Setup)(len(r.stack)))}
	for sample := range r.Run.Rule().Alive(cells).Samples(r.window) {
		cell, known := exposure.at(image.Pt(sample.X, sample.Y).Add(b.offset))
		if !known {
			cell = newborn
		}
		b.Set(sample.X, sample.Y, cell)
	}
	return b.Field(), nil
}
