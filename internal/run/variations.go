package run

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life/analysis"
)

// Variations is the stage that all the others are part of, in a project that has several.
const Variations = "variations"

func eachVariation(
	ctx context.Context, project *scene.Project, options Options, use func(context.Context, *Plan) error,
) error {
	var variations []int
	var share Share
	for variation := range project.Variations() {
		if own, ok := options.Share.ofVariation(variation, project.Variations()); ok {
			share = own
			variations = append(variations, variation)
		}
	}
	if variations == nil {
		options.warn(fmt.Sprintf("this shard has nothing to do: there are only %d variations", project.Variations()))
	}
	options.Share = share
	if err := options.checkFileCount(ctx, project, variations); err != nil {
		return err
	}
	warnings := &variedWarnings{project: project, say: options.warn, others: map[string][]int{}}
	defer warnings.summarise()
	for i, variation := range variations {
		options.progress(Variations, i, len(variations))
		own := options
		own.Progress = delayed(options.progress)
		own.Warn = func(message string) { warnings.add(variation, message) }
		scenes, err := project.Renders(variation)
		if err == nil {
			err = own.useAll(ctx, scenes, use)
		}
		if err != nil {
			return inVariation(project, variation, err)
		}
	}
	return nil
}

// inVariation makes a mistake say which variation it is in.
func inVariation(project *scene.Project, variation int, err error) error {
	if !mistake.Is(err) {
		return err
	}
	m := mistake.From(err)
	m.What = project.VariationName(variation) + ": " + m.What
	return m
}

// delayed passes on the progress of a variation only if it takes long enough to be worth showing.
func delayed(progress func(string, int, int)) func(string, int, int) {
	const worthShowing = 2 * time.Second
	start := time.Now()
	return func(stage string, done, total int) {
		if time.Since(start) > worthShowing {
			progress(stage, done, total)
		}
	}
}

// checkFileCount refuses variations whose sequences have too many frames between them.
func (o Options) checkFileCount(ctx context.Context, project *scene.Project, variations []int) error {
	silent := o
	silent.Warn = nil
	silent.Progress = nil
	files := 0
	for i, variation := range variations {
		scenes, err := project.Renders(variation)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(scenes, hasSequence) {
			return nil // every variation has the same kinds of outputs
		}
		o.progress("counting frames", i, len(variations))
		for _, s := range scenes {
			count, err := silent.countFiles(ctx, s)
			if err != nil {
				return inVariation(project, variation, err)
			}
			files += count
		}
		if files > scene.MaxFiles {
			m := mistake.Newf("the variations would make more than %d files, counting each frame", scene.MaxFiles)
			return project.First().Blame(m.Try("vary fewer values, or write fewer frames"), "vary")
		}
	}
	return nil
}

func hasSequence(s *scene.Scene) bool { return slices.ContainsFunc(s.Outputs, scene.Output.Sequence) }

func (o Options) countFiles(ctx context.Context, s *scene.Scene) (files int, err error) {
	frames := 0
	if hasSequence(s) {
		p := blankPlan(s, o, economy{})
		// A lone ship may change the frame rate, but looking for one in each variation would make a refusal slow.
		for _, subject := range p.subjects {
			subject.effort = glance
			subject.fate.Kind = analysis.Unknown
		}
		if err := p.planClock(ctx); err != nil {
			return 0, err
		}
		span := o.Share.span(int(bigint.Min(p.Clock.Frames(), bigint.Of(scene.MaxFrames)).Int64()))
		frames = span.End - span.First
	}
	for _, out := range s.Outputs {
		if out.Sequence() {
			files += frames
		} else {
			files++
		}
	}
	return files, nil
}

// variedWarnings says which variation a warning is about. One that comes again is said once more, at the end.
type variedWarnings struct {
	project *scene.Project
	say     func(string)

	lock     sync.Mutex
	messages []string
	others   map[string][]int // every variation that each message is about
}

func (w *variedWarnings) add(variation int, message string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	seen := w.others[message]
	if seen == nil {
		w.messages = append(w.messages, message)
		w.say(w.project.VariationName(variation) + ": " + message)
	}
	if seen == nil || seen[len(seen)-1] != variation {
		w.others[message] = append(seen, variation)
	}
}

func (w *variedWarnings) summarise() {
	for _, message := range w.messages {
		switch later := w.others[message][1:]; len(later) {
		case 0:
		case 1:
			w.say(w.project.VariationName(later[0]) + ": " + message)
		default:
			w.say("variations " + numberRuns(later) + " too: " + message)
		}
	}
}

// numberRuns lists variations, counted from 1, as in "2, 5-9".
func numberRuns(variations []int) string {
	var runs []string
	for len(variations) > 0 {
		length := 1
		for length < len(variations) && variations[length] == variations[0]+length {
			length++
		}
		run := strconv.Itoa(variations[0] + 1)
		if length > 1 {
			run += "-" + strconv.Itoa(variations[0]+length)
		}
		runs = append(runs, run)
		variations = variations[length:]
	}
	return strings.Join(runs, ", ")
}
