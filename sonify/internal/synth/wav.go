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
)

// WriteWAV writes so many samples of a source, turning the volume down smoothly wherever it would clip.
func WriteWAV(ctx context.Context, w io.Writer, source Source, samples int64, progress func(seconds float64)) error {
	out := bufio.NewWriterSize(w, 1<<16)
	if _, err := out.Write(header(samples)); err != nil {
		return err
	}
	var blocks [lookahead + 1]Block
	var limits [lookahead + 1]float32
	gain := float32(1)
	for number := -lookahead; int64(number)*blockSize < samples; number++ {
		newest := (number + lookahead) % len(blocks)
		if err := source.Fill(&blocks[newest]); err != nil {
			return err
		}
		if limits[newest] = blocks[newest].limit(); number < 0 {
			gain = min(gain, limits[newest])
			continue
		}
		// By the start of each block to come, the gain must be down to its limit.
		next := min(gain+recovery*(1-gain), limits[number%len(blocks)])
		for ahead := 1; ahead <= lookahead; ahead++ {
			next = min(next, gain+(limits[(number+ahead)%len(blocks)]-gain)/float32(ahead))
		}
		if _, err := out.Write(blocks[number%len(blocks)].appendPCM(out.AvailableBuffer(), gain, next, samples-int64(number)*blockSize)); err != nil {
			return err
		}
		if gain = next; number%1024 == 0 && progress != nil {
			progress(float64(number) * blockSize / Rate)
		}
		if number%64 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return out.Flush()
}

func header(samples int64) []byte {
	const pcm, stereo, bytesPerSample, bits = 1, 2, 4, 16
	long, short := binary.LittleEndian.AppendUint32, binary.LittleEndian.AppendUint16
	b := append(long([]byte("RIFF"), uint32(36+bytesPerSample*samples)), "WAVEfmt "...)
	b = short(short(long(long(short(short(long(b, 16), pcm), stereo), Rate), Rate*bytesPerSample), bytesPerSample), bits)
	return long(append(b, "data"...), uint32(bytesPerSample*samples))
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

// appendPCM appends as much of the block as is left of the file, with a gain that slides from one value to another.
func (b *Block) appendPCM(data []byte, from, to float32, left int64) []byte {
	for i := range min(left, blockSize) {
		gain := from + (to-from)*float32(i)/blockSize
		if left-i < lastFade {
			gain *= float32(0.5 - 0.5*math.Cos(math.Pi*float64(left-i-1)/lastFade))
		}
		for side := range b {
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Floor(float64(b[side][i]*gain*math.MaxInt16)+0.5))))
		}
	}
	return data
}
