package web

import (
	"image/color"
	"io"
	"net/url"
)

// SiteMark is in every page of a gallery, so that one can be told from a page that somebody wrote.
const SiteMark = `<meta name="generator" content="lifereel gallery">`

// Exhibit is one scene of a gallery. Its addresses are relative to its own folder.
type Exhibit struct {
	Folder, Title, Description string
	Group                      string // the heading that it is listed under; may be empty
	Picture, Thumbnail         string
	Plays, Sounds, Video       bool // a picture that plays is a video, or else a page with a player
	Interactive                bool // the picture is a page that runs the rule
	Width, Height              int
	Ground                     color.NRGBA // what goes behind the picture
	Source, SourceFile         string
	NewCommand                 string     // that writes a copy of the scene; may be empty
	RenderCommand              string     // that renders the scene once it is saved
	Downloads                  []Download // its outputs
	Heavy                      []Download // those that are too large to be offered, and so have no address
	Inputs                     []Download // the files that the scene reads
	Withheld                   []string   // the names of those that are not offered
}

// Download is one file that an exhibit offers.
type Download struct{ Name, Address, Size string }

// WriteIndex writes the front page of a gallery. Exhibits that have no group come first.
func WriteIndex(w io.Writer, exhibits []Exhibit) error {
	groups := map[string][]Exhibit{} // a template goes through a map in the order of its keys
	for _, exhibit := range exhibits {
		groups[exhibit.Group] = append(groups[exhibit.Group], exhibit)
	}
	return pages().ExecuteTemplate(w, "index", groups)
}

// WriteExhibit writes the page of one exhibit.
func WriteExhibit(w io.Writer, exhibit Exhibit) error {
	return pages().ExecuteTemplate(w, "piece", exhibit)
}

// Address returns the relative URL of a path with slashes, whatever characters it has.
func Address(path string) string { return (&url.URL{Path: path}).String() }
