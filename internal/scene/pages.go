package scene

import (
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
)

// MaxPages is the most that a PDF can have.
const MaxPages = 2000

// Pages says what the pages of a PDF show: each generation, the end of each shot, or some moments.
type Pages struct {
	Generations, Shots bool
	Moments            []PageMoment
}

// PageMoment is a moment, and what to blame if it never comes.
type PageMoment struct {
	timeline.Moment
	Place mistake.Place
}

// Any reports whether there are pages at all.
func (p Pages) Any() bool { return p.Generations || p.Shots || p.Moments != nil }

var pages = either(
	scalar(parsePages).offering(func() []string { return []string{"shots"} }),
	refined(atMost(MaxPages, "pages", oneOrMore(moment)), func(list []setting[timeline.Moment]) (p Pages, _ error) {
		for _, written := range list {
			p.Moments = append(p.Moments, PageMoment{written.value, written.node.Place})
		}
		return p, nil
	}),
)

func parsePages(text string) (Pages, error) {
	if yamltree.Canonical(text) == "shots" {
		return Pages{Shots: true}, nil
	}
	on, err := parseBoolean(text)
	if err != nil {
		err = mistake.New("cannot tell which pages "+mistake.Quote(text)+" means",
			"write true for every generation, shots, or a list of moments as in [0, 30, 4s]")
	}
	return Pages{Generations: on}, err
}
