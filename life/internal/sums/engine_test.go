package sums_test

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/topology"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
	"github.com/lifereel/lifereel/life/internal/sums"
)

// counting is a rule of the family, as text and as the naive stepper runs it.
type counting struct {
	reach, states   int
	shape           string // what follows N
	weight          func(dx, dy int) int
	byState         []int // nil counts state 1 alone
	survival, birth [][2]int
}

func square(_, _ int) int { return 1 }

func cross(dx, dy int) int {
	if dx*dy == 0 {
		return 1
	}
	return 0
}

var (
	bosco    = counting{5, 2, "M", square, nil, [][2]int{{34, 58}}, [][2]int{{34, 45}}}
	majority = counting{2, 2, "M", square, nil, [][2]int{{13, 25}}, [][2]int{{13, 25}}}
	// Under flood, any cell spreads at the speed of light, and dies at once.
	flood = counting{2, 2, "M", square, nil, nil, [][2]int{{1, 25}}}
)

func (c counting) String() string {
	return fmt.Sprintf("R%d,C%d,M1,S%v,B%v,N%s",
		c.reach, c.states, rules.Counts(c.survival), rules.Counts(c.birth), c.shape)
}

func (c counting) naive(grid topology.Grid) Rule {
	var neighbours [][3]int
	for dy := -c.reach; dy <= c.reach; dy++ {
		for dx := -c.reach; dx <= c.reach; dx++ {
			if weight := c.weight(dx, dy); weight != 0 {
				neighbours = append(neighbours, [3]int{dx, dy, weight})
			}
		}
	}
	byState := [256]int{1: 1}
	copy(byState[:], c.byState)
	rule := Rule{Range: c.reach, Next: func(at func(dx, dy int) uint8) uint8 {
		count := 0
		for _, n := range neighbours {
			count += n[2] * byState[at(n[0], n[1])]
		}
		switch state := int(at(0, 0)); {
		case state == 0 && among(count, c.birth), state == 1 && among(count, c.survival):
			return 1
		case state == 0:
			return 0
		default:
			return uint8((state + 1) % c.states)
		}
	}}
	switch grid.Kind {
	case topology.Torus:
		return rule.Torus(int(grid.Width), int(grid.Height))
	case topology.Plane:
		return rule.Bounded(int(grid.Width), int(grid.Height))
	}
	return rule
}

func among(count int, intervals [][2]int) bool {
	for _, in := range intervals {
		if count >= in[0] && count <= in[1] {
			return true
		}
	}
	return false
}

func (c counting) engine(grid topology.Grid, seed Cells) *sums.Engine {
	return sums.New(Must(rules.Parse(c.String())), grid, quadtree.Tree(seed.Snapshot()), 3)
}

// follow compares every generation with the naive stepper's, and returns the engine.
func (c counting) follow(t *testing.T, grid topology.Grid, seed Cells, steps int) *sums.Engine {
	t.Helper()
	engine := c.engine(grid, seed)
	history := c.naive(grid).Run(seed, steps)
	for generation, want := range history[1:] {
		engine.Step()
		what := fmt.Sprintf("generation %d of %.60s%s", generation+1, c, grid.Suffix())
		Same(t, what, life.Snapshot(engine.Cells()), want)
		if got := engine.Population(); got != int64(len(want)) {
			t.Fatalf("%s: population %d, want %d", what, got, len(want))
		}
	}
	return engine
}

func torus(width, height int64) topology.Grid {
	return topology.Grid{Kind: topology.Torus, Width: width, Height: height}
}

func walled(width, height int64) topology.Grid {
	return topology.Grid{Kind: topology.Plane, Width: width, Height: height}
}

// soupIn fills a bounded world, or a patch of the plane.
func soupIn(grid topology.Grid, states int) Cells {
	if !grid.Finite() {
		return Random(1, image.Rect(-20, -15, 20, 15), states)
	}
	left, right := grid.Columns()
	top, bottom := grid.Rows()
	return Random(1, image.Rect(int(left), int(top), int(right), int(bottom)), states)
}

// weighted returns a rule with weights of up to most either way. It makes about half of all counts a birth.
func weighted(reach, most int, byState ...int) counting {
	random := rand.New(rand.NewPCG(1, 2))
	side := 2*reach + 1
	weights := make([]int, side*side)
	var shape strings.Builder
	shape.WriteString("W")
	highest := 0
	for i := range weights {
		weights[i] = most - random.IntN(most/4+1)
		digits := weights[i]
		if i%7 == 3 {
			weights[i], digits = -weights[i], digits|0x80
		}
		highest += max(weights[i], 0)
		fmt.Fprintf(&shape, "%02x", digits)
	}
	shape.WriteString(",")
	for _, weight := range byState {
		fmt.Fprintf(&shape, "%x", weight)
	}
	weight := func(dx, dy int) int { return weights[(dy+reach)*side+dx+reach] }
	return counting{
		reach, len(byState), shape.String(), weight, byState,
		[][2]int{{0, highest / 4}, {highest / 2, highest}},
		[][2]int{{highest / 3, highest / 2}, {highest - 9, highest}},
	}
}

