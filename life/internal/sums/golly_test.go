package sums_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// Golly reaches ranges and generations for which the naive stepper is too slow.
func TestLongRunsAndWideRangesAgreeWithGolly(t *testing.T) {
	NeedTool(t, "bgolly")
	tests := []struct {
		rule        string
		side        int
		generations int64
	}{
		{"R5,C0,M1,S34..58,B34..45,NM:T200,190", 190, 200},
		{"R10,C5,M0,S30..90,B45..70,NN:P200,150", 150, 30},
		{"R20,C0,M1,S200..520,B250..480,NC", 100, 6},
		{"R130,C0,M1,S20000..27200,B15000..25000,NM:T300,270", 270, 1},
		{"R200,C0,M0,S9000..20000,B12000..14000,NN", 250, 2},
		{"R500,C0,M1,S1000..3000,B3900..3950,NM:T1100,1000", 100, 1},
	}
	for _, tt := range tests {
		t.Run(tt.rule, func(t *testing.T) {
			rule := Must(life.ParseRule(tt.rule))
			seed := Random(1, image.Rect(-tt.side/2, -tt.side/2, tt.side/2, tt.side/2), 2).Snapshot()
			in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
			var saved bytes.Buffer
			Must(0, pattern.File{Cells: seed, Rule: rule}.WriteRLE(&saved))
			Must(0, os.WriteFile(in, saved.Bytes(), 0o600))
			Tool(t, "bgolly", "-q", "-q", "-a", "Larger than Life", "-m", fmt.Sprint(tt.generations), "-o", out, in)
			want := Must(pattern.Read(bytes.NewReader(Must(os.ReadFile(out))))).Seed()
			got := Evolve(t, rule, seed, tt.generations)
			// bgolly writes no position.
			from, to := got.Bounds(), want.Bounds()
			got = got.Translate(bigint.Sub(to.X, from.X), bigint.Sub(to.Y, from.Y))
			if want.Population().Sign() == 0 || !got.Equal(want) {
				t.Errorf("our %v cells differ from Golly's %v", got.Population(), want.Population())
			}
		})
	}
}
