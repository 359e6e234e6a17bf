package pen

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

var (
	pt    = surface.Pt
	black = color.NRGBA{A: 255}
)

func square(x, y, side float64) surface.Path {
	return surface.Path{}.Polygon(surface.Box{Left: x, Top: y, Right: x + side, Bottom: y + side}.Corners()...)
}

func segment(x1, y1, x2, y2 float64) surface.Path {
	return surface.Path{}.Polyline(pt(x1, y1), pt(x2, y2))
}

func circle(x, y, radius float64) surface.Path { return surface.Path{}.Circle(pt(x, y), radius) }

func drawingOf(angle float64, paths ...surface.Path) *surface.Drawing {
	d := &surface.Drawing{Color: black, Stroke: 1}
	for _, path := range paths {
		d.Shapes = append(d.Shapes, surface.Shape{Outline: path, Scale: 1, Angle: angle})
	}
	return d
}

// plotted gives each drawing a pen.
func plotted(drawings ...*surface.Drawing) [][]surface.Drawing {
	var s Sketch
	for pen, d := range drawings {
		s.Add(pen, d, pt(0, 0))
	}
	return Must(s.Plot(len(drawings)))
}

func wantEffort(t *testing.T, what string, drawings []surface.Drawing, ink float64, lifts int) {
	t.Helper()
	if got := measurePen(drawings); math.Abs(got.Ink-ink) > 3e-4*ink || got.Lifts != lifts {
		t.Errorf("%s takes %+v, want %v of ink and %d lifts", what, got, ink, lifts)
	}
}

func TestEachLineIsDrawnOnceInTheFewestStrokes(t *testing.T) {
	var board []surface.Path
	for i := range 9 {
		board = append(board, square(float64(i%3*10), float64(i/3*10), 10))
	}
	backward := surface.Path{}.Arc(pt(0, 0), 10, 360, 0)
	for name, tt := range map[string]struct {
		paths []surface.Path
		ink   float64
		lifts int
	}{
		"a domino":            {board[:2], 70, 1},
		"a board":             {board, 240, 4}, // three lines meet at eight places
		"squares at a corner": {[]surface.Path{board[0], board[4], board[8]}, 120, 1},
		"squares apart":       {[]surface.Path{board[0], board[2]}, 80, 2},
		"lines that overlap":  {[]surface.Path{segment(0, 0, 6, 0), segment(9, 0, 4, 0), segment(1, 0, 2, 0)}, 9, 1},
		"lines with a gap":    {[]surface.Path{segment(0, 0, 6, 0), segment(7, 0, 9, 0)}, 8, 2},
		"a line along a side": {[]surface.Path{board[0], segment(-5, 0, 15, 0)}, 50, 2},
		"a circle twice":      {[]surface.Path{circle(0, 0, 10), backward}, 20 * math.Pi, 1},
		"circles that touch":  {[]surface.Path{circle(0, 0, 10), circle(20, 0, 10)}, 40 * math.Pi, 1},
		"a lens": {
			[]surface.Path{surface.Path{}.Arc(pt(0, 0), 10, 0, 90).Arc(pt(10, 10), 10, 180, 270)}, 10 * math.Pi, 1,
		},
		"nothing": {nil, 0, 0},
	} {
		for _, angle := range []float64{0, 30, 90, 217.3} {
			wantEffort(t, name, plotted(drawingOf(angle, tt.paths...))[0], tt.ink, tt.lifts)
		}
	}
}

// Euler's theorem gives the fewest strokes for random cells.
func TestRandomCellsTakeEulersNumberOfStrokes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var paths []surface.Path
		sides := map[[2]image.Point]bool{}
		for range 40 {
			p := image.Pt(random.IntN(12), random.IntN(12))
			paths = append(paths, square(float64(p.X), float64(p.Y), 1))
			right, below, far := p.Add(image.Pt(1, 0)), p.Add(image.Pt(0, 1)), p.Add(image.Pt(1, 1))
			for _, side := range [][2]image.Point{{p, right}, {p, below}, {right, far}, {below, far}} {
				sides[side] = true
			}
		}
		got := plotted(drawingOf(360*random.Float64(), paths...))[0]
		wantEffort(t, "a soup", got, float64(len(sides)), fewestStrokes(sides))
	}
}

func fewestStrokes(sides map[[2]image.Point]bool) (strokes int) {
	neighbours := map[image.Point][]image.Point{}
	for side := range sides {
		neighbours[side[0]] = append(neighbours[side[0]], side[1])
		neighbours[side[1]] = append(neighbours[side[1]], side[0])
	}
	var takeOddPlaces func(image.Point) int
	takeOddPlaces = func(p image.Point) int {
		around := neighbours[p]
		delete(neighbours, p)
		odd := len(around) % 2
		for _, q := range around {
			odd += takeOddPlaces(q)
		}
		return odd
	}
	for p := range neighbours {
		strokes += max(takeOddPlaces(p)/2, 1)
	}
	return strokes
}

func TestASharedEdgeGoesToTheLaterPen(t *testing.T) {
	pens := plotted(drawingOf(0, square(0, 0, 10), circle(50, 0, 5)), drawingOf(0, square(10, 0, 10), circle(50, 0, 5)))
	wantEffort(t, "the first pen", pens[0], 30, 1)
	wantEffort(t, "the second pen", pens[1], 40+10*math.Pi, 2)
}

