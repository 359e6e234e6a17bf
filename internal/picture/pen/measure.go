package pen

import "github.com/lifereel/lifereel/internal/picture/surface"

// Effort is what a plotter does to draw something.
type Effort struct {
	// Ink is the length of all the strokes, and Travel that of the ways from each to the next of the same pen.
	Ink, Travel float64
	Lifts       int // one after each stroke
}

// Plus returns the effort of drawing two things.
func (e Effort) Plus(other Effort) Effort {
	return Effort{e.Ink + other.Ink, e.Travel + other.Travel, e.Lifts + other.Lifts}
}

// Measure returns the effort of all the pens' layers among some layers. Their drawings must be from [Sketch.Plot].
func Measure(layers []surface.Layer) (total Effort) {
	for _, l := range layers {
		if l.Pen && l.Faded < 1 {
			total = total.Plus(measurePen(l.Drawings))
		}
		total = total.Plus(Measure(l.Replaces)).Plus(Measure(l.Layers))
	}
	return total
}

func measurePen(drawings []surface.Drawing) (effort Effort) {
	var here surface.Point
	for _, d := range drawings {
		for _, shape := range d.Shapes {
			lifted := effort.Lifts > 0
			for e := range shape.Edges() {
				if lifted {
					effort.Travel += distance(here, e.From)
					lifted = false
				}
				effort.Ink += e.Length()
				here = e.To
			}
			effort.Lifts++
		}
	}
	return effort
}
