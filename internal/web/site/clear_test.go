package site_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web/site"
)

const (
	recordFile = ".lifereel-gallery.json"
	stillScene = "version: 1\nseed: block\ncanvas: {cell: 2}\noutputs: [a.png]\n"
	// onlyKept is a gallery of one stillScene, called kept.
	onlyKept = recordFile + " index.html kept kept/files kept/files/a.png kept/index.html kept/kept.yaml" +
		" kept/piece.png kept/thumbnail.png"
)

// save writes a file with its folders, and returns its path.
func save(dir, name, text string) string {
	path := filepath.Join(dir, name)
	Must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	Must(0, os.WriteFile(path, []byte(text), 0o666))
	return path
}

// rebuild builds a gallery, and returns its warnings.
func rebuild(t *testing.T, dir string, sources ...string) string {
	t.Helper()
	var warnings []string
	var options run.Options
	options.Warn = func(message string) { warnings = append(warnings, message) }
	if _, err := site.Build(t.Context(), sources, scene.Request{OutDir: dir}, options); err != nil {
		t.Fatal(err)
	}
	return strings.Join(warnings, "\n")
}

// expectTree compares all that is under a folder, the folders too, with some names.
func expectTree(t *testing.T, dir, want string) {
	t.Helper()
	var names []string
	Must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	if got := strings.Join(names[1:], " "); got != want {
		t.Errorf("%s holds\n%s, want\n%s", filepath.Base(dir), got, want)
	}
}

func TestBuildingAgainLeavesWhatAFreshBuildWould(t *testing.T) {
	scenes, dir := t.TempDir(), t.TempDir()
	save(scenes, "cells/dot.rle", "x = 1, y = 1\no!")
	kept := save(scenes, "kept.yaml", "version: 1\nseed: cells/dot.rle\ntime: {to: 1}\noutputs: [deep/er/a.gif]\n")
	rebuild(t, dir, kept, save(scenes, "gone.yaml", stillScene))
	if warnings := rebuild(t, dir, save(scenes, "kept.yaml", stillScene)); warnings != "" {
		t.Error(warnings)
	}
	expectTree(t, dir, onlyKept)
}

func TestBuildingAgainDeletesNothingOfTheUsers(t *testing.T) {
	scenes, dir := t.TempDir(), t.TempDir()
	kept, gone := save(scenes, "kept.yaml", stillScene), save(scenes, "gone.yaml", stillScene)
	rebuild(t, dir, kept, gone)
	Must(0, os.CopyFS(filepath.Join(dir, "copy"), os.DirFS(filepath.Join(dir, "gone"))))
	for _, name := range []string{"CNAME", "kept/notes.txt", "gone/files/mine.png", "gone/thumbnail.png"} {
		save(dir, name, "mine")
	}
	Must(0, os.Remove(filepath.Join(dir, "gone/gone.yaml")))
	Must(0, os.Symlink(gone, filepath.Join(dir, "gone/gone.yaml")))

	warnings := rebuild(t, dir, kept)
	for _, name := range []string{"gone/thumbnail.png", "gone", "copy"} {
		if !strings.Contains(warnings, filepath.Join(dir, name)+" is no longer part of the gallery") {
			t.Errorf("nothing is said of %s in:\n%s", name, warnings)
		}
	}
	expectTree(t, filepath.Join(dir, "gone"), "files files/mine.png gone.yaml thumbnail.png")
	expectTree(t, filepath.Join(dir, "copy"), "files files/a.png gone.yaml index.html piece.png thumbnail.png")
	Must(os.Stat(filepath.Join(dir, "CNAME")))
	Must(os.Stat(filepath.Join(dir, "kept/notes.txt")))

	rebuild(t, dir, kept, gone) // the piece can come back to its folder
	Must(os.Stat(filepath.Join(dir, "gone/index.html")))
}

func TestAFileThatAGalleryIsBuiltFromStays(t *testing.T) {
	scenes, dir := t.TempDir(), t.TempDir()
	rebuild(t, dir, save(scenes, "a.yaml", "version: 1\nseed: block\noutputs: [b.rle]\n"))
	rebuild(t, dir, save(dir, "a/a.yaml", "version: 1\nseed: files/b.rle\noutputs: [a.png]\n"))
	rebuild(t, dir, save(scenes, "other.yaml", stillScene))
	expectTree(t, filepath.Join(dir, "a"), "a.yaml files files/b.rle")
}

func TestNothingOutsideAGalleryIsDeleted(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "site")
	source := save(t.TempDir(), "a.yaml", stillScene)
	mine := save(parent, "outside/mine.txt", "mine")
	sum := sha256.Sum256([]byte("mine"))
	save(dir, recordFile, fmt.Sprintf(
		`{"files": {"../outside/mine.txt": "%[1]x", "link/mine.txt": "%[1]x", %[2]q: "%[1]x"}}`, sum, mine))
	Must(0, os.Symlink(filepath.Dir(mine), filepath.Join(dir, "link")))
	rebuild(t, dir, source)
	expectTree(t, filepath.Dir(mine), "mine.txt")
}

func TestWithoutItsRecordAGalleryOnlyWarns(t *testing.T) {
	scenes, dir := t.TempDir(), t.TempDir()
	kept := save(scenes, "kept.yaml", stillScene)
	rebuild(t, dir, kept, save(scenes, "gone.yaml", stillScene))
	record := save(dir, recordFile, "{")
	if _, err := build(t, dir, kept); err == nil || !strings.Contains(err.Error(), "is damaged") {
		t.Errorf("a damaged record gives %v", err)
	}
	Must(0, os.Remove(record))
	if warnings := rebuild(t, dir, kept); !strings.Contains(warnings, filepath.Join(dir, "gone")) {
		t.Errorf("the warnings are %q", warnings)
	}
	expectTree(t, filepath.Join(dir, "gone"), "files files/a.png gone.yaml index.html piece.png thumbnail.png")
}

func TestWhatAnInterruptedBuildWroteIsClearedAwayByTheNext(t *testing.T) {
	scenes, dir := t.TempDir(), t.TempDir()
	kept := save(scenes, "kept.yaml", stillScene)
	rebuild(t, dir, kept)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var options run.Options
	options.Progress = func(_ string, done, _ int) {
		if done == 1 {
			interrupt()
		}
	}
	sources := []string{save(scenes, "whole.yaml", stillScene), save(scenes, "begun.yaml", stillScene)}
	if _, err := site.Build(ctx, sources, scene.Request{OutDir: dir}, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted build gives %v", err)
	}
	for _, piece := range []string{"kept", "whole", "begun"} {
		Must(os.Stat(filepath.Join(dir, piece, "index.html")))
	}
	rebuild(t, dir, kept)
	expectTree(t, dir, onlyKept)
}
