package music

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/sonify"
)

// silences returns a warning for each track that has no notes in any shot, and one if births and deaths, which some
// tracks need, end long before the piece does.
func (s *song) silences(score *sonify.Score) (warnings []string) {
	for i, name := range score.Tracks() {
		why := score.WhySilent(i)
		advice := s.change.adviceOnStates(name)
		switch {
		case why != "":
			warnings = append(warnings, fmt.Sprintf("track %q is silent: %s%s", name, why, advice))
		case advice != "" && soundsOnlyAtFirst(score.Notes(i)):
			warnings = append(warnings, fmt.Sprintf("track %q is silent after the seed%s", name, advice))
		}
	}
	if !s.endsEarly() {
		return warnings
	}
	m := s.listeners[len(s.listeners)-1].music
	for i, track := range m.Tracks {
		sounded := len(score.Notes(slices.Index(score.Tracks(), track.Name))) > 0
		if needsChange(track) && plays(track) && m.During[i] == nil && sounded {
			return append(warnings, fmt.Sprintf("the pattern stops changing in %s, so track %q falls silent; "+
				"try another seed, a larger world or time.restart", s.barOfChange(), track.Name))
		}
	}
	return warnings
}

func needsChange(t sonify.Track) bool { return t.Play == sonify.Births || t.Play == sonify.Deaths }

func (s *song) barOfChange() string {
	in := s.change.in
	barsBefore := bigint.Quotient(s.change.beat, bigint.Fraction(in.music.Meter.Beats, 1))
	bar := bigint.Plus(bigint.Floor(barsBefore), 1)
	if len(s.listeners) == 1 {
		return fmt.Sprint("bar ", bar)
	}
	return fmt.Sprintf("bar %v of shot %d", bar, in.number)
}

func soundsOnlyAtFirst(notes []sonify.Played) bool {
	return len(notes) > 0 && notes[len(notes)-1].Start == 0
}

// adviceOnStates returns the end of a warning about a track that has no state, if its automaton goes on changing
// in ways that the track cannot hear. Otherwise it returns "".
func (c change) adviceOnStates(name string) string {
	if c.in == nil || c.beat.Sign() == 0 {
		return ""
	}
	index := slices.IndexFunc(c.in.music.Tracks, func(t sonify.Track) bool { return t.Name == name })
	if index < 0 {
		return ""
	}
	rule := c.in.run.Rule()
	track := c.in.music.Tracks[index]
	if !rule.Abilities().Automaton || track.State != "" || !needsChange(track) {
		return ""
	}
	heard := rule.Births(c.before, c.after)
	if track.Play == sonify.Deaths {
		heard = rule.Deaths(c.before, c.after)
	}
	if !heard.Empty() {
		return ""
	}
	unchanged := c.after.Erase(states.Differing(c.before, c.after))
	entered := states.Count(rule, c.after.Erase(unchanged))
	for _, group := range states.Of(rule)[1:] {
		if entered.Of(group).Sign() > 0 {
			const format = "; under this rule births and deaths only leave and reach the background, " +
				"so give it a state to hear, as in tracks: [{state: %s}]"
			return fmt.Sprintf(format, group.Name)
		}
	}
	return ""
}

// endsEarly reports whether the song is one run, whose last change, which is not at its start, leaves two bars and a
// quarter of it to go. Shots that hold a generation, or have no track playing, are meant to be quiet.
func (s *song) endsEarly() bool {
	if s.change.in == nil {
		return false
	}
	var changed *big.Rat
	beats := new(big.Rat)
	for i, l := range s.listeners {
		quiet := l.clock.From.Cmp(l.clock.To) == 0 || !slices.ContainsFunc(l.music.Tracks, plays)
		if i > 0 && (!l.music.Continues || changed != nil && quiet) {
			return false
		}
		if l == s.change.in {
			changed = bigint.Sum(beats, s.change.beat)
		}
		beats = bigint.Sum(beats, l.music.Beats)
	}
	rest := bigint.Difference(beats, changed)
	twoBars := bigint.Fraction(2*s.change.in.music.Meter.Beats, 1)
	return changed.Sign() > 0 && rest.Cmp(twoBars) >= 0 && bigint.Scaled(rest, 4).Cmp(beats) >= 0
}
