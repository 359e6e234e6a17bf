package sums_test

import (
	"image"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
	"github.com/lifereel/lifereel/life/internal/sums"
	"github.com/lifereel/lifereel/life/internal/topology"
)

// bosco is Bosco's rule, R5,C0,M1,S34..58,B34..45,NM.
var bosco = Rule{Range: 5, Next: func(at func(dx, dy int) uint8) uint8 {
	count := 0
	for i := range 11 * 11 {
		count += int(at(i%11-5, i/11-5))
	}
	if count >= 34 && (count <= 45 || count <= 58 && at(0, 0) == 1) {
		return 1
	}
	return 0
}}

func TestStepsMatchTheNaiveStepper(t *testing.T) {
	rule := Must(rules.Parse("R5,C0,M1,S34..58,B34..45,NM"))
	soup := Random(1, image.Rect(-20, -15, 20, 15), 2)
	for grid, naive := range map[topology.Grid]Rule{
		{}: bosco,
		{Kind: topology.Plane, Width: 40, Height: 30}: bosco.Bounded(40, 30),
		{Kind: topology.Torus, Width: 40, Height: 30}: bosco.Torus(40, 30),
	} {
		engine := sums.New(rule, grid, quadtree.Tree(soup.Snapshot()), 2)
		for _, want := range naive.Run(soup, 4)[1:] {
			engine.Step()
			Same(t, "Bosco"+grid.Suffix(), life.Snapshot(engine.Cells()), want)
		}
	}
}
