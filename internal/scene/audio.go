package scene

import (
	"encoding/binary"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/song"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// Loudness is the figure of a curve that follows music.audio.
const Loudness = "loudness"

var soundFile = loadedBy((*checker).measuredSound)

// measuredSound has a file read only once, however often the scene names it.
func (c *checker) measuredSound(name *yamltree.Node) (*song.Sound, error) {
	if c.request.Files != nil {
		return nil, mistake.New("ffmpeg reads a sound from the disk, and this scene was loaded from elsewhere",
			"open the scene by its path")
	}
	path := c.inputPath(name)
	if known, ok := c.parsed[path].(*song.Sound); ok {
		return known, nil
	}
	file, err := c.openFile(path)
	if err != nil {
		return nil, err
	}
	_ = file.Close() // it was only to see that it is there
	c.noteInput(path)
	sound, err := song.MeasureSound(c.ctx, path)
	if err != nil {
		return nil, err
	}
	c.parsed[path] = sound
	return sound, binary.Write(c.digest, binary.LittleEndian, sound.Powers)
}
