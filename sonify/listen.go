package sonify

import (
	"image"
	"math"
	"math/big"
	"sort"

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

// ear is what one track hears at one step.
type ear struct {
	*Track
	step   *Step
	region life.Rect
	rule   life.Rule
}

// events returns the cells that the track plays.
func (e ear) events() life.Snapshot {
	region := e.region
	if e.Playhead {
		region.X, region.Width = bigint.Add(region.X, bigint.Mod(bigint.Of(e.step.Number), region.Width)), bigint.Of(1)
	}
	return e.eventsIn(e.Play, region)
}

func (e ear) eventsIn(play Play, region life.Rect) life.Snapshot {
	switch play {
	case Alive:
		return e.rule.Alive(e.step.Now.Crop(region))
	case Births:
		return e.rule.Births(e.step.Before.Crop(region), e.step.Now.Crop(region))
	case Deaths:
		return e.rule.Deaths(e.step.Before.Crop(region), e.step.Now.Crop(region))
	}
	return life.Snapshot{}
}

// window returns the region in samples: cells, unless there are too many to place.
func (e ear) window(cells life.Snapshot) life.Window {
	if sideBits := bigint.Max(e.region.Width, e.region.Height).BitLen(); sideBits > exactBits || bigint.Above(cells.Population(), maxHeardCells) {
		return e.region.Window(max(sideBits-coarseBits, 0))
	}
	return e.region.Window(0)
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
func (e ear) votes(cells life.Snapshot, n int, keepCauses bool) []vote {
	votes := make([]vote, n)
	if cells.Empty() {
		return votes
	}
	w := e.window(cells)
	note := e.picker(w, n)
	for sample := range cells.Samples(w) {
		v := &votes[note(sample)]
		if v.add(sample, w); keepCauses && w.Scale == 0 && len(v.causes) < mostCauses {
			v.causes = append(v.causes, image.Pt(sample.X, sample.Y))
		}
	}
	return votes
}

// picker returns the function that picks a sample's note. It uses only arithmetic that gives the
// same bits on every processor.
func (e ear) picker(w life.Window, n int) func(life.Sample) int {
	switch e.Pitch {
	case Fixed:
		return func(life.Sample) int { return 0 }
	case Distance:
		return func(s life.Sample) int {
			dx, dy := float64(2*s.X+1-w.Width), float64(2*s.Y+1-w.Height)
			return min(int(float64(n)*math.Sqrt(float64(dx*dx)+float64(dy*dy))/float64(max(w.Width, w.Height))), n-1)
		}
	case Age:
		ages := map[image.Point]int{}
		if e.step.Ages != nil && w.Scale == 0 {
			for cell := range e.step.Ages.Cells(w) {
				if cell.Age > 0 {
					ages[image.Pt(cell.X, cell.Y)] = min(cell.Age, n-1)
				}
			}
		}
		return func(s life.Sample) int { return ages[image.Pt(s.X, s.Y)] }
	}
	length := map[Pitch]int{Row: w.Height, Column: w.Width}[e.Pitch]
	// Note i starts at the first position p with ⌊p · n / length⌋ = i.
	starts := make([]int, n)
	for i := range starts {
		starts[i] = int(bigint.Ceil(bigint.Scaled(big.NewRat(int64(length), int64(n)), i)).Int64())
	}
	return func(s life.Sample) int {
		if e.Pitch == Column {
			return sort.SearchInts(starts, s.X+1) - 1
		}
		return sort.SearchInts(starts, w.Height-s.Y) - 1
	}
}

func count(cells life.Snapshot) float64 {
	n, _ := cells.Population().Float64()
	return min(n, 1e150)
}

// measure returns a figure of the whole region, or NaN if it has none.
func (e ear) measure(figure Figure) float64 {
	switch figure {
	case BirthCount:
		return count(e.eventsIn(Births, e.region))
	case DeathCount:
		return count(e.eventsIn(Deaths, e.region))
	}
	cells := e.eventsIn(Alive, e.region)
	if figure == Population {
		return count(cells)
	}
	var all vote
	w := e.window(cells)
	for sample := range cells.Samples(w) {
		all.add(sample, w)
	}
	return map[Figure]float64{CenterX: all.x, CenterY: all.y}[figure] / all.count
}
