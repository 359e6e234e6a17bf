package output

import (
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/pen"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/render/encode"
	"github.com/lifereel/lifereel/sonify"
)

// Work is what all the outputs of one render are made from.
type Work struct {
	Title string
	// Time has a clock for each of Shots. HasShots says that the scene lists them.
	Time     timeline.Shots
	Shots    []Shot
	HasShots bool
	Frames   int
	Book     *paint.Book // nil if nothing is drawn
	Sheet    int         // generations side by side in a still
	Music    *sonify.Music
	// Score must be set before a film with sound is opened, and before music is finished.
	Score     *sonify.Score
	SoundFont string
	// Audio is the path of a sound file that is heard with the score, from AudioFrom seconds into it.
	Audio     string
	AudioFrom float64
	LoopFade  float64 // the seconds over which the sound's end dissolves into its start
	// Chapters are in order. The first may start after 0, and each lasts until the next or the end.
	Chapters []Chapter

	// Part is the frames of a sequence to make. Resume keeps those that were made with the same Fingerprint.
	Part        Span
	Resume      bool
	Fingerprint []byte
	// Loss is how much quality a video gives up, and Hurry makes it roughly.
	Loss  int
	Hurry bool
	// Scratch, if it is set, is a folder that takes the files instead of their own.
	Scratch string

	Progress replay.Progress
	Warn     func(message string)
}

// Chapter is a Title, and the Start in seconds of the part of a film that it names.
type Chapter = encode.Chapter

// Shot is what tables and pattern files need to know of one.
type Shot struct {
	Name string // its title, or its number
	// Panels has the title of each, which may be empty. It is nil for a shot without panels.
	Panels []string
	// Runs picks a cursor for each panel from those that a sink listens to.
	Runs func(all []*replay.Cursor) []*replay.Cursor
}

// Span is the frames from First up to End, which is not one of them.
type Span struct{ First, End int }

// Length returns how many frames there are.
func (s Span) Length() int { return s.End - s.First }

// Result describes one output. What does not apply to it is zero, and so are its bytes and notes before it is written.
type Result struct {
	Output     Output
	Bytes      int64
	Size       image.Point
	Frames     int
	Part       *Span    // of a sequence, if only some of it was made
	Kept       int      // frames of a sequence that were already there
	Seconds    *big.Rat // of an animation or of music
	Generation *big.Int // of an output that holds only one
	Rows       int      // of a table
	Sheet      int      // generations side by side
	Music      *sonify.Music
	Notes      int
	Variations int        // that it gathers
	Plot       pen.Effort // in millimetres, over all the pages that were written as vectors
}

// Expect returns what is known of an output before it is written.
func (o Output) Expect(w *Work) Result {
	r := Result{Output: o}
	if o.Drawn() {
		r.Size = w.Book.Size
		r.Frames = 1
	}
	switch {
	case o.Pages:
		r.Frames = w.Frames
	case o.Animated():
		r.Frames = w.Frames
		r.Seconds = w.Time.Duration()
	case o.Musical():
		r.Music = o.Sound.outlineOf(w.Music)
		r.Seconds = bigint.Sum(w.Time.Duration(), new(big.Rat).SetFloat64(o.Sound.Tail))
	case o.Tabular():
		r.Rows = w.rows()
	case o.Still() && w.Sheet > 0:
		r.Sheet = w.Sheet
	default:
		r.Generation = w.Time.Last().To
	}
	if o.Format.amend != nil {
		o.Format.amend(&r, w)
	}
	return r
}

// rows returns how many a table has.
func (w *Work) rows() (rows int) {
	for i, shot := range w.Shots {
		rows += int(w.Time.Clocks[i].Generations().Int64()) * max(len(shot.Panels), 1)
	}
	return rows
}

// FilmSeconds returns how long the frames last, which is how long their sound must.
func (w *Work) FilmSeconds() float64 { return bigint.Float(w.Time.FrameStart(w.Frames)) }
