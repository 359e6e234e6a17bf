package scene

import (
	"fmt"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/suggest"
	"github.com/lifereel/lifereel/internal/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/render/encode"
)

// Format is a kind of output file.
type Format string

// The formats.
const (
	PNG   Format = "png"
	GIF   Format = "gif"
	MIDI  Format = "midi"
	RLE   Format = "rle"
	Cells Format = "cells"
)

var formatsByExtension = map[string]Format{".png": PNG, ".gif": GIF, ".mid": MIDI, ".midi": MIDI, ".rle": RLE, ".cells": Cells}

// Output is one file to write, or one numbered sequence of them.
type Output struct {
	Format Format
	// Path is where it goes. For a sequence it still holds the mark, such as %04d.
	Path string
	// A sequence's files are named before, then the number as the mark formats it, then after.
	before, mark, after string
	place               mistake.Place
}

// Sequence reports whether the output is a file for each frame.
func (o Output) Sequence() bool { return o.mark != "" }

// Animated reports whether the output holds every frame.
func (o Output) Animated() bool { return o.Format == GIF || o.Sequence() }

// Picture reports whether the output has to be drawn.
func (o Output) Picture() bool { return o.Format == PNG || o.Format == GIF }

// Sound reports whether the output needs the music.
func (o Output) Sound() bool { return o.Format == MIDI }

// FramePath returns the path of one file of a sequence.
func (o Output) FramePath(frame int) string { return o.before + fmt.Sprintf(o.mark, frame) + o.after }

// writes reports whether the output could write a path. Letter case is ignored, as many disks do.
func (o Output) writes(path string) bool {
	path = strings.ToLower(absolute(path))
	if !o.Sequence() {
		return path == strings.ToLower(absolute(o.Path))
	}
	before, after, _ := strings.Cut(strings.ToLower(absolute(o.before+"\x00"+o.after)), "\x00")
	var frame int
	_, err := fmt.Sscanf(strings.TrimSuffix(strings.TrimPrefix(path, before), after), "%d", &frame)
	return err == nil && before+fmt.Sprintf(o.mark, frame)+after == path
}

// firstPath is the path of the output's only file, or of its first.
func (o Output) firstPath() string {
	if o.Sequence() {
		return o.FramePath(0)
	}
	return o.Path
}

// absolute follows the symbolic links in as much of a path's folder as exists.
func absolute(path string) string {
	path, _ = filepath.Abs(path)
	for dir, rest := filepath.Dir(path), filepath.Base(path); ; dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return filepath.Join(resolved, rest)
		}
		if dir == filepath.Dir(dir) {
			return path
		}
	}
}

var frameMark = regexp.MustCompile(`%(0[1-9])?d`)

func (c *checker) resolveOutputs(k *sceneKeys) []Output {
	var names []*yamltree.Node
	for _, name := range k.outputs.value {
		if name.ok {
			names = append(names, name.node)
		}
	}
	switch {
	case c.request.NoOutputs:
		return nil
	case len(c.request.Outputs) > 0:
		names = nil
		for _, name := range c.request.Outputs {
			names = append(names, yamltree.Text(name, flagPlace(outputFlag, name)))
		}
	case !k.outputs.given():
		place, name := mistake.Place{File: c.label}, frameMark.ReplaceAllString(c.name, "")
		names = append(names, yamltree.Text(name+".gif", place))
		if k.music.given() {
			names = append(names, yamltree.Text(name+".mid", place))
		}
	}
	var outputs []Output
	for _, name := range names {
		out, err := c.output(name)
		if err == nil {
			err = c.checkTarget(out, outputs)
		}
		if err != nil {
			c.fail(name, nameCurlyQuotes(name.Text, err))
			continue
		}
		outputs = append(outputs, out)
	}
	return outputs
}

var windowsDrive = regexp.MustCompile(`^[A-Za-z]:[/\\]`)

