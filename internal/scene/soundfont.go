package scene

import (
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/sonify"
)

// soundFont returns the path of a SoundFont, which another program will read.
func (c *checker) soundFont(name *yamltree.Node) string {
	if c.request.Files != nil {
		c.fail(name, mistake.New("fluidsynth reads a SoundFont from the disk, and this scene was loaded from elsewhere",
			"open the scene by its path"))
		return ""
	}
	path := c.inputPath(name)
	c.noteInput(path)
	if err := sonify.CheckSoundFont(path); err != nil {
		c.fail(name, c.withNearbyFile(path, err))
	}
	return path
}

// CheckInstruments holds the tracks that play in each shot against its SoundFont, if it has one.
func (p *Piece) CheckInstruments() (warnings []string, _ error) {
	for _, shot := range p.Shots {
		if shot.Music.SoundFont == "" {
			continue
		}
		playing := shot.Music.Music
		playing.Tracks = nil
		for i, track := range shot.Music.Tracks {
			if !shot.Music.Extras[i].LeftOut {
				playing.Tracks = append(playing.Tracks, track)
			}
		}
		found, err := playing.CheckInstruments(shot.Music.SoundFont)
		if err != nil {
			return nil, mistake.At(shot.Music.Places.SoundFont, err)
		}
		isKnown := func(warning string) bool { return slices.Contains(warnings, warning) }
		warnings = append(warnings, slices.DeleteFunc(found, isKnown)...)
	}
	return warnings, nil
}
