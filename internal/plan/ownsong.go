package plan

import (
	"math"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/song"
	"github.com/lifereel/lifereel/internal/timeline"
)

// followSong fits a shot that starts after some seconds to the user's own music, before anything else is planned: it
// lasts as long, and its stamps become pastes.
func (p *planner) followSong(start *big.Rat) {
	if p.piece.Audio == nil && !p.shot.HasStamps() {
		return
	}
	p.shot = new(*p.shot)
	t := &p.shot.Time
	hasEnd := t.To != nil || t.Until != ""
	if t.Length == nil && (!hasEnd || t.Speed == nil) {
		t.Length = p.restOfSong(start)
	}
	if !p.shot.HasStamps() {
		return
	}
	if t.Length == nil && !hasEnd {
		t.Length = big.NewRat(defaultSeconds, 1)
	}
	p.clock = p.newClock(start)
	if t.To != nil && t.To.Cmp(p.clock.From) < 0 { // which planning the clock reports
		return
	}
	p.planSpeed()
	if p.clock.To == nil {
		p.fill(t.Length)
	}
	p.clock.Pauses = p.pausesThatCome()
	p.clock.Wind()
	p.shot.Panels = slices.Clone(p.shot.Panels)
	for i := range p.shot.Panels {
		layers := slices.Clone(p.shot.Panels[i].Layers)
		for j := range layers {
			layers[j].Source = p.stamped(layers[j])
		}
		p.shot.Panels[i].Layers = layers
	}
}

// restOfSong returns the shot's even share of the seconds that shots with a length of their own leave, less its
// pauses. It is nil if none are left.
func (p *planner) restOfSong(start *big.Rat) *big.Rat {
	whole := big.NewRat(int64(math.Round(p.shot.StampedSeconds()*1000)), 1000)
	if p.piece.Audio != nil {
		whole = p.piece.Audio.Seconds
	}
	rest := bigint.Difference(whole, start)
	sharers := 1
	for _, later := range p.piece.Shots[p.number+1:] {
		if later.Time.Length == nil {
			sharers++
		} else {
			rest = bigint.Difference(rest, later.Time.Length)
		}
	}
	rest = bigint.Quotient(rest, bigint.Fraction(sharers, 1))
	for _, pause := range p.shot.Time.Pauses {
		rest = bigint.Difference(rest, pause.Seconds)
	}
	if rest.Sign() <= 0 {
		return nil
	}
	return rest
}

// stamped returns a layer's source with a paste for each note that starts during the shot, at the generation that
// starts nearest to it.
func (p *planner) stamped(layer scene.Layer) replay.Source {
	c := p.clock
	source := layer.Source
	source.Pastes = slices.Clone(source.Pastes)
	start, seconds := bigint.Float(c.Start), bigint.Float(c.Duration())
	if length := p.shot.Time.Length; length != nil && c.Pauses == nil {
		seconds = bigint.Float(length)
	}
	for _, stamp := range layer.Stamps {
		for _, cue := range stamp.Cues {
			into := cue.Seconds - start
			if into < 0 || into >= seconds {
				continue
			}
			paste := replay.Paste{
				Generation: nearestStart(c, new(big.Rat).SetFloat64(into)),
				Cells:      stamp.Cells.Translate(bigint.Of(cue.At.X), bigint.Of(cue.At.Y)),
				Mode:       stamp.Mode,
			}
			if paste.Generation.Sign() == 0 && p.before == nil {
				source.Seed = paste.Onto(source.Seed)
			} else {
				source.Pastes = append(source.Pastes, paste)
			}
		}
	}
	replay.SortPastes(source.Pastes)
	return source
}

// nearestStart returns the generation of a clock that starts nearest to some seconds.
func nearestStart(c *timeline.Clock, seconds *big.Rat) *big.Int {
	now := bigint.Min(c.At(seconds).Generation, c.To)
	next := bigint.Min(bigint.Plus(now, 1), c.To)
	if bigint.Scaled(seconds, 2).Cmp(bigint.Sum(c.Still(now).Seconds, c.Still(next).Seconds)) < 0 {
		return now
	}
	return next
}

// drivenByLoudness returns the readings of a curve that follows a sound, during the shot of some clock. Its least and
// most are those of the whole sound.
func drivenByLoudness(sound *song.Sound, curve *timeline.Curve, c *timeline.Clock) Animated[timeline.Reading] {
	const shortest = 0.05 // seconds, which span the waves of the lowest notes
	window := shortest
	if curve.Smooth != nil {
		window = max(bigint.Float(curve.Smooth), shortest)
	}
	levels := slices.Clone(averaged(sound.Powers, window*song.LevelsPerSecond))
	for i, power := range levels {
		levels[i] = math.Sqrt(max(power, 0))
	}
	least, most := slices.Min(levels), slices.Max(levels)
	return func(at timeline.Instant) timeline.Reading {
		place := bigint.Float(bigint.Sum(c.Start, at.Seconds)) * song.LevelsPerSecond
		if place >= float64(len(levels)) {
			return timeline.Reading{}
		}
		return readingOf(levels[int(max(place, 0))], least, most)
	}
}
