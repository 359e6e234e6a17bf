package output

import (
	"context"
	"fmt"
	"io"
	"regexp"

	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// patternSink is the last generation of the last shot's first panel.
type patternSink struct {
	*fileSink
	last pattern.File
}

// openPattern leaves the writing to the end, where a pattern that is too large for its format spoils no other output.
func openPattern(base *fileSink, write func(pattern.File, io.Writer) error) Sink {
	s := &patternSink{fileSink: base, last: pattern.File{Title: base.work.Title, Generation: base.work.Time.Last().To}}
	base.end = func() error { return write(s.last, base.file) }
	return s
}

func openRLE(_ context.Context, base *fileSink) (Sink, error) {
	return openPattern(base, pattern.File.WriteRLE), nil
}

func openPlaintext(_ context.Context, base *fileSink) (Sink, error) {
	return openPattern(base, pattern.File.WritePlaintext), nil
}

func (s *patternSink) Listen(ctx context.Context, runs []*replay.Cursor, _ replay.Progress) (err error) {
	run := s.work.Shots[len(s.work.Shots)-1].Runs(runs)[0]
	s.last.Rule = run.Rule()
	s.last.Cells, err = run.At(ctx, s.last.Generation)
	return err
}

// listsWithMiddle matches a rule that has both Larger than Life's M1 and HROT's lists of counts.
var listsWithMiddle = regexp.MustCompile(`^R\d+,C\d+,M1,[^.]*$`)

func checkRLERule(o Output, rule life.Rule) (warning string, err error) {
	switch abilities := rule.Abilities(); {
	case !terrain.Terrain(rule.World()).Plain():
		return o.Path + " holds the cells, but not the world's mask or thaw, so they will run otherwise from it", nil
	case abilities.Continuous:
		return o.Path + " holds each value to the nearest 255th, and will open in lifereel, but not in Golly", nil
	case !abilities.Deterministic:
		return o.Path + " will open in lifereel, but not in Golly, whose rules leave nothing to chance", nil
	case rulefile.HoldsChanges(rule.File()):
		return o.Path + " will open in lifereel, but not in Golly: the rule counts too many states at once " +
			"to be written as a table", nil
	case abilities.Automaton && abilities.FillsSpace:
		return o.Path + " will open in Golly, but run otherwise there, where a table cannot change empty space", nil
	case listsWithMiddle.MatchString(rule.String()):
		return o.Path + " will open in lifereel, but not in Golly, which takes M1 only with " +
			"one range of counts; write the rule without M1", nil
	}
	return "", nil
}

func checkPlaintextRule(o Output, rule life.Rule) (warning string, err error) {
	switch {
	case rule.Abilities().Continuous:
		return "", mistake.New("a .cells file cannot hold the values of Lenia", "write an .rle file instead")
	case rule.States() > 2 && !rule.Abilities().Walls:
		return "", mistake.Newf("a .cells file cannot hold the %d states of %v", rule.States(), rule.InWords()).
			Try("write an .rle file instead")
	case rule.String() != new(life.Rule).String():
		const format = "%s will load as Life, not as %v, since a .cells file holds no rule; an .rle file does"
		return fmt.Sprintf(format, o.Path, rule), nil
	}
	return "", nil
}
