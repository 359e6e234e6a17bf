package web

import (
	"net/http"

	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/palette"
)

// Preview returns the handler of the preview's page, its script and its styles. It serves nothing else.
func Preview() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		kinds, byKind := []string(nil), map[string][]pattern.Entry{}
		for _, entry := range pattern.Library() {
			if byKind[entry.Kind] == nil {
				kinds = append(kinds, entry.Kind)
			}
			byKind[entry.Kind] = append(byKind[entry.Kind], entry)
		}
		// Only a page that has gone away can make this fail.
		_ = pages.ExecuteTemplate(w, "preview", map[string]any{"Palettes": palette.All(), "Kinds": kinds, "Patterns": byKind})
	})
	// The types are stated, since some systems' own tables have them wrong.
	for name, kind := range map[string]string{"player.js": "text/javascript", "preview.js": "text/javascript", "player.css": "text/css", "preview.css": "text/css"} {
		routes.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", kind+"; charset=utf-8")
			http.ServeFileFS(w, r, assets, "assets/"+name)
		})
	}
	return routes
}
