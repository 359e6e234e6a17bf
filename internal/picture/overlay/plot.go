package overlay

import (
	"cmp"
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

// plot draws figures against generations, as far as the one that is shown. Each curve is one outline
// for the whole run, and a clip reveals it, so a frame costs little.
type plot struct {
	appearance
	overlay   *Overlay
	series    []replay.Figure
	names     map[replay.Figure]string
	history   []replay.Tally
	widest    replay.Tally
	top, step *big.Int // of the upright axis
	floats    bool
	box, area surface.Box
	axes      drawingList // all that changes only with the theme
	axesOn    color.NRGBA // the ground that they were made for
	curves    []surface.Path
}

// peaks returns the most that each figure reaches in any slot that has a plot.
func peaks(slots []Slot) replay.Tally {
	most := replay.Tally{}
	for _, slot := range slots {
		if slot.History == nil {
			continue
		}
		for figure, value := range slot.Widest {
			most[figure] = bigint.Max(cmp.Or(most[figure], value), value)
		}
	}
	return most
}

// newPlot returns a plot whose scale holds the peaks of the whole page, so that plots can be compared.
func newPlot(a appearance, o *Overlay, own *Slot, peaks replay.Tally) *plot {
	p := &plot{
		appearance: a,
		overlay:    o,
		series:     o.Series,
		names:      map[replay.Figure]string{},
		history:    own.History,
		widest:     own.Widest,
		floats:     o.Place.floats(),
	}
	most := bigint.Of(1)
	for _, figure := range o.Series {
		most = bigint.Max(most, peaks[figure])
	}
	named := append(slices.Clone(o.Series), replay.Generation)
	for i, figure := range named {
		p.names[figure] = figure.Name()
		if i < len(o.Words) {
			p.names[figure] = o.Words[i]
		}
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

// beside returns the box in a row in which the curves are as wide as a viewport, or wider if that is too narrow.
func (p *plot) beside(viewport, row surface.Box) surface.Box {
	more := max(leastPlotWidth*p.size-viewport.Width(), 0) / 2
	row.Left = max(row.Left, viewport.Left-p.gutter()-more)
	row.Right = min(row.Right, viewport.Right+more)
	return row
}

func (p *plot) span() (first, last *big.Int) {
	return p.history[0][replay.Generation], p.history[len(p.history)-1][replay.Generation]
}

func (p *plot) x(generation *big.Int) float64 {
	first, last := p.span()
	length := bigint.Max(bigint.Sub(last, first), bigint.Of(1))
	share := bigint.Float(bigint.Ratio(bigint.Sub(generation, first), length))
	return p.area.Left + min(max(share, 0), 1)*p.area.Width()
}

func (p *plot) y(value *big.Int) float64 {
	return p.area.Bottom - min(bigint.Float(bigint.Ratio(value, p.top)), 1)*p.area.Height()
}

func (p *plot) settle(box surface.Box) {
	p.box = box
	p.area = onPixels(surface.Box{
		Left:   min(box.Left+p.gutter(), box.Centre().X),
		Top:    box.Top + 1.9*p.size,
		Right:  box.Right,
		Bottom: box.Bottom - 1.5*p.scaled(tickScale).size,
	})
	p.makeAxes()
	p.curves = nil
	for _, figure := range p.series {
		p.curves = append(p.curves, p.curve(figure))
	}
}

func (p *plot) makeAxes() {
	p.axes = nil
	p.axesOn = p.ground
	p.addValueAxis()
	p.addGenerationAxis()
}

// seriesColor returns the colour of one of the curves. The overlay's own is for the first.
func (p *plot) seriesColor(i int) color.NRGBA {
	c := p.curveColor(p.overlay, p.series[i])
	if i == 0 {
		return p.colorOr(c)
	}
	return c
}

func (p *plot) lineWidth() float64 { return wholeLine(p.size / 20) }

// addValueAxis numbers the left side, and rules a line across from each number.
func (p *plot) addValueAxis() {
	ticks := p.scaled(tickScale)
	for _, n := range multiples(p.step, new(big.Int), p.top) {
		y := math.Round(p.y(n))
		ink := p.faint
		if n.Sign() == 0 {
			ink = p.soft
		}
		p.axes.boxes(ink, surface.Box{Left: p.area.Left, Top: y, Right: p.area.Right, Bottom: y + p.lineWidth()})
		p.axes.texts(p.soft, ticks.set(tickText(n), pt(p.area.Left-p.size/2, y), 1))
	}
}

// addGenerationAxis puts ticks and numbers along the bottom.
func (p *plot) addGenerationAxis() {
	const mostSteps = 8
	ticks := p.scaled(tickScale)
	first, last := p.span()
	room := ticks.width(last.String()) + 2*ticks.size
	step := roundStep(bigint.Sub(last, first), min(int(p.area.Width()/room), mostSteps))
	tickEnd := p.area.Bottom + math.Round(ticks.size/3)
	for _, n := range multiples(step, first, last) {
		x := min(math.Round(p.x(n)), p.area.Right-p.lineWidth())
		p.axes.boxes(p.soft, surface.Box{Left: x, Top: p.area.Bottom, Right: x + p.lineWidth(), Bottom: tickEnd})
		words := tickText(n)
		at := pt(min(x, p.box.Right-ticks.width(words)/2), p.area.Bottom+ticks.size)
		p.axes.texts(p.soft, ticks.set(words, at, 0.5))
	}
}

func (p *plot) curve(figure replay.Figure) (curve surface.Path) {
	for _, tally := range p.history {
		curve = curve.Line(pt(p.x(tally[replay.Generation]), p.y(tally[figure])))
	}
	return curve
}

func (p *plot) draw(s *drawingList, m *Moment) {
	if p.floats {
		p.backing(s, p.box)
	}
	if p.axesOn != p.ground {
		p.makeAxes()
	}
	*s = append(*s, p.axes...)
	tally := m.Tally
	if _, last := p.span(); m.RunsOn && tally[replay.Generation].Cmp(last) > 0 {
		tally = p.history[len(p.history)-1]
	}
	p.drawNames(s, tally)
	if tally[replay.Population] == nil {
		return
	}
	stroke := max(p.size/8, 1)
	head := p.x(tally[replay.Generation])
	seen := p.area.Inset(-2 * stroke).Pixels()
	seen = image.Rect(seen.Min.X, seen.Min.Y, surface.Round(head), seen.Max.Y)
	for i, figure := range p.series {
		if len(p.curves[i]) > 1 && !seen.Empty() {
			curve := surface.Placed(p.curves[i])
			s.add(surface.Drawing{Color: p.seriesColor(i), Stroke: stroke, Clip: seen, Shapes: []surface.Shape{curve}})
		}
		dot := surface.Shape{Outline: disc, At: pt(head, p.y(tally[figure])), Scale: 3.6 * stroke}
		s.add(surface.Drawing{Color: p.seriesColor(i), Shapes: []surface.Shape{dot}})
	}
}

// drawNames writes each series' name and figure above the curves, and the generation too if there is room.
func (p *plot) drawNames(s *drawingList, tally replay.Tally) {
	const space = 1.0 // ems
	title := func(f replay.Figure, t replay.Tally) string {
		return Template{{Words: p.names[f] + " "}, {Figure: f}}.Fill(t)
	}
	ems := -space
	for _, figure := range p.series {
		ems += p.font.Width(title(figure, p.widest)) + space
	}
	letters := lettering{p.font, min(p.size, p.area.Width()/ems)}
	at := pt(p.area.Left, p.box.Top+p.line()/2)
	for i, figure := range p.series {
		s.texts(p.seriesColor(i), letters.set(title(figure, tally), at, 0))
		at.X += letters.width(title(figure, p.widest)) + space*letters.size
	}
	if at.X+letters.width(title(replay.Generation, p.widest)) <= p.area.Right {
		s.texts(p.soft, letters.set(title(replay.Generation, tally), pt(p.area.Right, at.Y), 1))
	}
}
