package plan

import (
	"context"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/solid"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// The limits of a solid.
const maxStageSide, maxStackedGenerations = 8192, 100_000

func (n *panel) isSolid() bool { return n.style.Solid.Form != paint.Flat }

// aimAtSolid settles a panel's stage, and returns bounds in its projection that hold it from wherever it is seen.
func (p *planner) aimAtSolid(ctx context.Context, n *panel) (a aim, err error) {
	if n.stage, err = p.planStage(ctx, n); err != nil {
		return a, err
	}
	if n.orbit, err = animate(ctx, p, n.run, n.Orbits); err != nil {
		return a, err
	}
	corners, err := p.cornersOfSolid(ctx, n)
	if err != nil {
		return a, err
	}
	var seen []surface.Point
	for _, orbit := range p.orbitsOf(n) {
		for _, c := range corners {
			seen = append(seen, orbit.Project(c[0], c[1], c[2]))
		}
	}
	hull := surface.Hull(seen...)
	// Rounded, the bounds are the same on every processor.
	rounded := func(x float64) *big.Rat { return big.NewRat(int64(math.Round(16*x)), 16) }
	a.bounds = camera.Bounds{rounded(hull.Left), rounded(hull.Top), rounded(hull.Right + 0.1),
		rounded(hull.Bottom + 0.1)}
	padding := n.Camera.Padding
	if padding == nil && !n.levels.Stacked { // the corners of its box leave room enough
		padding = big.NewRat(1, 1)
	}
	a.bounds = a.bounds.Padded(padding)
	a.exact = true
	return a, nil
}

func (p *planner) planStage(ctx context.Context, n *panel) (stage paint.Stage, err error) {
	stage.Cells = n.Camera.Region
	if n.Camera.Fit == "" && n.survey.bounded() { // the world's empty parts would be only more ground, or more base
		n.Camera.Fit = scene.All
	}
	if stage.Cells.Empty() {
		if stage.Cells, err = p.fittedRegion(ctx, n); err != nil {
			return stage, err
		}
	}
	if stage.Cells.Empty() {
		stage.Cells = life.NewRect(0, 0, 1, 1)
	}
	if bigint.Above(bigint.Max(stage.Cells.Width, stage.Cells.Height), maxStageSide) {
		const format = "the solid would be %vx%v cells, and the most is %d on a side"
		err := mistake.Newf(format, stage.Cells.Width, stage.Cells.Height, maxStageSide)
		return stage, mistake.At(n.Places.View, err.Try("choose fewer, with camera.region"))
	}
	if generations := p.gatheredSpan(n).Length(); n.levels.Stacked {
		if bigint.Above(generations, maxStackedGenerations) {
			err := mistake.Newf("the solid would have %v generations, and the most is %d", generations,
				maxStackedGenerations)
			return stage, p.tooLong(err.Try(fewerGenerations))
		}
		stage.Generations = int(generations.Int64())
	}
	return stage, nil
}

// orbitsOf returns some that are spread over all that the panel's camera does.
func (p *planner) orbitsOf(n *panel) (orbits []solid.Orbit) {
	const samples = 97 // a prime, so that whole turns do not keep to the same few angles
	orbits = n.Orbits.Extremes()
	if len(n.Orbits.Curves) == 0 {
		return orbits
	}
	for i := range samples {
		seconds := bigint.Product(p.clock.Duration(), bigint.Fraction(i, samples))
		orbits = append(orbits, n.orbit(p.clock.At(seconds)))
	}
	return orbits
}

// cornersOfSolid returns places around it, from the middle of its ground.
func (p *planner) cornersOfSolid(ctx context.Context, n *panel) (corners [][3]float64, err error) {
	var width, length, height float64
	for _, l := range n.layers {
		for _, style := range l.written.Styles.Extremes() {
			var own float64
			width, length, own = n.stage.Size(style.Solid)
			height = max(height, own)
		}
	}
	margin := float64(n.overhang()) / 2
	add := func(cells life.Rect, z float64) {
		window := cells.Window(0)
		left := float64(bigint.Sub(window.X, n.stage.Cells.X).Int64()) - width/2
		top := float64(bigint.Sub(window.Y, n.stage.Cells.Y).Int64()) - length/2
		box := surface.Box{Left: left, Top: top, Right: left + float64(window.Width),
			Bottom: top + float64(window.Height)}
		for _, corner := range box.Inset(-margin).Corners() {
			corners = append(corners, [3]float64{corner.X, corner.Y, z})
		}
	}
	if n.levels.Stacked && n.Camera.Region.Empty() {
		err = p.outlineHistory(ctx, n, func(cells life.Rect, from, to float64) {
			add(cells, from*height)
			add(cells, to*height+margin)
		})
	}
	if corners == nil {
		add(n.stage.Cells, 0)
		add(n.stage.Cells, height)
	}
	return corners, err
}

// outlineHistory visits the boxes of some generations that are spread through a stack, with the shares of its height
// between which each lies.
func (p *planner) outlineHistory(ctx context.Context, n *panel, visit func(cells life.Rect, from, to float64)) error {
	const samples = 256
	span := p.gatheredSpan(n)
	count := n.stage.Generations
	for _, r := range n.runs {
		err := r.framing.pass(ctx, func(ctx context.Context, run *replay.Cursor, _ replay.Progress) error {
			for i := range min(count, samples) {
				past := i * (count - 1) / max(min(count, samples)-1, 1)
				cells, err := run.At(ctx, bigint.Plus(span.First, past))
				if err != nil {
					return err
				}
				if box := cells.Crop(n.stage.Cells).Bounds(); !box.Empty() {
					visit(box, float64(past)/float64(count), float64(past+1)/float64(count))
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// staged returns a panel's camera, by the shot's own clock, with the stage of its solid if it has one.
func (n *panel) staged(path camera.Path) camera.Path {
	if !n.isSolid() {
		return path
	}
	stage, orbit := n.stage, n.orbit
	return func(at timeline.Instant) paint.Pose {
		pose := path(at)
		pose.Stage = new(stage)
		pose.Stage.Orbit = orbit(at)
		return pose
	}
}
