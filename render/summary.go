package render

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/sonify"
)

// Summary is what a scene would make.
type Summary struct {
	Outputs []Output
	facts   []fact // about the first render
}

type fact struct{ name, words string }

// String returns a line for each fact about the piece and for each output, for people. The wording may change.
func (s *Summary) String() string {
	const format = "%-13s%s\n"
	var text strings.Builder
	for _, f := range s.facts {
		fmt.Fprintf(&text, format, f.name, f.words)
	}
	for _, out := range s.Outputs {
		fmt.Fprintf(&text, format, "output", out.File+" ("+out.Description+")")
	}
	return text.String()
}

func (s *Summary) add(job *run.Job) {
	if s.facts == nil {
		s.facts = factsOf(job)
	}
	for _, result := range job.Expect() {
		s.Outputs = append(s.Outputs, expectedOutput(result))
	}
}

func factsOf(job *run.Job) []fact {
	first := job.Shots[0]
	clock, source := first.Clock, first.Lead().Source
	cells := units.Counted(source.Seed.Population(), "cell")
	facts := []fact{
		{"seed", fmt.Sprintf("%s under %v (%v)", cells, source.Rule.InWords(), source.Rule.World())},
		{"generations", fmt.Sprintf("%v to %v, at %s a second", clock.From, clock.To, units.Decimal(clock.Speed))},
		{"duration", describeSeconds(job.Time.Duration())},
		{"frames", fmt.Sprintf("%v, at %s a second", job.Time.Frames(), units.Decimal(clock.FPS))},
	}
	if job.HasShots {
		facts = append(shotFacts(job), facts[2:]...)
	}
	if job.Book != nil {
		region, moves := job.LastView()
		view := region.String()
		if moves {
			view = "moving, and ends at " + view
		}
		facts = append(facts, fact{"view", view})
	}
	if first.Music != nil {
		facts = append(facts, fact{"music", describeSong(job)})
	}
	return facts
}

// shotFacts returns one for each shot, in place of the seed and the generations.
func shotFacts(job *run.Job) (facts []fact) {
	for i, shot := range job.Shots {
		c := shot.Clock
		words := fmt.Sprintf("at %s, for %s: generations %v to %v under %v",
			describeSeconds(job.Time.Start(i)), describeSeconds(c.Duration()), c.From, c.To,
			shot.Lead().Source.Rule.InWords())
		if shot.Title != "" {
			words = strconv.Quote(shot.Title) + ", " + words
		}
		facts = append(facts, fact{fmt.Sprint("shot ", shot.Number), words})
	}
	return facts
}

func describeSeconds(seconds *big.Rat) string {
	minutes := bigint.Div(bigint.Floor(seconds), bigint.Of(60))
	if minutes.Sign() == 0 {
		return units.Decimal(seconds) + " s"
	}
	rest := bigint.Difference(seconds, bigint.Scaled(bigint.Rat(minutes), 60))
	return fmt.Sprintf("%v min %s s", minutes, units.Decimal(rest))
}

// describeSong describes each stretch of shots that have one meter, key and tempo.
func describeSong(job *run.Job) string {
	var stretches []sonify.Music
	for _, shot := range job.Shots {
		m, last := shot.Music.Music, len(stretches)-1
		if last < 0 || !soundAlike(stretches[last], m) {
			stretches = append(stretches, m)
		} else {
			stretches[last].Beats = bigint.Sum(stretches[last].Beats, m.Beats)
		}
	}
	var words []string
	for _, m := range stretches {
		words = append(words, describeMusic(&m))
	}
	return strings.Join(words, "; then ")
}

func soundAlike(a, b sonify.Music) bool {
	return a.Meter == b.Meter && a.Key.String() == b.Key.String() && a.Tempo.Cmp(b.Tempo) == 0
}

func describeMusic(m *sonify.Music) string {
	bars := units.Counted(bigint.Ceil(bigint.Quotient(m.Beats, bigint.Fraction(m.Meter.Beats, 1))), "bar")
	return fmt.Sprintf("%s of %d/%d in %v, at %s", bars, m.Meter.Beats, m.Meter.Unit, m.Key, describeTempo(m))
}

const quarterNote = 4

// describeTempo also gives the tempo in quarter notes if they are not the beat, since a MIDI file counts only those.
func describeTempo(m *sonify.Music) string {
	tempo := units.Decimal(m.Tempo) + " beats a minute"
	if m.Meter.Unit == quarterNote {
		return tempo
	}
	quarters := bigint.Product(m.Tempo, bigint.Fraction(quarterNote, m.Meter.Unit))
	return fmt.Sprintf("%s (a DAW counts quarter notes, and shows %s)", tempo, units.Decimal(quarters))
}
