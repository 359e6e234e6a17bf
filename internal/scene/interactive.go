package scene

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/web/lab"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// interactiveKeys are those of an output that runs the rule in a web page.
type interactiveKeys struct {
	interactive setting[bool]
	presets     setting[[]setting[pattern.Pattern]]
}

func (k *interactiveKeys) interactiveTable() []key {
	return []key{
		k.interactive.key("interactive", boolean,
			"An .html page runs the rule itself, and students draw their own cells."),
		k.presets.key("presets", atMost(100, "presets", oneOrMore(namedPattern)),
			"Patterns for a menu on an interactive page, such as [glider, pulsar]."),
	}
}

// switchboard is a seed as an interactive page has it.
type switchboard struct {
	fixed    life.Snapshot
	switches []lab.Part
}

// add takes a part of the first generation. Those with one name for their switch share it.
func (b *switchboard) add(name string, paste replay.Paste) {
	i := slices.IndexFunc(b.switches, func(p lab.Part) bool { return p.Name == name })
	switch {
	case name == "":
		b.fixed = paste.Onto(b.fixed)
		for i := range b.switches { // it lies over them
			b.switches[i].Cells = b.switches[i].Cells.Erase(paste.Cells)
		}
	case i < 0:
		b.switches = append(b.switches, lab.Part{Name: name, Cells: paste.Cells})
	default:
		b.switches[i].Cells = paste.Onto(b.switches[i].Cells)
	}
}

// makeInteractive gives an output its page, if its keys ask for one.
func (c *checker) makeInteractive(d *document, out *output.Output, k outputKeys) {
	if !k.interactive.value {
		c.needs(k.presets.node, "presets", "interactive: true")
		return
	}
	c.exclude("interactive", namedNodes{"max_size": k.maxSize.node})
	if out.Format != output.FormatOf(".html") {
		c.needs(k.interactive.node, "interactive", "an .html file")
		return
	}
	out.Format = output.Interactive
	if len(c.mistakes) > 0 || c.request.Show != 0 {
		return
	}
	setup, err := d.labSetup(k.presets.value)
	if err == nil {
		setup.Title = cmp.Or(setup.Title, strings.TrimSuffix(filepath.Base(out.Path), filepath.Ext(out.Path)))
		out.Page = new([]byte)
		*out.Page, err = setup.Page(c.ctx)
	}
	if err != nil {
		c.fail(k.interactive.node, err)
	} else if lacked := d.lackedByLab(); lacked != nil {
		d.Warnings = append(d.Warnings, "an interactive page has no "+suggest.Or(lacked))
	}
}

func (d *document) labSetup(presets []setting[pattern.Pattern]) (s lab.Setup, _ error) {
	const usualPerBeat = 4
	shot, layer := &d.Shots[0], d.FirstLayer()
	switch {
	case d.HasShots || shot.HasPanels || layer.Layering != nil:
		return s, mistake.New("an interactive page runs one world, without shots, panels or layers",
			"leave them out of this output, as in set: {shots: null}")
	case len(layer.Source.Pastes)+len(layer.Stamps) > 0:
		return s, mistake.New("an interactive page cannot paste parts at later generations",
			"give them a switch instead")
	}
	speed := cmp.Or(shot.Time.Speed, bigint.Product(shot.Time.Tempo, bigint.Fraction(usualPerBeat, 60)))
	s = lab.Setup{
		Title: d.Title, Alt: d.Alt, Rule: layer.Source.Rule,
		Seed: layer.switchboard.fixed, Switches: layer.switchboard.switches,
		View: shot.Panels[0].Camera.Region, From: shot.Time.From, Speed: bigint.Float(speed),
		Style: layer.Style.Style, ByState: layer.Style.Levels.Kind == field.State{},
	}
	if s.Switches == nil {
		s.Seed = layer.Source.Seed
	}
	for _, preset := range presets {
		name := strings.TrimSuffix(filepath.Base(preset.node.Text), filepath.Ext(preset.node.Text))
		s.Presets = append(s.Presets, lab.Part{Name: strings.ReplaceAll(name, "-", " "), Cells: preset.value.Seed()})
	}
	return s, nil
}

// lackedByLab names what the document asks for, and an interactive page leaves out.
func (d *document) lackedByLab() (lacked []string) {
	style := d.FirstLayer().Style
	camera := d.Shots[0].Panels[0].Camera
	kind := style.Levels.Kind
	plainShape := style.Shape == paint.Square || style.Shape == paint.Circle || style.Honeycomb
	for name, asked := range map[string]bool{
		"color_by: " + kind.Name():      kind != field.Age{} && kind != field.State{},
		"shape but squares and circles": !plainShape || style.Solid.Form != paint.Flat || style.Pens || style.Sized(),
		"glow":                          style.Glow > 0,
		"spacetime":                     style.Levels.Spacetime != nil,
		"overlays":                      len(d.Shots[0].Panels[0].Overlays) > 0,
		"music":                         d.HasMusic(),
		"animate":                       d.keys.animate.given(),
		"moving camera":                 camera.Keys != nil || camera.Fit.Moves() || camera.Follow.On,
	} {
		if asked {
			lacked = append(lacked, name)
		}
	}
	slices.Sort(lacked)
	return lacked
}
