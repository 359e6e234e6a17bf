package scene

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/sonify"
)

// An output whose name holds {shot}, {layer} or {track} is one file for each, which holds that alone.

// excerpt is the part of a piece that an output holds. The zero excerpt is all of it.
type excerpt struct {
	shot  int    // from 1; 0 for all
	layer string // its name; "" for all
	plate bool   // the layer is black ink on white
}

var (
	shotMark   = lazyregexp.New(`(?i)\{\s*shot\s*\}`)
	pluralMark = lazyregexp.New(`(?i)\{\s*(shot|layer|track)s\s*\}`)
	layerMark  = lazyregexp.New(`(?i)\{\s*layer\s*\}`)
	trackMark  = lazyregexp.New(`(?i)\{\s*track\s*\}`)
)

// namedExcerpt is an excerpt, and what the placeholders in its name stand for.
type namedExcerpt struct {
	excerpt
	names []yamltree.Pair
	track string // which needs no render of its own
}

// with returns the excerpt with one more placeholder of a name filled in.
func (e namedExcerpt) with(name *yamltree.Node, key, value string) namedExcerpt {
	pair := yamltree.Pair{Name: key, Key: yamltree.Text(key, name.Place), Value: yamltree.Text(value, name.Place)}
	e.names = append(slices.Clip(e.names), pair)
	return e
}

// excerptsFor returns the parts of a document that a name asks for.
func (c *checker) excerptsFor(d *document, name *yamltree.Node) []namedExcerpt {
	if plural := pluralMark.FindStringSubmatch(name.Text); plural != nil {
		c.fail(name, mistake.New(plural[0]+" would name one file after all of them",
			"write {"+plural[1]+"} for a file of each"))
	}
	excerpts := []namedExcerpt{{}}
	if shotMark.MatchString(name.Text) {
		excerpts = nil
		for i, shot := range d.Shots {
			title := shot.Title
			if title == "" {
				title = strconv.Itoa(i + 1)
			}
			excerpts = append(excerpts, namedExcerpt{excerpt: excerpt{shot: i + 1}}.with(name, "shot", title))
		}
		if !d.HasShots {
			c.fail(name, mistake.New("{shot} writes each shot alone, and the scene has none", "list some under shots"))
		}
	}
	if layerMark.MatchString(name.Text) {
		excerpts = c.eachLayer(d, name, excerpts)
	}
	if trackMark.MatchString(name.Text) {
		excerpts = c.eachTrack(d, name, excerpts)
	}
	return excerpts
}

// eachTrack leaves out those that are muted throughout, or have only controllers.
func (c *checker) eachTrack(d *document, name *yamltree.Node, excerpts []namedExcerpt) (tracks []namedExcerpt) {
	for _, e := range excerpts {
		seen := map[string]bool{}
		for i, shot := range d.Shots {
			if e.shot != 0 && e.shot != i+1 || d.Rests(&shot) {
				continue
			}
			for j, track := range shot.Music.Tracks {
				if seen[track.Name] || track.Mute || shot.Music.Extras[j].LeftOut || track.Play == sonify.Nothing {
					continue
				}
				seen[track.Name] = true
				e.track = track.Name
				tracks = append(tracks, e.with(name, "track", track.Name))
			}
		}
	}
	if tracks == nil && excerpts != nil {
		c.fail(name, mistake.New("{track} writes each track alone, and none plays", "list some under music.tracks"))
	}
	return tracks
}

func (c *checker) eachLayer(d *document, name *yamltree.Node, excerpts []namedExcerpt) (layers []namedExcerpt) {
	for _, e := range excerpts {
		for _, layer := range d.layerNames(e.shot) {
			e.layer = layer
			layers = append(layers, e.with(name, "layer", layer))
		}
	}
	if layers == nil {
		c.fail(name, mistake.New("{layer} writes each layer alone, and the scene has none", "list some under layers"))
	}
	return layers
}

// layerNames returns those of one shot, from 1, or of all, each once.
func (d *document) layerNames(only int) (names []string) {
	for i, shot := range d.Shots {
		for layer := range shot.layers() {
			if layer.Layering != nil && (only == 0 || only == i+1) && !slices.Contains(names, layer.Name) {
				names = append(names, layer.Name)
			}
		}
	}
	return names
}

// keepOnly cuts a document down to an excerpt. The layers that are left out of a picture still count for the camera,
// so that the parts are in register.
func (d *document) keepOnly(e excerpt, drawn bool) {
	d.excerpt = e
	d.OnlyShot = e.shot
	d.OnlyLayer = e.layer
	if e.layer == "" {
		return
	}
	for i := range d.Shots {
		shot := &d.Shots[i]
		for layer := range shot.layers() {
			layer.Hidden = layer.Name != e.layer
		}
		if !drawn {
			shot.leadWith(e.layer)
		}
		if e.plate {
			shot.makePlate()
		}
	}
}

// leadWith makes a layer the one that music, tables and pattern files go by.
func (s *Shot) leadWith(name string) {
	for i := range s.Panels {
		panel := &s.Panels[i]
		panel.Lead = max(slices.IndexFunc(panel.Layers, func(l Layer) bool { return l.Name == name }), 0)
	}
}

var black = color.NRGBA{A: 0xff}

func (s *Shot) makePlate() {
	s.setBackground(white)
	s.HidesOverlays = true
	for layer := range s.layers() {
		layer.proof = new(*layer)
		layer.Layering = nil
		layer.restyle((*Style).inBlackInk)
	}
}
