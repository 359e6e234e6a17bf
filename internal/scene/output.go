package scene

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/solid"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// wantedOutput is an output, with what says how the scene must be changed for it.
type wantedOutput struct {
	output.Output
	scene            *document // with the output's own changes, if hasSet
	hasSet           bool
	excerpt          excerpt
	pages            Pages
	standsInForMusic bool // it shows a scene that writes a MIDI or WAV file
}

type outputKeys struct {
	soundKeys
	interactiveKeys
	plot        setting[chartKeys]
	file        setting[string]
	maxSize     setting[int64]
	pages       setting[Pages]
	plate, best setting[bool]
	set         setting[*yamltree.Node]
	cell, base  setting[float64]
}

func (k *outputKeys) table() []key {
	return slices.Concat([]key{
		required(k.file.key("file", text, "The file's name. Its extension picks the format.")),
		k.maxSize.key("max_size", scalar(units.Bytes), "The most that the file may take, such as 2MB."),
		k.best.key("quality", choice("quality", map[string]bool{"good": false, "best": true}),
			"How much time an .mp4 gets for its picture: best takes over twice as long as good."),
		k.pages.key("pages", pages,
			"A PDF has a page for each generation (true), each shot (shots), or each of some moments."),
		k.plate.key("plate", boolean, "With {layer} in the name: each is black ink on white, without its offset."),
		k.cell.key("cell", scalar(parsePrintedLength), "The width of a cell in an .stl model, such as 3mm."),
		k.base.key("base", scalar(parsePrintedLength), "The thickness of the plate that an .stl model stands on."),
		k.set.key("set", anything, "Keys that differ in this output alone, such as {canvas.size: 480x270}."),
		k.plot.key("plot", section[chartKeys](),
			"Draws the mean and spread of one figure of the variations against another."),
	}, k.soundTable(), k.interactiveTable())
}

var outputItem = either(kind[outputKeys]{read: func(c *checker, n *yamltree.Node) (k outputKeys, ok bool) {
	k.file.read(c, text, n)
	return k, k.file.ok
}}, section[outputKeys]())

func (c *checker) resolveOutputs(root *yamltree.Node, base *document) (wanted []wantedOutput) {
	for _, written := range c.writtenOutputs(base) {
		if !written.file.ok {
			continue
		}
		d := base
		if written.set.ok {
			d = c.resolve(c.apply(root, c.changesIn(written.set.value, inRender)))
		}
		for _, e := range c.excerptsFor(d, written.file.node) {
			out, err := c.namedOutput(written.file.node, root, e.names)
			if err != nil {
				c.fail(written.file.node, err)
				break
			}
			out.MaxBytes = written.maxSize.value
			out.Best = written.best.value
			out.Pages = written.pages.value.Any()
			out.Print = solid.Print{Cell: written.cell.or(defaultPrintedCell), Base: written.base.or(defaultBase)}
			out.Sound = c.soundOf(d, out, written.soundKeys, e.track)
			if e.track != "" && !out.Musical() {
				c.fail(written.file.node, mistake.New("{track} writes each track alone, and this file is not music",
					"end the name with .wav or .mid"))
			}
			c.makeInteractive(d, &out, written)
			c.gatherIfAlike(&out, written)
			e.plate = written.plate.value
			c.checkOutputKeys(out, written, e.excerpt)
			wanted = append(wanted, wantedOutput{
				Output: out, scene: d, hasSet: written.set.ok, excerpt: e.excerpt, pages: written.pages.value,
			})
		}
	}
	musical := slices.ContainsFunc(wanted, func(w wantedOutput) bool { return w.Musical() })
	for i := range wanted {
		if gathering := wanted[i].Gathering; gathering != nil {
			gathering.Musical = musical
			wanted[i].standsInForMusic = musical
		}
	}
	return wanted
}

// writtenOutputs returns those of the command line, or else of the scene, or else the default ones.
func (c *checker) writtenOutputs(d *document) (written []outputKeys) {
	k := &d.keys
	add := func(name string, place mistake.Place) {
		written = append(written, outputKeys{file: setting[string]{name, yamltree.Text(name, place), true}})
	}
	for _, name := range c.request.Outputs {
		add(name, flagPlace(outputFlag, name))
	}
	if written != nil {
		return written
	}
	if k.outputs.given() {
		return valuesOf(k.outputs.value)
	}
	name := strings.NewReplacer("%", "", "{", "(", "}", ")").Replace(frameMark.ReplaceAllString(c.name, ""))
	name += c.variedSuffix()
	place := mistake.Place{File: c.label}
	switch {
	case k.sheet.value.generations.given():
		add(name+".png", place)
	case d.Audio != nil:
		add(name+".mp4", place)
	default:
		add(name+".gif", place)
	}
	if d.HasMusic() && d.Audio == nil {
		add(name+".mid", place)
	}
	return written
}

func (c *checker) checkOutputKeys(out output.Output, k outputKeys, e excerpt) {
	if e.plate && (e.layer == "" || !out.Drawn()) {
		c.fail(k.plate.node, mistake.New("a plate is a picture of one layer",
			"name the output as in plate-{layer}.png"))
	}
	if out.Sequence() && k.maxSize.given() {
		c.fail(k.maxSize.node, mistake.New("max_size is for one file, and this output is one for each frame",
			"remove it, or write a .gif or an .mp4"))
	}
	if !out.Format.Mesh {
		c.needs(k.cell.node, "cell", "an .stl file")
		c.needs(k.base.node, "base", "an .stl file")
	} else if k.maxSize.given() || e.plate {
		c.fail(cmp.Or(k.maxSize.node, k.plate.node),
			mistake.New("this is for pictures, and not for a model", "remove it"))
	}
	if k.best.given() && !slices.Contains(out.Format.Keys, "quality") {
		c.fail(k.best.node, mistake.New("only an .mp4 has a choice of quality, and other formats are at their best",
			"remove it"))
	}
	if k.pages.given() && (!slices.Contains(out.Format.Keys, "pages") || out.Sequence()) {
		c.fail(k.pages.node, mistake.New("only one .pdf file can have pages",
			"remove this, or name the output as in slides.pdf"))
	}
}
