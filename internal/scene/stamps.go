package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/number/splitmix"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/song"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const maxStampedNotes = 100_000

// endlessArea is where stamps go in a world that has no size.
var endlessArea = life.NewRect(-80, -45, 160, 90)

// Stamp is some cells that are pasted at each note of a song. Which generation that is depends on the shot's clock.
type Stamp struct {
	Cells life.Snapshot // with their corner at 0, 0
	Mode  replay.Mode
	Cues  []Cue // in order
	// Seconds is the length of the song.
	Seconds float64
	place   *yamltree.Node
}

// Cue is where the corner of a stamp goes, so many seconds into the piece.
type Cue struct {
	Seconds float64
	At      image.Point
}

type stampKeys struct {
	midi      setting[*song.MIDI]
	track     setting[string]
	stamp     setting[pattern.Pattern]
	stampSeed setting[uint64]
}

func (k *stampKeys) stampTable() []key {
	return []key{
		k.midi.key("midi", midiFile, "A MIDI file. The part is pasted at each note, further right for higher ones."),
		k.track.key("track", text,
			"The notes of the MIDI file to use: a track, a channel such as channel 2, or a drum."),
		k.stamp.key("stamp", namedPattern, "The pattern to paste at each note: a built-in one, or a file."),
		k.stampSeed.key("seed", randomSeed, "Picks the places of the stamps."),
	}
}

var midiFile = loadedBy(func(c *checker, n *yamltree.Node) (*song.MIDI, error) {
	return parsedFile(c, c.inputPath(n), song.ReadMIDI)
})

// checkStampKeys reports those that do not go with a MIDI file, or that need one.
func (c *checker) checkStampKeys(k *partKeys) {
	if !k.midi.given() {
		c.needs(k.track.node, "track", "midi")
		c.needs(k.stamp.node, "stamp", "midi")
		c.needs(k.stampSeed.node, "seed", "midi")
		return
	}
	c.exclude("midi", namedNodes{"at": k.at.node, "generation": k.generation.node})
	if k.color.given() {
		c.fail(k.color.node, mistake.New("stamps cannot hand on a colour",
			"put each track in a layer with a palette of its own"))
	}
}

// stampOf returns a part that has a MIDI file, given its cells. It is the part of some number in its seed.
func (c *checker) stampOf(k *partKeys, number int, paste replay.Paste, rule life.Rule) (Stamp, bool) {
	notes, err := k.midi.value.Notes(k.track.value)
	if err != nil {
		c.fail(k.track.node, err)
		return Stamp{}, false
	}
	bounds := paste.Cells.Bounds()
	room, err := roomForCorners(bounds, rule.World())
	switch {
	case rule.Alternates():
		err = mistake.New("this rule holds odd generations inverted, so stamps cannot join it at any time",
			"choose a rule without B0")
	case len(notes) > maxStampedNotes:
		err = mistake.Newf("this has more than %d notes", maxStampedNotes).Try("choose one track")
	}
	if err != nil {
		c.fail(k.midi.node, err)
		return Stamp{}, false
	}
	return Stamp{
		Cells:   paste.Cells.Translate(bigint.Neg(bounds.X), bigint.Neg(bounds.Y)),
		Mode:    paste.Mode,
		Cues:    cuesOf(notes, room, splitmix.Stream(k.stampSeed.or(uint64(number)))),
		Seconds: k.midi.value.Seconds,
		place:   k.midi.node,
	}, true
}

// roomForCorners returns the places at which the corner of some cells leaves all of them within a world. An endless
// one has them in the middle of the plane.
func roomForCorners(cells life.Rect, world life.World) (image.Rectangle, error) {
	const widest = 1 << 30
	if cells.Empty() || bigint.Above(bigint.Max(cells.Width, cells.Height), widest) {
		return image.Rectangle{}, mistake.New("this stamp has no cells, or is too wide", "choose another")
	}
	size := image.Pt(int(cells.Width.Int64()), int(cells.Height.Int64()))
	b, bounded := world.Bounds()
	if !bounded {
		b = endlessArea.Union(life.Rect{X: endlessArea.X, Y: endlessArea.Y, Width: cells.Width, Height: cells.Height})
	}
	corner := image.Pt(int(b.X.Int64()), int(b.Y.Int64()))
	area := image.Rect(0, 0, int(b.Width.Int64()), int(b.Height.Int64())).Add(corner)
	area.Max = area.Max.Sub(size).Add(image.Pt(1, 1))
	if area.Empty() {
		return area, mistake.Newf("the stamp is %dx%d, which does not fit in the world", size.X, size.Y).
			Try("make the world larger")
	}
	return area, nil
}

// cuesOf places some notes: across by their pitch, if that varies, and otherwise by lot. They keep a little way from
// the edges, at which they would die young.
func cuesOf(notes []song.Note, room image.Rectangle, lots splitmix.Stream) []Cue {
	byPitch := func(a, b song.Note) int { return cmp.Compare(a.Pitch, b.Pitch) }
	lowest, highest := slices.MinFunc(notes, byPitch).Pitch, slices.MaxFunc(notes, byPitch).Pitch
	room = room.Inset(min(room.Dx(), room.Dy()) / 12)
	lots = splitmix.Stream(lots.Next())
	cues := make([]Cue, len(notes))
	for i, note := range notes {
		at := image.Pt(int(lots.Next()%uint64(room.Dx())), int(lots.Next()%uint64(room.Dy())))
		if highest > lowest {
			at.X = (note.Pitch - lowest) * (room.Dx() - 1) / (highest - lowest)
		}
		cues[i] = Cue{note.Seconds, at.Add(room.Min)}
	}
	return cues
}

// HasStamps reports whether any of the shot's seeds follows a MIDI file.
func (s *Shot) HasStamps() bool { return s.StampedSeconds() > 0 }

// StampedSeconds returns the length of the longest MIDI file in the shot's seeds, and at least 1 if it has any.
func (s *Shot) StampedSeconds() (seconds float64) {
	for layer := range s.layers() {
		for _, stamp := range layer.Stamps {
			seconds = max(seconds, stamp.Seconds, 1)
		}
	}
	return seconds
}

// frameStamps points each camera that is left to itself at the places of its stamps, which may all fly off.
func (s *Shot) frameStamps() {
	for i := range s.Panels {
		panel := &s.Panels[i]
		c := &panel.Camera
		if !c.Region.Empty() || c.Fit != "" || c.Keys != nil || c.Follow.Given {
			continue
		}
		for _, layer := range panel.Layers {
			if _, bounded := layer.Source.Rule.World().Bounds(); !bounded && layer.Stamps != nil {
				c.Region = c.Region.Union(layer.Source.Seed.Bounds()).Union(endlessArea)
			}
		}
	}
}

// checkStamps reports what keeps a shot's stamps from their notes.
func (c *checker) checkStamps(s *Shot) {
	for layer := range s.layers() {
		if len(layer.Stamps) == 0 {
			continue
		}
		t := s.Time
		blame := layer.Stamps[0].place
		switch {
		case t.Direction != timeline.Forward || t.Restart != nil:
			c.fail(blame, mistake.New("stamps keep time with their song, so the run cannot go back",
				"remove time.direction or time.restart"))
		case t.Until != "":
			c.fail(blame, mistake.Newf("stamps keep time with their song, so the run cannot end at to: %s", t.Until).
				Try("remove time.to, and it lasts as long as the song"))
		case layer.Style.Levels.Kind == field.Origin{}:
			c.fail(blame, mistake.New("stamps cannot hand on a colour, as color_by: origin asks",
				"put each track in a layer with a palette of its own"))
		}
	}
}
