package hashlife_test

import (
	"image"
	"math"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/hashlife"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// wireWorldAfter steps a square of cells by Silverman's definition: 1 is a head, 2 a tail and 3 a wire.
func wireWorldAfter(cells Cells, side, generations int) Cells {
	width := side + 2
	now := make([]uint8, width*width)
	for p, state := range cells {
		now[(p.Y+1)*width+p.X+1] = state
	}
	for range generations {
		next := make([]uint8, len(now))
		for i, state := range now {
			next[i] = [4]uint8{0, 2, 3, 3}[state]
			if state != 3 {
				continue
			}
			heads := 0
			for _, offset := range [8]int{-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1} {
				if now[i+offset] == 1 {
					heads++
				}
			}
			if heads == 1 || heads == 2 {
				next[i] = 1
			}
		}
		now = next
	}
	after := Cells{}
	for p := range cells {
		after[p] = now[(p.Y+1)*width+p.X+1]
	}
	return after
}

func TestAJumpSharedAmongCoresIsExactThroughGrowthAndCollection(t *testing.T) {
	const side, power = 320, 5
	soup := Random(1, image.Rect(0, 0, side, side), 4)
	engine := hashlife.New(Must(rules.Parse("WireWorld")), 1<<30)
	engine.Load(quadtree.Tree(soup.Snapshot()))
	engine.CollectAt(5 << 20)
	if err := engine.Jump(t.Context(), power, 0, math.Inf(1), 4); err != nil {
		t.Fatal(err)
	}
	Same(t, "soup", life.Snapshot(engine.Cells()), wireWorldAfter(soup, side, 1<<power))
	if !engine.HasSharedAndCollected() {
		t.Error("the jump was not shared, or no garbage was collected")
	}
}
