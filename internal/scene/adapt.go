package scene

import (
	"slices"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// adaptation is how a document is changed to suit an output. Outputs with the same one can share a piece.
type adaptation struct {
	// transparency is how much of it the format has, if the background needs any.
	transparency output.Transparency
	sheet        bool // the sheet's generations are shown, and not those of time
	pages        bool
	// exactMargin keeps a vector picture's margin from being widened to whole pixels a cell.
	exactMargin bool
}

func (d *document) adaptationFor(out output.Output) adaptation {
	followsSheet := out.Still() || !out.Drawn() && !out.Musical() && !d.keys.time.given()
	a := adaptation{
		sheet:       len(d.Shot.Sheet.Generations) > 0 && followsSheet,
		pages:       out.Pages,
		exactMargin: out.Format.Vector && d.Canvas.Margin > 0 && !d.Canvas.OnPaper(),
	}
	if d.valid && d.Shot.Background.A == 0 {
		a.transparency = out.Format.Transparency
	}
	return a
}

// adapted returns a copy of a document.
func (c *checker) adapted(original *document, a adaptation) *document {
	d := new(*original)
	d.Warnings = slices.Clone(d.Warnings)
	d.Shot.Panels = slices.Clone(d.Shot.Panels)
	switch a.transparency {
	case output.Opaque:
		d = c.resolve(c.override(d.root, yamltree.Text("style.background", d.root.Place), &yamltree.Node{}))
		d.Warnings = append(d.Warnings, "an MP4 cannot be transparent, so it has the palette's background; a .webm can")
	case output.AllOrNothing:
		d.makeSolid()
	}
	if a.sheet {
		d.Shot.showSheet()
	} else if len(d.Shot.Sheet.Generations) > 0 {
		d.Shot.Sheet = Sheet{}
	}
	return d
}

// makeSolid leaves out whatever would need a pixel to be partly transparent.
func (d *document) makeSolid() {
	if slices.ContainsFunc(d.Shot.Panels, func(p Panel) bool { return p.Layer.Style.Glow > 0 }) {
		d.Warnings = append(d.Warnings, "a transparent GIF cannot show a glow, so it has none; an .apng or a .webm can")
	}
	for i := range d.Shot.Panels {
		style := &d.Shot.Panels[i].Layer.Style
		style.Solid = true
		style.Glow = 0
	}
}

// checkFormat finds what an output cannot hold, as far as that is known before the pattern runs.
func (c *checker) checkFormat(d *document, out output.Output) {
	warning, err := out.CheckRule(d.FirstLayer().Source.Rule)
	if err != nil {
		c.mistakes = append(c.mistakes, out.Blame(err))
	} else if warning != "" {
		d.Warnings = append(d.Warnings, warning)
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

// warnOfUnusedSheet says so if all the outputs follow the sheet and none the time, or the other way round.
func warnOfUnusedSheet(base *document, renders []*document) {
	isSheet := func(d *document) bool { return len(d.Shot.Sheet.Generations) > 0 }
	followsTime := func(d *document) bool { return !isSheet(d) }
	switch first := renders[0]; {
	case isSheet(base) && !slices.ContainsFunc(renders, isSheet):
		first.Warnings = append(first.Warnings, "no output shows the sheet; add a .png, an .svg or a .pdf")
	case base.keys.time.given() && !slices.ContainsFunc(renders, followsTime):
		first.Warnings = append(first.Warnings, "time does nothing here, since every output shows sheet.generations")
	}
}
