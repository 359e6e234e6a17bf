//go:build !amd64

package continuous

func fastestLoops() loopSet { return portableLoops }
