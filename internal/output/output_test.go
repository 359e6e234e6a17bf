package output

import (
	"image"
	"image/color"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/internal/web"
	"github.com/lifereel/lifereel/life"
)

func TestEveryRowOfTheTableIsWhole(t *testing.T) {
	for _, f := range formats {
		needsOpen := f.Holds != OnePicture || slices.Contains(f.Keys, "pages")
		if (f.newPageWriter != nil) != (f.Holds == OnePicture) || (f.open != nil) != needsOpen {
			t.Errorf("%s lacks a writer, or has one that nothing calls", f.Name)
		}
		if f.Holds == Film && (f.checkRate == nil || f.checkSize == nil) {
			t.Errorf("%s has no limits", f.Name)
		}
		for _, extension := range f.Extensions {
			if FormatOf(strings.ToUpper(extension)) != f {
				t.Errorf("%s does not lead to %s", extension, f.Name)
			}
		}
	}
}

func TestEachFormatKnowsItsLimits(t *testing.T) {
	of := func(extension string) Output { return Output{Format: FormatOf(extension), Path: "a" + extension} }
	_, brainInCells := of(".cells").CheckRule(Must(life.ParseRule("Brian's Brain")))
	tests := []struct {
		name    string
		err     error
		refused bool
	}{
		{"a GIF's shortest delay of 2/100 s", of(".gif").CheckRate(big.NewRat(50, 1)), false},
		{"a GIF any faster", of(".gif").CheckRate(big.NewRat(51, 1)), true},
		{"a video at 60", of(".mp4").CheckRate(big.NewRat(60, 1)), false},
		{"a PDF's 200 inches", of(".pdf").CheckSize(image.Pt(20_000, 1), 100), false},
		{"a PDF any wider", of(".pdf").CheckSize(image.Pt(20_001, 1), 100), true},
		{"a PNG that no video could hold", of(".png").CheckSize(image.Pt(20_000, 2), 0), false},
		{"such a video", of(".webm").CheckSize(image.Pt(20_000, 2), 0), true},
		{"a PDF's screen", of(".pdf").CheckBlend(paint.Screen), false},
		{"add, which a PDF lacks", of(".pdf").CheckBlend(paint.Add), true},
		{"add in SVG", of(".svg").CheckBlend(paint.Add), false},
		{"three states in plaintext", brainInCells, true},
	}
	for _, tt := range tests {
		if (tt.err != nil) != tt.refused {
			t.Errorf("%s: got %v", tt.name, tt.err)
		}
	}
}

// listened writes generations 0 and 1 of a blinker to a sink that listens, and returns the file.
func listened(t *testing.T, name string, panels []string) string {
	out := Output{Format: FormatOf(filepath.Ext(name)), Path: filepath.Join(t.TempDir(), name)}
	one := big.NewRat(1, 1)
	clock := &timeline.Clock{From: big.NewInt(0), To: big.NewInt(1), Speed: one, FPS: one}
	shot := Shot{Panels: panels, Runs: func(all []*replay.Cursor) []*replay.Cursor { return all }}
	work := &Work{Time: timeline.NewShots(clock), Shots: []Shot{shot}}
	sink := Must(out.Open(t.Context(), work))
	defer sink.Discard()
	run := replay.NewCursor(replay.Source{Seed: Draw("ooo").Snapshot()}, life.Options{})
	Must(0, sink.(ListeningSink).Listen(t.Context(), []*replay.Cursor{run}, nil))
	result := Must(sink.Finish(t.Context()))
	if _, err := os.Stat(out.Path); err == nil {
		t.Error("the file has its name before it is committed")
	}
	Must(0, sink.Commit())
	text := string(Must(os.ReadFile(out.Path)))
	if result.Bytes != int64(len(text)) {
		t.Errorf("%d bytes are reported as %d", len(text), result.Bytes)
	}
	return text
}

func TestATableHasARowForEachGenerationAndKeepsTitlesAsText(t *testing.T) {
	const want = "panel,generation,population,births,deaths,x,y,width,height\n" +
		"'=1+1,0,3,3,0,0,0,3,1\n" +
		"'=1+1,1,3,2,2,1,-1,1,3\n"
	if got := listened(t, "a.csv", []string{"=1+1"}); got != want {
		t.Errorf("got %q", got)
	}
}

func TestAPatternFileHasTheLastGeneration(t *testing.T) {
	if got := listened(t, "a.rle", nil); !strings.Contains(got, "o$o$o!") {
		t.Errorf("got %q", got)
	}
}

func TestOnlyChangedPixelsAreKeptIfThatIsSmaller(t *testing.T) {
	stripes := &image.Paletted{
		Pix:     []uint8{0, 1, 0, 1, 0, 1, 0, 0},
		Stride:  8,
		Rect:    image.Rect(0, 0, 8, 1),
		Palette: color.Palette{color.Black, color.White},
	}
	const blank = 2
	got := changes(stripes, []uint8{0, 1, 0, 1, 0, 1, 0, 1})
	if want := append(slices.Repeat([]uint8{blank}, 7), 0); !slices.Equal(bytesOf(got), want) {
		t.Errorf("got %v", bytesOf(got))
	}
	if got := changes(stripes, []uint8{1, 0, 1, 0, 1, 0, 1, 1}); got != nil {
		t.Errorf("a picture in which everything changed gives %v", got)
	}
}

func TestAPagesChaptersStartAtTheirFirstFrames(t *testing.T) {
	clock := &timeline.Clock{From: big.NewInt(0), To: big.NewInt(1), Speed: big.NewRat(1, 1), FPS: big.NewRat(10, 1)}
	work := &Work{Time: timeline.NewShots(clock), Frames: 20, Chapters: []Chapter{
		{Title: "a", Start: big.NewRat(1, 2)},
		{Title: "between two frames", Start: big.NewRat(101, 100)},
		{Title: "b", Start: big.NewRat(105, 100)},
		{Title: "after the last", Start: big.NewRat(195, 100)},
	}}
	want := []web.Chapter{{Title: "a", Frame: 5}, {Title: "b", Frame: 11}}
	if got := work.chaptersByFrame(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
