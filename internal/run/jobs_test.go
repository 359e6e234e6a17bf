package run_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// BenchmarkJobs renders users' own scenes. The zoom is a draft, since at 4K it is mostly ffmpeg's time.
func BenchmarkJobs(b *testing.B) {
	for _, path := range Must(filepath.Glob(filepath.Join(Shared(b, "jobs"), "*.yaml"))) {
		name := strings.TrimSuffix(filepath.Base(path), ".yaml")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				project := Must(scene.Load(b.Context(), scene.Request{Source: path, OutDir: b.TempDir()}))
				var options run.Options
				options.Engine.Jobs = 2
				options.Draft = name == "zoom"
				Must(0, run.Each(b.Context(), project, options, func(ctx context.Context, job *run.Job) error {
					_, err := job.Render(ctx)
					return err
				}))
			}
		})
	}
}
