package web

import "github.com/lifereel/lifereel/gallery"

// showcased names the examples that are put on show, the best first. Each has something that no other has. Those that
// are left out still render by name.
var showcased = []string{
	"geode", "gun-tower", "plankton", "atoll", "night-bus", "sandbox", "seasons", "snowflake", "plotter-maze",
	"three-dyes", "bloom", "acorn-exposure", "rule-30", "galaxy-sticker",
	"piano-roll", "drum-machine", "slow-tide", "quartet", "ripples", "music-box", "first-light",
	"and-gate", "logic-gate", "four-rules", "glider-gun", "rule-families", "methuselahs", "zoo", "edges", "worksheet",
}

// Showcase returns the examples that the gallery and the preview show, the best first.
func Showcase() []gallery.Scene {
	scenes := make([]gallery.Scene, len(showcased))
	for i, name := range showcased {
		scenes[i], _ = gallery.Named(name)
	}
	return scenes
}
