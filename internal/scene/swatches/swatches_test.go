package swatches_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/swatches"
)

var (
	slate = color.NRGBA{0x26, 0x46, 0x53, 0xff}
	sand  = color.NRGBA{0xee, 0xcc, 0x66, 0xff}
	coral = color.NRGBA{0xe7, 0x6f, 0x51, 0xff}
)

// lists all hold slate, sand and coral.
var lists = map[string]string{
	"GIMP":         "GIMP Palette\nName: Shore\nColumns: 3\n#\n 38  70  83\tSlate 2\n238 204 102\n231 111 81 #e76f51\n",
	"Aseprite":     "GIMP Palette\nChannels: RGBA\n#\n38 70 83 255 a\n238 204 102 255 b\n231 111 81 255 c\n",
	"from Windows": "\ufeffGIMP Palette\r\n#Colors: 3\r\n38\t70\t83\r\n\r\n238\t204\t102\r\n231\t111\t81",
	"Lospec":       "264653\neecc66\ne76f51\n",
	"Paint.NET":    ";paint.net Palette File\n;Colors: 3\nFF264653\nFFeecc66\nFFe76f51\n",
	"commas":       "/* CSV */\n264653,EECC66,e76f51",
	"with #":       "# Shore\n#264653, #ec6, e76f51 // warm",
	"an array":     `["264653","eecc66","e76f51"]`,
	"an address":   "https://coolors.co/palette/264653-eecc66-e76f51?ref=1",
	"CSS":          "--slate-2: #264653ff;\n--facade: #eecc66ff;\n$burnt-sienna: #e76f51ff;",
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	for name, text := range lists {
		got, err := swatches.Listed([]byte(text))
		if want := []color.NRGBA{slate, sand, coral}; err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %v, %v; want %v", name, got, err, want)
		}
	}
}

func TestMistakesInLists(t *testing.T) {
	for _, tt := range []struct {
		text string
		line int
		want string
	}{
		{"", 0, "lists no colours"},
		{"GIMP Palette\nName: None\n", 0, "lists no colours"},
		{"ASEF\x00\x01\x00\x00", 0, "not a palette"},
		{"GIMP Palette\n1 2 3\n1 256 3", 3, `"256" is more than 255`},
		{"GIMP Palette\n1 2", 2, "expected a colour"},
		{"GIMP Palette\n1 2 0.5", 2, "expected a colour"},
		{"264653\n26465g", 2, `"26465g" is not a colour`},
		{"#264653 #26465", 1, `"#26465" is not a colour`},
		{"238 204 102", 1, `"238" is not a colour`},
		{"ff264653", 1, "either end"},
		{"#26465380", 1, "not opaque"},
	} {
		_, err := swatches.Listed([]byte(tt.text))
		if err == nil || !strings.Contains(err.Error(), tt.want) || mistake.From(err).Line != tt.line {
			t.Errorf("%q gives %v; want %q on line %d", tt.text, err, tt.want, tt.line)
		}
	}
}

func TestALongListKeepsItsEnds(t *testing.T) {
	var text strings.Builder
	for level := range 256 {
		fmt.Fprintf(&text, "0000%02x\n", level)
	}
	if got := Must(swatches.Listed([]byte(text.String()))); len(got) != 255 || got[0].B != 0 || got[254].B != 255 {
		t.Errorf("got %v", got)
	}
}

func FuzzListed(f *testing.F) {
	for _, text := range lists {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		colors, err := swatches.Listed(data)
		if err != nil {
			if !mistake.Is(err) || mistake.Report(err) == "" {
				t.Fatalf("%v is not a mistake", err)
			}
			return
		}
		var text strings.Builder
		for _, c := range colors {
			fmt.Fprintf(&text, "%02x%02x%02x\n", c.R, c.G, c.B)
		}
		if again, err := swatches.Listed([]byte(text.String())); err != nil || !slices.Equal(again, colors) {
			t.Fatalf("%v is read back as %v, %v", colors, again, err)
		}
	})
}

func fill(pixels *image.RGBA, area image.Rectangle, c color.NRGBA) {
	draw.Draw(pixels, area, image.NewUniform(c), image.Point{}, draw.Src)
}

func TestStripesKeepTheirOrder(t *testing.T) {
	want := []color.NRGBA{sand, slate, coral, sand}
	for _, step := range []image.Point{{1, 0}, {8, 0}, {0, 8}} {
		stripe := image.Rect(0, 0, step.X+step.Y, step.X+step.Y)
		pixels := image.NewRGBA(stripe.Union(stripe.Add(step.Mul(len(want) - 1))))
		for i, c := range want {
			fill(pixels, stripe.Add(step.Mul(i)), c)
		}
		if got := Must(swatches.Survey(pixels)).Stripes; !slices.Equal(got, want) {
			t.Errorf("stripes %v apart give %v", step, got)
		}
	}
}

func TestSliversBetweenStripesAreLeftOut(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 100, 4))
	fill(pixels, pixels.Rect, sand)
	fill(pixels, image.Rect(48, 0, 100, 4), slate)
	fill(pixels, image.Rect(51, 0, 100, 4), coral)
	if got := Must(swatches.Survey(pixels)).Stripes; !slices.Equal(got, []color.NRGBA{sand, coral}) {
		t.Errorf("got %v", got)
	}
}

// grainy returns a small spot of coral on sand and slate, with a transparent border and some noise.
func grainy(side, noise int) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	fill(pixels, image.Rect(0, 0, side*7/10, side), slate)
	fill(pixels, image.Rect(0, 0, side*7/10, side/5), sand)
	fill(pixels, image.Rect(0, side/2, side/10, side*6/10), coral)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range pixels.Pix {
		if i%4 != 3 && pixels.Pix[i|3] != 0 {
			pixels.Pix[i] += uint8(random.IntN(2*noise+1) - noise)
		}
	}
	return pixels
}

func TestTheMainColoursOfAPicture(t *testing.T) {
	want := []color.NRGBA{sand, coral, slate}
	if got := Must(swatches.Survey(grainy(100, 0))).Main(6); !slices.Equal(got, want) {
		t.Errorf("flat colours give %v, want %v", got, want)
	}
	picture := Must(swatches.Survey(grainy(100, 12)))
	near := func(a, b color.NRGBA) bool { return Apart(a, b) <= 2 }
	if got := picture.Main(3); picture.Stripes != nil || !slices.EqualFunc(got, want, near) {
		t.Errorf("grainy colours give %v, want %v", got, want)
	}
	if _, err := swatches.Survey(image.NewRGBA(image.Rect(0, 0, 2, 2))); err == nil {
		t.Error("a transparent picture has colours")
	}
}

func BenchmarkMainColours(b *testing.B) {
	pixels := grainy(2000, 16)
	for b.Loop() {
		Must(swatches.Survey(pixels)).Main(8)
	}
}
