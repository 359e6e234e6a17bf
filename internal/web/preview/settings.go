package preview

import (
	"slices"

	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

// setting is one thing that the page can change.
type setting int

const (
	cellsSetting setting = iota
	viewSetting
	gridSetting
	paletteSetting
	settingCount
)

var settingNames = [settingCount]string{"cells", "view", "grid", "palette"}

// edits has the overrides of each setting, or nil for one that the page has not changed.
type edits [settingCount][]string

func (e edits) overrides() []string { return slices.Concat(e[:]...) }

func (e edits) without(settings ...setting) edits {
	for _, s := range settings {
		e[s] = nil
	}
	return e
}

// names returns those of the settings that the page has changed.
func (e edits) names() []string {
	names := []string{}
	for s, overrides := range e {
		if overrides != nil {
			names = append(names, settingNames[s])
		}
	}
	return names
}

// original is what the source itself says, without the page's edits.
type original struct {
	texts          [settingCount]string // how each setting is written
	piece          *scene.Piece         // nil until the source has been read without a mistake
	spellsRule     bool                 // no name would find its rule
	firstVariation []string             // overrides that leave only that
}

func originalOf(p *scene.Project) original {
	return original{
		texts: [settingCount]string{
			cellsSetting:   p.Written("seed") + p.Written("time"),
			viewSetting:    p.Written("camera") + p.Written("canvas"),
			gridSetting:    p.Written("style.grid"),
			paletteSetting: p.Written("style.palette") + p.Written("style.background") + p.Written("style.pens"),
		},
		piece:          p.First(),
		spellsRule:     p.SpellsRule(),
		firstVariation: p.FirstVariation(),
	}
}

func (o original) seed() life.Snapshot { return o.piece.FirstLayer().Source.Seed }

func (o original) rule() life.Rule { return o.piece.FirstLayer().Source.Rule }

// spells reports whether a rule, in any world, is one that the source gives in full.
func (o original) spells(name string) bool { return o.spellsRule && name == scene.NameOfRule(o.rule()) }

// changedSince returns the settings that a save has changed. Other cells in the seed, as when a pattern file is
// saved, count as a change of the cells and of the view.
func (o original) changedSince(before original) (changed []setting) {
	hasNewSeed := before.piece != nil && !o.seed().Equal(before.seed())
	for s := range settingCount {
		followsSeed := s == cellsSetting || s == viewSetting
		if o.texts[s] != before.texts[s] || followsSeed && hasNewSeed {
			changed = append(changed, s)
		}
	}
	return changed
}
