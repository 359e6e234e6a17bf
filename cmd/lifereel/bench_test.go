//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func megabytesUsed(command *exec.Cmd) float64 {
	return float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1000
}

// measure renders a scene in a process of its own, and reports the best time and the most memory.
func measure(b *testing.B, scene string, flags ...string) {
	best := time.Hour
	most := 0.0
	for b.Loop() {
		command := exec.CommandContext(b.Context(), "lifereel", append([]string{"render", "-"}, flags...)...)
		command.Dir = b.TempDir()
		command.Stdin = strings.NewReader("version: 1\n" + scene)
		start := time.Now()
		Must(command.Output())
		best = min(best, time.Since(start))
		most = max(most, megabytesUsed(command))
		Must(0, os.RemoveAll(command.Dir))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best.Seconds(), "s")
	b.ReportMetric(most, "MB")
}

func BenchmarkGrowth(b *testing.B) {
	const scene = `seed: {soup: {size: %s}}
world: {size: %[1]s}
canvas: {size: %s}
camera: {scale: fill}
time: {to: %d, speed: 25}`
	for _, size := range []struct {
		name, cells, pixels string
		frames              int
	}{
		{"base", "240x135", "1920x1080", 300},
		{"frames", "240x135", "1920x1080", 3000},
		{"cells", "759x427", "1920x1080", 300},
		{"pixels", "240x135", "6072x3415", 300},
	} {
		for format, output := range map[string]string{"png": "%04d.png", "gif": "a.gif"} {
			b.Run(size.name+"/"+format, func(b *testing.B) {
				measure(b, fmt.Sprintf(scene, size.cells, size.pixels, size.frames-1), "-o", output)
			})
		}
	}
}

// The last shard is the slowest, since it has furthest to evolve before it draws.
func BenchmarkShards(b *testing.B) {
	const film = `seed: acorn
time: {to: 2999, speed: 25}
canvas: {size: 1080p}
style: {shape: circle, glow: 0.5}
outputs: '%04d.png'`
	for _, shards := range []int{1, 10, 100, 3000} {
		b.Run(fmt.Sprint(shards), func(b *testing.B) { measure(b, film, "--shard", fmt.Sprint(shards, "/", shards)) })
	}
}

func BenchmarkPrints(b *testing.B) {
	const poster = `seed: {soup: {size: 140x198}}
world: {size: 140x198}
time: {generation: 100}
style: {shape: circle}
outputs: a.png
canvas: `
	b.Run("A1", func(b *testing.B) { measure(b, poster+"{size: A1}") })
	b.Run("A0-600dpi", func(b *testing.B) { measure(b, poster+"{size: A0, dpi: 600}") })
}

func BenchmarkTwoBlinkers(b *testing.B) {
	const scene = `seed: [blinker, {pattern: blinker, at: [%s, %[1]s]}]
time: {to: 99}
canvas: {size: 720p}
outputs: [a.gif, a.mid]`
	for _, apart := range []string{"10", "1e9"} {
		b.Run(apart, func(b *testing.B) { measure(b, fmt.Sprintf(scene, apart)) })
	}
}
