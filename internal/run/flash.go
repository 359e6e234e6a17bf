package run

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
)

// An animation flashes when the mean luminance of a window, a third of its width and height, swings
// by leastSwing or more over mostSwings times in a second.
const (
	leastSwing   = 0.1
	mostSwings   = 3
	windowBlocks = paint.Blocks / 3
	windows      = paint.Blocks - windowBlocks + 1
)

func loopsForEver(o scene.Output) bool { return o.Format == scene.GIF || o.Format == scene.APNG }

// flashWatch follows the frames of an animation, in order.
type flashWatch struct {
	seen, stillEmpty bool // whether any picture shows a cell, and the still none

	fps     float64
	frames  int
	now     int
	opening []seenShot // to be seen again when the animation loops
	windows [windows][windows]swings
	flashed *int
}

type seenShot struct {
	brightness *paint.Brightness
	frames     int
}

// swings follows the luminance of one window.
type swings struct {
	low, high float32 // since the last swing
	direction int
	count     int
	times     [mostSwings]int // of the latest swings
}

func newFlashWatch(fps *big.Rat, frames int) *flashWatch {
	return &flashWatch{fps: bigint.Float(fps), frames: frames}
}

func (w *flashWatch) see(b *paint.Brightness, frames int) {
	if w.seen = w.seen || !b.Empty; frames == 0 {
		w.stillEmpty = b.Empty
		return
	}
	if w.now < w.frames && float64(w.now) < 2*w.fps && len(w.opening) < 2000 {
		w.opening = append(w.opening, seenShot{b, frames})
	}
	for i := 0; i < windows*windows && w.flashed == nil; i++ {
		var sum float32
		for _, row := range b.Blocks[i/windows:][:windowBlocks] {
			for _, block := range row[i%windows:][:windowBlocks] {
				sum += block
			}
		}
		w.follow(&w.windows[i/windows][i%windows], sum/(windowBlocks*windowBlocks))
	}
	w.now += frames
}

func (w *flashWatch) follow(s *swings, luminance float32) {
	if w.now == 0 {
		s.low, s.high = luminance, luminance
	}
	s.low, s.high = min(s.low, luminance), max(s.high, luminance)
	switch {
	case s.direction <= 0 && luminance-s.low >= leastSwing:
		s.direction = 1
	case s.direction >= 0 && s.high-luminance >= leastSwing:
		s.direction = -1
	default:
		return
	}
	oldest := &s.times[s.count%mostSwings]
	if s.count >= mostSwings && float64(w.now-*oldest) < w.fps {
		w.flashed = new(*oldest % w.frames)
	}
	s.low, s.high, s.count, *oldest = luminance, luminance, s.count+1, w.now
}

// finish returns the second at which the animation first flashes, if it does.
func (w *flashWatch) finish(loops bool) (at float64, flashes bool) {
	for i := 0; loops && len(w.opening) > 0 && float64(w.now-w.frames) < 2*w.fps; i++ {
		again := w.opening[i%len(w.opening)]
		w.see(again.brightness, again.frames)
	}
	if w.flashed == nil {
		return 0, false
	}
	return float64(*w.flashed) / w.fps, true
}