func TestABorderOfThinBoxesIsOneStroke(t *testing.T) {
	d := &surface.Drawing{Color: black, Boxes: []surface.Box{
		{Right: 22, Bottom: 2}, {Top: 10, Right: 22, Bottom: 12}, {Right: 2, Bottom: 12},
		{Left: 20, Right: 22, Bottom: 12},
	}}
	wantEffort(t, "the border", plotted(d)[0], 60, 1)
}

func TestLinesAreCutAtTheClip(t *testing.T) {
	for name, tt := range map[string]struct {
		path  surface.Path
		ink   float64
		lifts int
	}{
		"a third of a circle":      {circle(-10, 50, 20), 40 * math.Pi / 3, 1},
		"a circle through 4 sides": {circle(50, 50, 100/math.Sqrt(3)), 200 * math.Pi / math.Sqrt(3) / 3, 4},
		"a diagonal":               {segment(-30, -30, 500, 500), 100 * math.Sqrt2, 1},
		"a square on the corner":   {square(90, 90, 20), 20, 1},
		"a square on the side":     {square(0, 10, 20), 80, 1},
		"a square just over it":    {square(-0.4, 10, 20), 79.2, 1},
		"a square outside":         {square(-30, 10, 20), 0, 0},
	} {
		d := drawingOf(0, tt.path)
		d.Clip = image.Rect(0, 0, 100, 100)
		got := plotted(d)[0]
		if effort := measurePen(got); math.Abs(effort.Ink-tt.ink) > 0.3 || effort.Lifts != tt.lifts {
			t.Errorf("%s takes %+v, want %v of ink and %d lifts", name, effort, tt.ink, tt.lifts)
		}
	}
}

func TestTheCutPartsOfACurveAreTheSameCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	box := surface.Box{Right: 100, Bottom: 100}
	point := func() surface.Point { return pt(300*random.Float64()-100, 300*random.Float64()-100) }
	for range 200 {
		curve := surface.Edge{From: point(), First: point(), Second: point(), To: point(), Curved: true}
		var got, want float64
		for i := range 4000 {
			if p := curve.At(float64(i) / 4000); holds(box, surface.Hull(p)) {
				want += distance(p, curve.At(float64(i+1)/4000))
			}
		}
		Cut(curve, box, func(part surface.Edge) {
			got += part.Length()
			if !part.Curved || !holds(box.Inset(-1e-6), surface.Hull(part.From, part.At(0.3), part.To)) {
				t.Errorf("%v has the part %v", curve, part)
			}
		})
		if math.Abs(got-want) > 0.5 {
			t.Errorf("%v of %v is inside, want %v", got, curve, want)
		}
	}
}

func TestTravelIsBetweenTheStrokesOfEachPen(t *testing.T) {
	pens := plotted(drawingOf(0, segment(40, 4, 23, 4), segment(10, 0, 20, 0)), drawingOf(0, segment(0, 50, 0, 60)))
	layers := []surface.Layer{{Pen: true, Drawings: pens[0]}, {Layers: []surface.Layer{{Pen: true, Drawings: pens[1]}}}}
	if got, want := Measure(layers), (Effort{Ink: 37, Travel: 5, Lifts: 3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTooManyLinesAreRefused(t *testing.T) {
	d := surface.Drawing{Color: black, Shapes: slices.Repeat([]surface.Shape{surface.Placed(square(0, 0, 1))}, 1000)}
	if err := new(Sketch).Reserve(slices.Repeat([]surface.Drawing{d}, MaxLines/4000+1)); err == nil {
		t.Error("there is no error")
	}
}

func BenchmarkPlot100000Circles(b *testing.B) {
	d, outline := &surface.Drawing{Color: black, Stroke: 1}, circle(0, 0, 4.5)
	for i := range 100_000 {
		at := pt(float64(i%400), float64(i/400)).Times(10)
		d.Shapes = append(d.Shapes, surface.Shape{Outline: outline, At: at, Scale: 1})
	}
	for b.Loop() {
		measurePen(plotted(d)[0])
	}
}

func TestHatchingCoversTheArea(t *testing.T) {
	ring := circle(0, 0, 100).Move(pt(50, 0)).Arc(pt(0, 0), 50, 360, 0).Close()
	for name, tt := range map[string]struct {
		path surface.Path
		area float64
	}{
		"a square":             {square(3, 7, 100), 10000},
		"a ring":               {ring, 7500 * math.Pi},
		"squares that overlap": {append(square(0, 0, 100), square(50, 50, 100)...), 17500},
		"an open triangle":     {surface.Path{}.Polyline(pt(0, 0), pt(100, 0), pt(0, 100)), 5000},
	} {
		for _, angle := range []float64{0, 45, 90, 150} {
			length := 0.0
			Hatch{Spacing: 2, Angle: angle}.Fill(surface.Placed(tt.path), func(e surface.Edge) {
				length += e.Length()
				if math.Abs(e.To.Minus(e.From).Turned(-angle).Y) > 1e-9 {
					t.Fatalf("%v is not at %v degrees", e, angle)
				}
			})
			if math.Abs(2*length-tt.area) > tt.area/200 {
				t.Errorf("%s at %v degrees has %v of lines, want %v", name, angle, length, tt.area/2)
			}
		}
	}
}
