package web

import (
	"net/http"
	"path"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

var previewAssets = []string{
	"player.js", "preview.js", "previewcontrols.js", "previeweditor.js", "previewmidi.js", "previewpointer.js",
	"previewserver.js", "player.css", "preview.css",
}

// Preview returns the handler of the preview's page, its scripts and its styles, given the schema of a scene. It serves
// nothing else.
func Preview(schema *jsonschema.Schema) http.Handler {
	// Some systems' own tables have these wrong.
	types := map[string]string{".js": "text/javascript", ".css": "text/css"}
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		var track []control
		for _, key := range []string{"instrument", "volume", "mute"} {
			track = append(track, controlOf(schema, "music.tracks."+key))
		}
		page := map[string]any{"Groups": controlsOf(schema), "Track": track, "Gallery": Showcase()}
		_ = pages().ExecuteTemplate(w, "preview", page) // only a page that has gone away can make this fail
	})
	for _, name := range previewAssets {
		routes.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
			http.ServeFileFS(w, r, assets, "assets/"+name)
		})
	}
	return routes
}

// ID returns that of the control's field. Two have names of their own, which scripts may know.
func (c control) ID() string {
	switch c.Path {
	case "seed":
		return "pattern"
	case "style.palette":
		return "palette"
	}
	return "key-" + strings.ReplaceAll(c.Path, ".", "-")
}

// Section returns the start of the control's path, with its dot, and Name the rest.
func (c control) Section() string { return c.Path[:strings.LastIndex(c.Path, ".")+1] }

// Name returns the last part of the control's path.
func (c control) Name() string { return strings.TrimPrefix(c.Path, c.Section()) }
