package camera

import (
	"cmp"
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
)

// Key is where a camera is at one moment. What it leaves nil is as at the key before.
type Key struct {
	At    timeline.Moment
	X, Y  *big.Rat
	Width *big.Rat // cells across the picture
	Angle *big.Rat // degrees clockwise
	Ease  timeline.Ease
}

// Moments returns that of each key.
func Moments(keys []Key) []timeline.Moment {
	moments := make([]timeline.Moment, len(keys))
	for i, key := range keys {
		moments[i] = key.At
	}
	return moments
}

// filledFrom returns the key with whatever it lacks taken from another.
func (k Key) filledFrom(before Key) Key {
	k.X = cmp.Or(k.X, before.X)
	k.Y = cmp.Or(k.Y, before.Y)
	k.Width = cmp.Or(k.Width, before.Width)
	k.Angle = cmp.Or(k.Angle, before.Angle)
	return k
}

// pose returns where a key that lacks nothing looks, in a picture so many pixels wide.
func (k Key) pose(pixels *big.Rat) paint.Pose {
	return paint.Pose{X: k.X, Y: k.Y, Scale: bigint.Quotient(pixels, k.Width), Angle: bigint.Float(k.Angle)}
}

// stop is a key that lacks nothing, at its place on the line of keys.
type stop struct {
	Key
	place *big.Rat
	zoom  bigint.Powers // from the stop before
}

// between returns where the camera is at a place between two stops.
func between(from, to stop, place *big.Rat) Key {
	elapsed := bigint.Difference(place, from.place)
	t := to.Ease.Apply(bigint.Quotient(elapsed, bigint.Difference(to.place, from.place)))
	width := from.Width
	travelled := t
	if growth := bigint.Difference(to.Width, from.Width); growth.Sign() != 0 {
		width = bigint.Product(from.Width, to.zoom.At(t))
		travelled = bigint.Quotient(bigint.Difference(width, from.Width), growth)
	}
	return Key{
		X:     bigint.Along(from.X, to.X, travelled),
		Y:     bigint.Along(from.Y, to.Y, travelled),
		Width: width,
		Angle: bigint.Along(from.Angle, to.Angle, t),
	}
}

// Keyed returns a camera that passes through some keys, which are in order. The first takes what it
// lacks from start.
//
// The width changes by the same factor in equal times, and the centre moves in step with the width,
// so that a zoom closes on one point.
func (l Lens) Keyed(keys []Key, start paint.Pose, clock *timeline.Clock) Path {
	pixels := bigint.Fraction(l.Size.X, 1)
	places, placeOf := clock.Line(Moments(keys))
	stops := make([]stop, len(keys))
	last := Key{X: start.X, Y: start.Y, Width: bigint.Quotient(pixels, start.Scale), Angle: new(big.Rat)}
	for i, key := range keys {
		key = key.filledFrom(last)
		zoom := bigint.NewPowers(bigint.Quotient(key.Width, last.Width))
		stops[i] = stop{Key: key, place: places[i], zoom: zoom}
		last = key
	}
	return func(at timeline.Instant) paint.Pose {
		now := placeOf(at)
		next := sort.Search(len(stops), func(i int) bool { return stops[i].place.Cmp(now) > 0 })
		from := stops[max(next-1, 0)]
		if next == 0 || next == len(stops) {
			return from.pose(pixels)
		}
		return between(from, stops[next], now).pose(pixels)
	}
}
