package scene_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

func FuzzScene(f *testing.F) {
	for _, example := range gallery.All() {
		f.Add(example.Source)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		ctx, stop := context.WithTimeout(t.Context(), time.Second) // a seed may ask for any amount of evolution
		defer stop()
		_, err := scene.Load(ctx, scene.Request{
			Source: "-",
			Stdin:  strings.NewReader(text),
			OutDir: dir,
			Engine: life.Options{Jobs: 1, MaxMemory: 1e8},
		})
		if err != nil && !errors.Is(err, context.DeadlineExceeded) && (!mistake.Is(err) || mistake.Report(err) == "") {
			t.Errorf("%q fails with %v", text, err)
		}
	})
}
