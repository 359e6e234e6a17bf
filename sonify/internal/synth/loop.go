package synth

import (
	"context"
	"io"
	"math"
)

// WriteLoop is [WriteWAV] for a file that loops: for the first samples of fade, what follows its end dissolves into
// its start at equal power. play must return the same sound each time. It is played twice, so that none is stored.
func WriteLoop(
	ctx context.Context, w io.Writer, play func() Source, samples, fade int64, progress func(seconds float64),
) error {
	l := &loop{start: play(), sequel: play(), fade: fade, offset: int(samples % blockSize)}
	file := wavWriter{source: l, samples: samples, gain: 1, loops: true, progress: progress}
	// On the way to the end, the volume comes down and recovers as it will have when the loop comes round.
	for number := range samples/blockSize + 1 {
		if err := l.sequel.Fill(&l.held); err != nil {
			return err
		}
		file.gain = min(file.gain+recovery*(1-file.gain), l.held.limit())
		if number%64 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return file.write(ctx, w)
}

// loop is a sound whose start is mixed with what follows its end.
type loop struct {
	start, sequel Source
	now, fade     int64
	// The sequel's next sample is at an offset into the block that is held.
	held   Block
	offset int
}

func (l *loop) Fill(out *Block) error {
	if err := l.start.Fill(out); err != nil || l.now >= l.fade {
		return err
	}
	for i := 0; i < blockSize && l.now < l.fade; i++ {
		rising, falling := math.Sincos(math.Pi / 2 * float64(l.now) / float64(l.fade))
		for side := range out {
			out[side][i] = float32(rising)*out[side][i] + float32(falling)*l.held[side][l.offset]
		}
		l.now++
		l.offset = (l.offset + 1) % blockSize
		if l.offset > 0 {
			continue
		}
		if err := l.sequel.Fill(&l.held); err != nil {
			return err
		}
	}
	return nil
}
