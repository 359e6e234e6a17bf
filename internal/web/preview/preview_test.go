package preview_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web/preview"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const blinker = `version: 1
seed: {file: seed.rle, at: [-1, 0]}
time: {to: 99, speed: 5}
camera: {region: [-5, -5, 11, 11]}
canvas: {cell: 40}
style: {palette: [red], background: black, trail: 0}
music: {key: C major}
`

var options = run.Options{}

// served is a preview of a scene in a folder of its own.
type served struct {
	t            testing.TB
	dir, address string
	stop         func()
}

func serve(t testing.TB, text string) served {
	s := served{t: t, dir: t.TempDir()}
	s.save("seed.rle", "3o!")
	s.save("s.yaml", text)
	s.start(s.request("s.yaml"), 0)
	return s
}

// start serves a request at a port, or at any if that is 0.
func (s *served) start(request scene.Request, port int) {
	ctx, cancel := context.WithCancel(s.t.Context())
	session := Must(preview.New(ctx, request, options))
	listener := Must(preview.Listen(ctx, port))
	done := make(chan error)
	go func() { done <- session.Serve(ctx, listener) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		Must(0, <-done)
	})
	s.t.Cleanup(s.stop)
	s.address = "http://" + listener.Addr().String()
	s.await(`"busy":false`)
}

func (s served) request(name string) scene.Request {
	return scene.Request{Source: filepath.Join(s.dir, name)}
}

// save replaces a file as most editors do.
func (s served) save(name, text string) {
	Must(0, os.WriteFile(filepath.Join(s.dir, "swap"), []byte(text), 0o666))
	Must(0, os.Rename(filepath.Join(s.dir, "swap"), filepath.Join(s.dir, name)))
}

// ask sends a request, with headers as names and values in turn.
func (s served) ask(method, path, body string, headers ...string) (int, string) {
	request := Must(http.NewRequestWithContext(s.t.Context(), method, s.address+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	Must(0, err)
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(Must(io.ReadAll(response.Body)))
}

func (s served) get(path string) string {
	_, body := s.ask("GET", path, "")
	return body
}

// await follows the state until it has some text.
func (s served) await(text string) {
	version := -1
	for {
		state := s.get(fmt.Sprint("/state?seen=", version))
		if strings.Contains(state, text) {
			return
		}
		Must(fmt.Sscanf(state, `{"version":%d`, &version))
	}
}

func (s served) cells() life.Snapshot {
	return Must(pattern.Read(strings.NewReader(s.get("/rle")))).Seed()
}

func TestFramesAndSoundAreThoseOfTheFiles(t *testing.T) {
	s := serve(t, blinker+"overlays: [{notes: true}, {plot: population}]")
	request := s.request("s.yaml")
	request.OutDir = s.dir
	request.Outputs = []string{"f%d.png", "a.wav"}
	project := Must(scene.Load(t.Context(), request))
	Must(0, run.Each(t.Context(), project, options, func(ctx context.Context, job *run.Job) error {
		_, err := job.Render(ctx)
		return err
	}))
	for path, file := range map[string]string{
		"/frame?frame=40":  "f40.png",
		"/frame?frame=3":   "f3.png",
		"/frame?frame=499": "f499.png",
		"/sound":           "a.wav",
	} {
		if !bytes.Equal([]byte(s.get(path)), Must(os.ReadFile(filepath.Join(s.dir, file)))) {
			t.Errorf("%s is not %s", path, file)
		}
	}
}

func TestOnlyItsOwnPageIsAnsweredAndOnlyWithItsOwnAssets(t *testing.T) {
	s := serve(t, blinker)
	if !strings.HasPrefix(s.address, "http://127.0.0.1:") {
		t.Errorf("it listens at %s", s.address)
	}
	for _, header := range [][]string{
		{"Host", "elsewhere.test"},
		{"Origin", "http://elsewhere.test"},
		{"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site"},
	} {
		read, _ := s.ask("GET", "/scene", "", header...)
		written, _ := s.ask("POST", "/action", `{"name": "clear"}`, header...)
		if read != http.StatusForbidden || written != http.StatusForbidden {
			t.Errorf("with %q the answers are %d and %d", header, read, written)
		}
	}
	for _, path := range []string{
		"/s.yaml", "/seed.rle", "/../s.yaml", "/%2e%2e/s.yaml", "/assets/film.js", s.dir + "/s.yaml",
	} {
		if status, _ := s.ask("GET", path, ""); status != http.StatusNotFound {
			t.Errorf("%s gives %d", path, status)
		}
	}
	for _, action := range []string{
		`{"name": "pattern", "text": "seed.rle"}`,
		`{"name": "paste", "text": "no pattern"}`,
		`{"name": "view", "zoom": 0}`,
		`{"name": "draw"}`,
		`[`,
	} {
		if status, why := s.ask("POST", "/action", action); status != http.StatusUnprocessableEntity || len(why) < 10 {
			t.Errorf("%s gives %d, %s", action, status, why)
		}
	}
	Same(t, "after refusals", s.cells(), Draw("ooo").Shift(-1, 0))
}

func TestAnEditedSceneKeepsWhatItCan(t *testing.T) {
	const soup = "version: 1\nseed: {soup: {size: 8x8}}\n"
	for _, tt := range []struct{ scene, action, want string }{
		{soup + "time: {from: 5, to: 64, speed: 7}", `{"name": "clear"}`, "time: {to: 59, speed: 7}"},
		{soup + "time: {generation: 9}\noutputs: a.png", `{"name": "soup"}`, "time: {generation: 9}"},
		{soup + "time: {generation: 9}\noutputs: a.png", `{"name": "clear"}`, "time: {generation: 0}"},
		{
			soup + "vary: {seed.soup.seed: 1..3, style.palette: [[red, blue], ink]}\n" +
				"outputs: '{seed.soup.seed}{style.palette}.gif'",
			`{"name": "clear"}`,
			"style: {palette: [red, blue]}",
		},
		{
			soup + "camera: {region: [-4, -4, 8, 8]}\nsheet: {generations: 0..3}",
			`{"name": "view", "zoom": 2, "points": [[9, 9], [9, 9]]}`,
			"center: [0, 0], width: 4",
		},
	} {
		s := serve(t, tt.scene)
		_, answer := s.ask("POST", "/action", tt.action)
		if got := s.get("/scene?frame=3"); !strings.Contains(got, tt.want) {
			t.Errorf("%s gives %s, and\n%s", tt.action, answer, got)
		}
	}
}

// colorAt is the colour of the picture at the centre of a cell of the blinker scene.
func colorAt(x, y int) string {
	const script = `picture.getContext("2d").getImageData(%d, %d, 1, 1).data.slice(0, 3)`
	return fmt.Sprintf(script, 40*(x+5)+20, 40*(y+5)+20)
}

const red, black = "255,0,0", "0,0,0"

func TestThePageFollowsSavesAndKeepsItsPictureThroughAMistake(t *testing.T) {
	s := serve(t, blinker)
	tab := browsertest.Open(t, s.address)
	tab.Expect(colorAt(1, 0), red)
	s.save("s.yaml", strings.Replace(blinker, "[red]", "[lime]", 1))
	tab.Expect(colorAt(1, 0), "0,255,0")
	s.save("s.yaml", strings.Replace(blinker, "trail", "trial", 1))
	tab.Expect(`!problem.hidden && /s.yaml:6:44: unknown key "trial"\n +6 \| style:/.test(problem.textContent)`, "true")
	tab.Press(kb.ArrowRight)
	tab.Expect(colorAt(0, 1), "0,255,0")
	tab.Photograph("preview-mistake", 1280, 800)
	s.save("s.yaml", blinker)
	tab.Expect("[problem.hidden, "+colorAt(0, 1)+"]", "true,"+red)
	s.save("seed.rle", "2o$2o!")
	tab.Expect("["+colorAt(-1, 1)+","+colorAt(0, -1)+"]", red+","+black)
}

func TestThePagesControls(t *testing.T) {
	s := serve(t, blinker)
	tab := browsertest.Open(t, s.address)
	tab.Expect(colorAt(1, 0), red)
	place := func(x, y int) []float64 {
		const centre = "b => [b.x + b.width/2 + %d*b.height/11, b.y + b.height/2 + %d*b.height/11]"
		return browsertest.Value[[]float64](tab, fmt.Sprintf("("+centre+")(picture.getBoundingClientRect())", x, y))
	}
	drag := func(from, to []float64) { tab.Do(chromedp.DragAndDropXY(from[0], from[1], to[0], to[1], 3)) }
	settle := func() { tab.Expect("server.idle", "true") }

	tab.Press(" ")
	tab.Expect("seek.valueAsNumber > 1", "true")
	tab.Press(" ")
	tab.Set("#seek", "7")
	tab.Expect("[play.ariaLabel, generation.textContent]", "Play,7")

	tab.Do(chromedp.MouseClickXY(place(0, 1)[0], place(0, 1)[1]))
	tab.Expect("[generation.textContent, "+colorAt(0, 1)+"]", "0,"+black)
	drag(place(-4, 3), place(2, 3))
	settle()
	Same(t, "after drawing", s.cells(), Draw("....o/....o///ooooooo").Shift(-4, -1))
	s.save("copy.yaml", s.get("/scene"))
	copied := Must(scene.Load(t.Context(), s.request("copy.yaml")))
	Same(t, "the copied scene", copied.First().FirstLayer().Source.Seed, CellsOf(s.cells()))

	tab.Click("#pan")
	drag(place(0, 0), place(2, 0))
	tab.Expect("["+colorAt(4, 3)+","+colorAt(-4, 3)+"]", red+","+black)
	tab.Click("#zoom-in")
	tab.Expect(`fetch("scene").then(r => r.text()).then(t => /width: 22\/3/.test(t))`, "true")
	tab.Click("#fit")
	tab.Expect(colorAt(-4, 3), red)
	tab.Click("#grid")
	tab.Expect(`[grid.ariaPressed, picture.getContext("2d").getImageData(0, 20, 1, 1).data[2] > 0]`, "true,true")
	tab.Set("#palette", "graphite")
	tab.Expect(colorAt(5, 5), "255,255,255")

	tab.Press("c")
	settle()
	Same(t, "after clearing", s.cells(), Cells{})
	tab.Press("g")
	settle()
	if soup := CellsOf(s.cells()); len(soup) < 15 || len(soup) > 75 {
		t.Errorf("the soup has %d of 121 cells", len(soup))
	}
	tab.Click("#paste")
	tab.Set("#pasted", "x = 2, y = 2, rule = B36/S23\n2o$o!")
	tab.Click("#use-pasted")
	tab.Expect(`fetch("rle").then(r => r.text()).then(t => /B36\/S23\s+2o\$o!/.test(t))`, "true")
	settle()
	tab.Set("#pattern", "pulsar")
	settle()
	if rle := s.get("/rle"); len(CellsOf(s.cells())) != 48 || !strings.Contains(rle, "B3/S23") {
		t.Errorf("the pulsar is %s", rle)
	}
	tab.Set("#palette", "ember")
	settle()
	tab.Photograph("preview-wide", 1280, 800)
	tab.Photograph("preview-narrow", 390, 1000)
	tab.Click("#undo")
	tab.Expect("[edited.hidden, "+colorAt(1, 0)+"]", "true,"+red)
	if string(Must(os.ReadFile(filepath.Join(s.dir, "s.yaml")))) != blinker {
		t.Error("the scene was rewritten")
	}
}

// The time is from a save until a frame of the new scene has arrived.
func BenchmarkSaveToFrame(b *testing.B) {
	const text = `version: 1
title: save %d.
seed: {soup: {size: 128x72}}
world: {size: 128x72}
time: {to: 499}
canvas: {size: 720p}
style: {shape: circle, glow: 0.5}`
	s := serve(b, fmt.Sprintf(text, 0))
	for saves := 1; b.Loop(); saves++ {
		s.save("s.yaml", fmt.Sprintf(text, saves))
		s.await(fmt.Sprintf("save %d.", saves))
		s.get("/frame?frame=250")
	}
}
