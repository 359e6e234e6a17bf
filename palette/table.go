package palette

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
)

const (
	// maxColors leaves one of a GIF's 256 indices free for transparency.
	maxColors = 255
	// leastFadeColors is what a fade keeps even when the ages alone could fill the table.
	leastFadeColors = 24
)

// Table holds every colour that a Ramp gives, and finds a cell's by lookup. There are at most 255, or 256 if
// the ramp's are distinct.
type Table struct {
	ramp    Ramp
	shades  []Shade
	known   map[color.NRGBA]uint8
	indices []uint8 // by generations dead, then age

	// A faint trail stays within reach of the ground, in OkLab.
	ground color.NRGBA
	reach  float64
}

// Shade is one colour of a Table.
type Shade struct {
	Color    color.NRGBA
	Position float64     // along the ramp, from 0 to 1
	Strength float64     // 1 for a live cell, falling to 0 for the background
	Unfaded  color.NRGBA // the colour that it is a faded form of
}

// Table works out the ramp's colours. Where there would be more than 255, the fade gets fewer steps
// and hues; live cells keep their exact colours unless they alone need more than 230.
func (r Ramp) Table() (*Table, error) {
	switch {
	case len(r.Colors) == 0:
		return nil, errors.New("palette: a ramp needs at least one colour")
	case r.Span < 1 || r.Trail < 0 || max(r.Span, r.Trail) > MaxSpan:
		return nil, fmt.Errorf("palette: span must be from 1, and trail from 0, to %d", MaxSpan)
	}
	r = r.clone()
	if t := r.tabulate(0, 0, r.mostSteps()); t != nil {
		return t, nil
	}
	if r.Distinct && r.Span < maxColors {
		steps := maxColors/min(len(r.Colors), r.Span+1) - 1
		if t := r.tabulate(0, 0, min(max(steps, 0), r.mostSteps())); t != nil {
			return t, nil
		}
	}
	room := maxColors - 1 - min(r.Trail, 1)*leastFadeColors
	liveHues := 0
	live := r.tabulate(0, 0, 0)
	if live == nil || len(live.shades)-1 > room {
		liveHues = room
		live = r.tabulate(liveHues, 0, 0)
	}
	// The fade shares what is left about evenly between its hues and its steps.
	free := maxColors - len(live.shades)
	leastFadeHues := min(len(live.shades)-1, int(math.Sqrt(float64(free)))+1, max(free, 1))
	if len(r.TrailColors) > 0 {
		leastFadeHues = 1
	}
	steps := min(r.mostSteps(), free/leastFadeHues)
	return r.tabulate(liveHues, free/max(steps, 1), steps), nil
}

// tabulate builds a table whose live and fading cells are rounded to so many positions along the
// ramp (0 for no rounding), and whose fade has so many steps. It returns nil if that is too many colours.
func (r Ramp) tabulate(liveHues, fadeHues, steps int) *Table {
	t := &Table{ramp: r, known: map[color.NRGBA]uint8{}, indices: make([]uint8, (r.Span+1)*(r.Trail+1))}
	t.add(Shade{Color: r.Background, Unfaded: r.At(0)})
	row := t.indices[:r.Span+1]
	if !t.fill(row, liveHues, r.living) {
		return nil
	}
	if r.Faint && steps > 0 {
		t.ground = r.ground()
		t.reach = faintReach(t.ground, t.shades[1:])
	}
	if len(r.TrailColors) > 0 {
		fadeHues = 1
	}
	lastStep := 0
	for dead := 1; dead <= r.Trail && steps > 0; dead++ {
		previous := row
		row = t.indices[dead*(r.Span+1):][:r.Span+1]
		step := r.fadeStep(dead, steps)
		if step == lastStep {
			copy(row, previous)
		} else if !t.fill(row, fadeHues, func(position float64) Shade { return t.dead(position, step, steps) }) {
			return nil
		}
		lastStep = step
	}
	return t
}

// fadeStep returns which of so many steps, from 1, is nearest to a cell that has been dead for some generations.
func (r Ramp) fadeStep(dead, steps int) int {
	nearest := (2*dead*(steps+1) + r.Trail + 1) / (2 * (r.Trail + 1))
	if r.Faint {
		nearest = 1 + int(math.Round(float64(steps)*(1-r.faintShare(dead))))
	} else if len(r.TrailColors) > 0 {
		nearest = 1 + (dead-1)*steps/r.Trail
	}
	return min(max(nearest, 1), steps)
}

func (r Ramp) mostShades() int {
	if r.Distinct {
		return maxColors + 1
	}
	return maxColors
}

// living returns the shade of a live cell at a position.
func (r Ramp) living(position float64) Shade {
	c := r.At(position)
	return Shade{Color: c, Position: position, Strength: 1, Unfaded: c}
}

// fill finds the index of every age, given the shade at each position. It reports whether they fitted.
func (t *Table) fill(row []uint8, hues int, shadeAt func(position float64) Shade) bool {
	last := math.NaN()
	for age := range row {
		position := t.ramp.position(age)
		if hues == 1 {
			position = 0
		} else if hues > 1 && hues < len(row) {
			gaps := float64(hues - 1)
			position = math.Round(position*gaps) / gaps
		}
		if position == last {
			row[age] = row[age-1]
			continue
		}
		last = position
		row[age] = t.add(shadeAt(position))
		if len(t.shades) > t.ramp.mostShades() {
			return false
		}
	}
	return true
}

func (t *Table) add(shade Shade) uint8 {
	index, known := t.known[shade.Color]
	// Flat colours that have an age each stay apart even if they are alike, so that a shade tells its position.
	apart := t.ramp.Flat && shade.Strength == 1 && t.ramp.Span < len(t.ramp.Colors)
	if known && (!apart || t.shades[index] == shade) {
		return index
	}
	index = uint8(len(t.shades))
	t.known[shade.Color] = index
	t.shades = append(t.shades, shade)
	return index
}

// Ramp returns what the table was built from.
func (t *Table) Ramp() Ramp { return t.ramp.clone() }

// Shades returns the table's colours. The first is the background.
func (t *Table) Shades() []Shade { return slices.Clone(t.shades) }

// Index returns which of the table's shades a cell has. dead is 0 for a live cell, and otherwise the
// number of generations since its last live one, whose age is given. Neither may be negative.
func (t *Table) Index(age, dead int) uint8 {
	if dead > t.ramp.Trail {
		return 0
	}
	return t.indices[dead*(t.ramp.Span+1)+min(age, t.ramp.Span)]
}
