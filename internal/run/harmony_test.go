package run_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

const (
	busySoup = "seed: {soup: {size: 32x32, seed: 8}}\nworld: {size: 32x32}\ntime: {length: 8 bars}\n"
	barTicks = 4 * 960
)

// The pitch classes of Fm7, Db, Ab/C and Eb, each from its bass, and of F minor.
var (
	fourChords = [][]int{{5, 8, 0, 3}, {1, 5, 8}, {0, 8, 3}, {3, 7, 10}}
	fMinor     = []int{5, 7, 8, 10, 0, 1, 3}
)

func overFourChords(t *testing.T, track string) MIDITrack {
	return tracksOf(t, busySoup+"music: {key: F minor, chords: [Fm7, Db, Ab/C, Eb], tracks: "+track+"}")[0]
}

func chordAt(tick int) []int { return fourChords[tick/barTicks%len(fourChords)] }

func TestABassHasTheRootOnDownbeatsAndChordTonesBetween(t *testing.T) {
	notes := overFourChords(t, "{pitch: root, degrees: [1, 5, 8], range: [C2, C4]}").Notes
	others := 0
	for _, n := range notes {
		lowest := 36 + chordAt(n.Start)[0]
		if n.Start%barTicks == 0 && n.Key != lowest || !slices.Contains(chordAt(n.Start), n.Key%12) {
			t.Errorf("%v is not in its chord, or not its root", n)
		}
		if n.Key != lowest {
			others++
		}
	}
	if others < 10 {
		t.Errorf("only %d of %d notes are not the root", others, len(notes))
	}
}

func TestAChordIsWholeAndMovesLittle(t *testing.T) {
	voicings := map[int][]int{}
	for _, n := range overFourChords(t, "{pitch: chord, range: [F3, F5], rhythm: 1 in 16}").Notes {
		voicings[n.Start/barTicks] = append(voicings[n.Start/barTicks], n.Key)
	}
	for bar := range 8 {
		var classes []int
		for _, key := range voicings[bar] {
			classes = append(classes, key%12)
			isNear := func(before int) bool { return max(key-before, before-key) <= 3 }
			if bar > 0 && !slices.ContainsFunc(voicings[bar-1], isNear) {
				t.Errorf("bar %d leaps from %v to %v", bar, voicings[bar-1], voicings[bar])
			}
		}
		slices.Sort(classes)
		if !slices.Equal(classes, slices.Sorted(slices.Values(fourChords[bar%4]))) {
			t.Errorf("bar %d has %v", bar, voicings[bar])
		}
	}
}

func TestALineThatFollowsTheKeyLeavesTheChordOnlyBetweenBeats(t *testing.T) {
	passing := 0
	for _, n := range overFourChords(t, "{follow: key, voices: 1}").Notes {
		if slices.Contains(chordAt(n.Start), n.Key%12) {
			continue
		}
		passing++
		if n.Start%960 == 0 || !slices.Contains(fMinor, n.Key%12) {
			t.Errorf("%v is on a beat, or outside the key", n)
		}
	}
	if passing < 10 {
		t.Errorf("it has only %d passing notes", passing)
	}
}

func TestATrackWithItsOwnStepPlaysAsIfAllHadIt(t *testing.T) {
	own := tracksOf(t, busySoup+"music: {tracks: [{name: a}, {name: b, step: 1/4t}]}")
	common := tracksOf(t, busySoup+"music: {tracks: [{name: a}, {name: b}]}")
	all := tracksOf(t, busySoup+"music: {step: 1/4t, tracks: [{name: a}, {name: b}]}")
	if !slices.Equal(own[0].Notes, common[0].Notes) || !slices.Equal(own[1].Notes, all[1].Notes) {
		t.Errorf("the track of triplets has\n%v, want\n%v", own[1].Notes, all[1].Notes)
	}
}

