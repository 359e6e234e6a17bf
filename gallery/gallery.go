// Package gallery holds the example scenes that lifereel renders by name.
package gallery

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed scenes/*/*.yaml
var files embed.FS

// Scene is one example.
type Scene struct {
	Name        string
	Audience    string // artists, musicians or teachers
	Description string // the comment on the scene's first line
	Source      string // the scene file
}

// All returns the examples in order of audience, and then of name.
func All() []Scene {
	paths, _ := fs.Glob(files, "scenes/*/*.yaml") // embedded files cannot fail to be read
	scenes := make([]Scene, len(paths))
	for i, file := range paths {
		source, _ := files.ReadFile(file)
		firstLine, _, _ := strings.Cut(string(source), "\n")
		scenes[i] = Scene{
			Name:        strings.TrimSuffix(path.Base(file), ".yaml"),
			Audience:    path.Base(path.Dir(file)),
			Description: strings.Trim(firstLine, "# \r"),
			Source:      string(source),
		}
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
