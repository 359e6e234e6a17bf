package splitmix

import "testing"

// The first outputs of the reference generator from the seed 0.
var fromZero = []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f}

func TestOutputsAreThoseOfSplitMix64(t *testing.T) {
	var stream Stream
	for i, want := range fromZero {
		if got := stream.Next(); got != want {
			t.Errorf("output %d is %#x, want %#x", i, got, want)
		}
	}
}

func TestSkipPassesOverOutputs(t *testing.T) {
	stream := Stream(0).Skip(2)
	if got := stream.Next(); got != fromZero[2] {
		t.Errorf("after two outputs comes %#x, want %#x", got, fromZero[2])
	}
}
