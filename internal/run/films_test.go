package run_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// probe returns what ffprobe says of some entries of a file, with commas between their values.
func probe(t *testing.T, path, entries string) string {
	t.Helper()
	out := Tool(t, "ffprobe", "-v", "error", "-count_frames", "-show_entries", entries, "-of", "csv=p=0", path)
	return strings.TrimSpace(out)
}

// firstFrame decodes that of a video, with exact colours.
func (r *rendered) firstFrame(t *testing.T, name string) image.Image {
	t.Helper()
	Tool(t, "ffmpeg", "-i", r.path(name), "-frames:v", "1",
		"-sws_flags", "accurate_rnd+full_chroma_int", r.path("a.png"))
	return r.png("a.png")
}

func TestAnAPNGHasEveryFrame(t *testing.T) {
	for _, style := range []string{"style.gap=0", "style={shape: circle, background: transparent}"} {
		r := render(t, soupScene, "time={to: 5, speed: 3, fps: 7}", "outputs=[a.apng, '%04d.png']", style)
		Tool(t, "ffmpeg", "-i", r.path("a.apng"), "-start_number", "0", "-pix_fmt", "rgba", r.path("decoded%d.png"))
		for frame := range 14 {
			decoded := r.png(fmt.Sprintf("decoded%d.png", frame))
			samePicture(t, fmt.Sprint(style, " frame ", frame), decoded, 0, r.frame(frame).At)
		}
		starts := probe(t, r.path("a.apng"), "frame=pts_time")
		if len(strings.Fields(starts)) != 14 || !strings.Contains(starts, "1.857") {
			t.Errorf("the frames start at %q", starts)
		}
	}
}

func TestAFastAPNGSaysThatItLeavesFramesOut(t *testing.T) {
	r := render(t, soupScene, "time={to: 9, speed: 100, fps: 100}", "outputs=[a.apng, '%04d.png']")
	if got := strings.Join(r.warnings, "\n"); !strings.Contains(got, "a.apng leaves some out") {
		t.Errorf("the warnings are %q", got)
	}
	Tool(t, "ffmpeg", "-i", r.path("a.apng"), "-start_number", "0", "-pix_fmt", "rgba", r.path("decoded%d.png"))
	for frame := range 5 {
		samePicture(t, fmt.Sprint("frame ", frame), r.png(fmt.Sprintf("decoded%d.png", frame)), 0, r.frame(2*frame).At)
	}
}

func TestATransparentGIFLeavesNoGhosts(t *testing.T) {
	r := render(t, `seed: glider
time: {to: 8, speed: 4, fps: 8}
camera: {region: [-2, -2, 8, 8]}
canvas: {cell: 8}
style: {background: transparent, trail: 0}
outputs: [a.gif, '%04d.png']`)
	frames, _ := r.gif("a.gif")
	for number, frame := range frames {
		samePicture(t, fmt.Sprint("frame ", number), frame, 0, r.frame(number).At)
	}
	if _, _, _, alpha := frames[17].At(0, 0).RGBA(); alpha != 0 {
		t.Error("the background is opaque")
	}
}

func TestAGIFWritesOnlyWhatChanged(t *testing.T) {
	const ash = "seed: {soup: {size: 96x96}}\nworld: {size: 96x96}\ncanvas: {cell: 4}\noutputs: [a.gif, a.png]"
	one := render(t, ash, "time={from: 9000, to: 9000}")
	many := render(t, ash, "time={from: 9000, to: 9019}")
	frames, _ := many.gif("a.gif")
	samePicture(t, "the last frame", frames[19], 0, many.png("a.png").At)
	if len(many.bytes("a.gif")) > 12*len(one.bytes("a.gif")) {
		t.Errorf("20 frames take %d bytes, and one %d", len(many.bytes("a.gif")), len(one.bytes("a.gif")))
	}
}

const videoEntries = "width,height,pix_fmt,color_range,color_space,color_transfer,color_primaries,nb_read_frames"

func TestVideosPlayInTheColoursOfThePNGs(t *testing.T) {
	NeedTool(t, "ffmpeg")
	const text = `title: -i 'x'
seed: block
time: {to: 4, speed: 5}
canvas: {size: 95x63}
camera: {region: [-3, -2, 6, 4]}
style: {palette: '#ff4000', background: '#103060', gap: 0}
`
	orange, navy := color.NRGBA{255, 64, 0, 255}, color.NRGBA{16, 48, 96, 255}
	for name, codec := range map[string]string{"a:b.mp4": "h264", "a.webm": "vp9"} {
		r := render(t, text+"outputs: '"+name+"'")
		got := probe(t, r.path(name), "stream=codec_name,"+videoEntries)
		if want := codec + ",96,64,yuv420p,tv,bt709,iec61966-2-1,bt709,5"; got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
		picture := r.firstFrame(t, name)
		cell, corner := picture.At(47, 31), picture.At(95, 63)
		if Apart(cell, orange) > 3 || Apart(corner, navy) > 3 {
			t.Errorf("%s has a cell of %v on %v", name, cell, corner)
		}
	}
	r := render(t, text+"outputs: a.webm", "style.background=transparent")
	Tool(t, "ffmpeg", "-c:v", "libvpx-vp9", "-i", r.path("a.webm"), "-frames:v", "1", r.path("a.png"))
	picture := r.png("a.png")
	_, _, _, alpha := picture.At(2, 2).RGBA()
	if alpha > 0x200 || Apart(picture.At(47, 31), orange) > 4 {
		t.Errorf("the corner's alpha is %d, and a cell is %v", alpha, picture.At(47, 31))
	}
}

