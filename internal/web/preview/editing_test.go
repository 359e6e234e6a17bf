package preview_test

import (
	"fmt"
	"image/gif"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
	"github.com/lifereel/lifereel/internal/scene"
)

func (s served) read(name string) string {
	return string(Must(os.ReadFile(filepath.Join(s.dir, name))))
}

func TestWithNoSourceThePageOpensOnTheGalleryAndSavesOnlyANewFile(t *testing.T) {
	s := served{t: t, dir: t.TempDir()}
	t.Chdir(s.dir)
	s.save("taken.yaml", "mine")
	s.start(scene.Request{}, 0)
	tab := s.open(t)
	tab.Expect("gallery.querySelector('img').naturalWidth > 0", "true")
	tab.Photograph("gallery", 1440, 900)
	click(tab, `[data-name="glider-gun"]`)
	tab.Expect("file.textContent", "glider-gun.yaml")
	for _, name := range []string{"taken", "../outside", filepath.Join(s.dir, "whole"), "a/b", ".hidden", ""} {
		status, why := s.ask("POST", "/action", fmt.Sprintf(`{"name": "save", "text": %q}`, name), "Origin", s.address)
		if status != http.StatusUnprocessableEntity {
			t.Errorf("saving as %q gives %d, %s", name, status, why)
		}
	}
	for _, action := range []string{`{"name": "save", "text": "a"}`, `{"name": "export", "text": "png"}`} {
		if status, _ := s.ask("POST", "/action", action); status != http.StatusForbidden {
			t.Errorf("%s from no page gives %d", action, status)
		}
	}
	if status, _ := s.ask("GET", "/thumbnail?key=seed&value=taken.yaml", ""); status != http.StatusNotFound {
		t.Errorf("the thumbnail of a file gives %d", status)
	}
	tab.Click("#save")
	click(tab, "#save-new")
	tab.Expect("notice.textContent", "Saved as glider-gun.yaml.")
	if files := Must(os.ReadDir(s.dir)); len(files) != 2 || s.read("taken.yaml") != "mine" {
		t.Errorf("the folder has %v", files)
	}
	click(tab, "#open-gallery")
	click(tab, `[data-name="zoo"]`)
	tab.Expect("file.textContent", "zoo.yaml")
}

func TestControlsAndTextFollowEachOtherAndASaveKeepsTheRest(t *testing.T) {
	written := "\ufeff" + strings.ReplaceAll("# Mine.\n"+blinker, "\n", "\r\n")
	s := serve(t, written)
	tab := s.open(t)
	tab.Expect("[...document.querySelectorAll('#controls [name]')].every(f => f.labels[0].textContent === f.name)",
		"true")
	tab.Expect("document.getElementById('key-style-glow').checkVisibility()", "true")
	tab.Set("#key-style-glow", "0.5")
	tab.Expect("/trail: 0, glow: 0.5}/.test(text.value)", "true")
	if s.read("s.yaml") != written {
		t.Error("the file was written unasked")
	}
	click(tab, "#save")
	if got := s.read("s.yaml"); got != strings.Replace(written, "trail: 0", "trail: 0, glow: 0.5", 1) {
		t.Errorf("the file is %q", got)
	}
	tab.Set("#text", strings.Replace(blinker, "trail: 0", "trial: 0", 1))
	tab.Expect("marked.querySelector('mark')?.textContent", "trial")
	tab.Photograph("mistake", 1440, 900)
	tab.Set("#text", strings.Replace(blinker, "trail: 0", "trail: 7", 1))
	tab.Expect("[problem.hidden, document.getElementById('key-style-trail').value]", "true,7")
	tab.Set("#key-music-tracks-1-volume", "0.25")
	tab.Expect("/deaths, volume: 0.25/.test(text.value)", "true")
}

func TestASaveNeverOverwritesAChangeOnDisk(t *testing.T) {
	s := serve(t, blinker)
	for i := range 5 {
		s.act(`{"name": "set", "key": "style.gap", "text": "0.%d"}`, i+1)
		theirs := fmt.Sprintf("title: theirs %d\n%s", i, blinker)
		s.save("s.yaml", theirs)
		s.ask("POST", "/action", `{"name": "save"}`, "Origin", s.address)
		if got := s.read("s.yaml"); !strings.HasPrefix(got, fmt.Sprint("title: theirs ", i)) {
			t.Fatalf("the file is\n%s", got)
		}
		s.await(fmt.Sprint("theirs ", i))
	}
}

