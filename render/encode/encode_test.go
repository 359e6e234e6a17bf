package encode_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"log"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/render/encode"
)

func TestMain(m *testing.M) { RunSeeded(m) }

func greys(n int) (palette color.Palette) {
	for i := range n {
		palette = append(palette, color.NRGBA{uint8(i), uint8(3 * i), uint8(255 - i), 255})
	}
	return palette
}

// somePicture has runs of any length from noise to whole rows, and rows that may repeat.
func somePicture(t *rapid.T, size image.Point, palette color.Palette) *image.Paletted {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	longest := rapid.SampledFrom([]int{1, 4, 40, 700, 99999}).Draw(t, "run")
	repeats := rapid.IntRange(1, 9).Draw(t, "repeats")
	img := image.NewPaletted(image.Rectangle{Max: size}, palette)
	for i := 0; i < len(img.Pix); {
		index := uint8(min(random.IntN(len(palette)), random.IntN(len(palette))))
		for end := min(i+1+random.IntN(longest), len(img.Pix)); i < end; i++ {
			img.Pix[i] = index
		}
	}
	for y := range size.Y {
		copy(img.Pix[y*size.X:][:size.X], img.Pix[y/repeats*repeats*size.X:])
	}
	return img
}

func someSize(t *rapid.T) image.Point {
	return image.Pt(rapid.IntRange(1, 800).Draw(t, "width"), rapid.IntRange(1, 90).Draw(t, "height"))
}

func flatten(img image.Image) *image.NRGBA {
	flat := image.NewNRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Src)
	return flat
}

func samePixels(t Failer, got, want image.Image) {
	t.Helper()
	if a, b := flatten(got), flatten(want); a.Rect != b.Rect || !bytes.Equal(a.Pix, b.Pix) {
		t.Fatalf("the pictures differ")
	}
}

func TestPNGDecodesToTheSamePixels(t *testing.T) {
	encoder := encode.PNG{Title: "Tëst"}
	rapid.Check(t, func(t *rapid.T) {
		palette := greys(rapid.IntRange(1, 256).Draw(t, "colours"))
		if rapid.Bool().Draw(t, "transparent") {
			palette[0] = color.NRGBA{}
		}
		paletted := somePicture(t, someSize(t), palette)
		rightHalf := paletted.SubImage(image.Rect(paletted.Rect.Dx()/2, 0, 999, 999))
		for _, img := range []image.Image{paletted, flatten(paletted), rightHalf} {
			var file bytes.Buffer
			if err := encoder.Encode(&file, img); err != nil {
				t.Fatalf("%v", err)
			}
			samePixels(t, Must(png.Decode(&file)), img)
		}
	})
}

func TestPNGWithCountsThatWouldNeedOverlongCodes(t *testing.T) {
	// Fibonacci counts make the deepest Huffman tree.
	var pix []uint8
	count, next := 1, 2
	for index := uint8(1); index < 23; index++ {
		pix = append(pix, bytes.Repeat(append(make([]uint8, 40), index), count)...)
		count, next = next, count+next
	}
	img := &image.Paletted{Pix: pix, Stride: len(pix), Rect: image.Rect(0, 0, len(pix), 1), Palette: greys(23)}
	var file bytes.Buffer
	if err := new(encode.PNG).Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(Must(png.Decode(&file)).(*image.Paletted).Pix, pix) {
		t.Error("the pictures differ")
	}
}

func makeGIF(a encode.Animation, palette color.Palette, frame func(int) image.Image) *gif.GIF {
	var file bytes.Buffer
	g := Must(encode.NewGIF(&file, a, palette))
	compressor := g.NewCompressor()
	var before *encode.GIFImage
	for i := range int(bigint.Ceil(bigint.Product(a.Duration, a.FPS)).Int64()) {
		now := Must(compressor.Index(frame(i)))
		Must(0, g.Write(compressor.Compress(now, before), 1))
		before = now
	}
	Must(0, g.Close())
	return Must(gif.DecodeAll(&file))
}

func TestGIFDecodesToTheSamePixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := someSize(t)
		palette := greys(rapid.IntRange(1, 256).Draw(t, "colours"))
		frames := []image.Image{somePicture(t, size, palette), flatten(somePicture(t, size, palette))}
		touched := flatten(frames[1])
		touched.Set(rapid.IntRange(0, size.X-1).Draw(t, "x"), rapid.IntRange(0, size.Y-1).Draw(t, "y"), palette[0])
		frames = append(frames, touched, touched)
		a := encode.Animation{Size: size, FPS: big.NewRat(4, 1), Duration: big.NewRat(1, 1), Title: "Test"}
		decoded := makeGIF(a, palette, func(i int) image.Image { return frames[i] })
		if len(decoded.Image) != 4 || decoded.LoopCount != 0 {
			t.Fatalf("%d frames, loop count %d", len(decoded.Image), decoded.LoopCount)
		}
		screen := image.NewNRGBA(image.Rectangle{Max: size})
		for i, frame := range decoded.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			samePixels(t, screen, frames[i])
		}
	})
}

func delays(fps, duration *big.Rat) []int {
	dot := image.NewPaletted(image.Rect(0, 0, 1, 1), greys(2))
	a := encode.Animation{Size: dot.Rect.Max, FPS: fps, Duration: duration}
	return makeGIF(a, dot.Palette, func(int) image.Image { return dot }).Delay
}

func TestGIFDelaysNeverDrift(t *testing.T) {
	if got, want := delays(big.NewRat(30, 1), big.NewRat(1, 5)), []int{3, 4, 3, 3, 4, 3}; !slices.Equal(got, want) {
		t.Errorf("30 frames a second gave %v, want %v", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		fps := big.NewRat(rapid.OneOf(rapid.Int64Range(1, 5000), rapid.Int64Range(4900, 5000)).Draw(t, "fps"), 100)
		milliseconds := rapid.IntRange(10, 9000).Draw(t, "length")
		total := 0
		for _, delay := range delays(fps, big.NewRat(int64(milliseconds), 1000)) {
			total += 10 * delay
			if delay < 2 {
				t.Fatalf("a delay of %d0 ms", delay)
			}
		}
		if math.Abs(float64(total-milliseconds)) > 10 {
			t.Fatalf("lasts %d ms, want %d", total, milliseconds)
		}
	})
}

func TestGIFSplitsADelayThatPasses16Bits(t *testing.T) {
	if got := delays(big.NewRat(1, 1000), big.NewRat(1000, 1)); len(got) != 2 || got[0]+got[1] != 100_000 {
		t.Errorf("got %v, want two delays that add up to 100000", got)
	}
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorsAreReported(t *testing.T) {
	dot := image.NewPaletted(image.Rect(0, 0, 1, 1), greys(2))
	if err := new(encode.PNG).Encode(fullDisk{}, dot); !errors.Is(err, errFull) {
		t.Errorf("PNG: %v", err)
	}
	a := encode.Animation{Size: dot.Rect.Max, FPS: big.NewRat(1, 1), Duration: big.NewRat(1, 1)}
	g := Must(encode.NewGIF(fullDisk{}, a, dot.Palette))
	compressor := g.NewCompressor()
	frame := compressor.Compress(Must(compressor.Index(dot)), nil)
	if err := errors.Join(g.Write(frame, 1), g.Close()); !errors.Is(err, errFull) {
		t.Errorf("GIF: %v", err)
	}
}

func ExampleGIF() {
	picture := image.NewPaletted(image.Rect(0, 0, 8, 8), color.Palette{color.Black, color.White})
	var file bytes.Buffer
	animation := encode.Animation{Size: picture.Rect.Size(), FPS: big.NewRat(8, 1), Duration: big.NewRat(1, 2)}
	out, err := encode.NewGIF(&file, animation, picture.Palette)
	if err != nil {
		log.Fatal(err)
	}
	compressor := out.NewCompressor()
	var before *encode.GIFImage
	for i := range 4 {
		picture.SetColorIndex(i, i, 1)
		now, err := compressor.Index(picture)
		if err == nil {
			err = out.Write(compressor.Compress(now, before), 1)
			before = now
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	if err := out.Close(); err != nil {
		log.Fatal(err)
	}
	decoded, _ := gif.DecodeAll(&file)
	fmt.Println(decoded.Delay)
	// Output: [13 12 13 12]
}
