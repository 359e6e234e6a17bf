package overlay

import (
	"image"
	"image/color"
	"math"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
)

// In ems:
const (
	plotHeight        = 8.5
	floatingPlotWidth = 19
	leastPlotWidth    = 20
	tickScale         = 0.85
)

// plot draws measures against generations, as far as the one that is shown. Each curve is one outline
// for the whole run, and a clip reveals it, so a frame costs little.
type plot struct {
	manner
	series    []replay.Figure
	names     [len(replay.FigureNames)]string
	history   []replay.Tally
	widest    replay.Tally
	top, step *big.Int // of the upright axis
	floats    bool
	box, area surface.Box
	rules     sketch // all that never changes
	curves    []surface.Path
}

// peaks returns the most that each measure reaches in any slot.
func peaks(slots []Slot) (most replay.Tally) {
	for measure := range most {
		most[measure] = bigint.Of(1)
		for _, slot := range slots {
			if slot.History != nil {
				most[measure] = bigint.Max(most[measure], slot.Widest[measure])
			}
		}
	}
	return most
}

// newPlot returns a plot whose scale holds the peaks of the whole page, so that plots can be compared.
func newPlot(m manner, o *Overlay, own *Slot, peaks replay.Tally) *plot {
	p, most := &plot{manner: m, series: o.Series, names: replay.FigureNames, history: own.History, widest: own.Widest, floats: o.Place < Above}, new(big.Int)
	for _, measure := range o.Series {
		most = bigint.Max(most, peaks[measure])
	}
	for i, measure := range append(slices.Clone(o.Series), replay.Generation)[:len(o.Words)] {
		p.names[measure] = o.Words[i]
	}
	p.step = roundStep(most, 4)
	p.top = bigint.Mul(bigint.Ceil(bigint.Ratio(most, p.step)), p.step)
	return p
}

func (p *plot) fit(width float64) surface.Point {
	if p.floats {
		width = min(width, floatingPlotWidth*p.size)
	}
	return pt(width, plotHeight*p.size)
}

// gutter returns the room that the upright axis's numbers take.
func (p *plot) gutter() (width float64) {
	for _, n := range multiples(p.step, p.step, p.top) {
		width = max(width, p.scaled(tickScale).width(tickText(n)))
	}
	return width + p.size/2
}

// beside returns the box on a shelf in which the curves are as wide as a stage, or wider if that is too narrow.
func (p *plot) beside(stage, shelf surface.Box) surface.Box {
	more := max(leastPlotWidth*p.size-stage.Width(), 0) / 2
	shelf.Left, shelf.Right = max(shelf.Left, stage.Left-p.gutter()-more), min(shelf.Right, stage.Right+more)
	return shelf
}

func (p *plot) span() (first, last *big.Int) {
	return p.history[0][replay.Generation], p.history[len(p.history)-1][replay.Generation]
}

func (p *plot) x(generation *big.Int) float64 {
	first, last := p.span()
	share := bigint.Float(bigint.Ratio(bigint.Sub(generation, first), bigint.Max(bigint.Sub(last, first), bigint.Of(1))))
	return p.area.Left + min(max(share, 0), 1)*p.area.Width()
}

func (p *plot) y(value *big.Int) float64 {
	return p.area.Bottom - min(bigint.Float(bigint.Ratio(value, p.top)), 1)*p.area.Height()
}

func (p *plot) settle(box surface.Box) {
	ticks, line := p.scaled(tickScale), wholeLine(p.size/20)
	p.box, p.rules, p.curves = box, nil, nil
	p.area = surface.BoxOf(surface.Box{Left: min(box.Left+p.gutter(), box.Centre().X), Top: box.Top + 1.9*p.size, Right: box.Right, Bottom: box.Bottom - 1.5*ticks.size}.Pixels())
	for _, n := range multiples(p.step, new(big.Int), p.top) {
		y, c := math.Round(p.y(n)), p.faint
		if n.Sign() == 0 {
			c = p.soft
		}
		p.rules.boxes(c, surface.Box{Left: p.area.Left, Top: y, Right: p.area.Right, Bottom: y + line})
		p.rules.texts(p.soft, ticks.set(tickText(n), pt(p.area.Left-p.size/2, y), 1))
	}
	first, last := p.span()
	room := ticks.width(last.String()) + 2*ticks.size
	for _, n := range multiples(roundStep(bigint.Sub(last, first), min(int(p.area.Width()/room), 8)), first, last) {
		x, words := min(math.Round(p.x(n)), p.area.Right-line), tickText(n)
		p.rules.boxes(p.soft, surface.Box{Left: x, Top: p.area.Bottom, Right: x + line, Bottom: p.area.Bottom + math.Round(ticks.size/3)})
		p.rules.texts(p.soft, ticks.set(words, pt(min(x, box.Right-ticks.width(words)/2), p.area.Bottom+ticks.size), 0.5))
	}
	for _, measure := range p.series {
		var curve surface.Path
		for _, tally := range p.history {
			curve = curve.Line(pt(p.x(tally[replay.Generation]), p.y(tally[measure])))
		}
		p.curves = append(p.curves, curve)
	}
}

func (p *plot) colorOf(i int) color.NRGBA {
	if i == 0 {
		return p.or(p.theme.series[p.series[i]])
	}
	return p.theme.series[p.series[i]]
}

func (p *plot) draw(s *sketch, m *Moment) {
	if p.floats {
		p.backing(s, p.box)
	}
	*s = append(*s, p.rules...)
	p.name(s, m.Tally)
	if m.Tally[replay.Population] == nil {
		return
	}
	stroke, head := max(p.size/8, 1), p.x(m.Tally[replay.Generation])
	seen := p.area.Inset(-2 * stroke).Pixels()
	seen = image.Rect(seen.Min.X, seen.Min.Y, surface.Round(head), seen.Max.Y)
	for i, measure := range p.series {
		if len(p.curves[i]) > 1 && !seen.Empty() {
			s.add(surface.Drawing{Color: p.colorOf(i), Stroke: stroke, Clip: seen, Shapes: []surface.Shape{surface.Placed(p.curves[i])}})
		}
		s.add(surface.Drawing{Color: p.colorOf(i), Shapes: []surface.Shape{{Outline: disc, At: pt(head, p.y(m.Tally[measure])), Scale: 3.6 * stroke}}})
	}
}

// name writes each series' name and figure above the curves, and the generation too if there is room.
func (p *plot) name(s *sketch, tally replay.Tally) {
	const space = 1.0 // ems
	title := func(m replay.Figure, t replay.Tally) string {
		return Template{{Words: p.names[m] + " "}, {Figure: m}}.Fill(t)
	}
	ems := -space
	for _, measure := range p.series {
		ems += p.font.Width(title(measure, p.widest)) + space
	}
	letters, at := lettering{p.font, min(p.size, p.area.Width()/ems)}, pt(p.area.Left, p.box.Top+p.line()/2)
	for i, measure := range p.series {
		s.texts(p.colorOf(i), letters.set(title(measure, tally), at, 0))
		at.X += letters.width(title(measure, p.widest)) + space*letters.size
	}
	if at.X+letters.width(title(replay.Generation, p.widest)) <= p.area.Right {
		s.texts(p.soft, letters.set(title(replay.Generation, tally), pt(p.area.Right, at.Y), 1))
	}
}
