package sonify

import (
	"cmp"
	"image"
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

const (
	// maxHeardCells is the most events in one step that are placed one by one. More are heard in
	// squares, a thousand or so to the region's side.
	maxHeardCells = 1 << 24
	coarseBits    = 10
	// exactBits is the longest side of a region, in bits, whose cells can be placed one by one.
	exactBits = 59
	// mostCauses is how many cells a note remembers.
	mostCauses = 256
)

// listener is what one track hears at one step.
type listener struct {
	*Track
	step   *Step
	region life.Rect
	rule   life.Rule
	state  states.Group // it has no states if all live cells are heard
}

// alive returns the cells of a region that the listener takes to be alive.
func (l listener) alive(cells life.Snapshot, region life.Rect) life.Snapshot {
	if l.state.States == nil {
		return l.rule.Alive(cells.Crop(region))
	}
	return l.state.Cells(cells, region, l.rule.World())
}

// events returns the cells that the track plays.
func (l listener) events() life.Snapshot {
	region := l.region
	if l.Playhead {
		column := bigint.Mod(bigint.Of(l.step.Number), region.Width)
		region.X = bigint.Add(region.X, column)
		region.Width = bigint.Of(1)
	}
	return l.eventsIn(l.Play, region)
}

func (l listener) eventsIn(play Play, region life.Rect) life.Snapshot {
	switch play {
	case Alive:
		return l.alive(l.step.Now, region)
	case Births:
		return l.alive(l.step.Now, region).Erase(l.alive(l.step.Before, region))
	case Deaths:
		return l.alive(l.step.Before, region).Erase(l.alive(l.step.Now, region))
	}
	return life.Snapshot{}
}

// window returns the region in samples: cells, unless there are too many to place.
func (l listener) window(cells life.Snapshot) life.Window {
	sideBits := bigint.Max(l.region.Width, l.region.Height).BitLen()
	if sideBits > exactBits || bigint.Above(cells.Population(), maxHeardCells) {
		return l.region.Window(max(sideBits-coarseBits, 0))
	}
	return l.region.Window(0)
}

func weight(sample life.Sample, scale int) float64 {
	return max(math.Ldexp(sample.Density, min(2*scale, 512)), 1)
}

// vote is the cells that ask for one note.
type vote struct {
	count float64
	// x and y are the sums of the cells' places, each from 0 to 1 rightward and upward.
	x, y   float64
	causes []image.Point // from the corner of the region
}

func (v *vote) add(sample life.Sample, w life.Window) {
	cells := weight(sample, w.Scale)
	v.count += cells
	v.x += float64(cells * ((float64(sample.X) + 0.5) / float64(w.Width)))
	v.y += float64(cells * (1 - float64((float64(sample.Y)+0.5)/float64(w.Height))))
}

// votes returns which cells pick each of n notes.
func (l listener) votes(cells life.Snapshot, n int, keepCauses bool) []vote {
	votes := make([]vote, n)
	if n == 0 || cells.Empty() {
		return votes
	}
	w := l.window(cells)
	note := l.picker(w, n)
	for sample := range cells.Samples(w) {
		v := &votes[note(sample)]
		v.add(sample, w)
		if keepCauses && w.Scale == 0 && len(v.causes) < mostCauses {
			v.causes = append(v.causes, image.Pt(sample.X, sample.Y))
		}
	}
	if l.Pitch == Chord && !l.Drums { // every cell asks for all of it
		return slices.Repeat(votes[:1], n)
	}
	return votes
}

// picker returns the function that picks a sample's note. It uses only arithmetic that gives the
// same bits on every processor.
func (l listener) picker(w life.Window, n int) func(life.Sample) int {
	switch l.Pitch {
	case Fixed, Chord:
		return func(life.Sample) int { return 0 }
	case Distance:
		return func(s life.Sample) int {
			dx, dy := float64(2*s.X+1-w.Width), float64(2*s.Y+1-w.Height)
			distance := math.Sqrt(float64(dx*dx) + float64(dy*dy))
			return min(int(float64(n)*distance/float64(max(w.Width, w.Height))), n-1)
		}
	case Age:
		ages := l.agesUpTo(n-1, w)
		return func(s life.Sample) int { return ages[image.Pt(s.X, s.Y)] }
	case Column:
		starts := noteStarts(w.Width, n)
		return func(s life.Sample) int { return sort.SearchInts(starts, s.X+1) - 1 }
	}
	starts := noteStarts(w.Height, n)
	return func(s life.Sample) int { return sort.SearchInts(starts, w.Height-s.Y) - 1 }
}

// agesUpTo returns the ages of a window's cells. It leaves out the newborn, and all that are heard in squares.
func (l listener) agesUpTo(oldest int, w life.Window) map[image.Point]int {
	ages := map[image.Point]int{}
	observed := l.step.Ages
	if l.State != "" {
		observed = l.step.StateAges[l.State]
	}
	if observed == nil || w.Scale != 0 {
		return ages
	}
	for cell := range observed.Cells(w) {
		if cell.Age > 0 {
			ages[image.Pt(cell.X, cell.Y)] = min(cell.Age, oldest)
		}
	}
	return ages
}

// noteStarts shares a length among n notes. Note i starts at the first position p with ⌊p · n / length⌋ = i.
func noteStarts(length, n int) []int {
	starts := make([]int, n)
	for i := range starts {
		share := big.NewRat(int64(length), int64(n))
		starts[i] = int(bigint.Ceil(bigint.Scaled(share, i)).Int64())
	}
	return starts
}

func count(cells life.Snapshot) float64 {
	n, _ := cells.Population().Float64()
	return min(n, 1e150)
}

// measure returns a figure of the whole region, or NaN if it has none.
func (l listener) measure(figure Figure) float64 {
	switch figure {
	case BirthCount:
		return count(l.eventsIn(Births, l.region))
	case DeathCount:
		return count(l.eventsIn(Deaths, l.region))
	}
	cells := l.eventsIn(Alive, l.region)
	if figure == Population {
		return count(cells)
	}
	var all vote
	w := l.window(cells)
	for sample := range cells.Samples(w) {
		all.add(sample, w)
	}
	if figure == CenterX {
		return all.x / all.count
	}
	return all.y / all.count
}

// nearMiddle returns, as a list, the cause that has some rank in nearness to the middle of them all. The rank goes
// round.
func nearMiddle(causes []image.Point, rank int) []image.Point {
	if len(causes) == 0 {
		return nil
	}
	var sum image.Point
	for _, cell := range causes {
		sum = sum.Add(cell)
	}
	away := func(cell image.Point) float64 {
		way := cell.Sub(sum.Div(len(causes)))
		return math.Hypot(float64(way.X), float64(way.Y))
	}
	nearer := func(a, b image.Point) int { return cmp.Compare(away(a), away(b)) }
	return []image.Point{slices.SortedStableFunc(slices.Values(causes), nearer)[rank%len(causes)]}
}
