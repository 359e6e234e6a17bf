package pattern_test

import (
	"image"
	"maps"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

var facts = map[string]fact{
	"block": repeats(4, 1, 0, 0), "beehive": repeats(6, 1, 0, 0),
	"loaf": repeats(7, 1, 0, 0), "boat": repeats(5, 1, 0, 0),
	"blinker": repeats(3, 2, 0, 0), "toad": repeats(6, 2, 0, 0), "beacon": repeats(6, 2, 0, 0),
	"pulsar": repeats(48, 3, 0, 0), "pentadecathlon": repeats(12, 15, 0, 0),
	"glider": repeats(5, 4, 1, 1),
	"lwss":   repeats(9, 4, -2, 0), "mwss": repeats(11, 4, -2, 0), "hwss": repeats(13, 4, -2, 0),
	"gosper-gun": gains(30, 5), "simkin-gun": gains(120, 5),
	"r-pentomino": settles(1103, 116), "diehard": settles(130, 0), "acorn": settles(5206, 633),
	"rabbits": settles(17331, 1744), "bunnies": settles(17332, 1744),
	"tub": travels(1, 0, 0), "ship": travels(1, 0, 0), "pond": travels(1, 0, 0),
	"barge": travels(1, 0, 0), "snake": travels(1, 0, 0), "eater": travels(1, 0, 0),
	"clock": travels(2, 0, 0), "cross": travels(3, 0, 0), "pinwheel": travels(4, 0, 0),
	"octagon": travels(5, 0, 0), "fumarole": travels(5, 0, 0), "unix": travels(6, 0, 0),
	"figure-eight": travels(8, 0, 0), "galaxy": travels(8, 0, 0), "tumbler": travels(14, 0, 0),
	"achims-p16": travels(16, 0, 0), "queen-bee-shuttle": travels(30, 0, 0), "twin-bees-shuttle": travels(46, 0, 0),
	"gabriels-p138": travels(138, 0, 0), "copperhead": travels(10, 1, 0), "loafer": travels(7, 1, 0),
	"weekender": travels(7, 2, 0), "spider": travels(5, 1, 0), "dragon": travels(6, 1, 0),
	"canada-goose": travels(4, 1, 1), "schick-engine": travels(12, 6, 0), "sir-robin": travels(6, 2, 1),
	"new-gun": gains(46, 5), "b-52-bomber": gains(104, 10), "b-heptomino": settles(148, 28),
	"pi-heptomino": settles(173, 55), "herschel": settles(128, 24), "thunderbird": stabilizes(243, life.Snapshot.Equal),
	"lidka":         stabilizes(29053, samePopulation),
	"switch-engine": gainsFrom(5000, 288, 32), "blinker-puffer": gains(8, 3),
	"puffer-train": growsSteadily(6000, 3*140), "noahs-ark": growsSteadily(8000, 1344), "space-rake": gains(20, 5),
	"max": fillsAQuarterOfTheSquareOfTime, "garden-of-eden": hasNoParent, "highlife-replicator": doubles(12, 2, 2),
	"bosco": travels(166, 0, 0), "langtons-loop": hasADaughterAt151,
	"orbium": keepsItsMass, "gyrorbium": keepsItsMass, "synorbium": keepsItsMass, "scutium": keepsItsMass,
	"paraptera": keepsItsMass, "helicium": keepsItsMass, "hydrogeminium": keepsItsMass, "kronium": keepsItsMass,
	"asterium": keepsItsMass,
}

// keepsItsMass is true of a creature of Lenia that lives on, and neither fades nor spreads.
func keepsItsMass(t *testing.T, at func(int64) life.Snapshot) {
	first, last := quadtree.Tree(at(0)), quadtree.Tree(at(200))
	if growth := last.Mass() / first.Mass(); growth < 0.9 || growth > 1.1 || first.Equal(last) {
		t.Errorf("its mass goes from %v to %v", first.Mass(), last.Mass())
	}
}

func hasADaughterAt151(t *testing.T, at func(int64) life.Snapshot) {
	daughter := CellsOf(at(0)).Shift(11, 0)
	for generation, want := range map[int64]bool{150: false, 151: true} {
		cells := CellsOf(at(generation))
		maps.DeleteFunc(cells, func(p image.Point, _ uint8) bool { return !p.In(daughter.Bounds()) })
		if got := maps.Equal(cells, daughter); got != want {
			t.Errorf("there is an exact copy at generation %d: %v", generation, got)
		}
	}
}

func TestEveryBuiltInPatternDoesWhatItIsKnownFor(t *testing.T) {
	Heavy(t)
	if len(facts) != len(pattern.Library()) {
		t.Errorf("%d facts for %d patterns", len(facts), len(pattern.Library()))
	}
	for _, entry := range pattern.Library() {
		t.Run(entry.Name, func(t *testing.T) {
			p, ok := pattern.Named(entry.Name)
			if !ok || facts[entry.Name] == nil || entry.Description == "" || entry.Discoverer == "" {
				t.Fatal("it cannot be loaded, or lacks a fact, a description or a discoverer")
			}
			facts[entry.Name](t, func(g int64) life.Snapshot { return Evolve(t, Must(p.Rule()), p.Seed(), g) })
		})
	}
}

func TestBuiltInPatternsLieAsDocumented(t *testing.T) {
	acorn, _ := pattern.Named("Acorn")
	Same(t, "acorn", acorn.Seed(), Draw(".o/...o/oo..ooo").Shift(-3, -1))
	gun, _ := pattern.Named("Gosper gun")
	before, after := gun.Box(), Evolve(t, life.Rule{}, gun.Seed(), 600).Bounds()
	sameCorner := after.X.Cmp(before.X) == 0 && after.Y.Cmp(before.Y) == 0
	if before.String() != "[-18, -4, 36, 9]" || !sameCorner || after.Height.Int64() < 100 {
		t.Errorf("the gun grows from %v to %v; it should be 36x9 and fire to the lower right", before, after)
	}
}
