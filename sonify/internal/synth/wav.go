package synth

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"math"
)

// Bytes returns the size of a sound's samples in a WAV file.
func (f Format) Bytes() int64 { return f.Samples * int64(f.Bits) / 4 }

// WriteWAV writes a source as a stereo file.
func WriteWAV(ctx context.Context, w io.Writer, source Source, format Format) error {
	out := bufio.NewWriterSize(w, 1<<16)
	if _, err := out.Write(format.header()); err != nil {
		return err
	}
	err := eachBlock(ctx, source, format.Samples, func(b *Block, start int64) error {
		_, err := out.Write(format.appendPCM(out.AvailableBuffer(), b, format.Samples-start))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func (f Format) header() []byte {
	const formatBytes, pcm, stereo = 16, 1, 2
	bytesPerSample := stereo * f.Bits / 8
	order := binary.LittleEndian
	b := order.AppendUint32([]byte("RIFF"), 36+uint32(f.Bytes()))
	b = append(b, "WAVEfmt "...)
	b = order.AppendUint32(b, formatBytes)
	b = order.AppendUint16(b, pcm)
	b = order.AppendUint16(b, stereo)
	b = order.AppendUint32(b, uint32(f.Rate))
	b = order.AppendUint32(b, uint32(f.Rate*bytesPerSample))
	b = order.AppendUint16(b, uint16(bytesPerSample))
	b = order.AppendUint16(b, uint16(f.Bits))
	b = append(b, "data"...)
	return order.AppendUint32(b, uint32(f.Bytes()))
}

// appendPCM appends as much of a block as is left of the file.
func (f Format) appendPCM(data []byte, b *Block, left int64) []byte {
	lastFade := int64(f.Rate / 12)
	full := float64(int(1) << (f.Bits - 1))
	for i := range min(left, blockSize) {
		gain := full
		if !f.Loops && left-i < lastFade {
			gain *= 0.5 - 0.5*math.Cos(math.Pi*float64(left-i-1)/float64(lastFade))
		}
		for side := range b {
			sample := min(max(int32(math.Floor(float64(b[side][i])*gain+0.5)), int32(-full)), int32(full-1))
			data = append(data, byte(sample), byte(sample>>8))
			if f.Bits == 24 {
				data = append(data, byte(sample>>16))
			}
		}
	}
	return data
}
