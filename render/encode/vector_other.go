//go:build !amd64

package encode

// hasVectors is false, so the function below is never called.
const hasVectors = false

func convertAVX2(_, _, _, _, _, _ []byte) {}
