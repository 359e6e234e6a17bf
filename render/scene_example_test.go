package render_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/lifereel/lifereel/render"
)

// files stands for any file system: an embed.FS, a zip file, or os.DirFS.
var files = fstest.MapFS{
	"glider.rle": {Data: []byte("bo$2bo$3o!")},
	"piece.yaml": {Data: []byte(`
version: 1
seed: {file: glider.rle}
time: {to: 39, speed: 10}
canvas: {size: 320x240}
outputs: [glider.gif, glider.csv]
`)},
}

func ExampleScene_Write() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	scene, err := render.Load(ctx, files, "piece.yaml", render.Options{
		Set:    []string{"style.palette=ocean"},
		OutDir: dir,
		Warn:   func(message string) { log.Print(message) },
	})
	if err != nil {
		log.Print(err)
		return
	}
	written, err := scene.Write(ctx)
	if err != nil {
		log.Print(err)
		return
	}
	for _, out := range written {
		fmt.Println(filepath.Base(out.File), out.Frames, "frames,", out.Rows, "rows")
	}
	// Output:
	// glider.gif 100 frames, 0 rows
	// glider.csv 0 frames, 40 rows
}

func ExampleScene_Check() {
	ctx := context.Background()
	scene, err := render.Open(ctx, "r-pentomino", render.Options{
		Set:     []string{"time.to=settled"},
		Outputs: []string{"r.rle"},
	})
	if err != nil {
		log.Fatal(err)
	}
	summary, err := scene.Check(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Outputs[0].Description)
	// Output: generation 1103
}

func ExampleScene_Frame() {
	ctx := context.Background()
	scene, err := render.Load(ctx, files, "piece.yaml", render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := scene.Frame(ctx, 50)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Bounds().Size())
	// Output: (320,240)
}

func ExampleLoad_mistake() {
	options := render.Options{Set: []string{"style.palette=embre"}}
	_, err := render.Load(context.Background(), files, "piece.yaml", options)
	fmt.Println(err)
	// Output: --set: unknown palette "embre"; did you mean "ember"?
}
