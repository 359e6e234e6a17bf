package preview

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const widestSoup = 1024

// reseeded returns the draft in which the seed is what an action makes of the cells that were showing.
func (s *Session) reseeded(ctx context.Context, rev *revision, a action) (scene.Draft, error) {
	if !rev.canReseed(a) {
		return "", mistake.New("cells cannot be changed here, since the picture is not one grid of them",
			"change the seed in the scene's text")
	}
	if a.Name == "pattern" || a.Name == "paste" {
		return s.reseededWithPattern(ctx, rev, a)
	}
	seeds, err := s.seedsInView(ctx, rev, a)
	if err != nil {
		return "", err
	}
	others := rev.project.FirstVariation()
	if a.Name == "soup" && rev.Frames == 0 { // a still of a new soup keeps its generation and its camera
		return s.withSeed(ctx, rev, seeds, rev.rule(), others)
	}
	others = append(others, rev.timeFromStart()...)
	if !rev.hasStillView() {
		view, err := rev.stillView(a)
		if err != nil {
			return "", err
		}
		others = append(others, view...)
	}
	return s.withSeed(ctx, rev, seeds, rev.rule(), others)
}

// canReseed reports whether the picture has one seed and, for drawing, shows it as one grid of cells.
func (rev *revision) canReseed(a action) bool {
	piece := rev.piece()
	view, _, isOnlyView := rev.Camera(a.position())
	if piece.HasShots || piece.Shots[0].HasPanels || len(rev.Shots[0].Runs) > 1 {
		return false
	}
	return a.Name != "draw" || isOnlyView && view.Stage == nil && piece.FirstLayer().Style.Levels.Spacetime == nil
}

// seedsInView returns the seed that an action makes where the camera is, in each way that it could be written.
func (s *Session) seedsInView(ctx context.Context, rev *revision, a action) ([]string, error) {
	switch a.Name {
	case "clear":
		return seedsOf(life.Snapshot{}, rev.rule())
	case "soup":
		view, _, _ := rev.Camera(a.position())
		return []string{soupIn(view.Region, rev.rule())}, nil
	case "draw":
		cells, err := s.cellsAfterStroke(ctx, rev, a)
		if err != nil {
			return nil, err
		}
		return seedsOf(cells, rev.rule())
	}
	return nil, mistake.New("unknown action "+mistake.Quote(a.Name), "reload the page")
}

// reseededWithPattern lets the camera find the pattern, since it may be anywhere, and of any size.
func (s *Session) reseededWithPattern(ctx context.Context, rev *revision, a action) (_ scene.Draft, err error) {
	chosen, known := pattern.Named(a.Text)
	seed := quoted(a.Text)
	if a.Name == "paste" {
		seed = "{cells: " + seed + "}"
		chosen, err = pattern.ReadWith(strings.NewReader(a.Text), rev.findRule)
	} else if !known {
		err = mistake.New("unknown pattern "+mistake.Quote(a.Text), "pick one from the list")
	}
	var rule life.Rule // unless the scene gives one, the old seed's goes with it
	if rev.draft.Values()["rule"] != "" {
		rule = rev.rule()
	}
	if err == nil && chosen.HasRule() {
		rule, err = chosen.Rule()
	}
	if err == nil && rule.World() == (life.World{}) && rev.draft.Values()["world"] != "" {
		rule, err = rule.In(rev.rule().World())
	}
	if err != nil {
		return "", err
	}
	others := append(rev.project.FirstVariation(), "camera.keys=null", "camera.region=null")
	return s.withSeed(ctx, rev, []string{seed}, rule, others)
}

func (rev *revision) findRule(name string) (life.Rule, error) {
	if rev.project.SpellsRule() && name == scene.NameOfRule(rev.rule()) {
		return rev.rule(), nil
	}
	return rev.project.FindRule(name)
}

