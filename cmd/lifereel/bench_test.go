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
	best, most := time.Hour, 0.0
	for b.Loop() {
		command := exec.CommandContext(b.Context(), "lifereel", append([]string{"render", "-"}, flags...)...)
		command.Dir, command.Stdin = b.TempDir(), strings.NewReader("version: 1\n"+scene)
		start := time.Now()
		Must(command.Output())
		best, most = min(best, time.Since(start)), max(most, megabytesUsed(command))
		Must(0, os.RemoveAll(command.Dir))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best.Seconds(), "s")
	b.ReportMetric(most, "MB")
}

func BenchmarkGrowth(b *testing.B) {
	for _, size := range []struct {
		name, cells, pixels string
		frames              int
	}{{"base", "240x135", "1920x1080", 300}, {"frames", "240x135", "1920x1080", 3000}, {"cells", "759x427", "1920x1080", 300}, {"pixels", "240x135", "6072x3415", 300}} {
		for format, output := range map[string]string{"png": "%04d.png", "gif": "a.gif"} {
			b.Run(size.name+"/"+format, func(b *testing.B) {
				measure(b, fmt.Sprintf("seed: {soup: {size: %s}}\nworld: {size: %[1]s}\ncanvas: {size: %s}\ncamera: {scale: fill}\ntime: {to: %d, speed: 25}", size.cells, size.pixels, size.frames-1), "-o", output)
			})
		}
	}
}

// The last shard is the slowest, since it has furthest to evolve before it draws.
func BenchmarkShards(b *testing.B) {
	const film = "seed: acorn\ntime: {to: 2999, speed: 25}\ncanvas: {size: 1080p}\nstyle: {shape: circle, glow: 0.5}\noutputs: '%04d.png'"
	for _, shards := range []int{1, 10, 100, 3000} {
		b.Run(fmt.Sprint(shards), func(b *testing.B) { measure(b, film, "--shard", fmt.Sprint(shards, "/", shards)) })
	}
}

func BenchmarkPrints(b *testing.B) {
	const poster = "seed: {soup: {size: 140x198}}\nworld: {size: 140x198}\ntime: {generation: 100}\nstyle: {shape: circle}\noutputs: a.png\ncanvas: "
	b.Run("A1", func(b *testing.B) { measure(b, poster+"{size: A1}") })
	b.Run("A0-600dpi", func(b *testing.B) { measure(b, poster+"{size: A0, dpi: 600}") })
}

func BenchmarkTwoBlinkers(b *testing.B) {
	for _, apart := range []string{"10", "1e9"} {
		b.Run(apart, func(b *testing.B) {
			measure(b, fmt.Sprintf("seed: [blinker, {pattern: blinker, at: [%s, %[1]s]}]\ntime: {to: 99}\ncanvas: {size: 720p}\noutputs: [a.gif, a.mid]", apart))
		})
	}
}
