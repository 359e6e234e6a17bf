package plan

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/sonify"
)

// Song is the shots that make one score.
type Song struct {
	// Shots are the plan's or, if that holds one shot of a chain, all of the chain, on which its notes depend.
	Shots []*Shot
	// Excerpt says that the plan holds one of several shots.
	Excerpt   bool
	SoundFont string
	// Audio is the path of the user's own sound, or "". The plan starts AudioFrom seconds into it.
	Audio     string
	AudioFrom float64
	// Outline is the music of the plan's first shot, with the tracks of them all.
	Outline sonify.Music
}

// heardShots returns those that the score is composed from, or nil if nothing needs one.
func (pp *piecePlanner) heardShots() []*planner {
	if !pp.has(output.Output.NeedsScore) && !slices.ContainsFunc(pp.shots, (*planner).showsNotes) {
		return nil
	}
	var heard []*planner
	for _, chain := range chainsOf(pp.all) {
		if slices.ContainsFunc(chain, func(p *planner) bool { return slices.Contains(pp.shots, p) }) {
			heard = append(heard, chain...)
		}
	}
	return heard
}

// planSong gives each shot that is heard its music, and checks that they make one score.
func (pp *piecePlanner) planSong(ctx context.Context) (err error) {
	pp.heard = pp.heardShots()
	if pp.heard == nil {
		return nil
	}
	for _, p := range pp.heard {
		if p.music, err = p.planMusic(ctx); err != nil {
			return err
		}
	}
	if err := pp.checkSong(); err != nil {
		return err
	}
	for _, sharers := range split(pp.heard, (*planner).startsRegion) {
		if err := planRegions(ctx, sharers); err != nil {
			return err
		}
	}
	pp.placeShots()
	pp.plan.Song = &Song{Excerpt: len(pp.shots) < len(pp.all), Outline: pp.outline()}
	if audio := pp.piece.Audio; audio != nil {
		pp.plan.Song.Audio = audio.Path
		pp.plan.Song.AudioFrom = bigint.Float(pp.shots[0].clock.Start)
	}
	pp.plan.Song.SoundFont, err = pp.soundFont()
	return err
}

func (pp *piecePlanner) isAudible() bool {
	return pp.has(func(o output.Output) bool { return o.Audible })
}

// checkSong blames the first shot that cannot follow those before it.
func (pp *piecePlanner) checkSong() error {
	var sections []sonify.Section
	for _, p := range pp.heard {
		sections = append(sections, p.music.Section())
	}
	if sonify.CheckSections(sections) != nil {
		for i, p := range pp.heard {
			if err := sonify.CheckSections(sections[:i+1]); err != nil {
				return mistake.At(p.shot.Places.Shot, err)
			}
		}
	}
	last := pp.shots[len(pp.shots)-1]
	longest := bigint.Sum(pp.plan.Time.Duration(), last.bar())
	if pp.isAudible() && longest.Cmp(big.NewRat(sonify.MaxWAVSeconds, 1)) > 0 {
		const format = "the sound would last more than %d seconds, which a WAV file cannot hold"
		return last.tooLong(mistake.Newf(format, sonify.MaxWAVSeconds).Try("shorten the piece"))
	}
	return nil
}

// bar returns the length of one in seconds.
func (p *planner) bar() *big.Rat { return bigint.Scaled(p.clock.Beat(), p.shot.Music.Meter.Beats) }

// placeShots says where each shot and its chain lie in the score, and has the last run on if the piece loops.
func (pp *piecePlanner) placeShots() {
	secondsTo := func(p *planner) *big.Rat { return bigint.Difference(p.clock.Start, pp.shots[0].clock.Start) }
	var last *planner
	for _, chain := range chainsOf(pp.shots) {
		last = chain[len(chain)-1]
		for _, p := range chain {
			p.music.Start = secondsTo(p)
			p.music.ChainStart = secondsTo(chain[0])
			p.music.ChainEnd = bigint.Sum(secondsTo(last), last.clock.Duration())
		}
	}
	if !pp.loops() {
		return
	}
	// Sound lasts to the end of a bar, or of a frame.
	seconds := bigint.Sum(pp.piece.LoopFade, last.bar())
	if pp.plan.Frames > 0 {
		seconds = bigint.Sum(seconds, new(big.Rat).Inv(last.clock.FPS))
	}
	last.music.RunOn = bigint.Quotient(seconds, last.clock.Beat())
	last.music.ChainEnd = bigint.Sum(last.music.ChainEnd, seconds)
}

func (pp *piecePlanner) outline() sonify.Music {
	outline := pp.shots[0].music.Music
	outline.Tracks = nil
	named := map[string]bool{}
	for _, p := range pp.heard {
		for _, track := range p.music.Tracks {
			if !named[track.Name] {
				outline.Tracks = append(outline.Tracks, track)
			}
			named[track.Name] = true
		}
	}
	return outline
}

// soundFont returns the one that plays every shot in which some track sounds, or "" for the synthesiser.
func (pp *piecePlanner) soundFont() (string, error) {
	var first *scene.Music
	for _, p := range pp.shots {
		written := &p.shot.Music
		if !slices.ContainsFunc(p.music.Tracks, func(t sonify.Track) bool { return !t.Mute }) {
			continue
		}
		first = cmp.Or(first, written)
		if written.SoundFont == first.SoundFont || !pp.isAudible() {
			continue
		}
		if written.SoundFont == "" {
			written = first
		}
		return "", mistake.At(written.Places.SoundFont, mistake.New("one SoundFont plays all the shots, or none does",
			"give music.soundfont at the top level only"))
	}
	return cmp.Or(first, &pp.shots[0].shot.Music).SoundFont, nil
}

// listSong puts in the song the plan's shots, and any others of their chain, whose runs follow so many sources.
func (pp *piecePlanner) listSong(sources int) {
	for _, p := range pp.heard {
		if i := slices.Index(pp.shots, p); i >= 0 {
			pp.plan.Song.Shots = append(pp.plan.Song.Shots, pp.plan.Shots[i])
			continue
		}
		shot := p.finished()
		shot.firstSource = sources
		sources += len(shot.Runs)
		pp.plan.Song.Shots = append(pp.plan.Song.Shots, shot)
		pp.plan.onlyHeard = append(pp.plan.onlyHeard, shot)
	}
}
