package encode_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/render/encode"
)

// apngDelays writes each picture for some frames, and returns the delays in the file, in milliseconds.
func apngDelays(t Failer, fps, duration *big.Rat, repeats int) (delays []float64) {
	dot := image.NewPaletted(image.Rect(0, 0, 2, 2), greys(2))
	var file bytes.Buffer
	apng := Must(encode.NewAPNG(&file, encode.Animation{Size: dot.Rect.Max, FPS: fps, Duration: duration}))
	frame := Must(apng.NewCompressor().Compress(dot))
	for left := int(bigint.Ceil(bigint.Product(duration, fps)).Int64()); left > 0; left -= repeats {
		Must(0, apng.Write(frame, min(repeats, left)))
	}
	Must(0, apng.Close())
	declared := 0
	for data := file.Bytes()[8:]; len(data) > 0; data = data[12+binary.BigEndian.Uint32(data):] {
		body := data[8:]
		switch string(data[4:8]) {
		case "acTL":
			declared = int(binary.BigEndian.Uint32(body))
		case "fcTL":
			top, bottom := binary.BigEndian.Uint16(body[20:]), binary.BigEndian.Uint16(body[22:])
			delays = append(delays, 1000*float64(top)/float64(bottom))
		}
	}
	if declared != len(delays) {
		t.Fatalf("the file declares %d frames, and has %d", declared, len(delays))
	}
	return delays
}

func TestAPNGMergesFramesThatBrowsersWouldSlowDown(t *testing.T) {
	tests := []struct {
		fps, milliseconds int64
		want              []float64
	}{
		{80, 50, []float64{12.5, 12.5, 12.5, 12.5}},
		{100, 60, []float64{20, 20, 20}},
		{200, 45, []float64{15, 15, 15}},
		{80, 26, []float64{12.5, 13.5}},
		{10, 101, []float64{101 - 1000.0/90, 1000.0 / 90}},
	}
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	for _, tt := range tests {
		got := apngDelays(t, big.NewRat(tt.fps, 1), big.NewRat(tt.milliseconds, 1000), 1)
		if !slices.EqualFunc(got, tt.want, near) {
			t.Errorf("%d ms at %d a second gave %v, want %v", tt.milliseconds, tt.fps, got, tt.want)
		}
	}
}

func TestAPNGDelaysAreNeverShortAndNeverDrift(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fps := big.NewRat(rapid.OneOf(rapid.Int64Range(1, 100_000), rapid.Int64Range(8900, 9100)).Draw(t, "fps"), 100)
		milliseconds := rapid.Int64Range(1, 900).Draw(t, "length")
		total := 0.0
		repeats := rapid.IntRange(1, 5).Draw(t, "repeats")
		for _, delay := range apngDelays(t, fps, big.NewRat(milliseconds, 1000), repeats) {
			total += delay
			if delay < 11 {
				t.Fatalf("a delay of %v ms", delay)
			}
		}
		if want := max(float64(milliseconds), 11); math.Abs(total-want) > 0.2 {
			t.Fatalf("lasts %v ms, want %v", total, want)
		}
	})
}
