package continuous

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/topology"
)

// patchy returns noise whose potentials run through most rules' growth, in so many columns at the right.
func patchy(grid topology.Grid, columns int) quadtree.ValueGrid {
	left, right := grid.Columns()
	top, bottom := grid.Rows()
	g := quadtree.NewValueGrid(image.Rect(int(left), int(top), int(right), int(bottom)))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range g.Values {
		if x := i % g.Stride; g.Stride-x <= columns {
			g.Values[i] = uint16(random.IntN(10_000 + 30_000*(i/g.Stride)/g.Rect.Dy()))
		}
	}
	return g
}

// naiveStep sums whole numbers, as [lenia.Tables] says.
func naiveStep(tables *lenia.Tables, g quadtree.ValueGrid, wraps bool) []uint16 {
	width, height := g.Rect.Dx(), g.Rect.Dy()
	sums := make([]int64, len(g.Values))
	for i, value := range g.Values {
		for dy := -tables.Radius; dy <= tables.Radius && value > 0; dy++ {
			for dx := -tables.Radius; dx <= tables.Radius; dx++ {
				x, y := i%width+dx, i/width+dy
				if wraps || image.Pt(x, y).In(image.Rect(0, 0, width, height)) {
					sums[(y+height)%height*width+(x+width)%width] += tables.Weight(dx, dy) * int64(value)
				}
			}
		}
	}
	next := make([]uint16, len(sums))
	for i, sum := range sums {
		next[i] = uint16(min(max(int32(g.Values[i])+tables.Gains[(sum+1<<23)>>24], 0), 65535))
	}
	return next
}

func TestEveryValueIsThatOfWholeNumbersOnAllCores(t *testing.T) {
	defer func(fastest loopSet) { loops = fastest }(loops)
	sets := []loopSet{loops, portableLoops}
	for _, tt := range []struct {
		rule string
		grid topology.Grid
	}{
		{"Lenia", topology.Grid{Kind: topology.Torus, Width: 26, Height: 27}},
		{"Lenia,R7,T10,B1;1/3,M0.15,S0.03", topology.Grid{Kind: topology.Torus, Width: 421, Height: 270}},
		{"Lenia,R5,T5,B1,M0.2,S0.03,K2,G2", topology.Grid{Kind: topology.Plane, Width: 400, Height: 131}},
		{"Lenia,R2,T1,B1,M0.1,S0.15,K4,G3", topology.Grid{Kind: topology.Plane, Width: 390, Height: 9}},
		{"Lenia,R33,T10,B1/2;1;1,M0.2,S0.03", topology.Grid{Kind: topology.Torus, Width: 70, Height: 67}},
	} {
		rule, err := lenia.Parse(tt.rule)
		if err != nil {
			t.Fatal(err)
		}
		tables, want := rule.Tables(), patchy(tt.grid, 100)
		seed := want.Tree()
		for range 3 {
			want.Values = naiveStep(tables, want, tt.grid.Kind == topology.Torus)
		}
		for i := range 2 * len(sets) {
			loops = sets[i/2]
			e := New(tables, tt.grid, seed, 1+2*(i%2))
			for range 3 {
				e.Step()
			}
			got := quadtree.NewValueGrid(want.Rect)
			got.Fill(e.Cells())
			if !slices.Equal(got.Values, want.Values) || e.Population() == 0 {
				t.Errorf("%s differs, or has died, with loops %d on %d cores", tt.rule, i/2, e.jobs)
			}
		}
	}
}

// BenchmarkRadius steps a world that has something in every block.
func BenchmarkRadius(b *testing.B) {
	grid := topology.Grid{Kind: topology.Torus, Width: 512, Height: 512}
	for _, radius := range []int{13, 50} {
		rule := lenia.Default()
		rule.Radius = radius
		rule.Mu, rule.Sigma = 0.3, 0.05 // so that it never dies
		b.Run(fmt.Sprint(radius), func(b *testing.B) {
			e := New(rule.Tables(), grid, patchy(grid, 512).Tree(), 2)
			for b.Loop() {
				e.Step()
			}
		})
	}
}
