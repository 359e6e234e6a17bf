package output

import (
	"cmp"
	"encoding/csv"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/web"
)

// Gathering says that an output holds all the variations: as a table, a chart, a contact sheet or a page of films.
type Gathering struct {
	Keys    []string // that vary
	X, Y    string   // the columns of a chart, if it is one
	Names   []string // of its axes, across and then up; may be empty
	Musical bool     // the scene has an output of music, even if it has no key for it
}

// FigureColumns follow the keys in the table of variations.
var FigureColumns = []string{"population", "density", "settles_at", "notes"}

// Share is what each variation adds to a gathering.
type Share int

// The shares.
const (
	NoShare Share = iota
	ItsFigures
	ItsPicture
	ItsFilm
)

// Share returns what the output takes of each variation.
func (o Output) Share() Share {
	switch {
	case o.Gathering == nil:
		return NoShare
	case o.Tabular() || o.Gathering.X != "":
		return ItsFigures
	case o.Format.Holds == Film:
		return ItsFilm
	}
	return ItsPicture
}

// Entry is one variation. It has what its output's [Share] asks for.
type Entry struct {
	Number  int      // from 1
	Values  []string // of the keys
	Figures []string // for FigureColumns; any may be blank
	Picture *image.NRGBA
	// Poster is the path of a small PNG, and Film that of an HTML player.
	Poster, Film string
}

// label returns the entry's values. A number has the end of its key's name.
func (e Entry) label(keys []string) string {
	var words []string
	for i, value := range e.Values {
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			value = keys[i][strings.LastIndex(keys[i], ".")+1:] + " " + value
		}
		words = append(words, strings.Join(strings.Fields(value), " "))
	}
	return strings.Join(words, " · ")
}

// Collector takes the variations of a gathering, in order.
type Collector struct {
	*fileSink
	Add func(Entry) error
}

// Collect starts a gathering of so many. The work is that of its first variation.
func (o Output) Collect(w *Work, look GatheredLook, count int) (c *Collector, err error) {
	c = &Collector{fileSink: &fileSink{out: o, work: w}}
	if c.file, err = atomicfile.Create(c.path()); err != nil {
		return nil, err
	}
	switch {
	case o.Tabular():
		err = c.startTable()
	case o.Share() == ItsFigures:
		c.startChart(look)
	case o.Share() == ItsPicture:
		c.startSheet(look, count)
	default:
		err = c.startAudition(look)
	}
	if err != nil {
		c.Discard()
	}
	return c, err
}

// Close ends the output and gives it its name, and returns its size.
func (c *Collector) Close() (bytes int64, err error) {
	if err := c.end(); err != nil {
		return 0, err
	}
	bytes = c.file.Size()
	return bytes, c.Commit()
}

func (c *Collector) columns() []string { return slices.Concat(c.out.Gathering.Keys, FigureColumns) }

func (c *Collector) startTable() error {
	table := csv.NewWriter(c.file)
	asText := func(cells []string) (safe []string) {
		for _, cell := range cells {
			if _, err := strconv.ParseFloat(cell, 64); err != nil {
				cell = asCellText(cell)
			}
			safe = append(safe, cell)
		}
		return safe
	}
	c.Add = func(e Entry) error {
		return table.Write(slices.Concat([]string{strconv.Itoa(e.Number)}, asText(e.Values), e.Figures))
	}
	c.end = func() error {
		table.Flush()
		return table.Error()
	}
	return table.Write(append([]string{"n"}, asText(c.columns())...))
}

func (c *Collector) startAudition(look GatheredLook) error {
	page, err := web.NewAudition(c.file, cmp.Or(c.work.Title, c.out.stem()), look.Alt, look.Background)
	if err != nil {
		return err
	}
	copied := func(path string) func(io.Writer) error {
		return func(w io.Writer) error { return copyFile(w, path) }
	}
	c.Add = func(e Entry) error {
		if c.file.Size() > maxHTMLBytes {
			return c.out.Blame(mistake.Newf("%s would take more than %s", c.out.Path, units.FileSize(maxHTMLBytes)).
				Try("pick fewer variations, or shorten them"))
		}
		return page.Add(e.Number, e.label(c.out.Gathering.Keys), copied(e.Poster), copied(e.Film))
	}
	c.end = page.Close
	return nil
}