func (c *checker) output(n *yamltree.Node) (Output, error) {
	name, typed := localPath(strings.TrimSpace(n.Text)), n.Place.File == outputFlag
	extension := strings.ToLower(filepath.Ext(name))
	format, known := formatsByExtension[extension]
	if !known {
		extensions := slices.Sorted(maps.Keys(formatsByExtension))
		return Output{}, mistake.New("cannot tell a format that lifereel writes from the name "+mistake.Quote(n.Text),
			"end it with "+suggest.Or(extensions)+"; for every frame, write frames/%04d.png")
	}
	dir := filepath.Clean(c.request.OutDir)
	out := Output{Format: format, Path: filepath.Join(dir, name), place: n.Place}
	if name = filepath.Clean(name); filepath.IsAbs(name) {
		out.Path, dir = name, ""
	}
	switch marks := frameMark.FindAllStringIndex(name, -1); {
	case len(marks) > 1:
		return out, mistake.New("the name has more than one frame number", "keep one %04d")
	case len(marks) == 1 && format != PNG:
		return out, mistake.Newf("only pictures can be numbered, and a %s file holds the whole piece", extension).Try("take the %s out of the name", name[marks[0][0]:marks[0][1]])
	case len(marks) == 1:
		out.mark, out.after = name[marks[0][0]:marks[0][1]], name[marks[0][1]:]
		out.before = strings.TrimSuffix(out.Path, out.mark+out.after)
	case nearMark.MatchString(name):
		return out, mistake.New("cannot read the frame number in "+mistake.Quote(n.Text), "write %04d for 0000, 0001 and so on")
	}
	inside, err := filepath.Rel(filepath.Dir(absolute(filepath.Join(dir, "x"))), absolute(out.firstPath()))
	if !typed && (!filepath.IsLocal(name) || windowsDrive.MatchString(n.Text) || err != nil || !filepath.IsLocal(inside)) {
		return out, mistake.New("the output "+mistake.Quote(n.Text)+" lies outside the output folder",
			"a scene may only write inside it; choose the folder with --out-dir, or name the file with -o")
	}
	return out, nil
}

var nearMark = regexp.MustCompile(`%\d+[dD]|%D|##+\.\w+$`)

// checkTarget makes sure that an output harms no input, folder or other output.
func (c *checker) checkTarget(out Output, others []Output) error {
	for _, other := range others {
		if other.writes(out.firstPath()) || out.writes(other.firstPath()) || out.Sequence() && other.Sequence() && out.writes(other.FramePath(MaxFrames-1)) {
			return mistake.Newf("%q would overwrite the output %q", out.Path, other.Path).Try("give each its own name")
		}
	}
	for _, input := range c.inputs {
		if resolved, err := filepath.EvalSymlinks(input); out.writes(input) || err == nil && out.writes(resolved) {
			return mistake.Newf("%q would overwrite the input %q", out.Path, input).Try("choose another name")
		}
	}
	if info, err := os.Stat(out.firstPath()); err == nil && !info.Mode().IsRegular() {
		return mistake.Newf("%q is a folder or a device", out.firstPath()).Try("choose another name")
	}
	return nil
}

// MaxFrames is the most frames, and the most steps of music, that a piece can have.
const MaxFrames = 1_000_000

// checkFormats finds what the outputs cannot hold, as far as that is known before the pattern runs.
func (c *checker) checkFormats(s *Scene, k *sceneKeys) {
	fps := k.time.value.fps
	for _, out := range s.Outputs {
		if out.Format == Cells && s.Rule.States() > 2 {
			c.mistakes = append(c.mistakes, mistake.At(out.place, mistake.Newf("a .cells file cannot hold the %d states of %v", s.Rule.States(), s.Rule).Try("write an .rle file instead")))
		} else if out.Format == Cells && s.Rule.String() != new(life.Rule).String() {
			c.warnings = append(c.warnings, fmt.Sprintf("%s will load as Life, not as %v, since a .cells file holds no rule; an .rle file does", out.Path, s.Rule))
		}
		if out.Format == GIF && fps.ok && fps.value.Cmp(big.NewRat(encode.MaxGIFRate, 1)) > 0 {
			c.fail(fps.node, mistake.Newf("a GIF cannot play at %s frames per second", fps.node.Text).
				Try("use %d or less, or write PNG frames instead", encode.MaxGIFRate))
		}
	}
}
