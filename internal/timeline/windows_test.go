package timeline_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/lifereel/lifereel/internal/timeline"
)

// randomSpan has ends at generations or at half seconds.
func randomSpan(random *rand.Rand) timeline.During {
	moment := func() timeline.Moment {
		if random.IntN(2) == 0 {
			return timeline.Moment{Generation: big.NewInt(random.Int64N(12))}
		}
		return timeline.Moment{Seconds: big.NewRat(random.Int64N(24), 2), OfShot: random.IntN(2) == 0}
	}
	return timeline.During{{From: moment(), To: moment()}}
}

func TestWindowsAgreeWithWhatTheFramesShow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, direction := range []timeline.Direction{timeline.Forward, timeline.Reverse, timeline.Bounce} {
		two := big.NewRat(2, 1)
		c := &timeline.Clock{
			From: big.NewInt(2), To: big.NewInt(9), Speed: two, FPS: two, Start: two, Direction: direction,
			Pauses: []timeline.Pause{{Generation: big.NewInt(4), Seconds: two}},
		}
		c.Wind()
		for range 300 {
			a, b := randomSpan(random), randomSpan(random)
			shows, together := false, false
			for frame := range int(c.Frames().Int64()) {
				at := c.Frame(frame)
				shows = shows || a.Holds(c, at)
				together = together || a.Holds(c, at) && b.Holds(c, at)
			}
			if got := a.Windows(c).Open(c); got != shows {
				t.Fatalf("direction %d: %v opens: %t, want %t", direction, a, got, shows)
			}
			if together && !a.Windows(c).Meet(b.Windows(c), []*timeline.Clock{c}) {
				t.Fatalf("direction %d: %v and %v show together, and do not meet", direction, a, b)
			}
		}
	}
}
