package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// debianPython is the one that has Debian's numpy and Pillow.
const debianPython = "/usr/bin/python3"

// track is a folder in which a build of lifereel races a peer.
type track struct {
	*testing.B
	dir, program string
}

// lap is one run of a whole process.
type lap struct {
	seconds, megabytes float64
	printed            string
}

// BenchmarkRace runs lifereel and a peer in turn, and fails unless they agree. It reports the best time of each.
func BenchmarkRace(b *testing.B) {
	NeedTool(b, "bgolly")
	program := filepath.Join(b.TempDir(), "lifereel")
	Tool(b, "go", "build", "-o", program, ".")
	const bosco = "R5,C0,M1,S34..58,B34..45,NM:T1024,1024"
	for _, race := range []struct {
		name string
		run  func(track)
	}{
		{"png", func(t track) { t.film("%04d.png") }},
		{"gif", func(t track) { t.film("film.gif") }},
		{"torus", func(t track) { t.golly("QuickLife", t.soup("2048x2048", 0.35, "B3/S23:T2048,2048"), "1000") }},
		{"plane", func(t track) { t.golly("QuickLife", t.soup("2048x2048", 0.35, "B3/S23"), "5000") }},
		{"metapixel", func(t track) { t.golly("HashLife", t.gollys("metapixel-galaxy.mc.gz"), twoTo(20)) }},
		{"turing", func(t track) { t.golly("HashLife", t.gollys("Turing-Machine-3-state.rle"), twoTo(92)) }},
		{"bosco", func(t track) { t.golly("Larger than Life", t.soup("1024x1024", 0.5, bosco), "600") }},
		{"wireworld", func(t track) { t.golly("RuleLoader", t.gollys("primes.mc"), twoTo(22)) }},
		{"loops", func(t track) { t.golly("RuleLoader", t.gollys("Evoloop.rle"), twoTo(14)) }},
		{"lenia", track.lenia},
	} {
		b.Run(race.name, func(b *testing.B) { race.run(track{b, b.TempDir(), program}) })
	}
}

func twoTo(power uint) string { return new(big.Int).Lsh(big.NewInt(1), power).String() }

func peerScript(name string) string {
	return filepath.Join(Root(), "cmd/lifereel/testdata/peers", name)
}

func (t track) lap(command ...string) lap {
	timed := exec.CommandContext(t.Context(), "time", append([]string{"-f", "%M", "-o", "peak"}, command...)...)
	timed.Dir = t.dir
	start := time.Now()
	printed, err := timed.CombinedOutput()
	seconds := time.Since(start).Seconds()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, printed)
	}
	kilobytes := Must(strconv.ParseFloat(strings.TrimSpace(textOf(t.dir, "peak")), 64))
	return lap{seconds, kilobytes / 1024, string(printed)}
}

// race returns what each side printed. ours is lifereel's arguments, and theirs a whole command.
func (t track) race(ours, theirs []string) (ourAnswer, theirAnswer string) {
	best := [2]lap{{seconds: math.Inf(1)}, {seconds: math.Inf(1)}}
	for t.Loop() {
		for side, command := range [][]string{append([]string{t.program}, ours...), theirs} {
			if last := t.lap(command...); last.seconds < best[side].seconds {
				best[side] = last
			}
		}
	}
	t.ReportMetric(0, "ns/op") // which would be of both sides
	t.ReportMetric(best[0].seconds, "s")
	t.ReportMetric(best[1].seconds, "peer-s")
	t.ReportMetric(best[1].seconds/best[0].seconds, "speed-up")
	t.ReportMetric(best[0].megabytes, "MB")
	t.ReportMetric(best[1].megabytes, "peer-MB")
	return best[0].printed, best[1].printed
}

// scene writes a scene file, and returns its name.
func (t track) scene(format string, values ...any) string {
	text := "version: 2\n" + fmt.Sprintf(format, values...)
	Must(0, os.WriteFile(filepath.Join(t.dir, "scene.yaml"), []byte(text), 0o600))
	return "scene.yaml"
}

