package encode

import (
	"bytes"
	"hash/adler32"
	"math/rand/v2"
	"testing"
)

func TestTheChecksumIsTheStandardLibrarys(t *testing.T) {
	noise := make([]byte, 20_000)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(noise)
	for _, data := range [][]byte{noise, bytes.Repeat([]byte{255}, len(noise))} {
		for _, cut := range []int{0, 1, 31, 32, 33, 4095, 4096, 4097, 10_000} {
			sum := adler{a: 1}
			sum.addBytes(data[:cut])
			sum.addBytes(data[cut:])
			if got, want := sum.value(), adler32.Checksum(data); got != want {
				t.Errorf("cut at %d: got %x, want %x", cut, got, want)
			}
		}
	}
}
