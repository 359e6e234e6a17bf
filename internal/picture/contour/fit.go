package contour

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// fitter replaces the many points of an outline with a few cubic curves, which meet without corners.
//
// It follows Schneider's method, from Graphics Gems: fit one curve by least squares, and if some point is too far
// from it, split there and fit each side.
type fitter struct {
	tolerance float64 // in pixels
	closest   float64 // points that are nearer together would give a poor direction
	speck     float64 // a ring that is narrower would look like dust, or a blot from a pen
}

// runs splits a ring wherever its boundary changes. It returns nil if that never does.
func runs(ring []crossing) (all [][]crossing) {
	first := slices.IndexFunc(ring, func(c crossing) bool { return c.by != ring[0].by })
	if first < 0 {
		return nil
	}
	for rest := slices.Concat(ring[first:], ring[:first]); len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].by == rest[0].by {
			end++
		}
		all = append(all, rest[:end])
		rest = rest[end:]
	}
	return all
}

// addRing adds a closed outline, which has a corner wherever its boundary changes.
func (f fitter) addRing(path surface.Path, ring []crossing) surface.Path {
	parts := runs(ring)
	if parts == nil && ring[0].by != atLimit {
		return f.addLoop(path, ring)
	}
	if parts == nil {
		parts = [][]crossing{ring}
	}
	for _, run := range parts {
		if run[0].by == atLimit {
			path = addStraight(path, run)
		} else {
			path = f.addCurves(path.Line(run[0].at), f.thinned(run))
		}
	}
	return path.Close()
}

// addLines adds those parts of a ring that run along one kind of boundary.
func (f fitter) addLines(path surface.Path, ring []crossing, wanted boundary) surface.Path {
	parts := runs(ring)
	if parts == nil && ring[0].by == wanted {
		return f.addLoop(path, ring)
	}
	for _, run := range parts {
		if points := f.thinned(run); run[0].by == wanted && len(points) > 2 {
			path = f.addCurves(path.Move(points[0]), points)
		}
	}
	return path
}

// addStraight adds a run along the limit, where a corner is a point that comes twice.
func addStraight(path surface.Path, run []crossing) surface.Path {
	for i, c := range run {
		if i == 0 || i == len(run)-1 || c == run[i-1] {
			path = path.Line(c.at)
		}
	}
	return path
}

// thinned returns the ends of a run, and those of its other points that are far enough apart.
func (f fitter) thinned(run []crossing) []surface.Point {
	points, last := []surface.Point{run[0].at}, run[len(run)-1].at
	for _, c := range run[1:] {
		if c.at.Minus(points[len(points)-1]).Length() >= f.closest {
			points = append(points, c.at)
		}
	}
	if len(points) > 1 {
		points[len(points)-1] = last
	}
	return points
}

// addLoop adds a ring without corners, unless it is a mere speck.
func (f fitter) addLoop(path surface.Path, ring []crossing) surface.Path {
	points := f.thinned(append(slices.Clip(ring), ring[0]))
	if hull := surface.Hull(points...); len(points) < 5 || max(hull.Width(), hull.Height()) < f.speck {
		return path
	}
	half := len(points) / 2
	start := direction(points[len(points)-2], points[0], points[1])
	middle := direction(points[half-1], points[half], points[half+1])
	path = f.fit(path.Move(points[0]), points[:half+1], start, middle)
	return f.fit(path, points[half:], middle, start).Close()
}

// addCurves goes on from the first of some points to the last.
func (f fitter) addCurves(path surface.Path, points []surface.Point) surface.Path {
	last := len(points) - 1
	if last == 0 {
		return path
	}
	return f.fit(path, points, unit(points[1].Minus(points[0])), unit(points[last].Minus(points[last-1])))
}

func unit(way surface.Point) surface.Point { return way.Times(1 / max(way.Length(), 1e-12)) }

func dot(a, b surface.Point) float64 { return a.X*b.X + a.Y*b.Y }

// direction returns that of the circle through three points, at the second.
func direction(before, at, after surface.Point) surface.Point {
	in, out := at.Minus(before), after.Minus(at)
	return unit(unit(in).Times(out.Length()).Plus(unit(out).Times(in.Length())))
}

// fit adds curves through some points, which leave the first and reach the last in the given directions.
func (f fitter) fit(path surface.Path, points []surface.Point, leaving, reaching surface.Point) surface.Path {
	const tries, worthRetrying = 4, 12
	places := byLength(points)
	worst := 0
	for range tries {
		c := nearestCubic(points, places, leaving, reaching)
		var miss float64
		worst, miss = c.refine(points, places)
		if miss <= f.tolerance {
			return path.Curve(c[1], c[2], c[3])
		}
		if miss > worthRetrying*f.tolerance {
			break
		}
	}
	// Splitting near an end again and again would take time that grows as the square of the length.
	worst = min(max(worst, len(points)/4), len(points)-1-len(points)/4)
	middle := direction(points[worst-1], points[worst], points[worst+1])
	path = f.fit(path, points[:worst+1], leaving, middle)
	return f.fit(path, points[worst:], middle, reaching)
}

// byLength returns how far along a line through some points each is, from 0 to 1.
func byLength(points []surface.Point) []float64 {
	places := make([]float64, len(points))
	for i := 1; i < len(points); i++ {
		places[i] = places[i-1] + points[i].Minus(points[i-1]).Length()
	}
	total := math.Max(places[len(places)-1], 1e-12)
	for i := range places {
		places[i] /= total
	}
	return places
}
