package preview

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/scene"
)

// firstScene lies behind the gallery when no source is named.
const firstScene = `version: 2
seed: {soup: {size: 48x48, symmetry: D4, seed: 7}}
time: {length: 20s, speed: 15}
canvas: {size: 720p}
style: {palette: ember, shape: circle, glow: 0.4}
`

// firstName is that of a scene which has no other to be saved under.
const firstName = "my-piece.yaml"

// document is the file that a scene came from, or that it would be saved as.
type document struct {
	path   string
	onDisk bool
	base   scene.Draft // as it was last read or saved
}

func openDocument(ctx context.Context, request scene.Request) (document, error) {
	if request.Source == "" {
		return document{path: firstName, base: firstScene}, nil
	}
	base, onDisk, err := scene.DraftOf(ctx, request)
	if err != nil {
		return document{}, err
	}
	if onDisk {
		return document{path: request.Source, onDisk: true, base: base}, nil
	}
	return document{path: nameFor(request.Source), base: base}, nil
}

// nameFor returns the one to save under, for a source that is not a scene file.
func nameFor(source string) string {
	stem := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
	if name := strings.TrimLeft(stem+".yaml", "-."); newName.MatchString(name) {
		return name
	}
	return firstName
}

// takeUpDisk brings in any change to the file, and keeps the page's own where they do not clash. The command line's
// overrides go on top. The caller holds work.
func (s *Session) takeUpDisk(ctx context.Context, first bool) {
	draft, saved, words := s.history.present(), s.document.base, ""
	if s.document.onDisk {
		request := s.request
		request.Source = s.document.path
		if text, isFile, err := scene.DraftOf(ctx, request); err == nil && isFile { // it may be missing for a moment
			saved = text
		}
	}
	if saved == s.document.base && !first {
		return
	}
	if draft == s.document.base {
		draft = saved
	} else if !first {
		draft, words = s.merged(ctx, draft, saved)
	}
	if overridden, err := draft.With(s.request.Sets...); err == nil {
		draft = overridden
	} else if s.request.Sets != nil {
		words = "--set is left out: " + refusal(err)
	}
	s.update(func() {
		s.document.base = saved
		s.history.add(draft, false)
		if words != "" {
			s.say(words)
		}
	})
}

// merged returns a file's new text with as much of a draft as suits it, and what to say of the rest.
func (s *Session) merged(ctx context.Context, draft, saved scene.Draft) (_ scene.Draft, words string) {
	const undo = " Undo brings back what you had here."
	merged, lost, err := draft.Merged(s.document.base, saved)
	if err == nil {
		_, err = s.load(ctx, merged)
	}
	switch {
	case err == nil && lost == nil:
		return merged, ""
	case err == nil:
		return merged, "The file has changed " + strings.Join(lost, " and ") + " too, and its values stand." + undo
	}
	if seed := draft.Values()["seed"]; seed != s.document.base.Values()["seed"] {
		if drawn, err := saved.With("seed=" + seed); err == nil {
			if _, err := s.load(ctx, drawn); err == nil {
				return drawn, "The file has changed, and of your changes only the cells still suit it." + undo
			}
		}
	}
	return saved, "The file has changed, and your changes do not suit it." + undo
}

// newName is that of a scene in the working folder, which every system allows.
var newName = lazyregexp.New(`^[\pL\pN_][\pL\pN _.,()+-]{0,99}\.yaml$`)

// save writes the present draft over the file that was opened or, if there is none, as a new one. The caller holds
// work.
func (s *Session) save(ctx context.Context, name string) (err error) {
	d, draft := s.document, s.history.present()
	if d.onDisk {
		err = s.overwrite(ctx, draft)
	} else {
		d.path = strings.TrimSuffix(strings.TrimSpace(name), ".yaml") + ".yaml"
		err = saveNew(d.path, draft)
	}
	if err != nil {
		return err
	}
	d.base = draft
	d.onDisk = true
	s.watcher.add(d.path)
	s.update(func() {
		s.document = d
		words := "Saved as " + filepath.Base(d.path) + "."
		if s.problem != nil {
			words += " It has a mistake, and will not render until that is mended."
		}
		s.say(words)
	})
	return nil
}

func saveNew(name string, draft scene.Draft) error {
	if !newName.MatchString(name) {
		return mistake.New("a new scene goes in the folder where lifereel was started", "give it a plain name")
	}
	err := atomicfile.WriteNew(name, []byte(draft))
	if errors.Is(err, fs.ErrExist) {
		return mistake.New("there is a file called "+name+" already", "choose another name")
	}
	return err
}

// overwrite keeps the file's line endings, its byte order mark, and any link that leads to it.
func (s *Session) overwrite(ctx context.Context, draft scene.Draft) error {
	const byteOrderMark = "\ufeff"
	path, err := filepath.EvalSymlinks(s.document.path)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicfile.WriteNew(s.document.path, []byte(draft))
	}
	if err != nil {
		return err
	}
	before, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text := string(draft)
	if bytes.Contains(before, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(before, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	_, err = atomicfile.Write(path, true, func(w io.Writer) error {
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
		// As late as can be, so that next to no time is left for another program's save.
		if now, _, err := scene.DraftOf(ctx, scene.Request{Source: path}); err != nil || now != s.document.base {
			return mistake.New("the file has just been changed by another program",
				"look at the result, and save again")
		}
		return nil
	})
	return err
}
