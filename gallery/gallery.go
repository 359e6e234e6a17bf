// Package gallery holds the example scenes that lifereel renders by name.
package gallery

import (
	"embed"
	"strings"
)

//go:embed scenes/*.yaml
var files embed.FS

// Scene is one example.
type Scene struct {
	Name        string
	Description string // the comment on the scene's first line
	Source      string // the scene file
}

// All returns the examples in order of name.
func All() []Scene {
	entries, _ := files.ReadDir("scenes") // embedded files cannot fail to be read
	scenes := make([]Scene, len(entries))
	for i, entry := range entries {
		source, _ := files.ReadFile("scenes/" + entry.Name())
		firstLine, _, _ := strings.Cut(string(source), "\n")
		scenes[i] = Scene{strings.TrimSuffix(entry.Name(), ".yaml"), strings.Trim(firstLine, "# \r"), string(source)}
	}
	return scenes
}

// Named returns one example. Letter case does not matter.
func Named(name string) (Scene, bool) {
	for _, scene := range All() {
		if strings.EqualFold(scene.Name, name) {
			return scene, true
		}
	}
	return Scene{}, false
}
