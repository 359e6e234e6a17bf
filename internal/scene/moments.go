package scene

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
)

const maxSpans = 1000

var (
	// moment is a generation, or a time from the start of what it is written in.
	moment = loadedBy(func(c *checker, n *yamltree.Node) (timeline.Moment, error) { return c.parseMoment(n, n.Text) })
	// oneSpan is a range of moments, a pair of them, or one generation.
	oneSpan = either(
		loadedBy((*checker).parseRange),
		refined(tuple(moment, 2, "[0, 7] or [0s, 4s]"), func(ends []timeline.Moment) (timeline.Span, error) {
			return spanOf(ends[0], ends[1])
		}),
	)
	spanList = atMost(maxSpans, "spans", listOf(oneSpan))
	// spans is one span, or a list of them.
	spans = kind[timeline.During]{shape: spansSchema, read: readSpans}

	ease = choice("ease", map[string]timeline.Ease{
		"in-out": timeline.InOut, "smooth": timeline.InOut, "linear": timeline.Linear,
		"in": timeline.In, "out": timeline.Out, "cut": timeline.Cut,
	})
)

// pulseOf returns what a scene's beats and bars are measured by. Its mistakes are left for their own turn.
func (c *checker) pulseOf(root *yamltree.Node) units.Pulse {
	const defaultBeats = 4
	pulse := units.Pulse{Tempo: big.NewRat(defaultTempo, 1), BeatsPerBar: defaultBeats}
	if written := nodeAt(root, "time.tempo"); written != nil {
		if tempo, err := units.Positive(written.Text); err == nil {
			pulse.Tempo = tempo
		}
	}
	if written := nodeAt(root, "music.meter"); written != nil {
		if meter, err := parseMeter(written.Text); err == nil {
			pulse.BeatsPerBar = meter.Beats
		}
	}
	return pulse
}

// pulseAt returns that of the shot in which a value is written, or else the piece's.
func (c *checker) pulseAt(n *yamltree.Node) units.Pulse {
	if c.shot.nodes[n] {
		return c.shot.pulse
	}
	return c.pulse
}

// parseMoment reads some or all of the text of a value.
func (c *checker) parseMoment(n *yamltree.Node, text string) (timeline.Moment, error) {
	generation, err := units.Generation(text)
	if err == nil {
		return timeline.Moment{Generation: generation}, nil
	}
	time, notTime := units.ParseMoment(text)
	if notTime != nil {
		return timeline.Moment{}, mistake.From(err).Try("write a generation, as in 120, or a time, as in 4s or 8 bars")
	}
	return timeline.Moment{Seconds: time.Seconds(c.pulseAt(n)), OfShot: c.shot.nodes[n]}, nil
}

func (c *checker) parseRange(n *yamltree.Node) (timeline.Span, error) {
	first, last, ranged := strings.Cut(n.Text, "..")
	if !ranged {
		last = first
	}
	from, fromErr := c.parseMoment(n, first)
	to, toErr := c.parseMoment(n, last)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return timeline.Span{}, mistake.From(err).Try("write generations as in [0, 7] or 0..7, or times as in [0s, 4s]")
	}
	if !ranged && from.IsTime() {
		return timeline.Span{}, mistake.New("a span of time needs a start and an end", "write it as in [2s, 6s]")
	}
	return spanOf(from, to)
}

func spanOf(from, to timeline.Moment) (timeline.Span, error) {
	switch order, known := from.Compare(to); {
	case known && order > 0:
		return timeline.Span{}, mistake.New("this ends before it starts", "put the smaller number first")
	case known && order == 0 && to.IsTime():
		return timeline.Span{}, mistake.New("this ends as it starts", "a span of times leaves out its end")
	}
	return timeline.Span{From: from, To: to}, nil
}

// readSpans takes a list of plain moments for the two ends of one span.
func readSpans(c *checker, n *yamltree.Node) (timeline.During, bool) {
	for _, item := range n.Items {
		if item.Kind == yamltree.List || strings.Contains(item.Text, "..") {
			return spanList.read(c, n)
		}
	}
	span, ok := oneSpan.read(c, n)
	return timeline.During{span}, ok
}

func spansSchema() *jsonschema.Schema { return anyOf(oneSpan.schema(), spanList.schema()) }