// save writes the seed of a scene as a pattern file, and returns its name.
func (t track) save(scene, name string) string {
	t.lap(t.program, "render", scene, "--set", "time={generation: 0}", "-o", name)
	return name
}

func (t track) soup(size string, density float64, rule string) string {
	return t.save(t.scene("seed: {soup: {size: %s, density: %v}}\nrule: %q", size, density, rule), "soup.rle")
}

// gollys returns the path of a file that comes with Golly.
func (t track) gollys(name string) string {
	for path := range strings.SplitSeq(t.lap("dpkg", "--listfiles", "golly").printed, "\n") {
		if filepath.Base(path) == name {
			return path
		}
	}
	t.Fatalf("Golly has no %s", name)
	return ""
}

// figure returns a number from what inspect printed.
func figure(printed, name string) string {
	var figures map[string]json.RawMessage
	Must(0, json.Unmarshal([]byte(printed), &figures))
	return string(figures[name])
}

func (t track) golly(algorithm, pattern, generation string) {
	rules := filepath.Dir(t.gollys("WireWorld.rule")) + "/"
	t.Setenv("LIFEREEL_RULES", rules)
	ours, theirs := t.race(
		[]string{"inspect", pattern, "--generation", generation, "--json"},
		[]string{"bgolly", "-a", algorithm, "-s", rules, "-M", "2000", "-m", generation, "-i", generation, pattern})
	words := strings.Fields(strings.ReplaceAll(theirs, ",", ""))
	if got, want := figure(ours, "population"), words[len(words)-1]; got != want {
		t.Errorf("the population is %s, and Golly's %s", got, want)
	}
}

func (t track) lenia() {
	var orbia []string
	for i := range 64 {
		orbia = append(orbia, fmt.Sprintf("{pattern: orbium, at: [%d, %d]}", i%8*64-256, i/8*64-256))
	}
	scene := t.scene("world: {size: 512x512}\nseed: [%s]", strings.Join(orbia, ", "))
	ours, theirs := t.race(
		[]string{"inspect", scene, "--generation", "500", "--json"},
		[]string{debianPython, peerScript("lenia.py"), t.save(scene, "orbia.rle"), "512", "500"})
	got := Must(strconv.ParseFloat(figure(ours, "mass"), 64))
	if want := Must(strconv.ParseFloat(strings.TrimSpace(theirs), 64)); math.Abs(got-want) > want/100 {
		t.Errorf("the mass is %v, and numpy's %v", got, want)
	}
}

func (t track) film(output string) {
	const background = "#0c0c18"
	var colours []string
	for age := range 33 { // from birth to the end of the span
		colours = append(colours, fmt.Sprintf("#%02x%02x%02x", 255-5*age, 240-7*age, 80+3*age))
	}
	scene := t.scene(`seed: {soup: {size: 240x135, density: 0.35}}
world: {size: 240x135}
time: {to: 299, speed: 25}
canvas: {cell: 8}
style: {palette: %s, background: %q, span: 32, curve: linear, trail: 0, shape: square, gap: 0}`,
		Must(json.Marshal(colours)), background)
	peer := []string{debianPython, peerScript("film.py"), t.save(scene, "soup.cells"), "peer-" + output, background}
	t.race([]string{"render", scene, "--quiet", "-o", "our-" + output}, append(peer, colours...))
	if !bytes.Equal(t.lastFrame("our-"+output).Pix, t.lastFrame("peer-"+output).Pix) {
		t.Error("the last frames differ")
	}
}

func (t track) lastFrame(output string) *image.RGBA {
	screen := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	show := func(frame image.Image) { draw.Draw(screen, frame.Bounds(), frame, frame.Bounds().Min, draw.Over) }
	if filepath.Ext(output) == ".png" {
		show(Must(png.Decode(strings.NewReader(textOf(t.dir, fmt.Sprintf(output, 299))))))
		return screen
	}
	for _, frame := range Must(gif.DecodeAll(strings.NewReader(textOf(t.dir, output)))).Image {
		show(frame)
	}
	return screen
}
