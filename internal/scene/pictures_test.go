package scene_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// flag is 3 squares of 16 pixels by 2, and no flip or turn leaves it the same.
const flag = "ooo/o"

func flagPicture() *image.Gray {
	cells := Draw(flag)
	picture := image.NewGray(image.Rect(0, 0, 48, 32))
	for i := range picture.Pix {
		if cells[image.Pt(i%48/16, i/48/16)] == 0 {
			picture.Pix[i] = 255
		}
	}
	return picture
}

// cellsOfPicture loads a picture at a cell to 16 pixels.
func cellsOfPicture(t *testing.T, name string, data []byte, width int) (Cells, []string) {
	t.Helper()
	Must(0, os.WriteFile(name, data, 0o666))
	s := load(t, fmt.Sprintf("seed: {image: %s, width: %d, at: [0, 0]}", name, width))
	return CellsOf(s.FirstLayer().Source.Seed), s.Warnings
}

func wantPicture(t *testing.T, name string, data []byte, want string) {
	t.Helper()
	got, warnings := cellsOfPicture(t, name, data, Draw(want).Bounds().Dx())
	if fmt.Sprint(got) != fmt.Sprint(Draw(want)) || len(warnings) > 0 {
		t.Errorf("%s gives %v and warns %q; want %s", name, got, warnings, want)
	}
}

