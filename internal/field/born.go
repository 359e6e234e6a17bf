package field

import "github.com/lifereel/lifereel/life"

// Born is how far through the run a cell first lived.
type Born struct{}

// Name implements [Kind].
func (Born) Name() string { return "born" }

// Traits implements [Kind].
func (Born) Traits() Traits { return Traits{Gathers: true} }

// Top implements [Kind].
func (Born) Top(life.Rule) int { return exposureTop }

// Legend implements [Kind].
func (Born) Legend(_ life.Rule, top int) []Entry { return gradient("born early to late", top) }

func (Born) newReader(s Setup) reader {
	levelAt := bornLevels(s)
	level := func(l lifetime) int { return levelAt(int(l.first)) }
	return newExposureReader(s, func(*plate) func(lifetime) int { return level })
}

// bornLevels returns the level of a birth so many generations into a gathering.
func bornLevels(s Setup) func(past int) int {
	last := max(int(s.Gathering.Span.Length().Int64())-1, 1)
	return func(past int) int { return min((past*s.Top+last/2)/last, s.Top) }
}
