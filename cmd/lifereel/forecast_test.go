package main

import (
	"math"
	"strings"
	"testing"
	"time"
)

var epoch = time.Unix(0, 0)

func at(seconds float64) time.Time { return epoch.Add(time.Duration(seconds * float64(time.Second))) }

// watched returns a forecast that has heard, until some second, of work that takes total·share^power seconds.
func watched(stage string, total, power, until float64) *forecast {
	f := newForecast(epoch)
	for tenth := range int(10*until) + 1 {
		seconds := float64(tenth) / 10
		f.note(stage, math.Pow(seconds/total, 1/power), at(seconds))
	}
	return f
}

func TestAnEstimateAllowsForGrowth(t *testing.T) {
	tests := []struct {
		name         string
		total, power float64
	}{
		{"a steady pattern", 90, 1},
		{"a gun, whose stream lengthens", 4000, 2},
		{"an explosion, whose area grows with the square of time", 86400, 3},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			e := watched("drawing", tt.total, tt.power, 6).longest(at(6))
			if want := tt.total - 6; math.Abs(e.worst()/want-1) > 0.01 || e.slowed > 0 != (tt.power > 1) {
				t.Errorf("got %+v, want %v seconds", e, want)
			}
		})
	}
}

func TestOnlyWorkOfOverTenMinutesGetsAWarningAndOnlyOne(t *testing.T) {
	if got := watched("drawing", 500, 1, 6).warning(at(6)); got != "" {
		t.Errorf("500 seconds got %q", got)
	}
	if got := watched("drawing", 1206, 1, 2).warning(at(2)); got != "" {
		t.Errorf("after two seconds: %q", got)
	}
	f := watched("drawing", 1206, 1, 6)
	if got := f.warning(at(6)); !strings.Contains(got, "drawing will take about 20 minutes") {
		t.Errorf("got %q", got)
	}
	if got := f.warning(at(7)); got != "" {
		t.Errorf("a second warning: %q", got)
	}
}

func TestASearchWithABudgetIsNeverSaidToBeLong(t *testing.T) {
	f := watched("analysing", 86400, 3, 6)
	if warning, line := f.warning(at(6)), f.report(at(6)); warning != "" || !strings.Contains(line, "at most") {
		t.Errorf("got %q and %q", warning, line)
	}
}

func TestALogHearsWithinTenSecondsAndThenLessOften(t *testing.T) {
	f := newForecast(epoch)
	var seconds []int
	for second := range 1000 {
		f.note("drawing", float64(second)/2000, at(float64(second)))
		if f.report(at(float64(second))) != "" {
			seconds = append(seconds, second)
		}
	}
	if len(seconds) != 9 || seconds[0] != 6 || seconds[8]-seconds[7] != 300 {
		t.Errorf("lines came at %v", seconds)
	}
}

func TestTheStageWithLongestToGoIsReported(t *testing.T) {
	f := newForecast(epoch)
	f.note("measuring", 0, epoch)
	f.note(evolving, 0, epoch)
	f.note(evolving, 0.1, at(6))
	if got, want := f.report(at(6)), "evolving: 10% done, about 54 s to go"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	f.note(evolving, 1, at(7))
	if got := f.report(at(12)); !strings.Contains(got, "still measuring after 12s") {
		t.Errorf("got %q", got)
	}
}

func TestSlowingWorkGetsItsPresentPaceBesideTheWorst(t *testing.T) {
	// By 6 s it is 4.1% done, and the last 4.5 s did 1.5%.
	const want = "drawing will take about 5 minutes, but about 24 hours if it keeps slowing"
	if got := watched("drawing", 86400, 3, 6).warning(at(6)); !strings.Contains(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASlowSceneOfAGallerySaysNothingOfTheNext(t *testing.T) {
	f := watched("scenes", 86400, 3, 6)
	if warning, e := f.warning(at(6)), f.longest(at(6)); warning != "" || e.slowed > 0 {
		t.Errorf("got %q and %+v", warning, e)
	}
}
