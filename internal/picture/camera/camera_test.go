package camera_test

import (
	"fmt"
	"image"
	"math/big"
	"testing"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

var lens = camera.Lens{Size: image.Pt(200, 100)}

func whole(n int64) *big.Rat { return big.NewRat(n, 1) }

func bounds(x, y, width, height int64) camera.Bounds {
	return camera.BoundsOf(life.NewRect(x, y, width, height))
}

func at(generation int64) timeline.Instant {
	return timeline.Instant{Position: whole(generation), Progress: whole(generation)}
}

func checkPose(t *testing.T, name string, p paint.Pose, want string) {
	t.Helper()
	got := fmt.Sprintf("%.5g,%.5g at %.5g", bigint.Float(p.X), bigint.Float(p.Y), bigint.Float(p.Scale))
	if got != want {
		t.Errorf("%s: got %s, want %s", name, got, want)
	}
}

func TestBounds(t *testing.T) {
	b := bounds(0, 0, 4, 2)
	glider := camera.Velocity{X: big.NewRat(1, 4), Y: big.NewRat(-1, 4)}
	tests := []struct {
		name string
		got  camera.Bounds
		want life.Rect
	}{
		{"union", b.Union(bounds(-3, 5, 1, 1)), life.NewRect(-3, 0, 7, 6)},
		{"union with nothing", camera.Bounds{}.Union(b), life.NewRect(0, 0, 4, 2)},
		{"moved half a cell", b.Moved(glider, whole(2)), life.NewRect(0, -1, 5, 3)},
		{"padded by the least", b.Padded(nil), life.NewRect(-2, -2, 8, 6)},
		{"padded by a sixteenth", bounds(0, 0, 160, 1).Padded(nil), life.NewRect(-10, -10, 180, 21)},
		{"widened", b.Widened(bounds(50, 50, 1, 6)), life.NewRect(0, -2, 4, 6)},
	}
	for _, tt := range tests {
		if got := tt.got.Cells(); fmt.Sprint(got) != fmt.Sprint(tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestALensCentresAndFits(t *testing.T) {
	b := bounds(10, 0, 10, 20)
	checkPose(t, "whole", lens.Fit(b), "15,10 at 5")
	checkPose(t, "cropped", camera.Lens{Size: lens.Size, Fill: true}.Fit(b), "15,10 at 20")
	checkPose(t, "on its side", camera.Lens{Size: lens.Size, Angle: 90}.Fit(b), "15,10 at 10")
	checkPose(t, "leaning rows", camera.Lens{Size: image.Pt(200, 999), Honeycomb: true}.Fit(b), "15,10 at 10")
}

func TestCamerasThatFollowAndShareAScale(t *testing.T) {
	glider := camera.Velocity{X: big.NewRat(1, 4), Y: big.NewRat(-1, 4)}
	following := camera.Following(lens.Fit(bounds(0, 0, 2, 2)), glider)
	checkPose(t, "alone", following(at(40)), "11,-9 at 50")
	shared := camera.AtOneScale([]camera.Path{following, camera.Fixed(lens.Fit(bounds(0, 0, 10, 10)))})
	checkPose(t, "beside a wider one", shared[0](at(40)), "11,-9 at 10")
}

func generation(n int64) timeline.Moment { return timeline.Moment{Generation: big.NewInt(n)} }

func keyed(keys ...camera.Key) camera.Path {
	clock := &timeline.Clock{
		From: big.NewInt(0), To: big.NewInt(20), Speed: whole(1), FPS: whole(1), Tempo: whole(60),
	}
	clock.Wind()
	return lens.Keyed(keys, paint.Pose{X: whole(0), Y: whole(7), Scale: whole(2)}, clock)
}

func TestEasesAQuarterOfTheWay(t *testing.T) {
	distances := map[timeline.Ease]int{
		timeline.Linear: 16, timeline.In: 4, timeline.Out: 28, timeline.InOut: 10, timeline.Cut: 0,
	}
	for ease, x := range distances {
		path := keyed(
			camera.Key{At: generation(2)},
			camera.Key{At: generation(6), X: whole(64), Ease: ease},
		)
		checkPose(t, "before the keys", path(at(0)), "0,7 at 2")
		checkPose(t, fmt.Sprint("ease ", ease), path(at(3)), fmt.Sprint(x, ",7 at 2"))
		checkPose(t, "after the keys", path(at(9)), "64,7 at 2")
	}
}

func TestAKeyAtATimeMovesTheCameraWhileTheCellsStandStill(t *testing.T) {
	path := keyed(
		camera.Key{At: generation(2)},
		camera.Key{At: timeline.Moment{Seconds: whole(6)}, X: whole(64), Ease: timeline.Linear},
	)
	for seconds, x := range map[int64]int{0: 0, 3: 16, 5: 48, 9: 64} {
		held := timeline.Instant{Progress: whole(0), Seconds: big.NewRat(seconds, 1)}
		checkPose(t, fmt.Sprint(seconds, " s"), path(held), fmt.Sprint(x, ",7 at 2"))
	}
}

func TestAZoomChangesByEqualFactors(t *testing.T) {
	path := keyed(
		camera.Key{At: generation(0), Width: whole(100)},
		camera.Key{At: generation(10), Width: whole(25), X: whole(30), Ease: timeline.Linear},
	)
	// The width is 50, which is two thirds of the way from 100 to 25.
	checkPose(t, "halfway", path(at(5)), "20,7 at 4")
}

func TestRefittingKeepsASuddenChangeInView(t *testing.T) {
	var samples []camera.Bounds
	for range 50 {
		samples = append(samples, bounds(0, 0, 10, 10))
	}
	samples[25] = bounds(0, 0, 100, 100)
	path := lens.Refitting(samples, whole(49))
	checkPose(t, "long before", path(at(0)), "5,5 at 10")
	checkPose(t, "at the change", path(at(25)), "50,50 at 1")
	checkPose(t, "past the end", path(at(60)), "5,5 at 10")
}
