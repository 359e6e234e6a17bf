package scene

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// Output is one file to write, or one numbered sequence of them.
type Output struct {
	Format Format
	// Path is where it goes. For a sequence it still holds the mark, such as %04d.
	Path     string
	MaxBytes int64 // 0 for no limit
	Pages    bool  // a PDF has a page for each generation
	// A sequence's files are named before, then the number as the mark formats it, then after.
	before, mark, after string
	place               mistake.Place
	sounds              bool // it stands in for a MIDI or WAV file too
	set                 *yamltree.Node
}

// Sequence reports whether the output is a file for each frame.
func (o Output) Sequence() bool { return o.mark != "" }

// Animated reports whether the output holds every frame.
func (o Output) Animated() bool { return o.Format.film() || o.Sequence() || o.Pages }

// Still reports whether the output is one picture.
func (o Output) Still() bool { return o.Picture() && !o.Animated() }

// Picture reports whether the output has to be drawn.
func (o Output) Picture() bool { return o.Format.still() || o.Format.film() }

// Sound reports whether the output needs the music.
func (o Output) Sound() bool { return o.Format == MIDI || o.Format == WAV }

// FramePath returns the path of one file of a sequence.
func (o Output) FramePath(frame int) string { return o.before + fmt.Sprintf(o.mark, frame) + o.after }

// Blame places an error at the output's name.
func (o Output) Blame(err error) *mistake.Mistake { return mistake.At(o.place, err) }

type outputKeys struct {
	file    setting[string]
	maxSize setting[int64]
	pages   setting[bool]
	set     setting[*yamltree.Node]
}

func (k *outputKeys) fields() []field {
	return []field{
		required(k.file.field("file", text, "The file's name. Its extension picks the format.")),
		k.maxSize.field("max_size", scalar(units.Bytes), "The most that the file may take, such as 2MB."),
		k.pages.field("pages", boolean, "A PDF has a page for each generation."),
		k.set.field("set", anything, "Keys that differ in this output alone, such as {canvas.size: 480x270}."),
	}
}

var output = either(kind[outputKeys]{read: func(c *checker, n *yamltree.Node) (k outputKeys, ok bool) {
	k.file.read(c, text, n)
	return k, k.file.ok
}}, section[outputKeys]())

var frameMark = regexp.MustCompile(`%(0[1-9])?d`)

func (c *checker) resolveOutputs(root *yamltree.Node, k *sceneKeys, varied []yamltree.Pair) (outputs []Output) {
	var written []outputKeys
	add := func(name string, place mistake.Place) {
		written = append(written, outputKeys{file: setting[string]{name, yamltree.Text(name, place), true}})
	}
	switch {
	case len(c.request.Outputs) > 0:
		for _, name := range c.request.Outputs {
			add(name, flagPlace(outputFlag, name))
		}
	case k.outputs.given():
		written = valuesOf(k.outputs.value)
	default:
		name := strings.NewReplacer("%", "", "{", "(", "}", ")").Replace(frameMark.ReplaceAllString(c.name, ""))
		name += variedSuffix(varied, func(pair yamltree.Pair) string { return pair.Name })
		picture := ".gif"
		if k.sheet.value.generations.given() {
			picture = ".png"
		}
		if add(name+picture, mistake.Place{File: c.label}); k.music.given() {
			add(name+".mid", mistake.Place{File: c.label})
		}
	}
	for _, w := range written {
		if !w.file.ok {
			continue
		}
		if err := escapeInOutput(w.file.node); err != nil {
			c.fail(w.file.node, err)
			continue
		}
		name, err := filledName(w.file.value, root, varied)
		var out Output
		if err == nil {
			out, err = c.output(name, w.file.node.Place)
		}
		if err != nil {
			c.fail(w.file.node, nameCurlyQuotes(name, err))
			continue
		}
		if out.MaxBytes, out.set = w.maxSize.value, w.set.value; out.Sequence() && w.maxSize.given() {
			c.fail(w.maxSize.node, mistake.New("max_size is for one file, and this output is one for each frame", "remove it, or write a .gif or an .mp4"))
		}
		if out.Pages = w.pages.value; w.pages.given() && (out.Format != PDF || out.Sequence()) {
			c.fail(w.pages.node, mistake.New("only one .pdf file can have pages", "remove this, or name the output as in slides.pdf"))
		}
		outputs = append(outputs, out)
	}
	return outputs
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
	windowsDrive = regexp.MustCompile(`^[A-Za-z]:[/\\]`)
	nearMark     = regexp.MustCompile(`%\d+[dD]|%D|##+\.\w+$`)
)

func (c *checker) output(written string, place mistake.Place) (Output, error) {
	name, typed := localPath(strings.TrimSpace(written)), place.File == outputFlag
	extension := strings.ToLower(filepath.Ext(name))
	format, known := formatsByExtension[extension]
	if !known {
		extensions := slices.Sorted(maps.Keys(formatsByExtension))
		return Output{}, mistake.New("cannot tell a format that lifereel writes from the name "+mistake.Quote(written),
			"end it with "+suggest.Or(extensions)+"; for every frame, write frames/%04d.png")
	}
	dir := filepath.Clean(c.request.OutDir)
	out := Output{Format: format, Path: filepath.Join(dir, name), place: place}
	if name = filepath.Clean(name); filepath.IsAbs(name) {
		out.Path, dir = name, ""
	}
	switch marks := frameMark.FindAllStringIndex(name, -1); {
	case len(marks) > 1:
		return out, mistake.New("the name has more than one frame number", "keep one %04d")
	case len(marks) == 1 && !format.still():
		return out, mistake.Newf("only pictures can be numbered, and a %s file holds the whole piece", extension).Try("take the %s out of the name", name[marks[0][0]:marks[0][1]])
	case len(marks) == 1:
		out.mark, out.after = name[marks[0][0]:marks[0][1]], name[marks[0][1]:]
		out.before = strings.TrimSuffix(out.Path, out.mark+out.after)
	case nearMark.MatchString(name):
		return out, mistake.New("cannot read the frame number in "+mistake.Quote(written), "write %04d for 0000, 0001 and so on")
	}
	inside, err := filepath.Rel(filepath.Dir(absolute(filepath.Join(dir, "x"))), absolute(out.firstPath()))
	if !typed && (!filepath.IsLocal(name) || windowsDrive.MatchString(written) || err != nil || !filepath.IsLocal(inside)) {
		return out, mistake.New("the output "+mistake.Quote(written)+" lies outside the output folder",
			"a scene may only write inside it; choose the folder with --out-dir, or name the file with -o")
	}
	if strings.ContainsAny(out.after, `/\`) {
		return out, mistake.New("the frame number is in the name of a folder", "put it in the file's own name, as in frames/%04d.png")
	}
	return out, nil
}
