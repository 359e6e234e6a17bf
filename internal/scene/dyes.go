package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// dyedPart is a part of a seed that adds cells. Its picture, if it has one, has no pixels until a style needs them.
type dyedPart struct {
	keys *partKeys
	dye  field.Dye
}

// dyeing is what a layer's seed and style say about colours that come from the seed.
type dyeing struct {
	// parts ends with the layer's own. Before those are the parts of the runs that it carries on.
	parts []dyedPart
	own   int
	keys  styleKeys
	blame mistake.Place // for a key that is animated
}

// dyedPartOf returns a part, the one numbered so in its seed, given its cells. It is false if the part gives no colour.
func (c *checker) dyedPartOf(part validPart, number int, paste replay.Paste) (dyedPart, bool) {
	k := &part.value
	if paste.Mode == replay.Erase {
		c.exclude("mode: erase", namedNodes{"color": k.color.node})
		return dyedPart{}, false
	}
	dye := field.Dye{Name: k.name(number), Generation: paste.Generation, Cells: paste.Cells, Color: k.color.value}
	if !k.image.ok {
		dye.Box = paste.Cells.Bounds()
		return dyedPart{k, dye}, !paste.Cells.Empty()
	}
	drawn, _ := c.halftoned(k.image.value, k.halftone()) // its cells have been drawn
	box := life.NewRect(0, 0, int64(drawn.size.X), int64(drawn.size.Y))
	dye.Box = k.moved(pattern.Pattern{}.With(life.Snapshot{}, box)).Box()
	dye.Picture = &field.Picture{Inverted: k.invert.value}
	return dyedPart{k, dye}, !box.Empty()
}

// name returns what a legend calls a part.
func (k *partKeys) name(number int) string {
	switch {
	case k.soup.ok:
		return "soup"
	case k.cells.ok:
		return fmt.Sprint("part ", number)
	}
	written := cmp.Or(k.pattern.node, k.file.node, k.text.node, k.image.node).Text
	return strings.Join(strings.Fields(written), " ")
}

// spreadAlongPalette gives a place to each part that has no colour. A lone part runs through the whole palette.
func spreadAlongPalette(parts []dyedPart) {
	var plain []*field.Dye
	for i, part := range parts {
		if !part.colored() {
			plain = append(plain, &parts[i].dye)
		}
	}
	for i, dye := range plain {
		dye.Left = float64(i) / float64(max(len(plain)-1, 1))
		dye.Right = dye.Left
		if len(parts) == 1 {
			dye.Right = 1
		}
	}
}

func (p dyedPart) colored() bool { return p.keys.color.ok || p.keys.image.ok }

func (d *document) dyeing(own []dyedPart) *dyeing {
	var earlier []dyedPart
	if d.continues != nil {
		earlier = d.continues[0].Layers[0].dyeing.parts
	}
	blame := d.placeOf(d.keys.animate.node, d.keys.style.node)
	return &dyeing{parts: slices.Concat(earlier, own), own: len(own), keys: d.keys.style.value, blame: blame}
}

// firstColor returns that of the first part that is given one, or nil.
func (d *dyeing) firstColor() *yamltree.Node {
	for _, part := range d.parts {
		if part.keys.color.ok {
			return part.keys.color.node
		}
	}
	return nil
}

// withDefault returns the keys of a style, which colours by origin if a part has a colour and it names nothing else.
func (d *dyeing) withDefault(k styleKeys) styleKeys {
	if color := d.firstColor(); color != nil && !k.colorBy.given() {
		k.colorBy = setting[field.Kind]{value: field.Origin{}, node: color, ok: true}
	}
	return k
}

// Dyes returns those of the layer's own seed. They have pictures only if some style of its chain needs them.
func (l *Layer) Dyes() (dyes field.Dyes) {
	for _, part := range l.dyeing.parts[len(l.dyeing.parts)-l.dyeing.own:] {
		dye := part.dye
		if dye.Picture != nil && dye.Picture.Pixels == nil {
			dye.Picture = nil
		}
		dyes = append(dyes, dye)
	}
	return dyes
}

// finishDyes reads the colours of the images that a document's styles need, and checks that they have what they need.
func (c *checker) finishDyes(d *document) {
	if len(c.mistakes) > 0 { // parts may be missing
		return
	}
	var color *yamltree.Node
	inherits := false
	for i := range d.Shots {
		for layer := range d.Shots[i].layers() {
			styles := []Style{layer.Style}
			if len(layer.Styles.Curves) > 0 {
				styles = layer.Styles.Extremes()
			}
			byOrigin := slices.ContainsFunc(styles, func(s Style) bool { return s.Levels.Kind == field.Origin{} })
			byImage := slices.ContainsFunc(styles, Style.needsImage)
			c.checkDyeing(layer.dyeing, styles)
			for _, part := range layer.dyeing.parts {
				if part.keys.image.ok && (byImage || byOrigin && !part.keys.color.ok) {
					c.readColors(part)
				}
			}
			color = cmp.Or(color, layer.dyeing.firstColor())
			inherits = inherits || byOrigin
		}
	}
	if color != nil && !inherits {
		c.warn("a part's color%s shows only with style.color_by: origin", onLine(color))
	}
}

func (s Style) needsImage() bool { return s.Levels.Kind == field.Image{} || s.sizeBy == field.Image{} }

// checkDyeing reports an image that some styles lack, and keys that would shape a palette which none of them shows.
func (c *checker) checkDyeing(d *dyeing, styles []Style) {
	hasImage := slices.ContainsFunc(d.parts, func(p dyedPart) bool { return p.keys.image.ok })
	if !hasImage && slices.ContainsFunc(styles, Style.needsImage) {
		blame := d.blame
		if d.keys.colorBy.value == (field.Image{}) {
			blame = d.keys.colorBy.node.Place
		} else if d.keys.sizeBy.value == (field.Image{}) {
			blame = d.keys.sizeBy.node.Place
		}
		err := mistake.New("the seed has no image", "add a part such as {image: photo.jpg}, or choose another level")
		c.failAt(blame, err)
	}
	allColored := len(d.parts) > 0 && !slices.ContainsFunc(d.parts, func(p dyedPart) bool { return !p.colored() })
	showsPalette := func(s Style) bool {
		return !s.OwnColors || s.Shape == paint.Contour || s.Levels.Kind == field.Origin{} && !allColored
	}
	if slices.ContainsFunc(styles, showsPalette) {
		return
	}
	unused := d.keys.stepNodes()
	if !slices.ContainsFunc(styles, Style.Sized) {
		unused["style.curve"] = d.keys.curve.node
	}
	for _, name := range unused.given() {
		err := mistake.Newf("%s shapes the palette, and these cells have the colours of the seed", name)
		c.fail(unused[name], err.Try("remove it, or choose another color_by"))
	}
}

// readColors gives its pixels to a part that is an image.
func (c *checker) readColors(part dyedPart) {
	k, picture := part.keys, part.dye.Picture
	if picture.Pixels != nil {
		return
	}
	if k.advance.ok && k.advance.value.Sign() > 0 {
		c.fail(k.advance.node, mistake.New("advance moves cells away from their pixels, which the style needs",
			"to start later, use time.from instead"))
		return
	}
	pixels, err := c.colorsOf(k)
	if err != nil {
		c.fail(k.image.node, err)
	}
	picture.Pixels = pixels
}
