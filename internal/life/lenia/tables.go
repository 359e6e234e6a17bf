package lenia

import (
	"math"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// WeightBits says that the weights add up to about 2^WeightBits.
const WeightBits = 24

// Tables is a rule in whole numbers. Saved scenes depend on every one of them, so they must never change.
//
// Let sum be the total of weight times value around a cell. The cell gains Gains[(sum + 2^(WeightBits−1)) >>
// WeightBits], and is then kept from 0 to quadtree.FullValue.
//
// They are made with only the operations that IEEE 754 defines exactly. Each product is converted, which keeps a
// compiler from fusing it with an addition.
type Tables struct {
	Radius  int
	weights []int64 // of one quadrant, row by row
	Gains   []int32
}

// Weight returns that of the cell at an offset within the radius.
func (t *Tables) Weight(dx, dy int) int64 { return t.weights[max(dy, -dy)*(t.Radius+1)+max(dx, -dx)] }

// Tables returns those of a rule that is sound.
func (r Rule) Tables() *Tables {
	t := &Tables{Radius: r.Radius}
	heights := r.heights()
	sum := 0.0
	for i, height := range heights {
		sum += float64(height * float64(r.mirrorImages(i)))
	}
	var total int64
	for i, height := range heights {
		weight := int64(math.Round(height / sum * (1 << WeightBits)))
		t.weights = append(t.weights, weight)
		total += weight * int64(r.mirrorImages(i))
	}
	full := total * quadtree.FullValue
	t.Gains = make([]int32, full>>WeightBits+2)
	for i := range t.Gains {
		potential := float64(int64(i)<<WeightBits) / float64(full)
		t.Gains[i] = int32(math.Round(r.growth(potential) * quadtree.FullValue / r.Steps))
	}
	return t
}

// FillsSpace reports whether cells grow with nothing near them.
func (r Rule) FillsSpace() bool { return r.growth(0) > 0 }

// mirrorImages returns how many cells one of a quadrant stands for.
func (r Rule) mirrorImages(i int) int {
	dx, dy := i%(r.Radius+1), i/(r.Radius+1)
	return (1 + min(dx, 1)) * (1 + min(dy, 1))
}

// heights returns those of the rings over one quadrant, row by row.
func (r Rule) heights() (heights []float64) {
	peaks := make([]float64, len(r.Peaks))
	for i, peak := range r.Peaks {
		peaks[i], _ = peak.Float64()
	}
	for dy := range r.Radius + 1 {
		for dx := range r.Radius + 1 {
			distance := math.Sqrt(float64(dx*dx+dy*dy)) / float64(r.Radius)
			ring, across := math.Modf(float64(distance * float64(len(peaks))))
			height := 0.0
			if int(ring) < len(peaks) {
				height = peaks[int(ring)] * r.Ring.ringHeight(across)
			}
			heights = append(heights, height)
		}
	}
	return heights
}

// ringHeight returns that at a share of the way across.
func (s Shape) ringHeight(across float64) float64 {
	arch := float64(across * (1 - across))
	switch {
	case s == Polynomial:
		return fourthPower(4 * arch)
	case s == Exponential && arch > 0:
		return decay(1/arch - 4)
	case s == Exponential || across > 0.75:
		return 0
	case across >= 0.25:
		return 1
	case s == Staircase:
		return 0.5
	}
	return 0
}

// growth returns that at a potential, from −1 to 1.
func (r Rule) growth(potential float64) float64 {
	off := (potential - r.Mu) / r.Sigma
	square := float64(off * off)
	bump := 0.0
	switch {
	case r.Growth == Polynomial:
		bump = fourthPower(max(1-square/9, 0))
	case r.Growth == Exponential:
		bump = decay(square / 2)
	case square <= 1:
		bump = 1
	}
	return float64(2*bump) - 1
}

func fourthPower(x float64) float64 {
	square := float64(x * x)
	return float64(square * square)
}

// decay returns e^−x for an x of at least 0. Unlike math.Exp, it is the same on every processor.
func decay(x float64) float64 {
	const negligible, halvings, terms = 50, 8, 10
	if x > negligible {
		return 0
	}
	small := x / (1 << halvings)
	result := 1.0
	for term := float64(terms); term > 0; term-- {
		result = 1 - float64(result*small)/term
	}
	for range halvings {
		result = float64(result * result)
	}
	return result
}
