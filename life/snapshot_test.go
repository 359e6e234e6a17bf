package life_test

import (
	"image"
	"maps"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

func TestMain(m *testing.M) { RunSeeded(m) }

func someArea(t *rapid.T, longest int) image.Rectangle {
	corner := image.Pt(rapid.IntRange(-200, 200).Draw(t, "x"), rapid.IntRange(-200, 200).Draw(t, "y"))
	width := rapid.IntRange(1, longest).Draw(t, "width")
	height := rapid.IntRange(1, longest).Draw(t, "height")
	return image.Rect(0, 0, width, height).Add(corner)
}

func someCells(t *rapid.T) Cells {
	seed := rapid.Uint64().Draw(t, "seed")
	return Random(seed, someArea(t, 100), rapid.SampledFrom([]int{2, 3, 256}).Draw(t, "states"))
}

func rectOf(r image.Rectangle) life.Rect {
	return life.NewRect(int64(r.Min.X), int64(r.Min.Y), int64(r.Dx()), int64(r.Dy()))
}

func TestSnapshotOperationsMatchAMapOfCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells, others := someCells(t), someCells(t)
		area := someArea(t, 300)
		s := cells.Snapshot()
		Same(t, "built", s, cells)
		got, want := s.Bounds().String(), rectOf(cells.Bounds()).String()
		if got != want || s.Population().Int64() != int64(len(cells)) {
			t.Fatalf("bounds %s and population %v, want %s and %d", got, s.Population(), want, len(cells))
		}
		by := area.Min
		Same(t, "translated", s.Translate(bigint.Of(by.X), bigint.Of(by.Y)), cells.Shift(by.X, by.Y))
		Same(t, "mirrored", s.Mirror(), cells.Map(func(p image.Point) image.Point { return image.Pt(-1-p.X, p.Y) }))
		Same(t, "rotated", s.Rotate(), cells.Map(func(p image.Point) image.Point { return image.Pt(-1-p.Y, p.X) }))
		cropped := maps.Clone(cells)
		maps.DeleteFunc(cropped, func(p image.Point, _ uint8) bool { return !p.In(area) })
		erased := maps.Clone(cells)
		maps.DeleteFunc(erased, func(p image.Point, _ uint8) bool { return others[p] != 0 })
		added := maps.Clone(cells)
		maps.Copy(added, others)
		Same(t, "cropped", s.Crop(rectOf(area)), cropped)
		Same(t, "erased", s.Erase(others.Snapshot()), erased)
		Same(t, "added", s.Add(others.Snapshot()), added)
		if got, want := s.Crop(rectOf(area)).Equal(s), len(cropped) == len(cells); got != want {
			t.Fatalf("Equal after a crop = %v, want %v", got, want)
		}
	})
}

func TestSamplesGiveDensitiesAtAnyScaleAndDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := someCells(t)
		area := someArea(t, 400)
		scale := rapid.IntRange(0, 9).Draw(t, "scale")
		w := rectOf(area).Window(scale)
		want := map[image.Point]float64{}
		for p := range cells {
			at := image.Pt(p.X>>scale-int(w.X.Int64()), p.Y>>scale-int(w.Y.Int64()))
			if at.In(image.Rect(0, 0, w.Width, w.Height)) {
				want[at] += 1 / float64(int(1)<<(2*scale))
			}
		}
		far := bigint.Shl(bigint.Of(rapid.IntRange(-3, 3).Draw(t, "far")), 100)
		w.X, w.Y = bigint.Add(w.X, bigint.Shr(far, scale)), bigint.Sub(w.Y, bigint.Shr(far, scale))
		got := map[image.Point]float64{}
		for sample := range cells.Snapshot().Translate(far, bigint.Neg(far)).Samples(w) {
			got[image.Pt(sample.X, sample.Y)] += sample.Density
		}
		if !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestPopulationAndBoundsPass64Bits(t *testing.T) {
	s := Draw("oo/oo").Snapshot()
	for level := 1; level <= 70; level++ {
		s = s.Add(s.Translate(bigint.Pow2(level+1), new(big.Int)))
	}
	if got := s.Population(); got.Cmp(bigint.Pow2(72)) != 0 {
		t.Errorf("population %v, want 2^72", got)
	}
	if got := s.Bounds().Width; got.Cmp(bigint.Plus(bigint.Pow2(72), -2)) != 0 {
		t.Errorf("width %v, want 2^72 - 2", got)
	}
}

func TestTheZeroRectGrowsFromTheOrigin(t *testing.T) {
	if got, want := (life.Rect{}).Grow(big.NewInt(2)).String(), "[-2, -2, 4, 4]"; got != want {
		t.Errorf("it grows to %s, want %s", got, want)
	}
}
