package encode

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestVectorCodeGivesTheSameSamples(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	for blocks := 1; blocks < 100; blocks++ {
		upper, lower := make([]byte, 8*blocks), make([]byte, 8*blocks)
		_, _ = random.Read(upper)
		_, _ = random.Read(lower)
		empty := func() pairOfRows {
			return pairOfRows{luma: make([]byte, 4*blocks), blue: make([]byte, blocks), red: make([]byte, blocks)}
		}
		fast, plain := empty(), empty()
		fast.convert(upper, lower)
		plain.convertFrom(0, upper, lower)
		if !reflect.DeepEqual(fast, plain) {
			t.Fatalf("%d blocks: got %v, want %v", blocks, fast, plain)
		}
	}
}
