package plan

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// Options says how to plan. The zero value is ready to use.
type Options struct {
	Engine life.Options
	// Draft makes pictures of pixels small.
	Draft bool
	// LongestSide, if it is set, shrinks larger pictures to so many pixels.
	LongestSide int
	Reduction   Reduction
	Progress    replay.Progress
	Findings    *Findings // if it is set, plans share them
	// Warn, if it is set, is told of results that the user may not have meant.
	Warn func(message string)
}

// Reduction is what a render gives up to meet a max_size. The zero Reduction gives up nothing.
type Reduction struct {
	FrameStride int     // one frame is kept in so many
	Shrink      float64 // the picture's size, as a share of the scene's
}

// request is what all the shots of a piece are planned for.
type request struct {
	piece   *scene.Piece
	options Options
	hasty   bool // patterns are not analysed unless the scene's time needs it
	unseen  unseen
}

func (r *request) warn(message string) {
	if r.options.Warn != nil {
		r.options.Warn(message)
	}
}

func (r *request) has(test func(output.Output) bool) bool {
	return slices.ContainsFunc(r.piece.Outputs, test)
}

// planner is a shot in the making. Its clock is settled first, and the rest follows from that.
type planner struct {
	*request
	shot   *scene.Shot
	number int      // from 0
	before *planner // the shot that it continues, or nil
	panels []*panel
	runs   []*run

	clock *timeline.Clock
	// framed is the clock of all the shots that are framed as one with this, and otherwise its own.
	framed *timeline.Clock
	// framedAsOne has the own clocks of those shots. It is nil if this is framed alone.
	framedAsOne []*timeline.Clock
	// chain is the generations of all the shots that continue one another with this. It is nil if there are none.
	chain    *replay.Span
	frames   int
	keyTimes []float64
	pages    []timeline.Instant // if the frames are the pages of a PDF

	curves   map[*timeline.Curve]Animated[timeline.Reading]
	pictures *Pictures
	music    *Music
}

// newPlanner returns that of a shot, given the one before it, whose clock is settled, and the seconds up to its start.
func newPlanner(r *request, number int, before *planner, start *big.Rat) *planner {
	p := &planner{
		request: r,
		shot:    &r.piece.Shots[number],
		number:  number,
		curves:  map[*timeline.Curve]Animated[timeline.Reading]{},
	}
	if p.shot.Continues {
		p.before = before
	}
	p.followSong(start)
	for i, written := range p.shot.Panels {
		p.panels = append(p.panels, p.newPanel(i, written))
	}
	return p
}

// finished returns the shot, once all of it is planned.
func (p *planner) finished() *Shot {
	shot := &Shot{
		Title:     p.shot.Title,
		Number:    p.number + 1,
		Clock:     p.clock,
		Fade:      p.shot.Fade,
		Continues: p.shot.Continues,
		Pictures:  p.pictures,
		Music:     p.music,
		KeyTimes:  p.keyTimes,
	}
	for _, r := range p.runs {
		shot.Runs = append(shot.Runs, Run{Source: r.source(), Fate: r.survey.fate})
	}
	for _, panel := range p.panels {
		shot.Leads = append(shot.Leads, panel.number)
		if p.shot.HasPanels {
			shot.PanelTitles = append(shot.PanelTitles, panel.Title)
		}
	}
	return shot
}

// warn says which shot a warning is about, if the scene lists them.
func (p *planner) warn(message string) {
	if p.piece.HasShots {
		message = fmt.Sprintf("shot %d: %s", p.number+1, message)
	}
	p.request.warn(message)
}

func (p *planner) anyPanel(test func(*panel) bool) bool { return slices.ContainsFunc(p.panels, test) }

func (p *planner) showsNotes() bool {
	return p.frames > 0 && p.pages == nil && p.panels[0].Has(overlay.Notes)
}

// tooLong places a mistake at the key that made the shot as long as it is.
func (p *planner) tooLong(m *mistake.Mistake) error { return mistake.At(p.shot.Time.Places.Length, m) }
