package census_test

import (
	"image"
	"testing"

	"github.com/lifereel/lifereel/internal/life/census"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

const (
	block   = "oo/oo"
	blinker = "ooo"
	glider  = ".o./..o/ooo" // flies to the south-east
)

func objectAt(t *testing.T, picture string, x, y int) census.Object {
	t.Helper()
	cells := Draw(picture).Shift(x, y).Snapshot()
	objects, ok := census.NewCatalogue(life.Rule{}, 8).Objects(t.Context(), cells, cells)
	if !ok || len(objects) != 1 {
		t.Fatalf("%s gives the objects %v", picture, objects)
	}
	return objects[0]
}

func TestObjectsHaveTheirPublishedPeriodsAndMoves(t *testing.T) {
	for picture, want := range map[string]census.Object{
		block:   {Box: image.Rect(63, 0, 65, 2), Period: 1},
		blinker: {Box: image.Rect(63, -1, 66, 2), Period: 2},
		glider:  {Box: image.Rect(63, 0, 67, 4), Period: 4, Move: image.Pt(1, 1)},
	} {
		if got := objectAt(t, picture, 63, 0); got != want {
			t.Errorf("%s is %+v, want %+v", picture, got, want)
		}
	}
}

func TestAGliderMeetsOnlyWhatIsAheadOfIt(t *testing.T) {
	ship := objectAt(t, glider, 0, 0)
	for at, want := range map[image.Point]bool{{50, 50}: true, {-50, -50}: false, {50, 0}: false} {
		if got := ship.Meets(objectAt(t, block, at.X, at.Y), 2, 0); got != want {
			t.Errorf("it meets a block at %v: %t, want %t", at, got, want)
		}
	}
}

func TestCellsAreLinkedIfTheyShareANeighbour(t *testing.T) {
	field := census.NewField(life.Rule{}, Draw("o.o..o").Snapshot())
	if cluster := field.Take(image.Pt(0, 0), 10); len(cluster) != 2 {
		t.Errorf("the cluster is %v, want the first two cells", cluster)
	}
	if cluster := field.Take(image.Pt(2, 0), 10); len(cluster) != 0 {
		t.Errorf("%v is taken twice", cluster)
	}
}

func TestAshLeavesShipsOut(t *testing.T) {
	ash := census.NewAsh(life.Rule{}, life.Rect{})
	ash.Observe(t.Context(), Draw(block).Snapshot().Add(Draw(glider).Shift(20, 20).Snapshot()))
	if got := ash.Box().String(); got != "[0, 0, 2, 2]" {
		t.Errorf("the box is %s, want that of the block", got)
	}
}
