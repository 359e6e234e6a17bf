package run_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
)

func (r *rendered) table(name string) [][]string {
	return Must(csv.NewReader(bytes.NewReader(r.bytes(name))).ReadAll())
}

func TestATableHasARowOfKnownFactsForEachVariation(t *testing.T) {
	r := render(t, `world: {size: 400x400, edges: dead}
time: {generation: 200}
vary: {seed: [block, diehard, r-pentomino], "=mood": [{title: "@a"}]}
outputs: all.csv`)
	const want = "n,seed,'=mood,population,density,settles_at,notes\n" +
		"1,block,'@a,4,0.000025,0,\n2,diehard,'@a,0,0.000000,130,\n3,r-pentomino,'@a,120,0.000750,,\n"
	if got := string(r.bytes("all.csv")); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestRangesHaveStepsAndDrawsAreSeededAndDiffer(t *testing.T) {
	const text = "seed: {soup: {size: 4x4}}\ntime: {to: 0}\noutputs: a.csv\n"
	column := func(r *rendered) (values []string) {
		for _, row := range r.table("a.csv")[1:] {
			values = append(values, row[1])
		}
		return values
	}
	got := column(render(t, text+"vary: {seed.soup.density: 0.1..0.3 by 0.05}"))
	if fmt.Sprint(got) != "[0.10 0.15 0.20 0.25 0.30]" {
		t.Errorf("the steps are %v", got)
	}
	// From the state 0, SplitMix64 gives 0xe220a8397b1dcdaf and then 0x6e789e6aa1b965f4.
	got = column(render(t, text+"vary: {seed.soup.seed: 0..65535}\ndraw: {count: 2, seed: 0}"))
	if fmt.Sprint(got) != fmt.Sprint([]int{0xcdaf, 0x65f4}) {
		t.Errorf("the draw has %v", got)
	}
	all := column(render(t, text+"vary: {seed.soup.seed: 1..5}\ndraw: {count: 99}"))
	if slices.Sort(all); fmt.Sprint(all) != "[1 2 3 4 5]" {
		t.Errorf("a draw of more than there are has %v", all)
	}
}

const moods = `seed: {soup: {size: 16x16}}
time: {generation: 40}
canvas: {size: 900x900}
vary:
  seed.soup.seed: 1..1000
  seed.soup.density: 0.02..0.6
  mood: [{title: reef, rule: Coral, style.palette: ocean}, {title: city, rule: Maze}]
draw: {count: 16}
pick: {count: 3}
outputs: ["{n}-{mood}.png", sheet.png, sheet.pdf, all.csv]`

func TestAPickIsTheSameOnAnyCoresAndItsTableMakesEachAgain(t *testing.T) {
	one, two := renderOn(t, 1, moods), renderOn(t, 2, moods)
	rows := one.table("all.csv")
	if len(rows) != 4 || one.fileCount() != 6 || !bytes.Equal(one.bytes("sheet.png"), two.bytes("sheet.png")) {
		t.Fatalf("%d files, and the tables %v and %v", one.fileCount(), rows, two.table("all.csv"))
	}
	for _, row := range rows[1:] {
		again := render(t, moods, "seed.soup.seed="+row[1], "seed.soup.density="+row[2], "mood="+row[3],
			"outputs=a.png")
		if !bytes.Equal(again.bytes("a.png"), one.bytes(row[0]+"-"+row[3]+".png")) || Must(strconv.Atoi(row[4])) < 20 {
			t.Errorf("%v is a speck, or is not made again", row)
		}
	}
	if text := Tool(t, "pdftotext", one.path("sheet.pdf"), "-"); !strings.Contains(text, "seed "+rows[2][1]) {
		t.Errorf("the sheet says %q", text)
	}
}

func TestPicksByLifespanAndActivity(t *testing.T) {
	const text = "time: {generation: 160}\nvary: {seed: [block, pulsar, diehard, blinker]}\noutputs: a.csv\n"
	for by, want := range map[string]string{"lifespan": "diehard", "activity": "pulsar"} {
		if rows := render(t, text+"pick: {count: 1, by: "+by+"}").table("a.csv"); len(rows) != 2 || rows[1][1] != want {
			t.Errorf("by %s, it keeps %v", by, rows)
		}
	}
}

func TestAChartPutsEachMeanAtItsHeight(t *testing.T) {
	r := render(t, `time: {to: 0}
vary: {seed: [blinker, beehive], style.gap: [0, 0.1]}
outputs: [{file: a.png, plot: {x: seed, y: population}}]`)
	chart := r.png("a.png")
	within := func(area image.Rectangle, c color.NRGBA) image.Rectangle {
		return boxOfColour(chart.(interface {
			SubImage(image.Rectangle) image.Image
		}).SubImage(area), c)
	}
	ink := color.NRGBA{0x12, 0x3f, 0x8c, 0xff}
	three, six := within(image.Rect(200, 100, 800, 850), ink), within(image.Rect(800, 100, 1500, 850), ink)
	rules := within(image.Rect(1500, 0, 1501, 1000), color.NRGBA{0xb0, 0xb0, 0xb0, 0xff})
	middle := (rules.Min.Y + rules.Max.Y) / 2
	if three.Min.Y > middle || three.Max.Y < middle || six.Max.Y > middle-300 {
		t.Errorf("on a scale over %v, 3 is at %v and 6 at %v", rules, three, six)
	}
}

func TestAPageAuditionsEachVariation(t *testing.T) {
	r := render(t, `time: {length: 1s}
music: {}
canvas: {size: 64x48}
vary: {seed: [blinker, glider], title: ["<i>"]}
outputs: all.html`)
	tab := browsertest.Open(t, "file://"+r.path("all.html"))
	tab.Click(`[data-number="2"]`)
	tab.Expect("chosen.textContent", "2 glider · <i>")
	tab.Expect("player.contentWindow.mute?.hidden + player.contentWindow.play?.ariaLabel", "falsePause")
	tab.Expect("document.querySelector('img').naturalWidth", "64")
	tab.Photograph("audition", 1000, 600)
}
