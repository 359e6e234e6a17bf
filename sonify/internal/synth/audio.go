package synth

import (
	"context"
	"strconv"

	"github.com/lifereel/lifereel/internal/output/outside"
)

// Decode returns the first so many seconds of a sound file, which ffmpeg reads.
func Decode(ctx context.Context, file string, rate int, seconds float64) (*Recording, error) {
	return newRecording(func(path string) error {
		run := outside.ReadSound(ctx, file, "-t", strconv.FormatFloat(seconds, 'f', 3, 64),
			"-ac", "2", "-ar", strconv.Itoa(rate), "-f", "f32le", "file:"+path)
		return run.Failure(run.Run())
	})
}