func TestUndoAndRedoTakeAWholeStrokeOrAChange(t *testing.T) {
	s := serve(t, blinker)
	tab := s.open(t)
	box := browsertest.Value[[3]float64](tab,
		"(b => [b.x + b.width/2, b.y + b.height/2, b.height/11])(picture.getBoundingClientRect())")
	tab.Do(chromedp.DragAndDropXY(box[0]-2*box[2], box[1]+3*box[2], box[0]+2*box[2], box[1]+3*box[2], 4))
	tab.Expect("server.idle", "true")
	click(tab, "#grid")
	for _, step := range []struct {
		button string
		cells  int
		grid   string
	}{{"back", 8, "false"}, {"back", 3, "false"}, {"forward", 8, "false"}, {"forward", 8, "true"}} {
		click(tab, "#step-"+step.button)
		tab.Expect("grid.ariaPressed", step.grid)
		if got := len(CellsOf(s.cells())); got != step.cells {
			t.Fatalf("after %v there are %d cells", step, got)
		}
	}
}

func TestAnExportIsDownloadedOrCancelled(t *testing.T) {
	s := serve(t, strings.Replace(blinker, "to: 99", "to: 9", 1))
	tab := s.open(t)
	tab.Click("#open-export")
	tab.Expect("exported.addEventListener('click', e => {"+
		"e.preventDefault(); window.fetched = (window.fetched ?? 0) + 1 })", "undefined")
	click(tab, `#formats [value="gif"]`)
	tab.Expect("window.fetched", "1")
	if frames := len(Must(gif.DecodeAll(strings.NewReader(s.get("/export")))).Image); frames != 10 {
		t.Errorf("the GIF has %d frames", frames)
	}
	tab.Expect("player.seek(3)", "undefined")
	click(tab, `#formats [value="png"]`)
	tab.Expect("window.fetched", "2")
	if s.get("/export") != s.get("/frame?frame=3") {
		t.Error("the PNG is not the frame on screen")
	}
	s.act(`{"name": "set", "key": "time.to", "text": "90000"}`)
	click(tab, `#formats [value="apng"]`)
	tab.Expect("document.getElementById('export-progress').value > 0", "true")
	tab.Photograph("export", 1440, 900)
	click(tab, "#cancel-export")
	if status, _ := s.ask("GET", "/export", ""); status != http.StatusNotFound || len(Must(os.ReadDir(s.dir))) != 2 {
		t.Errorf("a cancelled export gives %d", status)
	}
}

func TestShufflePickersMarksAndFullScreen(t *testing.T) {
	s := serve(t, `version: 2
seed: {soup: {size: 40x24, symmetry: D4}}
world: {size: 64x36}
time: {length: 4s}
canvas: {size: 720p}
style: {shape: circle}
animate: {style.gap: {1s: 0, 2s: 0.3}}
shots: [{title: One}, {continue: true}]`)
	tab := s.open(t)
	tab.Expect("[...marks.children].map(m => m.className + Math.round(parseFloat(m.style.left)))", "0,50,key13,key25")
	tab.Expect("player.seek(40)", "undefined")
	const allLoaded = "[...choices.querySelectorAll('img')].slice(0, 9).filter(i => i.naturalWidth > 0).length"
	tab.Click(`[data-path="style.palette"] .browse`)
	tab.Expect(allLoaded, "9")
	tab.Photograph("picker", 1440, 900)
	click(tab, "#choices button:nth-of-type(2)")
	tab.Expect("palette.selectedIndex", "2")
	tab.Photograph("wide", 1440, 900)
	tab.Photograph("tablet", 820, 1180)
	tab.Photograph("tablet-on-its-side", 1130, 800)
	click(tab, "#shuffle")
	tab.Expect(allLoaded, "9")
	tab.Photograph("shuffle", 1440, 900)
	click(tab, "#choices button:nth-of-type(5)")
	tab.Expect("/symmetry: D4, seed: \\d+/.test(text.value)", "true")
	tab.Click("#full-screen")
	tab.Expect("document.fullscreenElement?.firstElementChild.id", "picture")
}

// The time is from a control's change until a frame of the new scene has arrived.
func BenchmarkControlToFrame(b *testing.B) {
	s := serve(b, "version: 2\nseed: {soup: {size: 128x72}}\nworld: {size: 128x72}\ntime: {to: 499}\n"+
		"canvas: {size: 720p}\nstyle: {shape: circle}")
	for i := 0; b.Loop(); i++ {
		s.act(`{"name": "set", "key": "style.glow", "text": "0.%d"}`, 1+i%9)
		s.get("/frame?frame=250")
	}
}
