package solid

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

var red, blue = color.NRGBA{200, 0, 0, 255}, color.NRGBA{0, 0, 200, 255}

// randomModel has red and blue cubes in some share of a box.
func randomModel(shape Shape, side int, share float64) *Model {
	random := rand.New(rand.NewPCG(1, 2))
	m := &Model{Shape: shape, Thickness: 1, Softness: 0.8, Size: Vector{1, 1, 1}.times(float32(side))}
	for z := range side {
		var layer []Block
		for i := range side * side {
			if random.Float64() < share {
				c := []color.NRGBA{red, blue}[random.IntN(2)]
				layer = append(layer, Block{uint16(i % side), uint16(i / side), float32(z), 1, 1, c})
			}
		}
		m.Layers = append(m.Layers, layer)
	}
	return m
}

func over(under, top uint32, part float32) uint32 {
	return light.OfOpaque(under).Toward(light.OfOpaque(top), part).Pixel()
}

func cameraOn(m *Model, orbit Orbit, scale float64, size image.Point) Camera {
	middle := orbit.Project(float64(m.Size.X/2), float64(m.Size.Y/2), float64(m.Size.Z/2))
	return Camera{orbit, surface.Pt(float64(size.X)/2, float64(size.Y)/2).Minus(middle.Times(scale)), scale}
}

func whitePicture(size image.Point) *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	picture.Pix = bytes.Repeat([]byte{255}, len(picture.Pix))
	return picture
}

func drawn(m *Model, orbit Orbit, scale float64) (*Painter, *image.NRGBA) {
	size := image.Pt(200, 200)
	p, picture := new(Painter), whitePicture(size)
	p.Prepare(m, cameraOn(m, orbit, scale, size), Lighting{From: 250})
	p.Draw(picture, picture.Rect, over)
	return p, picture
}

// firstHit follows a ray from the viewer in small steps, and returns the colour of the cube that it meets.
func firstHit(m *Model, l *lens, pixel point) (found color.NRGBA) {
	ground := l.ground(pixel)
	for far := m.Size.Z / l.toViewer.Z; far > 0; far -= 0.01 {
		at := ground.plus(l.toViewer.times(far))
		for _, b := range m.Layers[min(floor(at.Z), len(m.Layers)-1)] {
			if int(b.X) == floor(at.X) && int(b.Y) == floor(at.Y) {
				return b.Color
			}
		}
	}
	return found
}

func TestEachPixelShowsTheCubeThatARayMeetsFirst(t *testing.T) {
	m := randomModel(Cubes, 5, 0.3)
	for _, orbit := range []Orbit{{0, 0}, {55, 35}, {70, 130}, {30, 200}, {85, 290}, {55, 90}} {
		p, picture := drawn(m, orbit, 20)
		for i := 0; i < 200*200; i += 97 {
			x, y := float32(i%200), float32(i/200)
			want, plain := firstHit(m, &p.lens, point{x + 0.5, y + 0.5}), true
			for _, corner := range []point{{x - 1, y - 1}, {x + 2, y - 1}, {x - 1, y + 2}, {x + 2, y + 2}} {
				plain = plain && firstHit(m, &p.lens, corner) == want
			}
			got := picture.NRGBAAt(i%200, i/200)
			redness := int(got.R) - int(got.B)
			if plain && ((redness > 20) != (want == red) || (redness < -20) != (want == blue)) {
				t.Fatalf("from %v, pixel %v, %v is %v, want a shade of %v", orbit, x, y, got, want)
			}
		}
	}
}

func coveredPixels(p *Painter) (area float64) {
	for _, c := range p.canvas.colors {
		area += float64(c.A)
	}
	return area
}

func TestOutlinesHaveTheirTrueAreaAndNoSeams(t *testing.T) {
	const scale = 24
	diagonal := Orbit{math.Acos(1/math.Sqrt(3)) * 180 / math.Pi, 45}
	for name, tt := range map[string]struct {
		model *Model
		want  float64
	}{
		"a cube of cubes is a hexagon": {randomModel(Cubes, 4, 1), 16 * math.Sqrt(3)},
		"a ball is a disc":             {randomModel(Balls, 1, 1), math.Pi / 4},
	} {
		p, _ := drawn(tt.model, diagonal, scale)
		if got := coveredPixels(p) / scale / scale; math.Abs(got/tt.want-1) > 0.01 {
			t.Errorf("%s of %.3f square cells, want %.3f", name, got, tt.want)
		}
	}
	for _, shape := range []Shape{Cubes, Body} {
		p, _ := drawn(randomModel(shape, 4, 1), Orbit{50, 17}, scale)
		if !p.canvas.hides(image.Rect(70, 70, 130, 130)) {
			t.Errorf("the ground shows through shape %d", shape)
		}
	}
}

func TestTheShadowFallsAwayFromTheLight(t *testing.T) {
	for _, turn := range []float64{0, 35, 180} {
		_, picture := drawn(randomModel(Cubes, 2, 1), Orbit{0, turn}, 30)
		near, far := picture.NRGBAAt(50, 115).G, picture.NRGBAAt(150, 85).G
		if near < 240 || far > 225 {
			t.Errorf("turned by %v°, the ground is %d toward the light and %d away from it", turn, near, far)
		}
	}
}

func TestBandsMakeTheWholePicture(t *testing.T) {
	for _, shape := range []Shape{Cubes, Balls, Body} {
		p, whole := drawn(randomModel(shape, 6, 0.3), Orbit{55, 35}, 15)
		banded := whitePicture(whole.Rect.Size())
		for top := 0; top < 200; top += 50 {
			p.Draw(banded, image.Rect(0, top, 200, top+50), over)
		}
		if !bytes.Equal(banded.Pix, whole.Pix) {
			t.Errorf("shape %d differs in bands", shape)
		}
	}
}

func TestASlightTurnChangesNoPixelMuch(t *testing.T) {
	for _, shape := range []Shape{Cubes, Balls, Body} {
		m := randomModel(shape, 30, 0.1)
		_, before := drawn(m, Orbit{55, 35}, 3)
		_, after := drawn(m, Orbit{55, 35.02}, 3)
		for i := range before.Pix {
			if change := int(before.Pix[i]) - int(after.Pix[i]); max(change, -change) > 48 {
				t.Fatalf("in shape %d, a pixel jumps by %d", shape, change)
			}
		}
	}
}
