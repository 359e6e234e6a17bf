package rulefile

import "math/bits"

// sieve finds the rows of a table that pass several tests, 64 rows at a time. Each test is of one state.
type sieve struct {
	states, words int
	passes        []uint64 // by test, then state, then row
}

func newSieve(tests, states, rows int) sieve {
	words := (rows + 63) / 64
	return sieve{states, words, make([]uint64, tests*states*words)}
}

// passing has a bit for each row that a state passes a test of.
func (s sieve) passing(test int, state uint8) []uint64 {
	start := (test*s.states + int(state)) * s.words
	return s.passes[start : start+s.words]
}

func (s sieve) allow(test int, state uint8, row int) {
	s.passing(test, state)[row/64] |= 1 << (row % 64)
}

// firstPassing returns the first row, from a given one, that is in all of some results of passing. It returns −1 if
// there is none.
func firstPassing(results [][]uint64, from int) int {
	wanted := ^uint64(0) << (from % 64)
	for word := from / 64; word < len(results[0]); word++ {
		rows := wanted & results[0][word]
		for i := 1; i < len(results) && rows != 0; i++ {
			rows &= results[i][word]
		}
		if rows != 0 {
			return word*64 + bits.TrailingZeros64(rows)
		}
		wanted = ^uint64(0)
	}
	return -1
}
