package light

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomRow has stretches that are empty, partly covered, covered once and covered twice.
func randomRow(random *rand.Rand, length int) []Color {
	row := make([]Color, length)
	for x := range row {
		coverage := []float32{random.Float32(), 0, 1, 2 * random.Float32()}[x/11%4]
		row[x] = Color{random.Float32(), random.Float32(), random.Float32(), 1}.Times(coverage)
	}
	return row
}

func randomBytes(random *rand.Rand, length int) []uint8 {
	bytes := make([]uint8, length)
	for i := range bytes {
		bytes[i] = uint8(random.Uint32())
	}
	return bytes
}

func TestVectorCodeGivesTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for length := range 200 {
		fast := randomRow(random, length)
		plain := slices.Clone(fast)
		spans := []Span{{0, 1, 0.25}, {1, 40, 1}, {40, 40, 1}, {50, 53, random.Float32()}}
		left, ink := random.IntN(260)-60, Color{0.1, 0.2, 0.3, 1}
		AddSpans(fast, spans, left, ink)
		addSpans(plain, spans, left, ink)
		leaders, stride := randomRow(random, length), 1+random.IntN(9)
		if length%2 == 0 {
			Follow(fast, leaders, stride, 0.3)
			follow(plain, leaders, stride, 0.3)
		}
		if !slices.Equal(fast, plain) {
			t.Fatalf("rows of %d differ", length)
		}
		pixels := opaqueBytes(random, length)
		if length%3 == 0 {
			pixels = slices.Repeat(opaqueBytes(random, 1), length)
		}
		plainPixels := slices.Clone(pixels)
		Flatten(pixels, fast)
		flatten(plainPixels, plain)
		if !slices.Equal(pixels, plainPixels) || !slices.Equal(fast, make([]Color, length)) {
			t.Fatalf("flattened rows of %d differ, or are not empty", length)
		}
	}
}

func TestHalfOfWhiteOverBlackIsLevel188(t *testing.T) {
	row := slices.Repeat([]Color{Of(color.NRGBA{255, 255, 255, 255}).Times(0.5)}, 9)
	pixels := slices.Repeat([]uint8{0, 0, 0, 255}, 9)
	Flatten(pixels, row)
	if want := slices.Repeat([]uint8{188, 188, 188, 255}, 9); !slices.Equal(pixels, want) {
		t.Errorf("got %v", pixels)
	}
}

func TestMixBytesRoundsToTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for share := range 257 {
		from, to, out := randomBytes(random, share), randomBytes(random, share), make([]uint8, share)
		MixBytes(out, from, to, share)
		for i, got := range out {
			want := math.Round(float64(from[i]) + (float64(to[i])-float64(from[i]))*float64(share)/256)
			if float64(got) != want {
				t.Fatalf("%d/256 from %d to %d is %d, not %v", share, from[i], to[i], got, want)
			}
		}
	}
}

func opaqueBytes(random *rand.Rand, pixels int) []uint8 {
	bytes := randomBytes(random, 4*pixels)
	for x := range pixels {
		bytes[4*x+3] = 0xff
	}
	return bytes
}

func TestAStampIsARowThatIsFlattened(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	const stride, rows = 50, 3
	for width := 1; width <= stride; width++ {
		for _, opacity := range []float32{1, 0.4} {
			ink := Color{random.Float32(), random.Float32(), random.Float32(), 1}.Times(opacity)
			pixels := opaqueBytes(random, stride*rows)
			want := slices.Clone(pixels)
			shares := make([]float32, width*rows)
			row := make([]Color, stride*rows)
			for i := range shares {
				shares[i] = []float32{random.Float32(), 0, 1}[i/17%3]
				row[i/width*stride+i%width] = ink.Times(shares[i])
			}
			Stamp(pixels, 4*stride, shares, width, ink)
			flatten(want, row)
			if !slices.Equal(pixels, want) {
				t.Fatalf("a stamp %d wide differs", width)
			}
		}
	}
}

func TestAddingSharesIsAddingASpanForEach(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	const stride, rows = 43, 3
	for width := Group; width <= stride; width += Group {
		ink := Color{random.Float32(), random.Float32(), random.Float32(), 1}
		fast := randomRow(random, stride*rows)
		plain, want := slices.Clone(fast), slices.Clone(fast)
		shares := make([]float32, width*rows)
		for i := range shares {
			shares[i] = random.Float32()
			addSpans(want, []Span{{0, 1, shares[i]}}, i/width*stride+i%width, ink)
		}
		AddShares(fast, stride, shares, width, ink)
		addShares(plain, stride, shares, width, ink)
		if !slices.Equal(fast, want) || !slices.Equal(plain, want) {
			t.Fatalf("shares %d wide differ", width)
		}
	}
}

func TestAGlowHasTheSameBitsWithVectorCode(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for length := 2; length < 100; length++ {
		near, wide := randomRow(random, length), randomRow(random, length)
		for i := range near {
			near[i] = near[i].Plus(Color{1e-9, 1e-9, 1e-9, 1e-9})
		}
		points, plainPoints := make([]uint32, length), make([]uint32, length)
		background, strength := Of(color.NRGBA{uint8(length), 9, 200, 255}), random.Float32()
		Halo(points, near, wide, strength, background)
		halo(plainPoints, near, wide, strength, background)
		var places []uint32
		for place := 0; place>>8 < length-1; place += 43 {
			places = append(places, uint32(place))
		}
		pixels, plainPixels := make([]uint8, 4*len(places)), make([]uint8, 4*len(places))
		Widen(pixels, points, places)
		widen(plainPixels, plainPoints, places)
		if !slices.Equal(points, plainPoints) || !slices.Equal(pixels, plainPixels) {
			t.Fatalf("glows of %d points differ", length)
		}
	}
}
