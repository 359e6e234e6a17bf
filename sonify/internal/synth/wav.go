package synth

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"math"
)

const (
	// ceiling is a decibel below the loudest that a file can hold.
	ceiling = 0.89
	// lookahead is how many blocks before a peak the volume starts to come down.
	lookahead = 4
	// recovery is the share of the way back to full volume that it rises in a block.
	recovery = 0.004
	// lastFade is the samples over which the end is faded.
	lastFade = Rate / 12
	// seam is the samples over which the end of a loop comes back to the gain of its start.
	seam = lookahead * blockSize
)

// WriteWAV writes so many samples of a source, turning the volume down smoothly wherever it would clip.
func WriteWAV(ctx context.Context, w io.Writer, source Source, samples int64, progress func(seconds float64)) error {
	return wavWriter{source: source, samples: samples, gain: 1, progress: progress}.write(ctx, w)
}

type wavWriter struct {
	source  Source
	samples int64
	gain    float32 // the most that it starts with
	// loops says that the end does not fade, but comes back to the gain of the start.
	loops    bool
	progress func(seconds float64)
}

func (f wavWriter) write(ctx context.Context, w io.Writer) error {
	out := bufio.NewWriterSize(w, 1<<16)
	if _, err := out.Write(header(f.samples)); err != nil {
		return err
	}
	var blocks [lookahead + 1]Block
	var limits [lookahead + 1]float32
	gain := f.gain
	for number := -lookahead; int64(number)*blockSize < f.samples; number++ {
		newest := (number + lookahead) % len(blocks)
		if err := f.source.Fill(&blocks[newest]); err != nil {
			return err
		}
		limits[newest] = blocks[newest].limit()
		if number < 0 {
			gain = min(gain, limits[newest])
			f.gain = gain
			continue
		}
		next := nextGain(gain, &limits, number)
		remaining := f.samples - int64(number)*blockSize
		pcm := f.appendPCM(out.AvailableBuffer(), &blocks[number%len(blocks)], gain, next, remaining)
		if _, err := out.Write(pcm); err != nil {
			return err
		}
		gain = next
		if number%1024 == 0 && f.progress != nil {
			f.progress(float64(number) * blockSize / Rate)
		}
		if number%64 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return out.Flush()
}

// nextGain returns the gain at the end of a block. By the start of each block to come, the gain must be
// down to its limit. limits is a ring, by the numbers of the blocks.
func nextGain(gain float32, limits *[lookahead + 1]float32, block int) float32 {
	next := min(gain+recovery*(1-gain), limits[block%len(limits)])
	for ahead := 1; ahead <= lookahead; ahead++ {
		limit := limits[(block+ahead)%len(limits)]
		next = min(next, gain+(limit-gain)/float32(ahead))
	}
	return next
}

func header(samples int64) []byte {
	const (
		formatBytes    = 16
		pcm            = 1
		stereo         = 2
		bytesPerSample = 4
		bits           = 16
	)
	dataBytes := uint32(bytesPerSample * samples)
	order := binary.LittleEndian
	b := order.AppendUint32([]byte("RIFF"), 36+dataBytes)
	b = append(b, "WAVEfmt "...)
	b = order.AppendUint32(b, formatBytes)
	b = order.AppendUint16(b, pcm)
	b = order.AppendUint16(b, stereo)
	b = order.AppendUint32(b, Rate)
	b = order.AppendUint32(b, Rate*bytesPerSample)
	b = order.AppendUint16(b, bytesPerSample)
	b = order.AppendUint16(b, bits)
	b = append(b, "data"...)
	return order.AppendUint32(b, dataBytes)
}

// limit returns the most gain at which the block stays under the ceiling.
func (b *Block) limit() float32 {
	peak := float32(ceiling)
	for i := range blockSize {
		for side := range b {
			if sample := b[side][i]; sample*sample > peak*peak { // seldom, so this is quicker than max
				peak = max(sample, -sample)
			}
		}
	}
	return ceiling / peak
}

// appendPCM appends as much of a block as is left of the file, with a gain that slides from one value to another.
func (f *wavWriter) appendPCM(data []byte, b *Block, from, to float32, left int64) []byte {
	for i := range min(left, blockSize) {
		gain := from + (to-from)*float32(i)/blockSize
		if f.loops && left-i < seam {
			gain += (f.gain - gain) * float32(seam-(left-i)) / seam
		} else if !f.loops && left-i < lastFade {
			gain *= float32(0.5 - 0.5*math.Cos(math.Pi*float64(left-i-1)/lastFade))
		}
		for side := range b {
			sample := int16(math.Floor(float64(b[side][i]*gain*math.MaxInt16) + 0.5))
			data = binary.LittleEndian.AppendUint16(data, uint16(sample))
		}
	}
	return data
}
