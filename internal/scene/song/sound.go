package song

import (
	"context"
	"encoding/binary"
	"math"
	"math/big"
	"strconv"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output/outside"
	"github.com/lifereel/lifereel/sonify"
)

const (
	// LevelsPerSecond is how often a sound is measured.
	LevelsPerSecond = 100

	sampleRate   = 48_000
	sampleBytes  = 4
	channelCount = 2
)

// Sound is what a picture needs to know of a sound file.
type Sound struct {
	Path    string
	Seconds *big.Rat
	// Powers has the mean square of the samples in each part of a second.
	Powers []float64
}

// MeasureSound has ffmpeg read a file.
func MeasureSound(ctx context.Context, path string) (*Sound, error) {
	ffmpeg := outside.FFmpeg.For("music.audio")
	if err := ffmpeg.Check(); err != nil {
		return nil, mistake.New(err.Error(), "")
	}
	var m meter
	run := outside.ReadSound(ctx, path, "-t", strconv.Itoa(sonify.MaxWAVSeconds+1),
		"-ac", strconv.Itoa(channelCount), "-ar", strconv.Itoa(sampleRate), "-f", "f32le", "pipe:")
	run.Stdout = &m
	err := run.Run()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil || m.samples == 0:
		return nil, mistake.New("cannot read any sound in this file",
			"name a WAV, AIFF, FLAC, MP3, M4A or Ogg file; "+
				"a MIDI file goes in the seed, as {midi: song.mid, stamp: glider}")
	case m.samples > sonify.MaxWAVSeconds*sampleRate*channelCount:
		return nil, mistake.Newf("this sound lasts more than %d seconds", sonify.MaxWAVSeconds).Try("shorten it")
	}
	return &Sound{path, big.NewRat(m.samples, sampleRate*channelCount), m.powers}, nil
}

// meter takes samples as ffmpeg writes them.
type meter struct {
	samples int64
	powers  []float64
	unread  []byte
}

func (m *meter) Write(data []byte) (int, error) {
	const perLevel = sampleRate * channelCount / LevelsPerSecond
	m.unread = append(m.unread, data...)
	rest := m.unread
	for ; len(rest) >= sampleBytes; rest = rest[sampleBytes:] {
		if m.samples%perLevel == 0 {
			m.powers = append(m.powers, 0)
		}
		m.samples++
		sample := float64(math.Float32frombits(binary.LittleEndian.Uint32(rest)))
		if square := sample * sample; square < math.MaxFloat32 { // which leaves out what is not a number
			m.powers[len(m.powers)-1] += square / perLevel
		}
	}
	m.unread = append(m.unread[:0], rest...)
	return len(data), nil
}
