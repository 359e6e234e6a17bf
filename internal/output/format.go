package output

import (
	"context"
	"image"
	"io"
	"math/big"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// Format is a kind of file. The rest of lifereel goes by its traits, never by its name.
type Format struct {
	Name       string // as reports give it
	Extensions []string
	Holds      Content
	// Keys are those that an output may have only if its format lists them.
	Keys []string

	Vector       bool // it holds shapes, not pixels
	Mesh         bool // it holds one solid as an object, and no picture of it
	Video        bool // it can be made smaller by losing quality
	Loops        bool // it plays for ever
	Gathers      bool // it can hold many variations
	Sound        bool // it can hold the music as sound
	Transparency Transparency

	// newPageWriter writes a still or a frame of a sequence, in a format that holds one picture. open starts
	// any other output.
	newPageWriter func(*paint.Book, Output) pageWriter
	open          func(context.Context, *fileSink) (Sink, error)

	// writeLayers writes drawings that are no page of a book, in a format of vectors.
	writeLayers func(io.Writer, surface.Paper, []surface.Layer) error

	// amend, if it is set, corrects a result in which the file differs from the piece.
	amend func(*Result, *Work)

	// Any check may be nil. The methods of Output say what each is for.
	checkRate     func(o Output, fps *big.Rat) error
	checkSize     func(o Output, size image.Point, dpi float64) error
	checkBlend    func(paint.Blend) error
	checkRule     func(o Output, rule life.Rule) (warning string, err error)
	checkPrograms func(o Output) error
}

// Content is what the files of a format hold.
type Content int

// The contents.
const (
	OnePicture Content = iota
	Film               // every frame
	Music
	Figures // a row of numbers for each generation
	Pattern // the cells of the last generation
)

// Transparency is how much of it a format has.
type Transparency int

// The kinds of transparency.
const (
	AnyAlpha     Transparency = iota
	AllOrNothing              // a pixel is either opaque or not there
	Opaque
)
