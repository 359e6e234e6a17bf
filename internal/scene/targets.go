package scene

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
)

// firstPath is the path of the output's only file, or of its first.
func firstPath(o output.Output) string {
	if o.Sequence() {
		return o.FramePath(0)
	}
	return o.Path
}

// absolute follows the symbolic links in as much of a path's folder as exists.
func absolute(path string) string {
	path, _ = filepath.Abs(path)
	dir, rest := filepath.Dir(path), filepath.Base(path)
	for {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return filepath.Join(resolved, rest)
		}
		if dir == filepath.Dir(dir) {
			return path
		}
		rest = filepath.Join(filepath.Base(dir), rest)
		dir = filepath.Dir(dir)
	}
}

// identity is the same for two paths to one file. Letter case is ignored, as many disks do.
func identity(path string) string { return strings.ToLower(absolute(path)) }

// targets says who has claimed which files.
type targets struct {
	checker   *checker
	hint      string            // for outputs that clash
	files     map[string]string // what messages call the owner of each, by identity
	sequences map[aroundNumber][]output.Output
}

// aroundNumber is the identity of a numbered file, on each side of its number.
type aroundNumber struct{ before, after string }

var digitRuns = lazyregexp.New(`\d+`)

// sequenceOf returns a sequence other than one that could write a file, if there is one.
func (t targets) sequenceOf(file string, except *output.Output) (output.Output, bool) {
	const longestNumber = 9
	for _, run := range digitRuns.FindAllStringIndex(file, -1) {
		for first := run[0]; first < run[1]; first++ {
			for end := first + 1; end <= min(run[1], first+longestNumber); end++ {
				for _, o := range t.sequences[aroundNumber{file[:first], file[end:]}] {
					if (except == nil || o != *except) && writesNumber(o, file[first:end]) {
						return o, true
					}
				}
			}
		}
	}
	return output.Output{}, false
}

// writesNumber reports whether a sequence could number one of its frames with just these digits.
func writesNumber(sequence output.Output, digits string) bool {
	frame, _ := strconv.Atoi(digits)
	return frame < output.MaxFrames && fmt.Sprintf(sequence.Numbering.Mark, frame) == digits
}

// checkTargets makes sure that no output harms an input, a folder or another output.
func (c *checker) checkTargets(outputs []output.Output) {
	t := targets{
		checker:   c,
		hint:      "give each its own name",
		files:     map[string]string{},
		sequences: map[aroundNumber][]output.Output{},
	}
	if suffix := c.variedSuffix(); suffix != "" {
		t.hint += ", as in picture" + suffix + ".png"
	}
	inputs := c.inputsOnDisk(outputs)
	for _, input := range inputs {
		t.files[identity(input)] = "the input " + strconv.Quote(input)
	}
	for _, out := range outputs {
		if !t.claim(out) {
			return
		}
	}
	for _, out := range outputs {
		t.checkFolders(out)
	}
	if len(t.sequences) > 0 {
		t.checkSequences(inputs, outputs)
	}
}

func (t targets) fail(out output.Output, what, hint string) {
	t.checker.mistakes = append(t.checker.mistakes, out.Blame(mistake.New(strconv.Quote(out.Path)+what, hint)))
}

// claim gives an output its files. It returns false after it has reported that the first has an owner.
func (t targets) claim(out output.Output) bool {
	first := identity(firstPath(out))
	if owner := t.files[first]; owner != "" {
		t.fail(out, " would overwrite "+owner, t.hint)
		return false
	}
	if info, err := os.Stat(firstPath(out)); err == nil && !info.Mode().IsRegular() {
		t.fail(out, " is a folder or a device", "choose another name")
	}
	t.files[first] = "the output " + strconv.Quote(out.Path)
	if out.Sequence() {
		before, after, _ := strings.Cut(identity(out.Numbering.Before+"\x00"+out.Numbering.After), "\x00")
		sides := aroundNumber{before, after}
		t.sequences[sides] = append(t.sequences[sides], out)
	}
	return true
}

// checkFolders reports each folder of an output that another output would write as a file.
func (t targets) checkFolders(out output.Output) {
	for dir := filepath.Dir(identity(firstPath(out))); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if owner := t.files[dir]; strings.HasPrefix(owner, "the output") {
			t.fail(out, " needs a folder with the name of "+owner, t.hint)
		}
	}
}

// checkSequences reports each input, and the first output, that has the name of a sequence's frame.
func (t targets) checkSequences(inputs []string, outputs []output.Output) {
	for _, input := range inputs {
		if out, ok := t.sequenceOf(identity(input), nil); ok {
			t.fail(out, " would overwrite the input "+strconv.Quote(input), "choose another name")
		}
	}
	for _, out := range outputs {
		paths := []string{firstPath(out)}
		if out.Sequence() {
			paths = append(paths, out.FramePath(output.MaxFrames-1))
		}
		for _, path := range paths {
			if other, ok := t.sequenceOf(identity(path), &out); ok {
				t.fail(out, " would overwrite the output "+strconv.Quote(other.Path), t.hint)
				return
			}
		}
	}
}

// inputsOnDisk returns every path that an input is known by. Inputs that come from a file system of the caller's
// have no path, so they are recognised among the files that the outputs would replace.
func (c *checker) inputsOnDisk(outputs []output.Output) (paths []string) {
	for _, input := range c.inputs {
		if c.request.Files != nil {
			paths = append(paths, c.outputsThatAre(input, outputs)...)
			continue
		}
		paths = append(paths, input)
		if resolved, err := filepath.EvalSymlinks(input); err == nil {
			paths = append(paths, resolved)
		}
	}
	return paths
}

// outputsThatAre looks for an input, under its own name, in the folder of each output.
func (c *checker) outputsThatAre(input string, outputs []output.Output) (paths []string) {
	info, err := c.stat(input)
	if err != nil {
		return nil
	}
	looked := map[string]bool{}
	for _, out := range outputs {
		path := filepath.Join(filepath.Dir(out.Path), filepath.Base(input))
		if looked[path] {
			continue
		}
		looked[path] = true
		if there, err := os.Stat(path); err == nil && os.SameFile(info, there) {
			paths = append(paths, path)
		}
	}
	return paths
}
