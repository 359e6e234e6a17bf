package preview_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

// threeCells is a scene, but for its rule, whose cell at x, 0 is in the middle of the x'th ten pixels.
const threeCells = `version: 1
seed: {cells: "o!", at: [0, 0]}
time: {to: 9}
camera: {region: [0, 0, 3, 1]}
canvas: {cell: 10}
`

const (
	ownRule = "rule: {states: [ground, spark, ash], changes: [{from: spark, to: ash}]}"
	// fading is a table in which state 1 becomes state 2.
	fading = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n"
)

func (s served) act(format string, values ...any) {
	s.t.Helper()
	action := fmt.Sprintf(format, values...)
	if status, why := s.ask("POST", "/action", action); status >= http.StatusBadRequest {
		s.t.Fatalf("%s gives %d, %s", action, status, why)
	}
}

// stroke drags from one cell of threeCells to another.
func (s served) stroke(from, to int) {
	s.t.Helper()
	s.act(`{"name": "draw", "on": true, "points": [[%d, 5], [%d, 5]]}`, 10*from+5, 10*to+5)
}

// expect checks the seed and the rule of the scene that the page offers to copy.
func (s served) expect(what, rule string, cells Cells) {
	s.t.Helper()
	s.save("copy.yaml", s.get("/scene"))
	source := Must(scene.Load(s.t.Context(), s.request("copy.yaml"))).First().FirstLayer().Source
	if !strings.Contains(source.Rule.String(), rule) {
		s.t.Fatalf("%s: the rule is %v", what, source.Rule)
	}
	Same(s.t, what, source.Seed, cells)
}

func TestAClickTakesACellThroughEachState(t *testing.T) {
	for _, tt := range []struct{ text, rule string }{{ownRule, "spark"}, {"rule: other.rule", "Fading"}} {
		s := serve(t, threeCells)
		s.save("other.rule", fading)
		s.save("s.yaml", "title: later\n"+threeCells+tt.text)
		s.await(`"title":"later"`)
		s.stroke(0, 1)
		s.expect("a drag from state 1", tt.rule, Draw("22"))
		s.stroke(2, 2)
		s.expect("a click on nothing", tt.rule, Draw("221"))
		s.stroke(1, 1)
		s.expect("a click on the last state", tt.rule, Draw("2.1"))
		s.act(`{"name": "paste", "text": %q}`, strings.Replace(s.get("/rle"), "B.A!", "ABA!", 1))
		s.expect("its own RLE", tt.rule, Draw("121"))
		s.act(`{"name": "clear"}`)
		s.expect("cleared", tt.rule, Cells{})
	}
}

func TestAPastedPatternKeepsItsAutomatonThroughEdits(t *testing.T) {
	for _, tt := range []struct{ rule, after string }{
		{"WireWorld", ""}, {"Beside", ""}, {"Fading", fading},
	} {
		s := serve(t, threeCells+ownRule)
		s.save("Beside.rule", strings.Replace(fading, "Fading", "Beside", 1))
		rle := "#CXRLE Pos=0,0\nx = 2, y = 1, rule = " + tt.rule + "\nAB!\n" + tt.after
		s.act(`{"name": "paste", "text": %s}`, strconv.Quote(rle))
		s.expect("pasted", tt.rule, Draw("12"))
		s.act(`{"name": "fit"}`)
		s.stroke(0, 0)
		s.expect("drawn on", tt.rule, Draw("22"))
	}
}

func TestAClickErasesBesideWallsAndLeavesThem(t *testing.T) {
	s := serve(t, strings.Replace(threeCells, `"o!"`, `"x = 3, y = 1, rule = LifeHistory\nA.F!"`, 1))
	s.stroke(0, 0)
	s.expect("erased", "LifeHistory", Draw("..2"))
}
