package encode_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/render/encode"
)

// makeVideo returns the path of a video that shows a picture for four seconds.
func makeVideo(t *testing.T, picture image.Image, o encode.VideoOptions, chapters []encode.Chapter) string {
	NeedTool(t, "ffmpeg")
	path := filepath.Join(t.TempDir(), "video")
	a := encode.Animation{
		Size: picture.Bounds().Size(), FPS: big.NewRat(2, 1), Duration: big.NewRat(4, 1),
		Title: "Piece", Background: picture.At(0, 0),
	}
	var video *encode.Video
	if chapters == nil {
		video = Must(encode.NewVideo(t.Context(), path, a, o))
	} else {
		video = Must(encode.NewVideoWithChapters(t.Context(), path, a, o, chapters))
	}
	Must(0, video.Write(Must(video.Convert(picture)), 8))
	Must(0, video.Close())
	return path
}

func TestProResKeepsColoursAndAlphaPixelByPixel(t *testing.T) {
	for _, background := range []color.NRGBA{{}, {16, 48, 96, 255}} {
		picture := image.NewNRGBA(image.Rect(0, 0, 33, 17))
		draw.Draw(picture, picture.Rect, image.NewUniform(background), image.Point{}, draw.Src)
		stripes := []color.NRGBA{{255, 64, 0, 255}, {0, 192, 64, 255}, {255, 255, 255, 255}, {40, 0, 255, 255}}
		stripes[1].A = max(background.A, 100)
		for i := range 24 * 17 {
			picture.SetNRGBA(9+i%24, i/24, stripes[i%4])
		}
		path := makeVideo(t, picture, encode.VideoOptions{ProRes: true}, nil)
		const entries = "stream=codec_tag_string,color_space"
		got := Tool(t, "ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv", path)
		if !strings.Contains(got, "ap4h,bt709") {
			t.Errorf("the stream is %s", got)
		}
		Tool(t, "ffmpeg", "-i", path, "-frames:v", "1", "-pix_fmt", "rgba", path+".png")
		file := Must(os.Open(path + ".png"))
		decoded := Must(png.Decode(file))
		Must(0, file.Close())
		for i := range 33 * 17 {
			want, got := picture.NRGBAAt(i%33, i/33), decoded.At(i%33, i/33)
			if Apart(got, want) > 6 {
				t.Fatalf("pixel %d,%d is %v, want %v", i%33, i/33, got, want)
			}
		}
	}
}

func TestEveryVideoHoldsChaptersWhoseTitlesStayText(t *testing.T) {
	const awkward = "#1; a=b \\ é\n[CHAPTER]\rSTART=0"
	chapters := []encode.Chapter{
		{Title: awkward, Start: big.NewRat(1, 2)},
		{Title: "lasts no time", Start: big.NewRat(4, 3)},
		{Title: `C:\`, Start: big.NewRat(4, 3)},
		{Title: "End", Start: big.NewRat(3, 1)},
		{Title: "too late", Start: big.NewRat(5, 1)},
	}
	all := []string{"0.000-0.500 Piece", "0.500-1.334 " + awkward, `1.334-3.000 C:\ `, "3.000-4.000 End"}
	scratch := t.TempDir()
	for options, want := range map[encode.VideoOptions][]string{{}: all, {ProRes: true}: all, {WebM: true}: all[1:]} {
		t.Setenv("TMPDIR", scratch)
		path := makeVideo(t, image.NewGray(image.Rect(0, 0, 16, 16)), options, chapters)
		var probed struct {
			Chapters []struct {
				Start float64 `json:"start_time,string"`
				End   float64 `json:"end_time,string"`
				Tags  struct{ Title string }
			}
		}
		answer := Tool(t, "ffprobe", "-v", "error", "-show_chapters", "-of", "json", path)
		Must(0, json.Unmarshal([]byte(answer), &probed))
		var got []string
		for _, c := range probed.Chapters {
			got = append(got, fmt.Sprintf("%.3f-%.3f %s", c.Start, c.End, c.Tags.Title))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v: got %q, want %q", options, got, want)
		}
	}
	if left := Must(os.ReadDir(scratch)); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestChaptersOutOfOrderAreRefused(t *testing.T) {
	NeedTool(t, "ffmpeg")
	a := encode.Animation{Size: image.Pt(2, 2), FPS: big.NewRat(1, 1), Duration: big.NewRat(4, 1)}
	chapters := []encode.Chapter{{Start: big.NewRat(2, 1)}, {Start: big.NewRat(1, 1)}}
	path := filepath.Join(t.TempDir(), "video")
	_, err := encode.NewVideoWithChapters(t.Context(), path, a, encode.VideoOptions{}, chapters)
	if err == nil || !strings.Contains(err.Error(), "in order") {
		t.Errorf("got %v", err)
	}
}
