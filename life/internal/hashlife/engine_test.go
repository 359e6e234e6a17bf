package hashlife_test

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/hashlife"
	"github.com/lifereel/lifereel/life/internal/rules"
)

const (
	glider     = ".o./..o/ooo"
	rPentomino = ".oo/oo./.o."
)

func loaded(cells Cells, maxBytes int64) *hashlife.Engine {
	engine := hashlife.New(rules.Life, maxBytes)
	engine.Load(quadtree.Tree(cells.Snapshot()))
	return engine
}

func jump(t *testing.T, engine *hashlife.Engine, power int) life.Snapshot {
	t.Helper()
	if err := engine.Jump(t.Context(), power, 0, math.Inf(1), 4); err != nil {
		t.Fatal(err)
	}
	return life.Snapshot(engine.Cells())
}

func TestJumpsOfMixedLengthsMatchTheNaiveStepper(t *testing.T) {
	want := Random(1, image.Rect(-20, -20, 20, 20), 2)
	engine := loaded(want, 1<<30)
	for _, power := range []int{0, 5, 2, 0, 4} {
		want = Life().Run(want, 1<<power)[1<<power]
		Same(t, "soup", jump(t, engine, power), want)
	}
}

func TestAGliderFliesAtAQuarterOfTheSpeedOfLight(t *testing.T) {
	got := jump(t, loaded(Draw(glider), 1<<30), 100)
	if !got.Equal(Draw(glider).Snapshot().Translate(bigint.Pow2(98), bigint.Pow2(98))) {
		t.Errorf("after 2^100 generations the cells are at %v", got.Bounds())
	}
}

func TestTheRPentominoEndsWith116CellsInLittleMemory(t *testing.T) {
	if got := jump(t, loaded(Draw(rPentomino), 100_000), 11).Population(); got.Int64() != 116 {
		t.Errorf("it ends with %v cells", got)
	}
}

func TestAJumpThatRunsOutOfWorkLeavesTheCells(t *testing.T) {
	engine := loaded(Draw(rPentomino), 1<<30)
	if err := engine.Jump(t.Context(), 11, 0, 1, 1); !errors.Is(err, hashlife.ErrBudget) {
		t.Fatalf("the error is %v", err)
	}
	Same(t, "cells", life.Snapshot(engine.Cells()), Draw(rPentomino))
}
