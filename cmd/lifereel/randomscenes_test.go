package main

import (
	"flag"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
)

// The command line is read after this, so -rapid.seed and -rapid.checks explore further.
func init() {
	Must(0, flag.Set("rapid.seed", "1"))
	Must(0, flag.Set("rapid.checks", "32"))
	Must(0, flag.Set("rapid.nofailfile", "true"))
}

var (
	// builtInOutputs are the formats that need no outside program.
	builtInOutputs = []string{
		"out.png", "out.svg", "out.pdf", "out.gif", "out.apng", "out.html",
		"out.csv", "out.rle", "out.cells", "out.mid", "out.wav",
	}
	sequenceOutputs = []string{"out.frame%03d.png", "out.frame%03d.svg", "out.frame%03d.pdf"}
)

// TestRandomScenes renders random scenes. One that cannot be planned, or would take long, loses its last keys.
// A panic outside the test's goroutine ends the run; -rapid.log then shows the scene.
func TestRandomScenes(t *testing.T) {
	Heavy(t)
	maker := newSceneMaker()
	folder := newSceneFolder(t)
	var scenes, rendered int
	keys, outputs := map[string]bool{}, map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		stages := grow(t, maker, folder)
		scenes++
		for !acceptedAndQuick(t, folder, stages[len(stages)-1].tree) {
			if len(stages) == 1 {
				return
			}
			stages = stages[:len(stages)*2/3]
		}
		files := renderEveryWay(t, folder)
		rendered++
		for _, stage := range stages[1:] {
			keys[stage.path] = true
		}
		for name := range files {
			outputs["out"+name[strings.LastIndex(name, "."):]] = true
		}
	})
	t.Logf("%d of %d scenes rendered, with %d of %d keys, in %d of %d formats",
		rendered, scenes, len(keys), len(maker.paths), len(outputs), len(builtInOutputs))
	if rendered < scenes*9/10 || len(keys) < len(maker.paths)*3/4 || len(outputs) < len(builtInOutputs) {
		t.Error("too little was tried: want nine tenths of the scenes, three quarters of the keys and every format")
	}
}

// sceneStage is a growing scene, and the key that it gained last.
type sceneStage struct {
	tree sceneTree
	path string
}

// grow makes random changes to a scene, and keeps those that leave it valid.
func grow(t *rapid.T, maker sceneMaker, folder sceneFolder) []sceneStage {
	stages := []sceneStage{{tree: maker.start(t)}}
	for _, change := range rapid.SliceOfN(rapid.Custom(maker.change), 30, 40).Draw(t, "changes") {
		tree := maker.apply(stages[len(stages)-1].tree, change)
		text := folder.write(tree)
		if searchedEnd.MatchString(text) && anyRule.MatchString(text) {
			continue // under a rule that explodes, the search would take its whole budget
		}
		_, err := scene.Load(t.Context(), scene.Request{Source: folder.path("scene.yaml"), OutDir: folder.path("out")})
		if err == nil {
			stages = append(stages, sceneStage{tree, change.Path})
		} else if !mistake.Is(err) {
			t.Fatalf("%s\nfailed to load: %v", text, err)
		}
	}
	return stages
}

// acceptedAndQuick reports whether check accepts a scene and plans little work. What it refuses, render must refuse.
func acceptedAndQuick(t *rapid.T, folder sceneFolder, tree sceneTree) bool {
	t.Logf("scene %s", folder.write(tree))
	checked := folder.run("check")
	if len(checked.files) > 0 {
		t.Fatalf("check wrote files")
	}
	if checked.status == 0 {
		return isQuick(checked.printed)
	}
	made := folder.run("render")
	if checked.status != exitMistake || made.status != exitMistake {
		t.Fatalf("check gave status %d:\n%s\nrender gave %d:\n%s",
			checked.status, checked.printed, made.status, made.printed)
	}
	return false
}

var (
	searchedEnd  = regexp.MustCompile(`"settled"|"loop"`)
	anyRule      = regexp.MustCompile(`\brule\b`)
	plannedSize  = regexp.MustCompile(`\((\d+)x(\d+)`)
	plannedCount = regexp.MustCompile(`(\d+) (?:frames|pages|rows)|generation (\d+)`)
	plannedTime  = regexp.MustCompile(`\.(?:wav|html) .*(?: min | \d\d[.\d]* s\))`)
)

// isQuick reports whether the plan that check printed has only small pictures, few frames and short sounds.
func isQuick(plan string) bool {
	const mostPixels, mostFrames = 50_000, 64
	number := func(text string) float64 { return Must(strconv.ParseFloat(text, 64)) }
	for _, size := range plannedSize.FindAllStringSubmatch(plan, -1) {
		if number(size[1])*number(size[2]) > mostPixels {
			return false
		}
	}
	for _, count := range plannedCount.FindAllStringSubmatch(plan, -1) {
		if number(count[1]+count[2]) > mostFrames {
			return false
		}
	}
	return !plannedTime.MatchString(plan)
}

// renderEveryWay renders the accepted scene on one core, on two, and in shares, and returns its files.
func renderEveryWay(t *rapid.T, folder sceneFolder) map[string]string {
	whole, twoCores := folder.run("render", "-j", "1"), folder.run("render", "-j", "2")
	for _, made := range []outcome{whole, twoCores} {
		if made.status != 0 || len(made.files) == 0 {
			t.Fatalf("check accepts the scene, but render gave status %d:\n%s", made.status, made.printed)
		}
	}
	sameContents(t, "-j 2", twoCores.files, whole.files)
	sharesAddUp(t, folder, whole.files)
	return whole.files
}

var frameName = regexp.MustCompile(`frame(\d+)\.`)

// sharesAddUp renders the frames before a random one, and then the rest, each into an empty folder.
func sharesAddUp(t *rapid.T, folder sceneFolder, whole map[string]string) {
	frames := map[int]map[string]string{}
	for name, content := range whole {
		if match := frameName.FindStringSubmatch(name); match != nil {
			number := Must(strconv.Atoi(match[1]))
			if frames[number] == nil {
				frames[number] = map[string]string{}
			}
			frames[number][name] = content
		}
	}
	// Variations can differ in length, and a share must start within each.
	shortest := 0
	for len(frames[shortest]) == len(frames[0]) && shortest < len(frames) {
		shortest++
	}
	if shortest == 0 {
		return
	}
	cut := evenly(t, shortest)
	for _, share := range [][2]int{{0, cut - 1}, {cut, len(frames) - 1}} {
		want := map[string]string{}
		for number := share[0]; number <= share[1]; number++ {
			maps.Copy(want, frames[number])
		}
		if len(want) == 0 {
			continue
		}
		span := strconv.Itoa(share[0]) + "-" + strconv.Itoa(share[1])
		made := folder.run("render", "--frames", span)
		if made.status != 0 {
			t.Fatalf("--frames %s gave status %d:\n%s", span, made.status, made.printed)
		}
		sameContents(t, "--frames "+span, made.files, want)
	}
}

func sameContents(t *rapid.T, how string, got, want map[string]string) {
	gotNames, wantNames := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))
	if !slices.Equal(gotNames, wantNames) {
		t.Fatalf("%s wrote %v, want %v", how, gotNames, wantNames)
	}
	for _, name := range wantNames {
		if got[name] != want[name] {
			t.Fatalf("%s gave another %s than the whole run on one core", how, name)
		}
	}
}
