package run_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestAPanelHasItsOwnFont(t *testing.T) {
	font := filepath.Join(t.TempDir(), "mono.ttf")
	Must(0, os.WriteFile(font, gomono.TTF, 0o666))
	for _, words := range []string{"title: Hi", "overlays: {text: Hi}"} {
		text := "seed: glider\ncanvas: {size: 200x120}\noutputs: a.png\npanels: [{}, {" + words + "}]"
		if bytes.Equal(render(t, text).bytes("a.png"), render(t, text, "panels.1.style.font="+font).bytes("a.png")) {
			t.Errorf("the font makes no difference to %s", words)
		}
	}
}

func TestAnAPNGStatesItsDPI(t *testing.T) {
	file := render(t, "seed: glider\ncanvas: {size: 40x40, dpi: 300}\noutputs: a.apng").bytes("a.apng")
	if !bytes.Contains(file, []byte("pHYs\x00\x00\x2e\x23")) { // 11,811 pixels to a metre
		t.Error("there is no pHYs chunk for 300 dpi")
	}
}