func TestTheManualsRecipeJoinsFramesInTheirColours(t *testing.T) {
	NeedTool(t, "ffmpeg")
	page := string(Must(os.ReadFile(filepath.Join(Root(), "docs", "long-renders.md"))))
	recipe := regexp.MustCompile("(?s)```sh\n(ffmpeg .*?)```").FindStringSubmatch(page)[1]
	const text = "seed: block\ntime: {to: 4, speed: 25}\ncanvas: {size: 95x63}\ncamera: {region: [-3, -2, 6, 4]}\n"
	for _, shape := range []string{"square", "rounded"} { // with a palette, and without
		style := "style={palette: '#00c040', background: '#103060', gap: 0, shape: " + shape + "}"
		r := render(t, text+"outputs: frames/%05d.png", style)
		Tool(t, "sh", "-c", `cd "$0" && `+recipe, r.dir)
		got := probe(t, r.path("film.mp4"), "stream="+videoEntries)
		if want := "94,62,yuv420p,tv,bt709,iec61966-2-1,bt709,5"; got != want {
			t.Errorf("%s: the film is %s, want %s", shape, got, want)
		}
		picture := r.firstFrame(t, "film.mp4")
		cell, corner := picture.At(55, 39), picture.At(93, 61)
		if Apart(cell, color.NRGBA{0, 192, 64, 255}) > 5 || Apart(corner, color.NRGBA{16, 48, 96, 255}) > 5 {
			t.Errorf("%s: a cell of %v on %v", shape, cell, corner)
		}
	}
}

// withProgram makes a shell script the only program on the path.
func withProgram(t *testing.T, name, script string) {
	if runtime.GOOS == "windows" {
		t.Skip("a shell script cannot stand in for a program")
	}
	dir := t.TempDir()
	Must(0, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o777))
	t.Setenv("PATH", dir)
}

// withFFmpeg stands in for an ffmpeg that lists some encoders, and runs a script when it is to make a video.
func withFFmpeg(t *testing.T, encoders, script string) {
	list := `printf ' V..... %s not libx264 or libopus\n' ` + encoders
	withProgram(t, "ffmpeg", `case "$*" in *-encoders) `+list+"; exit; esac\n"+script)
}

func TestAMissingEncoderIsNamedBeforeAnythingIsMade(t *testing.T) {
	tests := []struct{ encoders, scene, want string }{
		{"libx264 aac", "outputs: a.webm", "lacks the encoder libvpx-vp9"},
		{"libx264rgb libvpx-vp9", "outputs: [a.webm, a.mp4]", "lacks the encoder libx264"},
		{"libx264", "outputs: a.mp4\nmusic:", "lacks the encoder aac"},
		{"libvpx-vp9 opus", "outputs: a.webm\nmusic:", "lacks the encoder libopus"},
		{"libvpx-vp9", "outputs: a.webm", "<nil>"},
		{"aac", "outputs: a.gif", "<nil>"},
	}
	for _, tt := range tests {
		withFFmpeg(t, tt.encoders, "exit 1")
		if _, err := plan(t, "seed: blinker\n"+tt.scene, 1); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%q with %s: got %v, want %s", tt.scene, tt.encoders, err, tt.want)
		}
	}
}

// ffmpeg 4.0 has no filter that tags frames, and 4.3 does not pass a frame's tags on to the file.
func TestFFmpegIsToldToTagTheFileItself(t *testing.T) {
	withFFmpeg(t, "libx264", `echo "$*" >&2; exit 1`)
	_, err := Must(plan(t, "seed: blinker\noutputs: a.mp4", 1)).job.Render(t.Context())
	_, forOutput, _ := strings.Cut(fmt.Sprint(err), "-i pipe:0")
	tags := []string{"-colorspace bt709", "-color_primaries bt709", "-color_trc iec61966-2-1", "-color_range tv"}
	for _, tag := range tags {
		if !strings.Contains(forOutput, tag) {
			t.Errorf("the output's options lack %s: %v", tag, err)
		}
	}
}

func TestFFmpegMissingOrFailing(t *testing.T) {
	const text = "seed: gosper-gun\noutputs: [a.gif, a.mp4]"
	withProgram(t, "other", "")
	if _, err := plan(t, text, 1); !errorSays(err, "apt install ffmpeg") {
		t.Errorf("got %v", err)
	}
	for _, script := range []string{
		"echo no such encoder >&2; exit 1",
		"echo no such encoder >&2; kill -9 $$",
		"echo no such encoder >&2",
	} {
		withFFmpeg(t, "libx264", script)
		r := Must(plan(t, text, 2))
		_, err := r.job.Render(t.Context())
		if !errorSays(err, "no such encoder") || r.fileCount() > 0 {
			t.Errorf("%s: got %v", script, err)
		}
	}
}
