package sonify

import "sort"

// tempoMap is the stretches of a song that have one tempo, in order.
type tempoMap []tempo

type tempo struct {
	tick        int64   // at which it starts
	seconds     float64 // the same
	quarter     int64   // microseconds
	tickSeconds float64
}

func newTempoMap(sections []*placed) (tempos tempoMap) {
	for i, s := range sections {
		next := tempo{tick: s.start, quarter: s.quarter().Int64(), tickSeconds: s.tickSeconds()}
		if i == 0 {
			tempos = append(tempos, next)
		} else if next.quarter != tempos[len(tempos)-1].quarter {
			next.seconds = tempos.seconds(s.start)
			tempos = append(tempos, next)
		}
	}
	return tempos
}

// time returns when a tick comes, in units of which a second has so many.
func (m tempoMap) time(tick int64, perSecond float64) float64 {
	later := sort.Search(len(m), func(i int) bool { return m[i].tick > tick })
	t := m[max(later-1, 0)]
	return float64(t.seconds*perSecond) + float64(float64(tick-t.tick)*float64(t.tickSeconds*perSecond))
}

func (m tempoMap) seconds(tick int64) float64 { return m.time(tick, 1) }
