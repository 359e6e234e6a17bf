package scene

import (
	"cmp"
	"slices"

	"github.com/lifereel/lifereel/internal/output"
)

// adaptation is how a document is changed to suit an output. Outputs with the same one can share a piece.
type adaptation struct {
	// transparency is how much of it the format has, if the background needs any.
	transparency output.Transparency
	sheet        bool // the sheet's generations are shown, and not those of time
	excerpt      excerpt
	drawn        bool // matters only to an excerpt
	// exactMargin keeps a vector picture's margin from being widened to whole pixels a cell.
	exactMargin bool
	share       output.Share // of a gathering, which has pieces of its own
}

func (d *document) adaptationFor(out wantedOutput) adaptation {
	if out.Share() == output.ItsFigures {
		return adaptation{excerpt: out.excerpt, share: output.ItsFigures}
	}
	followsSheet := out.Still() || !out.Drawn() && !out.Musical() && !d.keys.time.given()
	a := adaptation{
		sheet:       len(d.Shots[0].Sheet.Generations) > 0 && followsSheet,
		excerpt:     out.excerpt,
		share:       out.Share(),
		drawn:       out.excerpt.layer != "" && out.Drawn(),
		exactMargin: out.Format.Vector && d.Canvas.Margin > 0 && !d.Canvas.OnPaper(),
	}
	if isTransparent(d.Shots[0].Background) && !out.excerpt.plate {
		a.transparency = out.Format.Transparency
	}
	return a
}

// adapted returns a copy of a document.
func (c *checker) adapted(original *document, a adaptation) *document {
	d := original.clone()
	switch a.transparency {
	case output.Opaque:
		c.opaque = true
		d = c.resolve(d.root)
		c.opaque = false
		d.Warnings = append(d.Warnings, "an MP4 cannot be transparent, so it has the palette's background; a .webm can")
	case output.AllOrNothing:
		d.makeUnfading()
	}
	d.keepOnly(a.excerpt, a.drawn)
	if shot := &d.Shots[0]; a.sheet {
		shot.showSheet()
	} else if len(shot.Sheet.Generations) > 0 {
		shot.Sheet = Sheet{}
	}
	return d
}

// clone returns a copy whose shots, panels and layers may be changed.
func (d document) clone() *document {
	d.Warnings = slices.Clone(d.Warnings)
	d.Shots = slices.Clone(d.Shots)
	for i := range d.Shots {
		panels := slices.Clone(d.Shots[i].Panels)
		for j := range panels {
			panels[j].Layers = slices.Clone(panels[j].Layers)
		}
		d.Shots[i].Panels = panels
	}
	return &d
}

// makeUnfading leaves out whatever would need a pixel to be partly transparent.
func (d *document) makeUnfading() {
	glows := false
	for i := range d.Shots {
		for layer := range d.Shots[i].layers() {
			glows = glows || slices.ContainsFunc(layer.Styles.Extremes(), func(s Style) bool { return s.Glow > 0 })
			layer.restyle(func(s *Style) {
				s.Unfading = true
				s.Glow = 0
			})
		}
	}
	if glows {
		d.Warnings = append(d.Warnings, "a transparent GIF cannot show a glow, so it has none; an .apng or a .webm can")
	}
}

// checkFormat finds what an output cannot hold, as far as that is known before the pattern runs.
func (c *checker) checkFormat(d *document, out output.Output) {
	warning, err := out.CheckRule(d.Shots[cmp.Or(d.OnlyShot, len(d.Shots))-1].FirstLayer().Source.Rule)
	if err != nil {
		c.mistakes = append(c.mistakes, out.Blame(err))
	} else if warning != "" {
		d.Warnings = append(d.Warnings, warning)
	}
	c.checkBlends(d, out)
	if out.Format.Mesh {
		c.checkMesh(d, out)
	}
	if fps := d.keys.time.value.fps; fps.ok {
		if err := out.CheckRate(fps.value); err != nil {
			c.fail(fps.node, err)
		}
	}
	if err := out.CheckSize(d.Canvas.Size, d.Canvas.DPI); err != nil {
		c.fail(d.keys.canvas.value.size.node, err)
	}
}

// checkBlends reports each layer that an output would show, and that has a blend which its format lacks.
func (c *checker) checkBlends(d *document, out output.Output) {
	for i := range d.Shots {
		shown := d.OnlyShot == i+1 || d.OnlyShot == 0 && (out.Animated() || i == len(d.Shots)-1)
		for layer := range d.Shots[i].layers() {
			if !shown || layer.Hidden || layer.Layering == nil {
				continue
			}
			for _, layering := range layer.Layering.Extremes() {
				if err := out.CheckBlend(layering.Blend); err != nil {
					c.failAt(layer.BlendPlace, err)
				}
			}
		}
	}
}

// warnOfUnusedSheet says so if all the outputs follow the sheet and none the time, or the other way round.
func warnOfUnusedSheet(base *document, renders []*document) {
	isSheet := func(d *document) bool { return len(d.Shots[0].Sheet.Generations) > 0 }
	followsTime := func(d *document) bool { return !isSheet(d) }
	switch first := renders[0]; {
	case isSheet(base) && !slices.ContainsFunc(renders, isSheet):
		first.Warnings = append(first.Warnings, "no output shows the sheet; add a .png, an .svg or a .pdf")
	case base.keys.time.given() && !slices.ContainsFunc(renders, followsTime):
		first.Warnings = append(first.Warnings, "time does nothing here, since every output shows sheet.generations")
	}
}
