package scene

import (
	"cmp"
	"context"
	"crypto/sha256"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// Project is everything that one source asks for: its variations, each of which is one or more
// renders. Only one goroutine may use it at a time.
type Project struct {
	checker *checker
	root    *yamltree.Node
	varied  []variedKey
	first   []*Scene
}

// Load reads a source, and checks every render of it. If it has mistakes, the error is a mistake.List of them all.
func Load(ctx context.Context, request Request) (*Project, error) {
	c := &checker{ctx: ctx, request: request, homes: allHomes(), source: &source{
		digest: sha256.New(), loaded: map[*yamltree.Node]pattern.Pattern{}, parsed: map[string]any{}, layers: map[layerID]life.Snapshot{},
	}}
	root, err := c.open()
	if err != nil {
		return nil, err
	}
	if root == nil {
		return nil, c.mistakes.Err()
	}
	written := root
	for _, assignment := range request.Sets {
		root = c.applySet(root, assignment)
	}
	root = displace(written, root)
	if place := flagPlace("--rule", request.Rule); request.Rule != "" {
		root = root.With(yamltree.Text("rule", place), yamltree.Text(request.Rule, place))
	}
	if !c.affordPictures(root) {
		return nil, c.mistakes.Err()
	}
	p := &Project{checker: c, root: root, varied: c.readVary(root.Get("vary"))}
	var outputs []Output
	for i := 0; i < p.Variations() && (i == 0 || len(c.mistakes) == 0 && !request.NoOutputs && request.Show == 0) && ctx.Err() == nil; i++ {
		renders := p.resolve(i)
		for _, s := range renders {
			outputs = append(outputs, s.Outputs...)
		}
		if i == 0 {
			p.first = renders
		}
		if len(c.mistakes) == 0 && i == 0 && len(outputs)*p.Variations() > MaxFiles {
			c.fail(root.Get("vary"), mistake.Newf("the variations would make more than %d files", MaxFiles).Try("vary fewer values"))
		}
	}
	if request.Show == 0 {
		c.checkTargets(outputs, p.varied)
	}
	if err := cmp.Or(ctx.Err(), c.mistakes.Err()); err != nil {
		return nil, err
	}
	c.sum = c.digest.Sum(nil)
	return p, nil
}

// First returns the project's first render.
func (p *Project) First() *Scene { return p.first[0] }

// Renders returns the scenes of one variation. Each has the outputs that can share its run.
func (p *Project) Renders(variation int) ([]*Scene, error) {
	if variation == 0 {
		return p.first, nil
	}
	renders := p.resolve(variation)
	return renders, cmp.Or(p.checker.ctx.Err(), p.checker.mistakes.Err())
}

func (p *Project) resolve(variation int) []*Scene {
	c := p.checker
	root, values := p.variation(variation)
	c.varied = values
	base, keys := c.resolve(root)
	if c.request.NoOutputs {
		return []*Scene{base}
	}
	var renders []*Scene
	shared := map[treatment]*Scene{}
	outputs := c.resolveOutputs(root, keys, values)
	if c.request.Show != 0 {
		outputs = []Output{c.shown(base, outputs)}
	}
	for _, out := range outputs {
		s, k := base, keys
		if out.set != nil {
			s, k = c.resolve(c.applyMap(root, out.set))
		}
		t, own := treatmentOf(s, k, out), out.set != nil || out.MaxBytes > 0
		render := shared[t]
		if render == nil || own {
			if render = c.treated(s, t); p.Variations() > 1 {
				render.Number = variation + 1
			}
			if renders = append(renders, render); !own {
				shared[t] = render
			}
		}
		render.Outputs = append(render.Outputs, out)
		c.checkFormat(render, k, out)
	}
	if len(renders) > 0 && len(c.request.Outputs) == 0 && c.request.Show == 0 {
		warnOfUnusedSheet(base, keys, renders)
	}
	return renders
}
