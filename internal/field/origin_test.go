package field_test

import (
	"image"
	"image/color"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifereel/lifereel/internal/field"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// speckled returns a soup around the origin, in which each cell has a random colour.
func speckled(side int) field.Dye {
	random := rand.New(rand.NewPCG(1, 2))
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	var cells life.Builder
	for i := range side * side {
		bits := random.Uint32()
		pixels.SetNRGBA(i%side, i/side, color.NRGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), 0xff})
		Must(0, cells.AddRow(int64(i%side-side/2), int64(i/side-side/2), uint8(bits>>31)))
	}
	box := life.NewRect(int64(-side/2), int64(-side/2), int64(side), int64(side))
	picture := &field.Picture{Pixels: pixels}
	return field.Dye{Generation: new(big.Int), Cells: cells.Snapshot(), Box: box, Picture: picture}
}

func originSetup(rule life.Rule, dye field.Dye, trail int) field.Setup {
	return field.Setup{
		Spec:      field.Spec{Kind: field.Origin{}, Top: 63, Trail: trail},
		Gathering: field.Gathering{Region: dye.Box},
		Run:       replay.NewCursor(replay.Source{Rule: rule, Seed: dye.Cells}, life.Options{}),
		Dyes:      field.Dyes{dye},
	}
}

func colorAt(f *field.Field, x, y int) color.NRGBA {
	tile, p := tileAt(f, x, y)
	return tile.ColorAt(p.X, p.Y)
}

func placesOf(cells life.Snapshot, box life.Rect) (places []image.Point) {
	for cell := range cells.Samples(box.Window(0)) {
		places = append(places, image.Pt(cell.X+int(box.X.Int64()), cell.Y+int(box.Y.Int64())))
	}
	return places
}

type okLab [3]float64

// inheritNaively returns the colours of the cells that are alive next, on a torus. Its side is even.
func inheritNaively(now map[image.Point]okLab, next, neighbors []image.Point, side int) map[image.Point]okLab {
	torus := image.Rect(-side/2, -side/2, side/2, side/2)
	colors := map[image.Point]okLab{}
	for _, p := range next {
		if c, survives := now[p]; survives {
			colors[p] = c
			continue
		}
		var sum okLab
		parents := 0.0
		for _, offset := range neighbors {
			if c, alive := now[p.Add(offset).Mod(torus)]; alive {
				sum = okLab{sum[0] + c[0], sum[1] + c[1], sum[2] + c[2]}
				parents++
			}
		}
		colors[p] = okLab{sum[0] / parents, sum[1] / parents, sum[2] / parents}
	}
	return colors
}

func TestANewbornTakesTheMeanOfItsLiveNeighbours(t *testing.T) {
	const side, last = 40, 40
	for text, isNeighbor := range map[string]func(x, y int) bool{
		"B3/S23":             func(x, y int) bool { return max(x, -x, y, -y) == 1 },
		"B2/S34H":            func(x, y int) bool { return max(x, -x, y, -y) == 1 && x != -y },
		"345/2/4":            func(x, y int) bool { return max(x, -x, y, -y) == 1 },
		"R2,C2,S4-7,B4-5,NN": func(x, y int) bool { return max(x, -x)+max(y, -y) <= 2 },
	} {
		t.Run(text, func(t *testing.T) {
			var neighbors []image.Point
			for i := range 25 {
				if isNeighbor(i%5-2, i/5-2) {
					neighbors = append(neighbors, image.Pt(i%5-2, i/5-2))
				}
			}
			rule, dye := Must(life.ParseRule(text+":T40,40")), speckled(side)
			want := map[image.Point]okLab{}
			for _, p := range placesOf(dye.Cells, dye.Box) {
				c, _ := colorful.MakeColor(dye.Picture.Pixels.At(p.X+side/2, p.Y+side/2))
				l, a, b := c.OkLab()
				want[p] = okLab{l, a, b}
			}
			universe := Must(life.NewUniverse(rule, dye.Cells, life.Options{}))
			for range last {
				Must(0, universe.Advance(t.Context(), big.NewInt(1)))
				want = inheritNaively(want, placesOf(rule.Alive(universe.Snapshot()), dye.Box), neighbors, side)
			}
			if len(want) == 0 {
				t.Fatal("nothing is left to compare")
			}
			source := field.NewSource(originSetup(rule, dye, 0))
			Must(source.At(t.Context(), big.NewInt(3*last), dye.Box)) // so that it has to go back
			f := Must(source.At(t.Context(), big.NewInt(last), dye.Box))
			for p, c := range want {
				got, _ := colorful.MakeColor(colorAt(f, p.X, p.Y))
				if exact := colorful.OkLab(c[0], c[1], c[2]).Clamped(); got.DistanceRgb(exact) > 1.5/255 {
					t.Fatalf("the cell at %v is %s, want %s", p, got.Hex(), exact.Hex())
				}
			}
		})
	}
}

