package overlay

import (
	"image"
	"image/color"
	"math/big"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// Every slot shows three cells by three, from the origin, at 100 pixels to a cell.
var (
	viewportSize = image.Pt(300, 300)
	region       = life.NewRect(0, 0, 3, 3)
)

func tally(generation, population int64) replay.Tally {
	return replay.Tally{replay.Generation: big.NewInt(generation), replay.Population: big.NewInt(population)}
}

func slotWith(overlays ...Overlay) Slot {
	ramp := palette.Ramp{Colors: []color.NRGBA{nearBlack}, Background: white, Span: 1}
	look := paint.NewLook(paint.Style{Colors: Must(ramp.Table())})
	return Slot{Overlays: overlays, Look: look, Widest: tally(99, 99), Reach: region}
}

func captionOf(words string, place Place) Overlay {
	return Overlay{Kind: Caption, Text: Template{{Words: words}}, Place: place}
}

// page is slots in two columns, as they are drawn at one moment.
type page struct {
	area      image.Rectangle
	viewports []image.Rectangle
	drawings  []surface.Drawing
}

func drawPage(m Moment, slots ...Slot) page {
	layout := NewLayout(Contents{Slots: slots, Columns: min(len(slots), 2), Background: white}, 20, 1)
	p := page{area: image.Rectangle{Max: layout.Around(viewportSize)}}
	p.viewports = layout.Arrange(p.area, func(image.Point) image.Point { return viewportSize })
	pose := paint.Pose{X: big.NewRat(3, 2), Y: big.NewRat(3, 2), Scale: big.NewRat(100, 1)}
	var moments []Moment
	for i, box := range p.viewports {
		view := paint.NewView(paint.Viewport{Box: box, Area: box, Limit: region}, pose)
		m.Frame = &paint.Frame{Look: slots[i].Look, View: view, Cells: m.Alive}
		moments = append(moments, m)
		layout.PlaceLabels(i, []Glimpse{{At: m.At, View: view, Cells: m.Alive}})
	}
	p.drawings = layout.Drawings(white, moments)
	return p
}

func (p page) texts() (texts []surface.Text) {
	for _, d := range p.drawings {
		texts = append(texts, d.Texts...)
	}
	return texts
}

// words returns all the page's lines of text, sorted.
func (p page) words() string {
	var lines []string
	for _, text := range p.texts() {
		lines = append(lines, text.Words)
	}
	slices.Sort(lines)
	return strings.Join(lines, "|")
}

func boxOfText(t surface.Text) surface.Box {
	return surface.Hull(t.At, t.At.Plus(pt(t.Font.Width(t.Words), -t.Font.CapHeight()).Times(t.Size)))
}

func TestOverlaysOverTheCellsTakeNoRoom(t *testing.T) {
	p := drawPage(Moment{}, slotWith(captionOf("a", TopLeft)))
	if p.area.Size() != viewportSize || p.viewports[0] != p.area {
		t.Errorf("the page is %v and its viewport %v", p.area, p.viewports[0])
	}
}

func TestNoTextCoversAnotherOrLeavesThePage(t *testing.T) {
	label := Overlay{Kind: Mark, Text: Template{{Words: "label"}}, At: &Anchor{new(big.Rat), new(big.Rat)}}
	slot := slotWith(
		captionOf("above", Above), captionOf("below", Below), Overlay{Kind: Axes}, label, label,
		captionOf("first", TopLeft), captionOf("second", TopLeft),
		captionOf("third", Bottom), captionOf("fourth", Bottom),
	)
	p := drawPage(Moment{}, slot, slot, slot)
	texts := p.texts()
	if want := 3 * 14; len(texts) != want {
		t.Fatalf("want %d lines, got %s", want, p.words())
	}
	for i, text := range texts {
		box := boxOfText(text)
		if !box.Pixels().In(p.area) {
			t.Errorf("%q leaves the page", text.Words)
		}
		for _, other := range texts[:i] {
			if box.Overlaps(boxOfText(other)) {
				t.Errorf("%q covers %q", text.Words, other.Words)
			}
		}
	}
}

func TestAnOverlayShowsFromItsFirstGenerationToItsLast(t *testing.T) {
	timed := captionOf("seen", Above)
	timed.During = timeline.During{{
		From: timeline.Moment{Generation: big.NewInt(2)},
		To:   timeline.Moment{Generation: big.NewInt(3)},
	}}
	for generation, want := range []string{"", "", "seen", "seen", ""} {
		m := Moment{At: timeline.Instant{Generation: big.NewInt(int64(generation))}}
		if got := drawPage(m, slotWith(timed)).words(); got != want {
			t.Errorf("generation %d shows %q, want %q", generation, got, want)
		}
	}
}

func TestSlotsShareALegendOnlyIfItsColoursAgree(t *testing.T) {
	withKey := func(swatch paint.Swatch) Slot {
		slot := slotWith(Overlay{Kind: Legend, Place: Below})
		slot.Key = []Entry{{Words: "alive", Swatches: []paint.Swatch{swatch}}}
		return slot
	}
	pale := withKey(paint.Swatch{Color: white})
	dark := withKey(paint.Swatch{Color: nearBlack})
	if got := drawPage(Moment{}, dark, dark).words(); got != "alive" {
		t.Errorf("with one colour, got %q", got)
	}
	if got := drawPage(Moment{}, dark, pale).words(); got != "alive|alive" {
		t.Errorf("with two colours, got %q", got)
	}
}

func TestCountsAreWrittenInTheirCells(t *testing.T) {
	// A live cell shows its count even when that is 0.
	m := Moment{Counted: region, Alive: Draw("o../.../...").Snapshot(), Counts: []int32{0, 1, 0, 1, 1, 0, 0, 0, 0}}
	got := []byte(".../.../...")
	for _, text := range drawPage(m, slotWith(Overlay{Kind: Counts})).texts() {
		centre := boxOfText(text).Centre()
		got[int(centre.Y/100)*4+int(centre.X/100)] = text.Words[0]
	}
	if want := "01./11./..."; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPlotHasRoundAxesAndTheMomentsFigures(t *testing.T) {
	slot := slotWith(Overlay{Kind: Plot, Place: Below, Series: []replay.Figure{replay.Population}})
	slot.History = []replay.Tally{tally(0, 5), tally(1, 70), tally(2, 30)}
	slot.Widest = tally(2, 70)
	const want = "0|0|1|2|20|40|60|80|generation 1|population 70"
	if got := drawPage(Moment{Tally: tally(1, 70)}, slot).words(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
