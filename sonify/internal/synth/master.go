package synth

import (
	"context"
	"math"
)

// Format is the length and the kind of a sound.
type Format struct {
	Rate    int
	Bits    int // 16 or 24
	Samples int64
	// Loops says that its end leads into its start. Otherwise the end fades.
	Loops bool
}

// Master is a gain for each place in a sound. It never changes.
type Master struct {
	format Format
	gains  []float32 // at the start of each block, and at the end of the last
}

const (
	targetLoudness = -16 // LUFS
	// mostChange, in decibels, leaves music that was meant to be quiet so.
	mostChange = 12
	// ceiling is over a decibel below full, with room for the peaks between samples that go unseen.
	ceiling = 0.82
)

// NewMaster returns the gains that bring a sound to the usual loudness, and turn it down smoothly wherever it would
// then be too near to clipping.
func NewMaster(ctx context.Context, source Source, format Format) (*Master, error) {
	m := newMeter(format.Rate)
	peaks, err := peaksOf(ctx, source, format, m.add)
	gain := 1.0
	if lufs, heard := m.loudness(); heard {
		gain = math.Pow(10, min(targetLoudness-lufs, mostChange)/20)
	}
	return limited(peaks, float32(gain), format), err
}

// NewLimiter is [NewMaster] for a sound whose loudness is to stay.
func NewLimiter(ctx context.Context, source Source, format Format) (*Master, error) {
	peaks, err := peaksOf(ctx, source, format, func(*Block) {})
	return limited(peaks, 1, format), err
}

// peaksOf returns that of each block, between its samples too.
func peaksOf(ctx context.Context, source Source, format Format, visit func(*Block)) (peaks []float32, err error) {
	const taps = 8
	var recent [2][taps - 1 + blockSize]float32
	err = eachBlock(ctx, source, format.Samples, func(b *Block, _ int64) error {
		visit(b)
		var square float32
		for side := range b {
			copy(recent[side][:], recent[side][blockSize:])
			copy(recent[side][taps-1:], b[side][:])
			for i := range blockSize {
				s := (*[taps]float32)(recent[side][i:])
				between := 0.62*(s[3]+s[4]) - 0.17*(s[2]+s[5]) + 0.066*(s[1]+s[6]) - 0.016*(s[0]+s[7])
				if between*between > square || s[7]*s[7] > square { // seldom, so this is quicker than max alone
					square = max(between*between, s[7]*s[7])
				}
			}
		}
		peaks = append(peaks, float32(math.Sqrt(float64(square))))
		return nil
	})
	return peaks, err
}

func limited(peaks []float32, gain float32, format Format) *Master {
	// In a block, the gain comes down by at most attack of its whole, and goes recovery of the way back.
	const attack, recovery = 0.15, 0.01
	gains := make([]float32, len(peaks)+1)
	for i := range gains {
		gains[i] = gain
		for _, peak := range peaks[max(i-1, 0):min(i+2, len(peaks))] {
			gains[i] = min(gains[i], ceiling/(peak+trace))
		}
	}
	last := len(peaks)
	joinEnds := func() {
		if format.Loops {
			gains[0] = min(gains[0], gains[last])
			gains[last] = gains[0]
		}
	}
	for range 2 { // in a loop, the second turn carries each end over to the other
		joinEnds()
		for i := 1; i <= last; i++ {
			gains[i] = min(gains[i], gains[i-1]+recovery*(gain-gains[i-1]))
		}
		for i := last - 1; i >= 0; i-- {
			gains[i] = min(gains[i], gains[i+1]*(1+attack))
		}
	}
	joinEnds()
	return &Master{format, gains}
}

// Apply returns a sound with the master's gains. It may be a part of the one that they were made for.
func (m *Master) Apply(source Source) Source { return &mastered{Master: m, source: source} }

type mastered struct {
	*Master
	source Source
	block  int
}

func (m *mastered) Fill(out *Block) error {
	err := m.source.Fill(out)
	block := min(m.block, len(m.gains)-2)
	length := min(m.format.Samples-int64(block)*blockSize, blockSize)
	from, step := m.gains[block], (m.gains[block+1]-m.gains[block])/float32(length)
	for side := range out {
		for i := range out[side] {
			out[side][i] *= from + step*float32(min(int64(i), length))
		}
	}
	m.block++
	return err
}
