package life_test

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const leniaSide = 48

func valuesOf(cells life.Snapshot) (values []float64) {
	grid := quadtree.NewValueGrid(image.Rect(-leniaSide/2, -leniaSide/2, leniaSide/2, leniaSide/2))
	grid.Fill(quadtree.Tree(cells))
	for _, value := range grid.Values {
		values = append(values, float64(value)/65535)
	}
	return values
}

// orbiumStep is Lenia as it was published, in real numbers, on a torus.
func orbiumStep(values []float64) []float64 {
	potentials, total := make([]float64, len(values)), 0.0
	for offset := range 27 * 27 {
		dx, dy := offset%27-13, offset/27-13
		r := min(math.Hypot(float64(dx), float64(dy))/13, 1)
		weight := math.Pow(4*r*(1-r), 4)
		total += weight
		for i := range potentials {
			x, y := (i+dx+leniaSide)%leniaSide, (i/leniaSide+dy+leniaSide)%leniaSide
			potentials[i] += weight * values[y*leniaSide+x]
		}
	}
	for i, sum := range potentials {
		off := sum/total - 0.15
		growth := 2*math.Pow(max(1-off*off/(9*0.015*0.015), 0), 4) - 1
		potentials[i] = min(max(values[i]+growth/10, 0), 1)
	}
	return potentials
}

func orbium() (life.Rule, life.Snapshot) {
	creature, _ := pattern.Named("orbium")
	return Must(life.ParseRule("Lenia:T48,48")), creature.Seed()
}

func TestLeniaFollowsItsDefinition(t *testing.T) {
	rule, seed := orbium()
	want := valuesOf(seed)
	for range 50 {
		want = orbiumStep(want)
	}
	cells := Evolve(t, rule, seed, 50)
	for i, got := range valuesOf(cells) {
		if math.Abs(got-want[i]) > 0.005 {
			t.Fatalf("cell %d has the value %v, want %v", i, got, want[i])
		}
	}
	// Saved scenes depend on the very values, on every processor and in every release.
	if sum := math.Round(quadtree.Tree(cells).Mass() * 65535); sum != 4811274 {
		t.Errorf("the values add up to %.0f", sum)
	}
}

func TestLeniaIsSavedToTheNearest255th(t *testing.T) {
	rule, seed := orbium()
	cells := Evolve(t, rule, seed, 45)
	var file bytes.Buffer
	if err := (pattern.File{Cells: cells, Rule: rule}).WriteRLE(&file); err != nil {
		t.Fatal(err)
	}
	read := Must(pattern.Read(&file))
	near := func(got, want float64) bool { return math.Abs(got-want) <= 0.5/255 }
	if !slices.EqualFunc(valuesOf(read.Seed()), valuesOf(cells), near) || Must(read.Rule()).String() != rule.String() {
		t.Error("the values or the rule changed")
	}
}

func TestOtherRulesSeeOnlyTheLiveCellsOfLenia(t *testing.T) {
	rule, seed := orbium()
	got, want := Evolve(t, life.Rule{}, seed, 0), rule.Alive(seed)
	if !got.Equal(want) || got.Equal(seed) {
		t.Error("the values were kept")
	}
}
