package surface

import (
	"bufio"
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
)

var pdfBlends = map[Blend]string{Normal: "Normal", Multiply: "Multiply", Screen: "Screen"}

// CheckPDFBlend returns a mistake if a PDF cannot have a blend.
func CheckPDFBlend(blend Blend) error {
	if pdfBlends[blend] == "" {
		return mistake.New("a PDF cannot have the blend add", "use screen, which is much like it, or write a .png")
	}
	return nil
}

func checkPDFBlends(layers []Layer) error {
	for _, l := range layers {
		if err := cmp.Or(CheckPDFBlend(l.Blend), checkPDFBlends(l.Layers), checkPDFBlends(l.Replaces)); err != nil {
			return err
		}
	}
	return nil
}

// pdfGroup is a transparency group. It is written after the content that uses it, since streams cannot nest.
type pdfGroup struct {
	object object
	draw   func(*pdfPage) // nil if other content writes the group
}

func (p *pdfPage) layers(layers []Layer) {
	for i := range layers {
		l := &layers[i]
		optional := l.Name != "" && !l.Pen
		if optional {
			p.printf("/OC /L%d BDC\n", p.option(l.Name))
		}
		switch {
		case l.Replaces != nil:
			p.paintGroup(p.newGroup(func(inner *pdfPage) { inner.crossfade(l) }), "")
		case l.isolated():
			p.paintGroup(p.newGroup(func(inner *pdfPage) { inner.layer(l) }), blending(l.Blend, l.Faded))
		default:
			p.layer(l)
		}
		if optional {
			p.printf("EMC\n")
		}
	}
}

// layer writes what a layer holds, moved and cut, but not blended.
func (p *pdfPage) layer(l *Layer) {
	if l.Offset != (Point{}) || !l.Clip.Empty() {
		p.printf("q\n")
		defer p.printf("Q\n")
		p.clip(l.Clip)
		p.printf("1 0 0 1 %.3f %.3f cm\n", l.Offset.X, l.Offset.Y)
	}
	p.fill(l.Background)
	for group, faded := range groups(l.Drawings) {
		if faded > 0 {
			p.paintGroup(p.newGroup(func(inner *pdfPage) { inner.drawings(group) }), blending(Normal, faded))
		} else {
			p.drawings(group)
		}
	}
	p.layers(l.Layers)
}

// crossfade writes a layer over what it replaces. PDF cannot add the two. So what is replaced fades only where the
// layer is transparent, through a mask, and elsewhere is left for the layer to cover. That is exact wherever the
// layer is opaque or transparent, and near enough between.
func (p *pdfPage) crossfade(l *Layer) {
	upper := p.newGroup(func(inner *pdfPage) { inner.layer(l) })
	lower := p.newGroup(func(inner *pdfPage) { inner.layers(l.Replaces) })
	mask := p.newGroup(func(inner *pdfPage) {
		inner.fill(color.NRGBA{A: uint8(Round(255 * l.Faded))})
		inner.groups = append(inner.groups, pdfGroup{object: p.groups[upper].object})
		inner.paintGroup(0, "")
	})
	p.paintGroup(lower, fmt.Sprintf("/SMask<</Type/Mask/S/Alpha/G %v>>", p.groups[mask].object))
	p.paintGroup(upper, blending(Normal, l.Faded))
}

func blending(blend Blend, faded float64) string {
	return fmt.Sprintf("/BM/%s/ca %.3f/CA %.3[2]f", pdfBlends[blend], max(1-faded, 0))
}

// newGroup returns the number, on this page, of a group that is still to be written.
func (p *pdfPage) newGroup(draw func(*pdfPage)) int {
	p.groups = append(p.groups, pdfGroup{p.document.file.reserve(), draw})
	return len(p.groups) - 1
}

// paintGroup paints a group with some entries of a graphics state.
func (p *pdfPage) paintGroup(group int, state string) {
	p.printf("q /S%d gs /G%d Do Q\n", len(p.states), group)
	p.states = append(p.states, state)
}

// addGroup writes a group, and all that it uses.
func (p *PDF) addGroup(group pdfGroup) {
	resources := p.file.reserve()
	corner := p.size.Times(1 / p.unit)
	entries := fmt.Sprintf("/Type/XObject/Subtype/Form/BBox[0 0 %.3f %.3f]/Resources %v", corner.X, corner.Y, resources)
	inner := p.newPage()
	p.file.defineStream(group.object, entries+"/Group<</S/Transparency/I true/CS/DeviceRGB>>", func(out *bufio.Writer) {
		inner.out = out
		inner.printf("1 J 1 j\n")
		group.draw(inner)
	})
	names, _ := p.addResources(inner)
	p.file.define(resources, "%s", names)
}

// pdfOption is an optional content group: a layer that a reader can hide, on every page at once.
type pdfOption struct {
	object object
	name   string
}

// option returns the document's number for the layers of a name.
func (p *pdfPage) option(name string) int {
	d := p.document
	number := slices.IndexFunc(d.options, func(o pdfOption) bool { return o.name == name })
	if number < 0 {
		number = len(d.options)
		d.options = append(d.options, pdfOption{d.file.reserve(), name})
	}
	if !slices.Contains(p.options, number) {
		p.options = append(p.options, number)
	}
	return number
}

// addOptions writes the optional content groups, and returns the catalog's entries for them.
func (p *PDF) addOptions() string {
	if len(p.options) == 0 {
		return ""
	}
	var topFirst []object
	for _, option := range slices.Backward(p.options) {
		p.file.define(option.object, "<</Type/OCG/Name<FEFF%s>>>", hexUTF16(option.name))
		topFirst = append(topFirst, option.object)
	}
	return fmt.Sprintf("/Version/1.5/OCProperties<</OCGs%v/D<</Order%[1]v>>>>", topFirst)
}
