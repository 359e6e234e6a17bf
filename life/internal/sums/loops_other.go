//go:build !amd64

package sums

func narrowLoops() loops[uint16] { return portableLoops[uint16]() }

func wideLoops() loops[uint32] { return portableLoops[uint32]() }
