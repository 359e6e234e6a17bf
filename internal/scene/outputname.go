package scene

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

var frameMark = lazyregexp.New(`%(0[1-9])?d`)

var (
	placeholder = lazyregexp.New(`\{[^{}]*\}`)
	// unsafeInName is whatever could leave a folder, or that some system refuses in a name.
	unsafeInName = lazyregexp.New(`[/\\:*?"<>|%#\x00-\x1f]+|\.\.+`)
)

func (c *checker) namedOutput(name, root *yamltree.Node, parts []yamltree.Pair) (out output.Output, err error) {
	if err := escapeInOutput(name); err != nil {
		return out, err
	}
	filled, err := filledName(name.Text, root, slices.Concat(c.placeholders(), parts))
	if err == nil {
		out, err = c.outputAt(filled, name.Place)
	}
	if err != nil {
		return out, nameCurlyQuotes(filled, err)
	}
	return out, nil
}

// filledName returns the name of an output, with the value of each {key.path} in its place.
func filledName(name string, root *yamltree.Node, varied []yamltree.Pair) (filled string, err error) {
	filled = placeholder.ReplaceAllStringFunc(name, func(mark string) string {
		value := valueAt(strings.Trim(mark, "{} "), root, varied)
		if value == nil {
			var paths []string
			for _, pair := range varied {
				paths = append(paths, "{"+pair.Key.Text+"}")
			}
			hint := suggest.Hint(mark, paths, "write a key that the scene varies, as in {seed.soup.seed}")
			err = mistake.New(mark+" is not a key of the scene", hint)
			return mark
		}
		return unsafeInName.ReplaceAllString(strings.ReplaceAll(inWords(value), "#", ""), "-")
	})
	return filled, err
}

// variedSuffix returns the placeholders that tell the variations' files apart.
func (c *checker) variedSuffix() (suffix string) {
	for _, pair := range c.varied {
		suffix += fmt.Sprintf("-{%s}", pair.Key.Text)
	}
	return suffix
}

// escapeInOutput is [escapeIn] for a name that need not exist, and so may hold a no-break space on purpose.
func escapeInOutput(name *yamltree.Node) error {
	line := name.Place.Text
	if name.Place.File == outputFlag || !strings.Contains(line, `\`) {
		return nil
	}
	if strings.Contains(line, `\_`) {
		return escapeIn(name.Text)
	}
	return escapeIn(strings.ReplaceAll(name.Text, "\u00a0", " "))
}

var (
	windowsDrive = lazyregexp.New(`^[A-Za-z]:[/\\]`)
	nearMark     = lazyregexp.New(`%\d+[dD]|%D|##+\.\w+$`)
)

// outputAt returns the output that a name stands for.
func (c *checker) outputAt(written string, place mistake.Place) (out output.Output, err error) {
	name := localPath(strings.TrimSpace(written))
	out = output.Output{Format: output.FormatOf(filepath.Ext(name)), Place: place}
	if out.Format == nil {
		return out, mistake.New("cannot tell a format that lifereel writes from the name "+mistake.Quote(written),
			"end it with "+suggest.Or(output.Extensions())+"; for every frame, write frames/%04d.png")
	}
	name = filepath.Clean(name)
	out.Path = name
	if !filepath.IsAbs(name) {
		out.Path = filepath.Join(c.request.OutDir, name)
	}
	if out.Numbering, err = numberingOf(out, name, written); err != nil {
		return out, err
	}
	staysInside := filepath.IsLocal(name) && !windowsDrive.MatchString(written) && c.isInOutDir(firstPath(out))
	if place.File != outputFlag && !staysInside {
		return out, mistake.New("the output "+mistake.Quote(written)+" lies outside the output folder",
			"a scene may only write inside it; choose the folder with --out-dir, or name the file with -o")
	}
	if strings.ContainsAny(out.Numbering.After, `/\`) {
		return out, mistake.New("the frame number is in the name of a folder",
			"put it in the file's own name, as in frames/%04d.png")
	}
	return out, nil
}

// numberingOf finds the frame number in name, which is the part of an output's path that was written.
func numberingOf(out output.Output, name, written string) (none output.Numbering, _ error) {
	marks := frameMark.FindAllStringIndex(name, -1)
	switch {
	case len(marks) > 1:
		return none, mistake.New("the name has more than one frame number", "keep one %04d")
	case len(marks) == 0 && nearMark.MatchString(name):
		return none, mistake.New("cannot read the frame number in "+mistake.Quote(written),
			"write %04d for 0000, 0001 and so on")
	case len(marks) == 0:
		return none, nil
	}
	mark, after := name[marks[0][0]:marks[0][1]], name[marks[0][1]:]
	if out.Format.Holds != output.OnePicture {
		const format = "only pictures can be numbered, and a %s file holds the whole piece"
		return none, mistake.Newf(format, strings.ToLower(filepath.Ext(name))).Try("take the %s out of the name", mark)
	}
	return output.Numbering{Before: strings.TrimSuffix(out.Path, mark+after), Mark: mark, After: after}, nil
}

// isInOutDir reports whether a path is in the output folder, once links are followed.
func (c *checker) isInOutDir(path string) bool {
	dir := filepath.Dir(absolute(filepath.Join(c.request.OutDir, "x")))
	inside, err := filepath.Rel(dir, absolute(path))
	return err == nil && filepath.IsLocal(inside)
}
