package web

import (
	"image/color"
	"io"
	"net/url"
)

// SiteMark is in every page of a gallery, so that one can be told from a page that somebody wrote.
const SiteMark = `<meta name="generator" content="lifereel gallery">`

// Piece is one scene of a gallery. Its addresses are relative to its own folder.
type Piece struct {
	Folder, Title, Description string
	Group                      string // the heading that it is listed under; may be empty
	Picture, Thumbnail         string
	Plays, Sounds, Video       bool // a picture that plays is a video, or else a page with a player
	Width, Height              int
	Background                 color.NRGBA
	Source, SourceFile         string
	Command                    string // that starts a copy of it; may be empty
	Downloads                  []Download
}

// Download is one output of a piece.
type Download struct{ Name, Address, Size string }

// WriteIndex writes the front page of a gallery. The pieces of a group must be together.
func WriteIndex(w io.Writer, pieces []Piece) error {
	var groups [][]Piece
	for i, piece := range pieces {
		if i == 0 || piece.Group != pieces[i-1].Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], piece)
	}
	return pages.ExecuteTemplate(w, "index", groups)
}

// WritePiece writes the page of one piece.
func WritePiece(w io.Writer, piece Piece) error { return pages.ExecuteTemplate(w, "piece", piece) }

// Address returns the relative URL of a path with slashes, whatever characters it has.
func Address(path string) string { return (&url.URL{Path: path}).String() }