func TestBendPressureAndSmoothControllers(t *testing.T) {
	track := overFourChords(t, "{instrument: none, cc: {bend: 64, pressure: births, 1: births, "+
		"2: {figure: births, smooth: 2 beats}}}")
	if slices.ContainsFunc(track.Changes, func(c MIDIChange) bool { return c.Kind == 0xc0 }) {
		t.Error("it changes the program")
	}
	if fmt.Sprint(track.Bends) != "[{0 0 8192}]" || len(track.Pressures) < 20 {
		t.Errorf("it has the bends %v, and %d pressures", track.Bends, len(track.Pressures))
	}
	largestJump := map[int]int{}
	last := map[int]int{}
	for _, c := range track.Controls {
		if before, has := last[c.Number]; has {
			largestJump[c.Number] = max(largestJump[c.Number], c.Value-before, before-c.Value)
		}
		last[c.Number] = c.Value
	}
	if largestJump[2]*4 > largestJump[1] {
		t.Errorf("the controllers jump by %v", largestJump)
	}
}

func TestChanceRepeatsWithARestartOnlyInVersion2(t *testing.T) {
	for version, repeats := range map[string]bool{"1": false, "2": true} {
		track := tracksOf(t, busySoup+"music: {tracks: {pitch: kick, chance: 0.5}}", "time.restart=4 bars",
			"version="+version)[0]
		var halves [2][]int
		for _, n := range track.Notes {
			halves[n.Start/(4*barTicks)] = append(halves[n.Start/(4*barTicks)], n.Start%(4*barTicks))
		}
		if slices.Equal(halves[0], halves[1]) != repeats {
			t.Errorf("version %s plays %v", version, halves)
		}
	}
}

func TestVersion2sDefaultsRestAndVaryTheirLengths(t *testing.T) {
	const stepTicks = 240
	for _, seed := range []string{"glider", "gosper-gun", "acorn", "{soup: {size: 64x64}}"} {
		tracks := tracksOf(t, "seed: "+seed+"\ntime: {length: 8 bars}", "version=2")
		busiest := slices.MaxFunc(tracks, func(a, b MIDITrack) int { return len(a.Notes) - len(b.Notes) })
		lengths, sounding := map[int]bool{}, map[int]bool{}
		for _, n := range busiest.Notes {
			lengths[n.End-n.Start] = true
			for tick := n.Start; tick < n.End; tick += stepTicks {
				sounding[tick/stepTicks] = true
			}
		}
		if len(sounding) > 96 || len(lengths) < 3 {
			t.Errorf("%s sounds on %d of 128 steps, for %v", seed, len(sounding), slices.Sorted(maps.Keys(lengths)))
		}
	}
}

func TestVersion2sDefaultsFollowActivityAndNeedAnEvent(t *testing.T) {
	const lastOfDiehard = 130
	notesIn := func(tracks []MIDITrack, from, to int) (count int) {
		for _, track := range tracks {
			for _, n := range track.Notes {
				if n.Start >= from && n.Start < to {
					count++
				}
			}
		}
		return count
	}
	acorn := tracksOf(t, "seed: acorn\ntime: {length: 16 bars}", "version=2")
	if early, late := notesIn(acorn, 0, 2*barTicks), notesIn(acorn, 14*barTicks, 16*barTicks); late < 2*early {
		t.Errorf("the acorn has %d notes in its first two bars, and %d in its last", early, late)
	}
	diehard := tracksOf(t, "seed: diehard\ntime: {length: 12 bars}", "version=2")
	if late := notesIn(diehard, (lastOfDiehard+1)*240, 12*barTicks); late > 0 || notesIn(diehard, 0, 1) == 0 {
		t.Errorf("the diehard has %d notes after it has gone, or none at its start", late)
	}
}

func TestAShortLoopFillsFourBarsWithARiff(t *testing.T) {
	if end := tracksOf(t, "seed: glider", "version=2")[0].End; end != 4*barTicks {
		t.Errorf("the glider ends at tick %d", end)
	}
	const period = 30 * 240
	var rounds [3][]int
	for _, n := range tracksOf(t, "seed: gosper-gun", "version=2")[0].Notes {
		rounds[n.Start/period] = append(rounds[n.Start/period], n.Start%period, n.Key)
	}
	if len(rounds[0]) < 16 || !slices.Equal(rounds[0], rounds[1]) || !slices.Equal(rounds[0], rounds[2]) {
		t.Errorf("the gun's periods have %v", rounds)
	}
}
