//go:build !amd64

package encode

// hasVectors is false, so the functions below are never called.
const hasVectors = false

func convertAVX2(_, _, _, _, _, _ []byte) {}

func adlerAVX2([]byte) (sum, weighted uint32) { return 0, 0 }

func dropAlphaAVX2(_, _ []byte) {}