func pngChunk(kind, data string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind+data...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func pngWith(exif string) []byte {
	const headerBytes = 33
	var file bytes.Buffer
	Must(0, png.Encode(&file, flagPicture()))
	return bytes.Join([][]byte{file.Bytes()[:headerBytes], pngChunk("eXIf", exif), file.Bytes()[headerBytes:]}, nil)
}

func jpegWith(exif string) []byte {
	var file bytes.Buffer
	Must(0, jpeg.Encode(&file, flagPicture(), nil))
	start := binary.BigEndian.AppendUint16([]byte("\xff\xd8\xff\xe1"), uint16(8+len(exif)))
	return append(append(start, "Exif\x00\x00"+exif...), file.Bytes()[2:]...)
}

// exifOf returns a directory with an orientation, and then the offset of the next directory.
func exifOf(orientation, next byte) string {
	return "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" +
		string([]byte{orientation, 0, 0, 0, 0, 0, next})
}

func TestPicturesAreTurnedAsTheirExifSays(t *testing.T) {
	inFolder(t)
	// Exif names the sides on which the first row and the first column belong: 1 is top and left, 2 top and right,
	// 3 bottom and right, 4 bottom and left, 5 left and top, 6 right and top, 7 right and bottom, 8 left and bottom.
	for i, want := range []string{flag, "ooo/..o", "..o/ooo", "o/ooo", "oo/o/o", "oo/.o/.o", ".o/.o/oo", "o/o/oo"} {
		exif := exifOf(byte(i+1), 0)
		wantPicture(t, fmt.Sprint(i+1, ".png"), pngWith(exif), want)
		wantPicture(t, fmt.Sprint(i+1, ".jpg"), jpegWith(exif), want)
	}
}

func TestFaultsBesideThePixelsDoNotStopAPicture(t *testing.T) {
	inFolder(t)
	const turned = "oo/.o/.o"
	wantPicture(t, "lost-thumbnail.jpg", jpegWith(exifOf(6, 200)), turned)
	wantPicture(t, "circle.jpg", jpegWith(exifOf(6, 26)+"\x00\x00\x00\x00\x00\x08"), turned)
	extended := bytes.Replace(jpegWith(exifOf(6, 0)), []byte("\xff\xc0"), []byte("\xff\xc1"), 1)
	wantPicture(t, "extended.jpg", extended, turned)

	got, warnings := cellsOfPicture(t, "cut.png", pngWith(exifOf(6, 0)[:14]), 3)
	if len(got) != 4 || !strings.Contains(fmt.Sprint(warnings), "Exif tags of cut.png") {
		t.Errorf("a picture with half a tag gives %v and warns %q", got, warnings)
	}
}

func TestPicturesInOtherFormats(t *testing.T) {
	inFolder(t)
	var bitmap, tagged, animation bytes.Buffer
	Must(0, bmp.Encode(&bitmap, flagPicture()))
	wantPicture(t, "a.bmp", bitmap.Bytes(), flag)
	Must(0, tiff.Encode(&tagged, flagPicture(), nil))
	wantPicture(t, "a.tiff", tagged.Bytes(), flag)

	// The first frame is the middle square of the lower row, and the second is cut short.
	inks := color.Palette{color.Black, color.White}
	frames := []*image.Paletted{
		image.NewPaletted(image.Rect(16, 16, 32, 32), inks),
		image.NewPaletted(image.Rect(0, 0, 48, 32), inks),
	}
	screen := image.Config{Width: 48, Height: 32}
	Must(0, gif.EncodeAll(&animation, &gif.GIF{Image: frames, Delay: []int{0, 0}, Config: screen}))
	got, _ := cellsOfPicture(t, "a.gif", animation.Bytes()[:animation.Len()-9], 3)
	if len(got) != 1 || got[image.Pt(1, 1)] == 0 {
		t.Errorf("the first frame of a GIF gives %v", got)
	}
}

func TestPicturesFromFFmpeg(t *testing.T) {
	inFolder(t, "a.png", string(pngWith(exifOf(1, 0))))
	for name, options := range map[string]string{
		"lossy.webp":    "-c:v libwebp",
		"lossless.webp": "-c:v libwebp -lossless 1",
		"uneven.jpg":    "-pix_fmt yuvj422p", // sampled 2x2, 1x2, 1x2
	} {
		Tool(t, "ffmpeg", strings.Fields("-v error -i a.png "+options+" "+name)...)
		wantPicture(t, name, Must(os.ReadFile(name)), flag)
	}
	// Its white is white, and its black is black.
	for _, threshold := range []string{"0.04", "0.96"} {
		got := load(t, "seed: {image: lossy.webp, width: 3, at: [0, 0], threshold: "+threshold+"}")
		Same(t, "a lossy WebP at "+threshold, got.FirstLayer().Source.Seed, Draw(flag))
	}
}

func TestUnevenlySampledJPEG(t *testing.T) {
	uneven := Must(os.ReadFile("testdata/flag-2x2-1x1-1x2.jpg")) // from libjpeg's cjpeg -sample 2x2,1x1,1x2
	inFolder(t)
	wantPicture(t, "a.jpg", uneven, flag)
}

// pngHeader is the start of a PNG, with no pixels.
func pngHeader(width, height uint32) string {
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
	return "\x89PNG\r\n\x1a\n" + string(pngChunk("IHDR", string(size)+"\x08\x00\x00\x00\x00"))
}

func TestPicturesThatCannotBeRead(t *testing.T) {
	arithmetic := bytes.Replace(jpegWith(""), []byte("\xff\xc0"), []byte("\xff\xc9"), 1)
	inFolder(t, "huge.png", pngHeader(8001, 8000), "cut.png", pngHeader(9, 9), "arithmetic.jpg", string(arithmetic))
	for name, want := range map[string]string{
		"huge.png":       "has 8001x8000 pixels",
		"cut.png":        "damaged",
		"arithmetic.jpg": "cannot read this kind of picture",
	} {
		wantMistake(t, "seed: {image: "+name+"}", `^s.yaml:2:15: .*`+want)
	}
}

func TestPicturesHaveAJointLimit(t *testing.T) {
	var files, names []string
	for i := range 63 { // 62 are within the limit
		names = append(names, fmt.Sprint(i, ".png"))
		files = append(files, names[i], pngHeader(8000, 8000))
	}
	inFolder(t, files...)
	each := func(before, after string, names []string) string {
		return "[" + before + strings.Join(names, after+", "+before) + after + "]"
	}
	for _, text := range []string{
		"seed: " + each("{image: ", "}", names),
		"panels: " + each("{seed: {image: ", "}}", names),
		"vary: {seed.image: " + each("", "", names) + "}",
		"seed: " + each("{image: ", "}", names[:30]) + "\nvary: {seed.0.image: " + each("", "", names[30:]) + "}",
	} {
		wantMistake(t, text, `^[^\n]*more than 4000 million pixels[^\n]*$`)
	}
	// One file counts once, however often it is named, so this gets as far as its pixels.
	wantMistake(t, "seed: "+each("{image: ", "}", slices.Repeat(names[:1], 63)), "damaged")
}
