package tiles_test

import (
	"image"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/topology"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
	"github.com/lifereel/lifereel/life/internal/tiles"
)

func after(steps int, grid topology.Grid, cells Cells, jobs int) *tiles.Engine {
	engine := tiles.New(rules.Life, grid, quadtree.Tree(cells.Snapshot()), 0, jobs)
	defer engine.Rest()
	for range steps {
		engine.Step()
	}
	return engine
}

func TestStepsMatchTheNaiveStepper(t *testing.T) {
	soup := Random(1, image.Rect(-35, -20, 35, 20), 2)
	for grid, naive := range map[topology.Grid]Rule{
		{}: Life(),
		{Kind: topology.Plane, Width: 70, Height: 40}: Life().Bounded(70, 40),
		{Kind: topology.Torus, Width: 70, Height: 40}: Life().Torus(70, 40),
	} {
		Same(t, "Life"+grid.Suffix(), life.Snapshot(after(20, grid, soup, 1).Cells()), naive.Run(soup, 20)[20])
	}
}

func TestABlinkerSleepsAndStillBlinks(t *testing.T) {
	engine := after(5, topology.Grid{}, Draw(".../ooo"), 1)
	if engine.Awake() != 0 {
		t.Errorf("%d tiles are awake", engine.Awake())
	}
	Same(t, "blinker", life.Snapshot(engine.Cells()), Draw(".o/.o/.o"))
}

func TestSeveralGoroutinesMoveEveryGlider(t *testing.T) {
	gliders := Cells{}
	for i := range 600 {
		for p := range Draw(".o./..o/ooo").Shift(i%30*64+61, i/30*64+30) {
			gliders[p] = 1
		}
	}
	Same(t, "gliders", life.Snapshot(after(16, topology.Grid{}, gliders, 3).Cells()), gliders.Shift(4, 4))
}
