package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// sceneFolder holds a scene and the files that it may name, and runs commands on it in this process.
// It takes over the standard streams meanwhile, so a test that uses one cannot be parallel.
type sceneFolder string

func newSceneFolder(t *testing.T) sceneFolder {
	greys := image.NewGray(image.Rect(0, 0, 12, 10))
	for i := range greys.Pix {
		greys.Pix[i] = uint8(i * 37)
	}
	var picture bytes.Buffer
	Must(0, png.Encode(&picture, greys))
	folder := sceneFolder(t.TempDir())
	Must(0, os.WriteFile(folder.path("greys.png"), picture.Bytes(), 0o666))
	Must(0, os.WriteFile(folder.path("glider.rle"), []byte("x = 3, y = 3\nbo$2bo$3o!\n"), 0o666))
	Must(0, os.WriteFile(folder.path("shore.hex"), []byte("264653\neecc66\ne76f51\n"), 0o666))
	Must(0, os.WriteFile(folder.path("mono.ttf"), gomono.TTF, 0o666))
	const spread = "@RULE spread\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"
	Must(0, os.WriteFile(folder.path("spread.rule"), []byte(spread), 0o666))
	const params = `"params": {"R": 3, "T": 10, "b": "1", "m": 0.2, "s": 0.1}`
	const animals = `[{"code": "D1", ` + params + `, "cells": "2o$2o!"},
		{"name": "Bar", ` + params + `, "cells": "5o!"}]`
	Must(0, os.WriteFile(folder.path("animals.json"), []byte(animals), 0o666))
	const kickAndC = "MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60MTrk\x00\x00\x00\x0c" +
		"\x00\x99\x24\x64\x30\x90\x3c\x64\x60\xff\x2f\x00"
	Must(0, os.WriteFile(folder.path("song.mid"), []byte(kickAndC), 0o666))
	const click = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xbb\x00\x00\x00\x77\x01\x00" +
		"\x02\x00\x10\x00data\x04\x00\x00\x00\x00\x40\x00\xc0"
	Must(0, os.WriteFile(folder.path("song.wav"), []byte(click), 0o666))
	return folder
}

func (f sceneFolder) path(name string) string { return filepath.Join(string(f), name) }

// write saves a scene and returns its text. Outputs whose names start with "out" get a name for each variation.
func (f sceneFolder) write(tree sceneTree) string {
	text := string(Must(json.Marshal(tree)))
	varied, _ := tree["vary"].(sceneTree)
	for _, path := range slices.Sorted(maps.Keys(varied)) {
		text = strings.ReplaceAll(text, `"out.`, `"out.{`+path+`}.`)
	}
	Must(0, os.WriteFile(f.path("scene.yaml"), []byte(text), 0o666))
	return text
}

// outcome is what one command did.
type outcome struct {
	status  int
	printed string            // on both streams
	files   map[string]string // the contents of each, by name, without the hidden ones
}

// run runs a command on the scene, with an empty output folder.
func (f sceneFolder) run(command string, flags ...string) outcome {
	out := f.path("out")
	Must(0, os.RemoveAll(out))
	status := f.execute(append([]string{command, f.path("scene.yaml"), "--out-dir", out}, flags...))
	files := map[string]string{}
	entries, _ := os.ReadDir(out) // there is no folder if nothing was written
	for _, entry := range slices.DeleteFunc(entries, isHidden) {
		files[entry.Name()] = string(Must(os.ReadFile(filepath.Join(out, entry.Name()))))
	}
	return outcome{status: status, printed: string(Must(os.ReadFile(f.path("printed")))), files: files}
}

func isHidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

func (f sceneFolder) execute(args []string) (status int) {
	printed := Must(os.Create(f.path("printed")))
	stdout, stderr := os.Stdout, os.Stderr
	cores := runtime.GOMAXPROCS(0) // --jobs lowers it
	defer func() {
		os.Stdout, os.Stderr = stdout, stderr
		runtime.GOMAXPROCS(cores)
		Must(0, printed.Close())
	}()
	os.Stdout, os.Stderr = printed, printed
	root := newRootCommand()
	root.SetArgs(args)
	return report(printed, root.Execute())
}
