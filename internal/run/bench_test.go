package run_test

import "testing"

const fullHD = `
seed: {soup: {size: 240x135}}
world: {size: 240x135}
time: {to: 299, speed: 25}
canvas: {cell: 8}
style: {span: 32, curve: linear, trail: 0, gap: 0}
`

func benchmark(b *testing.B, text string, sets ...string) {
	for b.Loop() {
		render(b, text, sets...)
	}
}

func BenchmarkSquaresToPNG(b *testing.B) { benchmark(b, fullHD, "outputs=f%04d.png") }
func BenchmarkSquaresToGIF(b *testing.B) { benchmark(b, fullHD, "outputs=a.gif") }
