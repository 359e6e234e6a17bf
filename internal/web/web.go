// Package web makes the pages that a browser shows: a film in one file, the preview and the gallery.
//
// Its scripts and styles are embedded as they are written, and need no network. Users' text reaches a
// page only through html/template or as JSON.
package web

import (
	"embed"
	"fmt"
	"html/template"
	"image/color"
	"sync"
)

//go:embed assets
var assets embed.FS

var pages = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"script":  func(name string) (template.JS, error) { return asset[template.JS](name) },
		"address": Address,
		"colour":  cssColor,
		"style":   func(name string) (template.CSS, error) { return asset[template.CSS](name) },
	}).ParseFS(assets, "assets/*.tmpl"))
})

func asset[T ~string](name string) (T, error) {
	text, err := assets.ReadFile("assets/" + name)
	return T(text), err
}

func cssColor(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
