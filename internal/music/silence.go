package music

import (
	"fmt"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/sonify"
)

// silences returns a warning for each track that has no notes, and one if births and deaths, which some tracks
// need, end long before the piece does.
func (l *listener) silences(score *sonify.Score) (warnings []string) {
	m, lastChange := l.music, l.lastChange
	for i, track := range m.Tracks {
		why, advice := score.WhySilent(i), l.adviceOnStates(track)
		switch {
		case why != "":
			warnings = append(warnings, fmt.Sprintf("track %q is silent: %s%s", track.Name, why, advice))
		case advice != "" && soundsOnlyAtFirst(score.Notes(i)):
			warnings = append(warnings, fmt.Sprintf("track %q is silent after the seed%s", track.Name, advice))
		}
	}
	if !endsEarly(m, lastChange) {
		return warnings
	}
	bar := bigint.Plus(bigint.Floor(bigint.Quotient(lastChange, bigint.Fraction(m.Meter.Beats, 1))), 1)
	for i, track := range m.Tracks {
		needsChange := track.Play == sonify.Births || track.Play == sonify.Deaths
		if needsChange && track.Until == nil && len(score.Notes(i)) > 0 {
			return append(warnings, fmt.Sprintf("the pattern stops changing in bar %v, so track %q falls silent; "+
				"try another seed, a larger world or time.restart", bar, track.Name))
		}
	}
	return warnings
}

func soundsOnlyAtFirst(notes []sonify.Played) bool {
	return len(notes) > 0 && notes[len(notes)-1].Start == 0
}

// adviceOnStates returns the end of a warning about a track that has no state, if its automaton goes on changing
// in ways that the track cannot hear. Otherwise it returns "".
func (l *listener) adviceOnStates(track sonify.Track) string {
	rule := l.run.Rule()
	needsChange := track.Play == sonify.Births || track.Play == sonify.Deaths
	if !rule.Abilities().Automaton || track.State != "" || !needsChange || l.lastChange.Sign() == 0 {
		return ""
	}
	heard := rule.Births(l.before, l.after)
	if track.Play == sonify.Deaths {
		heard = rule.Deaths(l.before, l.after)
	}
	if !heard.Empty() {
		return ""
	}
	entered := states.Count(rule, l.after.Erase(l.after.Erase(states.Differing(l.before, l.after))))
	for _, group := range states.Of(rule)[1:] {
		if entered.Of(group).Sign() > 0 {
			const format = "; under this rule births and deaths only leave and reach the background, " +
				"so give it a state to hear, as in tracks: [{state: %s}]"
			return fmt.Sprintf(format, group.Name)
		}
	}
	return ""
}

// endsEarly reports whether a beat, which is not the first, leaves two bars and a quarter of the piece to go.
func endsEarly(m *plan.Music, beat *big.Rat) bool {
	rest := bigint.Difference(m.Beats, beat)
	twoBars := bigint.Fraction(2*m.Meter.Beats, 1)
	return beat.Sign() > 0 && rest.Cmp(twoBars) >= 0 && bigint.Scaled(rest, 4).Cmp(m.Beats) >= 0
}
