// Package lifetest supports the tests. It holds the naive stepper that every engine is checked
// against, which shares no code with them.
package lifetest

import (
	"image"
	"strings"
)

// Rule is a rule written as plainly as possible.
type Rule struct {
	Range int
	// Next returns a cell's next state. at gives the state at an offset from it.
	Next func(at func(dx, dy int) uint8) uint8
	// World is the bounded world, or empty for the infinite plane.
	World image.Rectangle
	// Beyond returns the cell that is read in place of one outside the world, both counted from the
	// world's top-left cell. If it is nil, the outside is dead.
	Beyond func(x, y int) (int, int)
}

// Totalistic returns the two-state rule with the given digits for birth and survival.
func Totalistic(birth, survival string) Rule {
	return Rule{Range: 1, Next: func(at func(dx, dy int) uint8) uint8 {
		count := at(-1, -1) + at(0, -1) + at(1, -1) + at(-1, 0) + at(1, 0) + at(-1, 1) + at(0, 1) + at(1, 1)
		wanted := birth
		if at(0, 0) == 1 {
			wanted = survival
		}
		if strings.IndexByte(wanted, '0'+count) >= 0 {
			return 1
		}
		return 0
	}}
}

// Life returns Conway's rule.
func Life() Rule { return Totalistic("3", "23") }

// Bounded returns the rule in a world with dead edges.
func (r Rule) Bounded(width, height int) Rule {
	r.World = image.Rect(0, 0, width, height).Sub(image.Pt(width/2, height/2))
	return r
}

// Torus returns the rule in a world that wraps.
func (r Rule) Torus(width, height int) Rule {
	r.Beyond = func(x, y int) (int, int) { return (x%width + width) % width, (y%height + height) % height }
	return r.Bounded(width, height)
}

// Step returns the next generation, working out one cell at a time.
func (r Rule) Step(cells Cells) Cells {
	area := r.World
	if area.Empty() {
		area = cells.Bounds().Inset(-r.Range)
	}
	padded := area.Inset(-r.Range)
	grid := make([]uint8, 0, padded.Dx()*padded.Dy())
	for y := padded.Min.Y; y < padded.Max.Y; y++ {
		for x := padded.Min.X; x < padded.Max.X; x++ {
			p := image.Pt(x, y)
			if r.Beyond != nil && !p.In(r.World) {
				p = image.Pt(r.Beyond(x-r.World.Min.X, y-r.World.Min.Y)).Add(r.World.Min)
			}
			grid = append(grid, cells[p])
		}
	}
	next := Cells{}
	here := 0
	at := func(dx, dy int) uint8 { return grid[here+dy*padded.Dx()+dx] }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			here = (y-padded.Min.Y)*padded.Dx() + x - padded.Min.X
			if state := r.Next(at); state != 0 {
				next[image.Pt(x, y)] = state
			}
		}
	}
	return next
}

// Run returns generations 0 to last.
func (r Rule) Run(seed Cells, last int) []Cells {
	history := []Cells{seed}
	for range last {
		history = append(history, r.Step(history[len(history)-1]))
	}
	return history
}

// AgeIn returns a cell's age in the last generation of a history, or how long it has been dead and
// the age it reached. ever is false if it never lived.
func AgeIn(history []Cells, p image.Point) (age, dead int, ever bool) {
	last := len(history) - 1
	for dead <= last && history[last-dead][p] == 0 {
		dead++
	}
	for g := last - dead - 1; g >= 0 && history[g][p] != 0; g-- {
		age++
	}
	return age, dead, dead <= last
}
