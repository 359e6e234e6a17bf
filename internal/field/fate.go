package field

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// Fate is what a rule is about to do to a cell. It is also the cell's level.
type Fate int

// The fates.
const (
	ToBeBorn Fate = iota
	Survives
	Lonely
	Crowded
	Fading // a dying state, which is neither alive nor free to be born
)

// Fates gives each cell its [Fate].
type Fates struct{}

// Name implements [Kind].
func (Fates) Name() string { return "fate" }

// Traits implements [Kind].
func (Fates) Traits() Traits { return Traits{Fates: true} }

// Top implements [Kind].
func (Fates) Top(rule life.Rule) int {
	if rule.Decays() {
		return int(Fading)
	}
	return int(Crowded)
}

// Legend implements [Kind].
func (Fates) Legend(rule life.Rule, _ int) (entries []Entry) {
	add := func(fate Fate, words string) { entries = append(entries, Entry{words, int(fate), 1}) }
	add(ToBeBorn, "born")
	if rule.FewestToSurvive() < 0 {
		add(Lonely, "dies")
	} else {
		add(Survives, "survives")
		add(Lonely, "dies lonely")
		add(Crowded, "dies crowded")
	}
	if rule.Decays() {
		add(Fading, "still fading")
	}
	return entries
}

func (Fates) newReader(s Setup) reader { return fateReader{s.Run} }

type fateReader struct{ run *replay.Cursor }

func (r fateReader) read(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error) {
	rule := r.run.Rule()
	cells, err := r.run.At(ctx, generation)
	region = WithinWorld(rule, region)
	if err != nil || region.Empty() {
		return nil, err
	}
	next, err := r.run.After(ctx, generation)
	if err != nil {
		return nil, err
	}
	window := region.Window(0)
	births := rule.Births(cells, next)
	fates := make([]uint8, window.Width*window.Height)
	mark := func(these life.Snapshot, fate Fate) {
		for cell := range these.Samples(window) {
			fates[cell.Y*window.Width+cell.X] = uint8(fate)
		}
	}
	mark(cells, Fading)
	mark(rule.Alive(cells), Survives)
	mark(births, ToBeBorn)
	mark(rule.Deaths(cells, next), Crowded)
	counts := rule.Neighbors(cells, window)
	fewest := rule.FewestToSurvive()
	b := NewBuilder(window)
	for cell := range cells.Add(births).Samples(window) {
		i := cell.Y*window.Width + cell.X
		fate := Fate(fates[i])
		if fate == Crowded && (fewest < 0 || int(counts[i]) < fewest) {
			fate = Lonely
		}
		b.Set(cell.X, cell.Y, Cell{Level: uint16(fate)})
	}
	return b.Field(), nil
}