func TestASeedsCellsHaveExactlyTheirPixels(t *testing.T) {
	const side = 200
	dye := speckled(side)
	f := Must(field.NewSource(originSetup(life.Rule{}, dye, 0)).At(t.Context(), new(big.Int), dye.Box))
	for _, p := range placesOf(dye.Cells, dye.Box) {
		if got, want := colorAt(f, p.X, p.Y), dye.Picture.Pixels.NRGBAAt(p.X+side/2, p.Y+side/2); got != want {
			t.Fatalf("the cell at %v is %v, want %v", p, got, want)
		}
	}
}

func TestAGliderAndItsTrailKeepTheirColourFromOutOfView(t *testing.T) {
	const generations, trail = 4000, 3
	glider := Must(pattern.Read(strings.NewReader("bo$2bo$3o!"))).Seed()
	arrival := life.NewRect(generations/4-3, generations/4-3, 7, 7)
	for _, want := range []color.NRGBA{{0, 0xff, 0xff, 0xff}, {1, 2, 3, 0xff}, {0xfe, 0x7f, 0x01, 0xff}} {
		dye := field.Dye{Generation: new(big.Int), Cells: glider, Box: glider.Bounds(), Color: want}
		setup := originSetup(life.Rule{}, dye, trail)
		f := Must(field.NewSource(setup).At(t.Context(), big.NewInt(generations), arrival))
		setup.Kind = field.State{}
		plain := Must(field.NewSource(setup).At(t.Context(), big.NewInt(generations), arrival))
		area := image.Rect(0, 0, 7, 7).Add(image.Pt(generations/4-3, generations/4-3))
		if got, want := sketch(f, area), sketch(plain, area); got != want || !strings.Contains(got, "c") {
			t.Errorf("the cells are %s, want %s", got, want)
		}
		for i := range 49 {
			p := area.Min.Add(image.Pt(i%7, i/7))
			if _, has := cellAt(f, p.X, p.Y); has && colorAt(f, p.X, p.Y) != want {
				t.Errorf("the cell at %v is %v, want %v", p, colorAt(f, p.X, p.Y), want)
			}
		}
	}
}

func TestInheritedColoursKeepWithinTheMemoryAllowed(t *testing.T) {
	dye := speckled(300)
	setup := originSetup(life.Rule{}, dye, 0)
	setup.MaxBytes = 1e6
	if _, err := field.NewSource(setup).At(t.Context(), big.NewInt(1), dye.Box); !mistake.Is(err) {
		t.Errorf("got %v, want a mistake", err)
	}
}

func BenchmarkOrigin(b *testing.B) {
	dye := speckled(512)
	source := field.NewSource(originSetup(Must(life.ParseRule("B3678/S34678:T512,512")), dye, 32))
	for generation := int64(0); b.Loop(); generation++ {
		Must(source.At(b.Context(), big.NewInt(generation), dye.Box))
	}
}