// withSeed returns the revision's draft with a new seed, and some other overrides, under a rule. It takes the plainest
// way to write that which gives the rule, so that the scene's own keys for its rule and its world stay in charge.
func (s *Session) withSeed(
	ctx context.Context, rev *revision, seeds []string, rule life.Rule, others []string,
) (draft scene.Draft, err error) {
	name, _, _ := strings.Cut(rule.String(), ":")
	holder, err := rleOf(life.Snapshot{}, rule)
	if err != nil {
		return "", err
	}
	var ways [][]string
	for _, seed := range seeds {
		ways = append(ways, []string{"seed=" + seed}, []string{"seed=" + seed, "rule=" + quoted(name)},
			[]string{"seed=" + seed, "rule=" + quoted(rule.String())})
	}
	// If no name finds the rule, it follows the cells of an empty part.
	ways = append(ways, []string{"seed=[{cells: " + quoted(holder) + "}, " + seeds[len(seeds)-1] + "]", "rule=null"})
	for _, way := range ways {
		if draft, err = rev.draft.With(slices.Concat(others, way)...); err != nil {
			continue
		}
		var project *scene.Project
		project, err = s.load(ctx, draft)
		if err == nil && project.First().FirstLayer().Source.Rule.String() == rule.String() {
			return draft, nil
		}
	}
	return draft, err
}

// timeFromStart returns the overrides that show a new seed first, at the same speed. A still becomes one of the seed. A
// film states its length, so that no stroke waits for an analysis.
func (rev *revision) timeFromStart() []string {
	const leastGenerations = 600
	shot, clock := rev.piece().Shots[0], rev.Shots[0].Clock
	stated := shot.Time
	overrides := []string{"time.from=null", "time.direction=null", "time.pace=null"}
	switch {
	case shot.Sheet.Generations != nil:
		return nil
	case rev.Frames == 0:
		return []string{"time=null", "time.generation=0"}
	case stated.Length != nil && stated.To == nil && stated.Until == "":
		return overrides
	case stated.To != nil && stated.To.Cmp(stated.From) > 0:
		return append(overrides, fmt.Sprint("time.to=", bigint.Sub(clock.To, clock.From)))
	}
	generations := bigint.Max(clock.Generations(), bigint.Of(leastGenerations))
	seconds := bigint.Ceil(bigint.Quotient(bigint.Rat(generations), clock.Speed))
	overrides = append(overrides, "time.generation=null", "time.to=null", fmt.Sprintf("time.length=%vs", seconds))
	if stated.Speed == nil {
		overrides = append(overrides, "time.speed="+units.Decimal(clock.Speed))
	}
	return overrides
}

// seedsOf returns some cells as a seed that puts them where they are: without their rule, and then with it, which
// Lenia's values and a History rule's walls need.
func seedsOf(cells life.Snapshot, rule life.Rule) (seeds []string, _ error) {
	text, err := rleOf(cells, rule)
	if err != nil {
		return nil, err
	}
	text, _, _ = strings.Cut(text, "!") // the scene has any definition of the rule that follows
	text += "!"
	if abilities := rule.Abilities(); !abilities.Continuous && !abilities.Walls {
		isHeader := func(line string) bool { return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "x") }
		plain := "{cells: " + quoted(strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), isHeader), ""))
		if box := cells.Bounds(); !box.Empty() {
			plain += fmt.Sprintf(", at: [%v, %v]", box.X, box.Y)
		}
		seeds = append(seeds, plain+"}")
	}
	return append(seeds, "{cells: "+quoted(text+"\n")+"}"), nil
}

func rleOf(cells life.Snapshot, rule life.Rule) (string, error) {
	var text strings.Builder
	err := pattern.File{Cells: cells, Rule: rule}.WriteRLE(&text)
	return text.String(), err
}

// soupIn returns a seed of random cells that fills a region, or its middle if it is large.
func soupIn(region life.Rect, rule life.Rule) string {
	if world, bounded := rule.World().Bounds(); bounded {
		region = region.Intersect(world)
		if region.Empty() {
			region = world
		}
	}
	middle := func(first, size *big.Int) (*big.Int, *big.Int) {
		kept := bigint.Min(size, bigint.Of(widestSoup))
		return bigint.Add(first, bigint.Shr(bigint.Sub(size, kept), 1)), kept
	}
	x, width := middle(region.X, region.Width)
	y, height := middle(region.Y, region.Height)
	return fmt.Sprintf("{soup: {size: %vx%v, seed: %d}, at: [%v, %v]}", width, height, rand.IntN(1_000_000), x, y)
}
