package scene

import (
	"path/filepath"
	"slices"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/life"
)

// Showing is how a page shows a scene.
type Showing int

// The ways of showing. Under both, a sheet is a still.
const (
	AsWritten Showing = iota + 1 // a still, if the scene writes no animation and no sound
	InMotion
)

// Names of the files that show a scene.
const (
	stillShown = "piece.png"
	filmShown  = "piece.html"
)

// shown returns the one output that shows a scene which has some others.
func (c *checker) shown(base *document, written []wantedOutput) wantedOutput {
	has := func(test func(output.Output) bool) bool {
		return slices.ContainsFunc(written, func(w wantedOutput) bool { return test(w.Output) })
	}
	musical := has(output.Output.Musical)
	moves := c.request.Show == InMotion || !has(output.Output.Still) || has(output.Output.Animated) || musical
	name := filmShown
	if !moves || base.Shots[0].Sheet.Generations != nil {
		name = stillShown
	}
	out := output.Output{
		Format: output.FormatOf(filepath.Ext(name)),
		Path:   filepath.Join(c.request.OutDir, name),
		Place:  base.root.Place,
	}
	return wantedOutput{Output: out, scene: base, standsInForMusic: musical}
}

// Name returns what the source is called, without its folder or its extension.
func (p *Project) Name() string { return p.checker.name }

// Text returns the scene as it was written or, if it has been changed or was a bare pattern, as it now stands.
func (p *Project) Text() (string, error) {
	if c := p.checker; c.text != "" && len(c.request.Sets) == 0 {
		return c.text, nil
	}
	return p.root.YAML()
}

// FirstVariation returns overrides, as --set takes them, that leave a scene with only its first variation.
// Its outputs go too, since they are named after what varies.
func (p *Project) FirstVariation() (sets []string) {
	for _, change := range p.changesOf(0) {
		value, _ := change.Value.YAML() // it was read as YAML
		sets = append(sets, change.Key.Text+"=\n"+value)
	}
	if p.varied == nil {
		return nil
	}
	return append([]string{"vary=null", "draw=null", "pick=null", "outputs=null"}, sets...)
}

// FindRule returns the rule that is in a file of its name, beside the scene or in the request's folders.
func (p *Project) FindRule(name string) (life.Rule, error) {
	return p.checker.ruleFinder(inScene)(name)
}

// SpellsRule reports whether the scene's rule is its own, or in a file that it names, so that no name would find it.
func (p *Project) SpellsRule() bool {
	rule := p.root.Get("rule")
	return rule != nil && (rule.Get("changes") != nil || rule.Get("file") != nil || isRuleFile(rule.Text))
}
