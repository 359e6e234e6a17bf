package pen

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// spreads are ways to scatter strokes.
var spreads = map[string]func(*rand.Rand) surface.Point{
	"even": func(r *rand.Rand) surface.Point { return pt(r.Float64(), r.Float64()).Times(5000) },
	"clustered": func(r *rand.Rand) surface.Point {
		centre := pt(float64(r.IntN(3)), float64(r.IntN(3))).Times(30000)
		return centre.Plus(pt(r.NormFloat64(), r.NormFloat64()).Times(math.Pow(10, 4*r.Float64()-2)))
	},
	"ring":   func(r *rand.Rand) surface.Point { return pt(3000, 0).Turned(360 * r.Float64()) },
	"heaped": func(*rand.Rand) surface.Point { return pt(100, 100) },
}

// scattered returns dashes and closed triangles in turn. The ink of each is its number.
func scattered(count int, spread func(*rand.Rand) surface.Point) []stroke {
	random := rand.New(rand.NewPCG(uint64(count), 5))
	strokes := make([]stroke, count)
	for i := range strokes {
		a := spread(random)
		b, c := a.Plus(pt(40, 0).Turned(360*random.Float64())), a.Plus(pt(25, 0).Turned(360*random.Float64()))
		edges := []surface.Edge{surface.Straight(a, b), surface.Straight(b, c), surface.Straight(c, a)}
		strokes[i] = stroke{edges: edges[:1+i%2*2], closed: i%2 == 1, ink: int32(i)}
	}
	return strokes
}

// naiveTravel is that of a pen that looks at every stroke to find the nearest.
func naiveTravel(strokes []stroke) (travel float64) {
	strokes = slices.Clone(strokes)
	var here surface.Point
	for len(strokes) > 0 {
		least, nearest, next := math.Inf(1), 0, here
		for i, s := range strokes {
			ways := [][2]surface.Point{{s.edges[0].From, s.edges[0].To}, {s.edges[0].To, s.edges[0].From}}
			if s.closed {
				ways = nil
				for _, e := range s.edges {
					ways = append(ways, [2]surface.Point{e.From, e.From})
				}
			}
			for _, way := range ways {
				if d := way[0].Minus(here).Length(); d < least {
					least, nearest, next = d, i, way[1]
				}
			}
		}
		travel += least
		here = next
		strokes = slices.Delete(strokes, nearest, nearest+1)
	}
	return travel
}

func TestTheSearchFindsWhatNearestFirstDoes(t *testing.T) {
	for _, name := range []string{"even", "clustered", "ring"} {
		strokes := scattered(500, spreads[name])
		route, travel := nearestFirst(strokes), 0.0
		for i, v := range route {
			travel += distance(before(route, i), v.down)
		}
		if want := naiveTravel(strokes); math.Abs(travel-want) > 1e-6 {
			t.Errorf("%s: the pen travels %v, want %v", name, travel, want)
		}
	}
}

func TestOrderKeepsEveryStrokeAndTravelsNoMoreThanNearestFirst(t *testing.T) {
	for name, spread := range spreads {
		for _, count := range []int{0, 1, 2, 7, 300} {
			strokes := scattered(count, spread)
			most := naiveTravel(strokes)
			var here surface.Point
			travel, seen := 0.0, map[int32]bool{}
			for _, s := range order(strokes) {
				seen[s.ink] = true
				travel += distance(here, s.edges[0].From)
				here = s.edges[0].From
				for _, e := range s.edges {
					if e.From != here {
						t.Fatalf("%s: a stroke is broken: %v", name, s)
					}
					here = e.To
				}
			}
			if len(seen) != count || travel > most+1e-6 {
				t.Errorf("%s: %d of %d strokes take %v of travel, want at most %v", name, len(seen), count, travel,
					most)
			}
		}
	}
}

func BenchmarkOrder100000(b *testing.B) {
	for name, spread := range spreads {
		b.Run(name, func(b *testing.B) {
			strokes := scattered(100_000, spread)
			for b.Loop() {
				order(strokes)
			}
		})
	}
}
