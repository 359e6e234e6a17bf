package scene

import (
	"cmp"
	"context"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// Project is everything that one source asks for: its variations, each of which is one or more
// pieces. Only one goroutine may use it at a time.
type Project struct {
	Pick Pick

	checker *checker
	root    *yamltree.Node
	varied  []variedKey
	drawn   [][]uint64 // for each variation, an index for each key; nil if all are tried
	first   []*Piece   // those of the first variation
	files   []byte     // the digest of all that were read
}

// Load reads a source, and checks every piece of it. If it has mistakes, the error is a mistake.List of them all.
func Load(ctx context.Context, request Request) (*Project, error) {
	c := &checker{ctx: ctx, request: request, homes: allHomes(), source: newSource()}
	root, err := c.open()
	if err != nil {
		return nil, err
	}
	if root == nil {
		return nil, c.mistakes.Err()
	}
	root = c.applyFlags(root)
	if !c.affordPictures(root) {
		return nil, c.mistakes.Err()
	}
	p := &Project{checker: c, root: root}
	p.readRuns()
	first := p.resolve(0)
	if request.Show == 0 {
		c.checkTargets(p.checkVariations(first))
	}
	if err := cmp.Or(ctx.Err(), c.mistakes.Err()); err != nil {
		return nil, err
	}
	p.files = c.digest.Sum(nil)
	p.first, err = p.piecesOf(first)
	return p, err
}

// applyFlags makes the changes that the command line asks for.
func (c *checker) applyFlags(written *yamltree.Node) *yamltree.Node {
	root := written
	for _, assignment := range c.request.Sets {
		root = c.applySet(root, assignment)
	}
	root = displace(written, root)
	if c.request.Rule == "" {
		return root
	}
	place := flagPlace(ruleFlag, c.request.Rule)
	return root.With(yamltree.Text("rule", place), yamltree.Text(c.request.Rule, place))
}

// checkVariations resolves those after the first until one has a mistake, and returns all their outputs.
func (p *Project) checkVariations(first []*document) (outputs []output.Output) {
	c := p.checker
	add := func(renders []*document) {
		for _, d := range renders {
			if !d.Gathers() || c.variation == 0 {
				outputs = append(outputs, d.Outputs...)
			}
		}
	}
	add(first)
	if len(c.mistakes) == 0 && len(outputs)*p.Variations() > MaxFiles {
		p.refuseManyFiles()
	}
	if c.request.NoOutputs {
		return outputs
	}
	for i := 1; i < p.Variations() && len(c.mistakes) == 0 && c.ctx.Err() == nil; i++ {
		add(p.resolve(i))
	}
	return outputs
}

// refuseManyFiles reports that there would be more than [MaxFiles].
func (p *Project) refuseManyFiles() {
	if p.varied == nil {
		err := mistake.Newf("the outputs would make more than %d files", MaxFiles)
		p.checker.fail(cmp.Or(p.root.Get("outputs"), p.root), err.Try("list fewer, or split the piece"))
		return
	}
	err := mistake.Newf("the variations would make more than %d files", MaxFiles)
	p.checker.fail(p.root.Get("vary"), err.Try("vary fewer values"))
}

// First returns the project's first piece.
func (p *Project) First() *Piece { return p.first[0] }

// Pieces returns those of one variation.
func (p *Project) Pieces(ctx context.Context, variation int) ([]*Piece, error) {
	if variation == 0 {
		return p.first, nil
	}
	p.checker.ctx = ctx
	renders := p.resolve(variation)
	err := cmp.Or(ctx.Err(), p.checker.mistakes.Err())
	p.checker.mistakes = nil // any came of stopping part of the way, since the project was checked whole
	if err != nil {
		return nil, err
	}
	return p.piecesOf(renders)
}

func (p *Project) piecesOf(renders []*document) (pieces []*Piece, err error) {
	for _, d := range renders {
		piece := d.Piece
		if slices.ContainsFunc(piece.Outputs, output.Output.Sequence) {
			if piece.Fingerprint, err = d.fingerprint(p.files); err != nil {
				return nil, err
			}
		}
		pieces = append(pieces, &piece)
	}
	return pieces, nil
}

// enter has the checker take up a variation, and returns its tree.
func (p *Project) enter(variation int) *yamltree.Node {
	c := p.checker
	c.varied = p.namedValues(variation)
	c.variation, c.variations = variation, p.Variations()
	c.hasNamedChanges = slices.ContainsFunc(p.varied, func(key variedKey) bool { return key.named })
	return c.apply(p.root, p.changesOf(variation))
}

// resolve returns a document for each set of a variation's outputs that can share a render.
func (p *Project) resolve(variation int) []*document {
	c := p.checker
	root := p.enter(variation)
	base := c.resolve(root)
	if c.request.NoOutputs {
		return []*document{base}
	}
	wanted := c.resolveOutputs(root, base)
	if c.request.Show != 0 {
		wanted = []wantedOutput{c.shown(base, wanted)}
	}
	renders := c.group(wanted)
	if p.Variations() > 1 {
		for _, d := range renders {
			d.Number = variation + 1
		}
	}
	if len(renders) > 0 && len(c.request.Outputs) == 0 && c.request.Show == 0 {
		warnOfUnusedSheet(base, renders)
	}
	return renders
}

// group deals outputs out to documents that suit them. One with its own set, max_size or pages shares with no other.
func (c *checker) group(wanted []wantedOutput) (renders []*document) {
	shared := map[adaptation]*document{}
	for _, out := range wanted {
		d := out.scene
		needs := d.adaptationFor(out)
		alone := out.hasSet || out.MaxBytes > 0 || out.Pages
		render := shared[needs]
		if render == nil || alone {
			render = c.adapted(d, needs)
			render.Pages = out.pages
			renders = append(renders, render)
		}
		if !alone {
			shared[needs] = render
		}
		out.Audible = out.Format.Sound && (out.Musical() || out.standsInForMusic || d.HasMusic())
		render.Outputs = append(render.Outputs, out.Output)
		if c.request.Show == 0 { // a page shows a picture of any size smaller
			c.checkFormat(render, out.Output)
		}
	}
	return renders
}
