package web

import (
	"net/http"

	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/palette"
)

// previewAssets has the type of each, since some systems' own tables have them wrong.
var previewAssets = map[string]string{
	"player.js":   "text/javascript",
	"preview.js":  "text/javascript",
	"player.css":  "text/css",
	"preview.css": "text/css",
}

// Preview returns the handler of the preview's page, its script and its styles. It serves nothing else.
func Preview() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", servePreviewPage)
	for name, mediaType := range previewAssets {
		routes.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
			http.ServeFileFS(w, r, assets, "assets/"+name)
		})
	}
	return routes
}

func servePreviewPage(w http.ResponseWriter, _ *http.Request) {
	var kinds []string
	byKind := map[string][]pattern.Entry{}
	for _, entry := range pattern.Library() {
		if byKind[entry.Kind] == nil {
			kinds = append(kinds, entry.Kind)
		}
		byKind[entry.Kind] = append(byKind[entry.Kind], entry)
	}
	menus := map[string]any{"Palettes": palette.All(), "Kinds": kinds, "Patterns": byKind}
	_ = pages().ExecuteTemplate(w, "preview", menus) // only a page that has gone away can make this fail
}
