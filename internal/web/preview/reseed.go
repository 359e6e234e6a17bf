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
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const (
	// A new seed plays for this many generations, or more, unless the scene says how long it lasts.
	leastGenerations = 600
	widestSoup       = 1024
)

// reseeded returns the edits in which the seed is what an action makes of the cells that were showing.
func (s *Session) reseeded(ctx context.Context, rev *revision, a action) (edits, error) {
	if !rev.canReseed(a) {
		return edits{}, mistake.New("cells cannot be changed here, since the picture is not one grid of them",
			"change the seed in the scene")
	}
	if a.Name == "pattern" || a.Name == "paste" {
		return s.reseededWithPattern(rev, a)
	}
	seed, err := s.seedInView(ctx, rev, a)
	if err != nil {
		return edits{}, err
	}
	e := s.edits
	if e[cellsSetting], err = s.seedOverrides(rev, seed, rev.rule()); err != nil {
		return edits{}, err
	}
	if !e.hasStillView() {
		e[viewSetting], err = rev.stillView(a.Frame)
	}
	return e, err
}

// canReseed reports whether the picture has one seed and, for drawing, shows it as one grid of cells.
func (rev *revision) canReseed(a action) bool {
	piece := rev.piece()
	_, _, isOnlyView := rev.Camera(a.Frame)
	if piece.HasShots || piece.Shots[0].HasPanels || len(rev.Shots[0].Runs) > 1 {
		return false
	}
	return a.Name != "draw" || isOnlyView && piece.FirstLayer().Style.Levels.Spacetime == nil
}

// seedInView returns the seed that an action makes where the camera is.
func (s *Session) seedInView(ctx context.Context, rev *revision, a action) (string, error) {
	switch a.Name {
	case "clear":
		return seedOf(life.Snapshot{}, rev.rule())
	case "soup":
		view, _, _ := rev.Camera(a.Frame)
		return soupIn(view.Region, rev.rule()), nil
	case "draw":
		cells, err := s.cellsAfterStroke(ctx, rev, a)
		if err != nil {
			return "", err
		}
		return seedOf(cells, rev.rule())
	}
	return "", mistake.New("unknown action "+mistake.Quote(a.Name), "reload the page")
}

// reseededWithPattern lets the camera find the pattern, since it may be anywhere, and of any size.
func (s *Session) reseededWithPattern(rev *revision, a action) (edits, error) {
	chosen, seed, err := s.patternOf(rev, a)
	if err != nil {
		return edits{}, err
	}
	rule := s.original.rule()
	if chosen.HasRule() {
		if rule, err = chosen.Rule(); err != nil {
			return edits{}, err
		}
	}
	e := s.edits
	e[cellsSetting], err = s.seedOverrides(rev, seed, rule)
	e[viewSetting] = []string{clearCameraOverride: "camera=null", setCameraOverride: "camera.follow=false"}
	return e, err
}

// patternOf returns the pattern that was pasted or picked, and the same as a seed.
func (s *Session) patternOf(rev *revision, a action) (chosen pattern.Pattern, seed string, err error) {
	if a.Name == "paste" {
		chosen, err = pattern.ReadWith(strings.NewReader(a.Text), func(name string) (life.Rule, error) {
			if s.original.spells(name) {
				return s.original.rule(), nil
			}
			return rev.project.FindRule(name)
		})
		return chosen, "{cells: " + quoted(a.Text) + "}", err
	}
	chosen, known := pattern.Named(a.Text)
	if !known {
		return chosen, "", mistake.New("unknown pattern "+mistake.Quote(a.Text), "pick one from the list")
	}
	return chosen, quoted(a.Text), nil
}

// seedOverrides returns those that play a new seed under a rule.
func (s *Session) seedOverrides(rev *revision, seed string, rule life.Rule) ([]string, error) {
	overrides := slices.Concat(s.original.firstVariation, rev.fixedTime(s.original.piece))
	var defaultRule life.Rule
	name := rule.String()
	isDefault := name == defaultRule.String() && name == s.original.rule().String()
	if isDefault || s.original.spells(scene.NameOfRule(rule)) {
		return append(overrides, "seed="+seed), nil
	}
	// The rule may have come with the seed that is gone.
	if _, err := life.ParseRuleWith(name, rev.project.FindRule); err == nil {
		return append(overrides, "seed="+seed, "rule="+quoted(name)), nil
	}
	// No name finds it now, so it follows the cells of an empty part.
	holder, err := rleOf(life.Snapshot{}, rule)
	return append(overrides, "seed=[{cells: "+quoted(holder)+"}, "+seed+"]", "rule=null"), err
}

// fixedTime returns a clock from generation 0 at the same speed. It states its end, so a new seed needs no analysis.
func (rev *revision) fixedTime(source *scene.Piece) []string {
	if source.Shots[0].Sheet.Generations != nil {
		return nil
	}
	clock := rev.Shots[0].Clock
	stated := source.Shots[0].Time
	speed := clock.Speed
	last := bigint.Sub(clock.To, clock.From)
	switch {
	case rev.Frames == 0 || clock.Exponential:
		speed = big.NewRat(10, 1)
		last = bigint.Of(leastGenerations - 1)
	case stated.To == nil && stated.Length == nil:
		last = bigint.Max(last, bigint.Of(leastGenerations-1))
	}
	keys := fmt.Sprintf("to: %v, speed: %s, tempo: %s", last, speed.RatString(), clock.Tempo.RatString())
	if stated.FPS != nil {
		keys += ", fps: " + stated.FPS.RatString()
	}
	return []string{"time=null", "time={" + keys + "}"}
}

// sceneText returns the scene with its edits. A still plays once it has a new seed, so it is given the
// generation that is showing.
func (s *Session) sceneText(ctx context.Context, rev *revision, frame int) (string, error) {
	s.work.Lock()
	defer s.work.Unlock()
	e := rev.edits
	if e[cellsSetting] == nil || rev.Frames == 0 || !s.original.piece.Outputs[0].Still() {
		return rev.project.Text()
	}
	stillTime := []string{"time=null", fmt.Sprint("time.generation=", rev.Generation(frame))}
	e[cellsSetting] = slices.Concat(e[cellsSetting], stillTime)
	project, err := s.load(ctx, e)
	if err != nil {
		return "", err
	}
	return project.Text()
}

// seedOf returns some cells as a seed that puts them where they are.
func seedOf(cells life.Snapshot, rule life.Rule) (string, error) {
	text, err := rleOf(cells, rule)
	if runs, definition, _ := strings.Cut(text, "!\n"); definition != "" {
		text = runs + "!\n" // the scene has the rule already
	}
	return "{cells: " + quoted(text) + "}", err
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
