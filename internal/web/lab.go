package web

import (
	"encoding/base64"
	"html/template"
	"image/color"
	"io"
)

// WriteLab writes the interactive page, given its tables as JSON that zlib has packed.
func WriteLab(w io.Writer, title, alt string, ground color.NRGBA, tables []byte) error {
	return pages().ExecuteTemplate(w, "lab", map[string]any{
		"Title":  title,
		"Alt":    alt,
		"Scheme": schemeOn(ground),
		"Ground": ground,
		"Tables": inAttribute("data-tables", tables),
	})
}

// inAttribute returns one that holds some bytes in base 64, which has no character that needs escaping.
func inAttribute(name string, data []byte) template.HTMLAttr {
	return template.HTMLAttr(name + `="` + base64.StdEncoding.EncodeToString(data) + `"`)
}