func TestEveryKindOfRuleInEveryKindOfWorld(t *testing.T) {
	diamond := func(dx, dy int) int { return min(1, 4/max(1, max(dx, -dx)+max(dy, -dy))) }
	circle := func(dx, dy int) int { return min(1, 12/max(1, dx*dx+dy*dy)) }
	for name, rule := range map[string]counting{
		"square":  bosco,
		"diamond": {4, 2, "N", diamond, nil, [][2]int{{9, 17}}, [][2]int{{11, 15}}},
		"circle": {
			3, 2, "C", circle, nil, [][2]int{{5, 6}, {9, 14}, {20, 20}}, [][2]int{{9, 10}, {13, 15}},
		},
		"3 states":           {2, 3, "M", square, nil, [][2]int{{4, 9}}, [][2]int{{4, 6}}},
		"6 states":           {2, 6, "M", square, nil, [][2]int{{2, 9}}, [][2]int{{3, 6}}},
		"256 states":         {2, 256, "M", square, nil, nil, [][2]int{{1, 2}}},
		"weights":            weighted(2, 9, 0, 1),
		"a heavy live state": weighted(2, 9, 0, 2),
		"weighted states":    weighted(2, 9, 0, 1, 0, 5),
		"counts past 2^16":   weighted(3, 127, 0, 1, 15, 2, 0, 0),
		"no weights": {
			2, 2, "W" + strings.Repeat("0", 25), func(_, _ int) int { return 0 }, nil, [][2]int{{0, 0}}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			least := int64(2 * rule.reach)
			for _, grid := range []topology.Grid{
				{}, walled(40, 31), walled(least, least),
				torus(least, least), torus(least+1, 33), torus(131, least), torus(128, 20), torus(21, 130),
			} {
				rule.follow(t, grid, soupIn(grid, rule.states), 5)
			}
		})
	}
}

func TestBlocksOfSeveralTiles(t *testing.T) {
	rule := counting{17, 3, "+", cross, nil, [][2]int{{8, 16}}, [][2]int{{9, 12}}}
	for _, grid := range []topology.Grid{{}, torus(270, 35), walled(35, 270)} {
		rule.follow(t, grid, soupIn(grid, 3), 3)
	}
}

func TestEmptySpaceComesAlive(t *testing.T) {
	for _, survival := range [][][2]int{nil, {{20, 25}}} {
		rule := counting{2, 2, "M", square, nil, survival, [][2]int{{0, 3}}}
		for _, grid := range []topology.Grid{torus(140, 9), walled(9, 140)} {
			rule.follow(t, grid, nil, 4)
			rule.follow(t, grid, Draw("oo/o."), 6)
		}
	}
}

func TestALoneCellStaysDead(t *testing.T) {
	bosco.follow(t, topology.Grid{}, Draw("o"), 3)
}

func TestSettledCellsCostNothing(t *testing.T) {
	for name, rule := range map[string]counting{"still": majority, "period 2": flood} {
		t.Run(name, func(t *testing.T) {
			seed := soupIn(torus(70, 20), 2)
			maps.Copy(seed, Random(2, image.Rect(-10, -10, 30, 10), 2))
			engine := rule.follow(t, torus(70, 20), seed, 40)
			before := engine.Cost()
			engine.Step()
			if cost := engine.Cost() - before; engine.Population() == 0 || engine.Awake() != 0 || cost > 100 {
				t.Errorf("%d cells keep %d tiles awake, at a cost of %v", engine.Population(), engine.Awake(), cost)
			}
		})
	}
}

// Life is a rule of the family too, and has known ships and oscillators.
func TestAGliderWakesWhatItHitsAcrossTheEdgesOfATorus(t *testing.T) {
	rule := counting{1, 2, "M", square, nil, [][2]int{{3, 4}}, [][2]int{{3, 3}}}
	for name, target := range map[string]Cells{"block": Draw("oo/oo"), "blinker": Draw("ooo")} {
		t.Run(name, func(t *testing.T) {
			seed := Draw(".o./..o/ooo").Shift(58, 3)
			maps.Copy(seed, target.Shift(-62, -7))
			engine := rule.follow(t, torus(134, 22), seed, 90)
			if engine.Population() == int64(len(seed)) {
				t.Error("the glider missed")
			}
		})
	}
}

func TestAShipLeavesNoTilesBehind(t *testing.T) {
	glider := Draw(".o./..o/ooo")
	engine := counting{1, 2, "M", square, nil, [][2]int{{3, 4}}, [][2]int{{3, 3}}}.engine(topology.Grid{}, glider)
	const distance = 10_000
	for range 4 * distance {
		engine.Step()
	}
	Same(t, "glider", life.Snapshot(engine.Cells()), glider.Shift(distance, distance))
	if engine.Tiles() > 50 {
		t.Errorf("it holds %d tiles", engine.Tiles())
	}
}

func TestStepsAllocateNothingOnceTheWorldIsFull(t *testing.T) {
	grid := torus(200, 200)
	rule := Must(rules.Parse("R2,C0,M1,S5..11,B6..8,NM"))
	engine := sums.New(rule, grid, quadtree.Tree(soupIn(grid, 2).Snapshot()), 1)
	for range 10 {
		engine.Step()
	}
	if allocations := testing.AllocsPerRun(10, engine.Step); allocations > 0 || engine.Awake() == 0 {
		t.Errorf("a step of %d tiles makes %v allocations", engine.Awake(), allocations)
	}
}
