package render

import (
	"math"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/life"
)

// Frame holds what one picture shows. It never changes, and does not refer to the universe it came from.
type Frame struct {
	view  View
	marks []mark
}

// mark is one sample of the view's window that is not background.
type mark struct {
	x, y int32
	// ink is an index into the style's table. In a shaded view it is a position along the ramp, from 0 to 255.
	ink uint8
	// weight is the share of full colour in a shaded view, and is otherwise not used.
	weight float32
}

// Moment is the state of a universe at one generation.
type Moment struct {
	Cells life.Snapshot
	// Ages must have observed the view's region, up to and including Cells, if the view is [View.Aged].
	Ages *life.Ages
	// Peak is the density that gets full colour where cells are smaller than pixels. 0 means the
	// [View.Peak] of these cells; an animation is steadier with one that changes smoothly.
	Peak float64
}

// Capture returns the frame that shows a moment in a view.
func (s Style) Capture(v View, m Moment) *Frame {
	if v.Shaded() {
		return &Frame{v, s.shade(v, m)}
	}
	buffer := markBuffers.Get().(*[]mark)
	defer markBuffers.Put(buffer)
	marks := (*buffer)[:0]
	for cell := range m.Ages.Cells(v.window) {
		if ink := s.ink(cell); ink != 0 {
			marks = append(marks, mark{x: int32(cell.X), y: int32(cell.Y), ink: ink})
		}
	}
	*buffer = marks
	return &Frame{v, slices.Clone(marks)}
}

// markBuffers lets a frame be gathered without growing a slice from nothing each time.
var markBuffers = sync.Pool{New: func() any { return new([]mark) }}

// Empty reports whether the frame shows nothing but background.
func (f *Frame) Empty() bool { return len(f.marks) == 0 }

// buckets sorts marks into numbered groups, keeping their order within each.
type buckets struct {
	marks []mark
	ends  []int
}

// fill sorts marks into count groups. A mark goes into every group from first to last that exists.
func (b *buckets) fill(marks []mark, count int, groups func(mark) (first, last int)) {
	b.ends = slices.Grow(b.ends[:0], count+1)[:count+1]
	clear(b.ends)
	for _, m := range marks {
		first, last := groups(m)
		for group := max(first, 0); group <= min(last, count-1); group++ {
			b.ends[group+1]++
		}
	}
	for group := range count {
		b.ends[group+1] += b.ends[group]
	}
	b.marks = slices.Grow(b.marks[:0], b.ends[count])[:b.ends[count]]
	for _, m := range marks {
		first, last := groups(m)
		for group := max(first, 0); group <= min(last, count-1); group++ {
			b.marks[b.ends[group]] = m
			b.ends[group]++
		}
	}
}

func (b *buckets) group(number int) []mark {
	if number == 0 {
		return b.marks[:b.ends[0]]
	}
	return b.marks[b.ends[number-1]:b.ends[number]]
}

func floor(x float64) int { return int(math.Floor(x)) }

func round(x float64) int { return floor(x + 0.5) }
