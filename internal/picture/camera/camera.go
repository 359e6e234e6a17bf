// Package camera says where a picture looks at each instant of a piece.
//
// Positions are exact fractions, so a camera is in the same place on every machine, and as steady a
// billion cells from the origin as beside it.
package camera

import (
	"math/big"
	"sync/atomic"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
)

// Path gives the camera's pose at any instant. It may be called from any goroutine.
type Path func(timeline.Instant) paint.Pose

// Fixed returns a camera that does not move.
func Fixed(pose paint.Pose) Path { return func(timeline.Instant) paint.Pose { return pose } }

// AtOneScale returns cameras that each look where one of some others does, at the smallest of their scales.
func AtOneScale(paths []Path) []Path {
	type moment struct {
		progress, scale *big.Rat
	}
	var last atomic.Pointer[moment] // all of them ask about one instant in turn
	smallest := func(at timeline.Instant) *big.Rat {
		if m := last.Load(); m != nil && m.progress.Cmp(at.Progress) == 0 {
			return m.scale
		}
		scale := paths[0](at).Scale
		for _, other := range paths[1:] {
			scale = bigint.Least(scale, other(at).Scale)
		}
		last.Store(&moment{at.Progress, scale})
		return scale
	}
	result := make([]Path, len(paths))
	for i, own := range paths {
		result[i] = func(at timeline.Instant) paint.Pose {
			pose := own(at)
			pose.Scale = smallest(at)
			return pose
		}
	}
	return result
}

// Velocity is cells a generation.
type Velocity struct{ X, Y *big.Rat }

// Following returns a camera that starts at a pose and keeps up with a ship.
func Following(start paint.Pose, v Velocity) Path {
	return func(at timeline.Instant) paint.Pose {
		pose := start
		pose.X = bigint.Sum(start.X, bigint.Product(v.X, at.Position))
		pose.Y = bigint.Sum(start.Y, bigint.Product(v.Y, at.Position))
		return pose
	}
}
