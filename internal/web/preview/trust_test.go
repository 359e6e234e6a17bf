package preview_test

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// open shows the page, paused at its first frame.
func (s served) open(t *testing.T) *browsertest.Tab {
	tab := browsertest.Open(t, s.address)
	tab.Expect("server.state?.take?.id > 0 && generation.textContent !== ''", "true")
	tab.Expect("(player.setPlaying(false), player.seek(0))", "undefined")
	return tab
}

func click(tab *browsertest.Tab, selector string) {
	tab.Click(selector)
	tab.Expect("server.idle", "true")
}

func TestEachStepIsOneGenerationAndTheEndIsTheLast(t *testing.T) {
	tab := serve(t, "version: 2\nseed: acorn\ncanvas: {size: 160x90}").open(t)
	tab.Press(kb.Home)
	for _, want := range []string{"1", "2", "3"} {
		tab.Press(kb.ArrowRight)
		tab.Expect("generation.textContent", want)
	}
	tab.Press(kb.End)
	tab.Expect("generation.textContent", "5206")
	tab.Press(kb.ArrowLeft)
	tab.Expect("generation.textContent", "5205")
}

func TestTheGenerationStaysThroughAZoomAndASave(t *testing.T) {
	s := serve(t, "version: 2\nseed: glider")
	tab := s.open(t)
	tab.Press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	tab.Expect("generation.textContent", "3")
	click(tab, "#zoom-in")
	click(tab, "#fit")
	s.save("s.yaml", "version: 2\ntitle: Another\nseed: lwss\ntime: {fps: 7}")
	tab.Expect("document.title", "Another")
	tab.Expect("new Promise(done => setTimeout(() => done(generation.textContent), 200))", "3")
}

func TestADrawingOutlastsASaveWhichItFollows(t *testing.T) {
	const bounded = threeCells + "world: {size: 8x8}\n"
	s := serve(t, bounded)
	tab := s.open(t)
	s.stroke(2, 2)
	for i, text := range []string{
		strings.Replace(bounded, "to: 9", "to: 9, tempo: 90", 1), strings.Replace(bounded, "to: 9", "length: 3s", 1),
		strings.Replace(bounded, "8x8", "12x12", 1), bounded + "rule: HighLife\n",
	} {
		s.save("s.yaml", fmt.Sprintf("title: save %d\n%s", i, text))
		tab.Expect("document.title", fmt.Sprint("save ", i))
		s.expect(text, "", Draw("o.o"))
	}
	tab.Expect("rule.textContent", "B36/S23:T8,8")
	s.save("s.yaml", strings.Replace(bounded, "o!", "2o!", 1))
	tab.Expect("/changed seed too.*Undo/.test(notice.textContent)", "true")
	click(tab, "#step-back")
	s.expect("after an undo", "", Draw("o.o"))
}

func TestAPastedRuleIsShownAndCanBeReset(t *testing.T) {
	s := serve(t, threeCells)
	tab := s.open(t)
	s.act(`{"name": "paste", "text": "x = 1, y = 1, rule = B2/S\no!"}`)
	click(tab, "#clear")
	tab.Expect("[rule.textContent, document.getElementById('reset-rule').hidden]", "B2/S,false")
	click(tab, "#reset-rule")
	tab.Expect("rule.textContent", "B3/S23")
}

func TestAKeptSceneRendersWhatWasSeen(t *testing.T) {
	for source, text := range map[string]string{
		"s.yaml":   "version: 2\nseed: seed.rle\ntime: {to: 3}\noutputs: [{file: a.png, set: {canvas.cell: 4}}]",
		"born.yml": "version: 2\nseed: acorn\nstyle: {color_by: born}\ntime: {generation: 50}\noutputs: a.png",
		"a.rle":    "x = 3, y = 1\n3o!",
	} {
		s := served{t: t, dir: t.TempDir()}
		s.save("seed.rle", "3o!")
		s.save(source, text)
		s.start(s.request(source), 0)
		s.act(`{"name": "view", "zoom": 0.5, "points": [[9, 9], [20, 9]]}`)
		request := scene.Request{Source: "-", Stdin: strings.NewReader(s.get("/scene")), OutDir: t.TempDir()}
		if source == "a.rle" {
			request.Outputs = []string{"a.png"}
		}
		Must(0, run.Each(t.Context(), Must(scene.Load(t.Context(), request)), options,
			func(ctx context.Context, job *run.Job) error {
				_, err := job.Render(ctx)
				return err
			}))
		if !bytes.Equal(Must(os.ReadFile(filepath.Join(request.OutDir, "a.png"))), []byte(s.get("/frame?frame=999"))) {
			t.Errorf("%s is kept as\n%s", source, s.get("/scene"))
		}
	}
}

func TestSavesAreFollowedThroughLinksAndFoldersThatComeAndGo(t *testing.T) {
	s := served{t: t, dir: t.TempDir()}
	remake := func(title, seed string) {
		Must(0, os.RemoveAll(filepath.Join(s.dir, "work")))
		Must(0, os.Mkdir(filepath.Join(s.dir, "work"), 0o777))
		s.save("work/s.yaml", "version: 2\ntitle: "+title+"\nseed: "+seed)
	}
	remake("one", "block")
	Must(0, os.Symlink(filepath.Join("work", "s.yaml"), filepath.Join(s.dir, "link.yaml")))
	s.start(s.request("link.yaml"), 0)
	tab := s.open(t)
	remake("two", "block")
	tab.Expect("document.title", "two")
	remake("three", "{file: later/seed.rle}")
	tab.Expect("problem.hidden", "false")
	Must(0, os.Mkdir(filepath.Join(s.dir, "later"), 0o777))
	s.save("later/seed.rle", "3o!")
	tab.Expect("[problem.hidden, document.title]", "true,three")
}

func TestThePageSaysThatSoundIsComing(t *testing.T) {
	tab := serve(t, "version: 2\nseed: pulsar\ntime: {length: 10min}\nmusic: {}\ncanvas: {cell: 4}").open(t)
	tab.Click("#play")
	tab.Expect("document.getElementById('sound-coming').hidden", "false")
}

func TestThePageSaysThatTheServerHasStoppedAndCarriesOnWhenItIsBack(t *testing.T) {
	s := serve(t, blinker)
	tab := s.open(t)
	click(tab, "#grid")
	s.stop()
	tab.Expect("offline.hidden", "false")
	tab.Click("#clear")
	tab.Expect("notice.textContent", "lifereel has stopped, so that could not be done.")
	s.start(s.request("s.yaml"), Must(strconv.Atoi(Must(url.Parse(s.address)).Port())))
	tab.Expect("offline.hidden", "true")
	s.await("grid: true")
}
