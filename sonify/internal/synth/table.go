package synth

import (
	"math"
	"sync"
)

const tableBits = 12

// table is one cycle of a wave, and its first sample again.
type table [1<<tableBits + 1]float32

// wave gives the strength of each harmonic, from 1.
type wave struct{ harmonic func(n float64) float64 }

func (t *table) at(phase uint32) float32 {
	i := phase >> (32 - tableBits)
	return t[i] + float32(int32(phase&(1<<(32-tableBits)-1)))/(1<<(32-tableBits))*(t[i+1]-t[i])
}

var sine = sync.OnceValue(func() *table {
	t := new(table)
	for i := range t {
		t[i] = float32(math.Sin(2 * math.Pi * float64(i) / (1 << tableBits)))
	}
	return t
})

// tableShelf keeps the tables that have been asked for, by any goroutine.
type tableShelf struct {
	lock   sync.Mutex
	tables map[tableKey]*shelvedTable
}

type tableKey struct {
	wave      *wave
	harmonics int
}

// shelvedTable is a wave's first harmonics: as they add up, and at a power that is the same for all tables.
type shelvedTable struct {
	sum, levelled table
	power         float64
}

// suiting returns a wave with only the harmonics that a pitch has room for.
func (s *tableShelf) suiting(w *wave, hertz float64) *table {
	const most = 256
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.tables == nil {
		s.tables = map[tableKey]*shelvedTable{}
	}
	return &s.with(w, sharedCount(min(int(highest/hertz), most))).levelled
}

// sharedCount rounds a number of harmonics down, so that neighbouring notes share a table.
func sharedCount(harmonics int) int {
	const exactUpTo = 16
	for shift := 0; harmonics>>shift > exactUpTo; shift++ {
		harmonics &^= 1 << shift
	}
	return harmonics
}

// with makes each table from the next smaller one, so no harmonic is summed twice.
func (s *tableShelf) with(w *wave, harmonics int) *shelvedTable {
	key := tableKey{w, harmonics}
	if t := s.tables[key]; t != nil {
		return t
	}
	t := new(shelvedTable)
	s.tables[key] = t
	if harmonics == 0 {
		return t
	}
	fewer := sharedCount(harmonics - 1)
	sine := sine()
	*t = *s.with(w, fewer)
	for n := fewer + 1; n <= harmonics; n++ {
		level := w.harmonic(float64(n))
		t.power += level * level
		start := 651 * n * n // spreading the phases keeps the peaks low
		for i := range t.sum {
			t.sum[i] += float32(level) * sine[(n*i+start)&(1<<tableBits-1)]
		}
	}
	gain := float32(1.3 / math.Sqrt(t.power+trace))
	for i, sample := range &t.sum {
		t.levelled[i] = sample * gain
	}
	return t
}
