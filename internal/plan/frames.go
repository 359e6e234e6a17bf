package plan

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
)

const fewerGenerations = "choose fewer generations, with from and to"

// tooLong places a mistake at the key that made the longest shot as long as it is.
func (pp *piecePlanner) tooLong(m *mistake.Mistake) error {
	longest := pp.shots[0]
	for _, p := range pp.shots {
		if p.clock.Duration().Cmp(longest.clock.Duration()) > 0 {
			longest = p
		}
	}
	return longest.tooLong(m)
}

// countFrames counts the frames or lists the pages, and refuses a piece that is too long for any of its outputs.
func (pp *piecePlanner) countFrames(context.Context) error {
	switch {
	case pp.piece.Pages.Any():
		return pp.listPages()
	case pp.has(output.Output.Animated):
		if err := pp.checkFrames(); err != nil {
			return err
		}
		pp.plan.Frames = int(pp.plan.Time.Frames().Int64())
		for _, p := range pp.shots {
			p.frames = int(p.clock.Frames().Int64())
			if p.frames == 0 {
				p.warn("it is over before the next frame comes, so it is never seen")
			}
		}
	}
	rows := new(big.Int)
	for _, p := range pp.shots {
		rows = bigint.Add(rows, bigint.Mul(p.clock.Generations(), bigint.Of(len(p.panels))))
	}
	if pp.has(output.Output.Tabular) && bigint.Above(rows, output.MaxFrames) {
		const format = "the table would have %v rows, and the most is %d"
		return pp.tooLong(mistake.Newf(format, rows, output.MaxFrames).Try(fewerGenerations))
	}
	return nil
}

func (pp *piecePlanner) checkFrames() error {
	const maxSeconds = 1_000_000
	time := pp.plan.Time
	switch frames := time.Frames(); {
	case bigint.Above(frames, output.MaxFrames):
		return pp.tooLong(mistake.Newf("the piece has %v frames, and the most is %d", frames, output.MaxFrames).
			Try("for a time-lapse, give to and a length such as 30s; for one picture, write a .png without %%04d"))
	case time.Duration().Cmp(bigint.Fraction(maxSeconds, 1)) > 0:
		return pp.tooLong(mistake.Newf("the piece lasts more than %d seconds", maxSeconds).
			Try("raise the speed, or shorten it"))
	}
	for _, out := range pp.piece.Outputs {
		if err := out.CheckRate(time.FPS()); err != nil {
			return mistake.At(pp.shots[0].shot.Time.Places.Rate, err)
		}
	}
	return nil
}

func (pp *piecePlanner) checkSize(paper surface.Paper) error {
	for _, out := range pp.piece.Outputs {
		if err := out.CheckSize(paper.Size, paper.DPI); err != nil {
			return mistake.At(pp.piece.Canvas.Place, err)
		}
	}
	return nil
}

// listPages finds the instants that the pages of a PDF show.
func (pp *piecePlanner) listPages() (err error) {
	wanted := pp.piece.Pages
	var pages []Page
	switch {
	case wanted.Generations:
		pages, err = pp.pageOfEachGeneration()
	case wanted.Shots:
		for i, p := range pp.shots {
			pages = append(pages, Page{i, p.clock.End()})
		}
	}
	for _, moment := range wanted.Moments {
		page, err := pp.pageAt(moment)
		if err != nil {
			return mistake.At(moment.Place, err)
		}
		pages = append(pages, page)
	}
	for _, page := range pages {
		p := pp.shots[page.Shot]
		p.pages = append(p.pages, page.At)
		p.frames++
	}
	pp.plan.Pages = pages
	pp.plan.Frames = len(pages)
	return err
}

func (pp *piecePlanner) pageOfEachGeneration() (pages []Page, _ error) {
	count := new(big.Int)
	for _, p := range pp.shots {
		count = bigint.Add(count, p.clock.Generations())
	}
	if bigint.Above(count, scene.MaxPages) {
		const format = "the PDF would have %v pages, and the most is %d"
		return nil, pp.tooLong(mistake.Newf(format, count, scene.MaxPages).Try(fewerGenerations))
	}
	for i, p := range pp.shots {
		for g := p.clock.From; g.Cmp(p.clock.To) <= 0; g = bigint.Plus(g, 1) {
			pages = append(pages, Page{i, p.clock.Still(g)})
		}
	}
	return pages, nil
}

// pageAt returns the page of a time, or of a generation in the first shot that has it.
func (pp *piecePlanner) pageAt(moment scene.PageMoment) (Page, error) {
	time := pp.plan.Time
	if !moment.IsTime() {
		for i, c := range time.Clocks {
			if c.From.Cmp(moment.Generation) <= 0 && moment.Generation.Cmp(c.To) <= 0 {
				return Page{i, c.Still(moment.Generation)}, nil
			}
		}
		return Page{}, mistake.Newf("the piece does not show generation %v", moment.Generation).
			Try("choose one that it does, or change time.from and time.to")
	}
	shot := time.ShotAt(moment.Seconds)
	switch moment.Seconds.Cmp(time.Duration()) {
	case 0:
		return Page{shot, time.Last().End()}, nil
	case 1:
		return Page{}, mistake.Newf("the piece ends before this, at %s s", units.Decimal(time.Duration())).
			Try("choose an earlier time, or give the piece a longer time.length")
	}
	at := time.Clocks[shot].At(bigint.Difference(moment.Seconds, time.Start(shot)))
	at.Blend = 0
	return Page{shot, at}, nil
}
