package output

import (
	"fmt"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/solid"
	"github.com/lifereel/lifereel/life"
)

// MaxFrames is the most frames, steps of music or rows of a table that a piece can have.
const MaxFrames = 1_000_000

// Output is one file to write, or one numbered sequence of them.
type Output struct {
	Format *Format
	// Path is where it goes. For a sequence it still holds the mark, such as %04d.
	Path      string
	Numbering Numbering
	MaxBytes  int64         // 0 for no limit
	Pages     bool          // it has a page for each generation
	Best      bool          // it is encoded slowly, for the best picture
	Print     solid.Print   // of a mesh
	Audible   bool          // it holds the music as sound
	Sound     Sound         // of music
	Page      *[]byte       // of an interactive one, which needs no run
	Gathering *Gathering    // if it holds every variation
	Place     mistake.Place // of its name
}

// Numbering names the files of a sequence: Before, the number as Mark formats it, and After. It is zero for one file.
type Numbering struct{ Before, Mark, After string }

// Sequence reports whether the output is a file for each frame.
func (o Output) Sequence() bool { return o.Numbering.Mark != "" }

// Animated reports whether the output holds every frame.
func (o Output) Animated() bool { return o.Format.Holds == Film || o.Sequence() || o.Pages }

// Drawn reports whether the output holds any picture.
func (o Output) Drawn() bool { return o.Format.Holds == OnePicture || o.Format.Holds == Film }

// Still reports whether the output is one picture.
func (o Output) Still() bool { return o.Drawn() && !o.Animated() }

// Musical reports whether the output is music alone.
func (o Output) Musical() bool { return o.Format.Holds == Music }

// NeedsScore reports whether the output holds the music in any form.
func (o Output) NeedsScore() bool { return o.Musical() || o.Audible }

// Tabular reports whether the output has a row for each generation.
func (o Output) Tabular() bool { return o.Format.Holds == Figures }

// FramePath returns the path of one file of a sequence.
func (o Output) FramePath(frame int) string {
	return o.Numbering.Before + fmt.Sprintf(o.Numbering.Mark, frame) + o.Numbering.After
}

// Blame places an error at the output's name.
func (o Output) Blame(err error) *mistake.Mistake { return mistake.At(o.Place, err) }

// CheckRate reports whether the output can play so many frames a second.
func (o Output) CheckRate(fps *big.Rat) error {
	if o.Format.checkRate == nil {
		return nil
	}
	return o.Format.checkRate(o, fps)
}

// CheckSize reports whether the output can hold a picture of some pixels, at a dpi that may be 0.
func (o Output) CheckSize(size image.Point, dpi float64) error {
	if o.Format.checkSize == nil {
		return nil
	}
	return o.Format.checkSize(o, size, dpi)
}

// CheckBlend reports whether the output can hold a layer with a blend.
func (o Output) CheckBlend(blend paint.Blend) error {
	if o.Format.checkBlend == nil {
		return nil
	}
	return o.Format.checkBlend(blend)
}

// CheckRule reports whether the output can hold cells of a rule. The warning is "" unless other programs would
// misread them.
func (o Output) CheckRule(rule life.Rule) (warning string, err error) {
	if o.Format.checkRule == nil {
		return "", nil
	}
	return o.Format.checkRule(o, rule)
}

// CheckPrograms reports an outside program, or a part of one, that the format needs and that is not installed.
func (o Output) CheckPrograms() error {
	if o.Format.checkPrograms == nil {
		return nil
	}
	return o.Format.checkPrograms(o)
}
