package lab

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/lifereel/lifereel/internal/life/automaton"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

// next reads the tables as the script does.
func (t *ruleTables) next(b automaton.Block) uint8 {
	place := t.Root
	for _, neighbour := range t.Neighbours {
		place = t.Tree[place+t.Classes[b[neighbour]]]
	}
	return t.Outcomes[t.Tree[place+int(b[automaton.Centre])]].State()
}

func TestTablesGiveWhatANaiveStepperDoes(t *testing.T) {
	seeds := Totalistic("2", "")
	brain := Rule{Range: 1, Next: func(at func(dx, dy int) uint8) uint8 {
		if state := at(0, 0); state > 0 {
			return (state + 1) % 3
		}
		return seeds.Next(func(dx, dy int) uint8 { return at(dx, dy) % 2 })
	}}
	random := rand.New(rand.NewPCG(1, 2))
	for name, naive := range map[string]Rule{"Life": Life(), "B36/S125": Totalistic("36", "125"), "B2/S/C3": brain} {
		tables := Must(compileRule(t.Context(), Must(life.ParseRule(name))))
		if tables.Counts == nil || len(tables.Tree) > 200 {
			t.Errorf("%s has no counts to switch, or a tree of %d", name, len(tables.Tree))
		}
		for range 500 {
			var block automaton.Block
			cells := Cells{}
			for i := range block {
				if block[i] = uint8(random.IntN(tables.States)); block[i] > 0 {
					cells[image.Pt(i%3, i/3)] = block[i]
				}
			}
			if got, want := tables.next(block), naive.Step(cells)[image.Pt(1, 1)]; got != want {
				t.Fatalf("under %s, %v becomes %d, want %d", name, block, got, want)
			}
		}
	}
}
