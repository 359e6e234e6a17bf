package paint

import (
	"image"
	"testing"

	"github.com/lifereel/lifereel/life"
)

func TestInkRowsShareAllButTheirLowestTiles(t *testing.T) {
	const width, height = 100, 700
	window := life.NewRect(-7, 13, width, height).Window(0)
	inkAt := func(x, y int) uint8 { return uint8((x*y + x) % 5) }
	rows := NewInkRows(window)
	var handedOut []*Inks
	for y := range height {
		row := map[int]uint8{}
		for x := range width {
			row[x] = inkAt(x, y)
		}
		rows.Add(y, row)
		handedOut = append(handedOut, rows.Above(y+1))
	}
	whole := rows.Above(height)
	for end := 1; end <= height; end += 25 {
		for _, inks := range []*Inks{handedOut[end-1], rows.Above(end)} {
			reader := inks.reader(window)
			for i := range width * height {
				p, want := image.Pt(i%width, i/width), uint8(0)
				if p.Y < end {
					want = inkAt(p.X, p.Y)
				}
				if got := reader.at(p); got != want {
					t.Fatalf("above row %d, the ink at %v is %d, want %d", end, p, got, want)
				}
			}
			copied := 0
			for i, tile := range inks.tiles {
				if tile != whole.tiles[i] {
					copied++
				}
			}
			if across := width/tileSide + 2; copied > across {
				t.Errorf("above row %d, %d tiles are copies, and a row has %d", end, copied, across)
			}
		}
	}
}
