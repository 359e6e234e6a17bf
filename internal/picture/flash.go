package picture

import "github.com/lifereel/lifereel/internal/picture/paint"

// An animation flashes when the mean luminance of a window, a third of its width and height, swings
// by leastSwing or more over mostSwings times in a second.
const (
	leastSwing   = 0.1
	mostSwings   = 3
	windowBlocks = paint.Blocks / 3
	windows      = paint.Blocks - windowBlocks + 1
)

// The opening of a loop, which is seen again after its end, is so many seconds and at most so many pictures.
const openingSeconds, longestOpening = 2, 2000

// flashWatch follows the frames of an animation, in order.
type flashWatch struct {
	fps     float64
	frames  int
	now     int
	opening []seenPicture
	windows [windows][windows]swings
	flashed *int // the frame at which the first flashing began
}

type seenPicture struct {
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

func (w *flashWatch) see(b *paint.Brightness, frames int) {
	if w.now < w.frames && float64(w.now) < openingSeconds*w.fps && len(w.opening) < longestOpening {
		w.opening = append(w.opening, seenPicture{b, frames})
	}
	for i := 0; i < windows*windows && w.flashed == nil; i++ {
		top, left := i/windows, i%windows
		w.follow(&w.windows[top][left], meanOfWindow(b, top, left))
	}
	w.now += frames
}

func meanOfWindow(b *paint.Brightness, top, left int) float32 {
	var sum float32
	for _, row := range b.Blocks[top:][:windowBlocks] {
		for _, block := range row[left:][:windowBlocks] {
			sum += block
		}
	}
	return sum / (windowBlocks * windowBlocks)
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
	*oldest = w.now
	s.count++
	s.low, s.high = luminance, luminance
}

// finish returns the second at which the animation first flashes, if it does.
func (w *flashWatch) finish(loops bool) (at float64, flashes bool) {
	for i := 0; loops && len(w.opening) > 0 && float64(w.now-w.frames) < openingSeconds*w.fps; i++ {
		again := w.opening[i%len(w.opening)]
		w.see(again.brightness, again.frames)
	}
	if w.flashed == nil {
		return 0, false
	}
	return float64(*w.flashed) / w.fps, true
}
