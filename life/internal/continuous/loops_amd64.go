package continuous

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../internal/vectorcode ./continuous -out ../../life/internal/continuous/vector_amd64.s

func fastestLoops() loopSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return portableLoops
	}
	grow := func(next, now []uint16, places []float64, gains []int32) {
		growAVX2(next, now, places, gains, rounding)
	}
	return loopSet{allZeroAVX2, widenAVX2, butterfliesAVX2, sumAlongAVX2, grow}
}

func allZeroAVX2(values []uint16) bool
func widenAVX2(row []float64, values []uint16)
func butterfliesAVX2(reals, imags []float64, list []butterfly)
func sumAlongAVX2(row, taps []float64)
func growAVX2(next, now []uint16, places []float64, gains []int32, rounding float64)
