package scene

import (
	"image/color"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/palette"
)

func TestEachKindOfSourceGetsItsVersionsDefaults(t *testing.T) {
	const file = "x = 3, y = 1\n3o!"
	tests := []struct {
		source, text, set string
		look, notes       int
	}{
		{"-", "version: 1\nseed: glider", "title=a", 1, 1},
		{"-", "version: 2\nseed: glider", "title=a", 2, 2},
		{"glider", "", "title=a", 2, 2},
		{"-", file, "style.gap=0", 2, 1},
		{"-", file, "version=2", 2, 2},
		{"-", file, "version=1", 1, 1},
	}
	for _, tt := range tests {
		request := Request{Source: tt.source, Stdin: strings.NewReader(tt.text), Sets: []string{tt.set}}
		keys := Must(Load(t.Context(), request)).resolve(0)[0].keys
		if keys.style.value.defaults != versionDefaults[tt.look].look ||
			keys.music.value.defaults != versionDefaults[tt.notes].notes {
			t.Errorf("%+v: got %+v and %+v", tt, keys.style.value.defaults, keys.music.value.defaults)
		}
	}
}

func rampOf(t *testing.T, text string) (palette.Ramp, error) {
	project, err := Load(t.Context(), Request{Source: "-", Stdin: strings.NewReader("seed: glider\n" + text)})
	if err != nil {
		return palette.Ramp{}, err
	}
	return project.First().FirstLayer().Style.Colors.Ramp(), nil
}

func TestATrailFollowsItsVersionAndItsKeys(t *testing.T) {
	firstOfTrail := func(name string) color.NRGBA {
		p, _ := palette.Named(name)
		return p.TrailColors[0]
	}
	teal, cellsOwn := color.NRGBA{0, 128, 128, 255}, color.NRGBA{}
	tests := []struct {
		text  string
		trail int
		faint bool
		first color.NRGBA
	}{
		{"version: 1", 3, false, cellsOwn},
		{"version: 2", 32, true, firstOfTrail("ember")},
		{"version: 2\nstyle: {palette: [gold, teal], trail: 5}", 5, true, teal},
		{"version: 2\nrule: QuadLife", 32, true, cellsOwn},
		{"version: 2\nrule: Star Wars", 0, true, cellsOwn},
		{"version: 2\nrule: WireWorld", 0, true, cellsOwn},
		{"version: 2\nstyle: {pens: [red]}", 0, false, cellsOwn},
		{"version: 2\nstyle: {trail_palette: [teal, navy], trail: 9}", 9, false, teal},
		{"version: 1\nstyle: {palette: ink, trail_palette: ocean}", 32, true, firstOfTrail("ocean")},
		{"version: 1\nrule: WireWorld\nstyle: {trail_palette: teal}", 32, false, teal},
	}
	for _, tt := range tests {
		ramp := Must(rampOf(t, tt.text))
		first := append(ramp.TrailColors, cellsOwn)[0]
		if ramp.Trail != tt.trail || ramp.Faint != tt.faint || first != tt.first {
			t.Errorf("%q: got %+v", tt.text, ramp)
		}
	}
	for _, rival := range []string{"pens: [red]", "color_by: heat"} {
		_, err := rampOf(t, "version: 2\nstyle: {trail_palette: ocean, "+rival+"}")
		if err == nil || !strings.Contains(err.Error(), "style.trail_palette") {
			t.Errorf("with %s: got %v", rival, err)
		}
	}
}
