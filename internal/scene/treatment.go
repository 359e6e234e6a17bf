package scene

import (
	"slices"

	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// treatment is how a scene is changed to suit an output. Outputs with the same one can share a run.
type treatment struct {
	solid  bool // a transparent GIF's pixels are either opaque or not there
	opaque bool // an MP4 has no transparency
	sheet  bool // the sheet's generations are shown, and not those of time
	pages  bool
	// exactMargin keeps a vector picture's margin from being widened to whole pixels a cell.
	exactMargin bool
}

func treatmentOf(s *Scene, k *sceneKeys, out Output) treatment {
	transparent := s.Style.Colors != nil && s.Style.Colors.Ramp().Background.A == 0
	return treatment{
		solid:  transparent && out.Format == GIF,
		opaque: transparent && out.Format == MP4,
		sheet:  len(s.Sheet.Generations) > 0 && (out.Still() || !out.Picture() && !out.Sound() && !k.time.given()),
		pages:  out.Pages,

		exactMargin: out.Format.Vector() && s.Canvas.Margin > 0 && s.Canvas.Millimetres.X == 0,
	}
}

// treated returns a copy of a scene, with no outputs yet.
func (c *checker) treated(original *Scene, t treatment) *Scene {
	s := new(*original)
	s.Warnings, s.Panels = slices.Clone(s.Warnings), slices.Clone(s.Panels)
	for i, panel := range s.Panels {
		s.Panels[i] = new(*panel)
	}
	if t.opaque {
		s, _ = c.resolve(c.override(s.root, yamltree.Text("style.background", s.root.Place), &yamltree.Node{}))
		s.Warnings = append(s.Warnings, "an MP4 cannot be transparent, so it has the palette's background; a .webm can")
	}
	if t.solid {
		if slices.ContainsFunc(s.Subjects(), func(s *Scene) bool { return s.Style.Glow > 0 }) {
			s.Warnings = append(s.Warnings, "a transparent GIF cannot show a glow, so it has none; an .apng or a .webm can")
		}
		for _, subject := range s.Subjects() {
			subject.Style.Solid, subject.Style.Glow = true, 0
		}
	}
	if t.sheet {
		s.spread()
	} else {
		s.Sheet = Sheet{Columns: s.Sheet.Columns}
		if len(original.Sheet.Generations) > 0 {
			s.Sheet.Columns = 0
		}
	}
	return s
}

// warnOfUnusedSheet says so if all the outputs follow the sheet and none the time, or the other way round.
func warnOfUnusedSheet(base *Scene, k *sceneKeys, renders []*Scene) {
	spread := func(s *Scene) bool { return len(s.Sheet.Generations) > 0 }
	switch first := renders[0]; {
	case spread(base) && !slices.ContainsFunc(renders, spread):
		first.Warnings = append(first.Warnings, "no output shows the sheet; add a .png, an .svg or a .pdf")
	case k.time.given() && !slices.ContainsFunc(renders, func(s *Scene) bool { return !spread(s) }):
		first.Warnings = append(first.Warnings, "time does nothing here, since every output shows sheet.generations")
	}
}
