package main

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// evolving is the stage of one long leap of a pattern, which may be part of any other.
const evolving = "evolving"

// status shows warnings and how the work is going: as a bar on a terminal, and otherwise as a line now and then.
// Any goroutine may use it.
type status struct {
	out     *os.File
	quiet   bool
	showBar bool
	closed  chan struct{}
	watcher sync.WaitGroup

	lock     sync.Mutex // guards the rest
	forecast *forecast
	stage    string
	bar      *progressbar.ProgressBar
	warnings []string
}

// newStatus returns a status that speaks by itself, even if the work reports nothing, until it is closed.
func newStatus(out *os.File, quiet bool) *status {
	s := &status{
		out:      out,
		quiet:    quiet,
		showBar:  !quiet && term.IsTerminal(int(out.Fd())),
		closed:   make(chan struct{}),
		forecast: newForecast(time.Now()),
		warnings: []string{},
	}
	s.watcher.Go(s.watch)
	return s
}

func (s *status) watch() {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-s.closed:
			return
		case <-ticker.C:
			s.tell()
		}
	}
}

// tell says how long the work will take, if it is time to.
func (s *status) tell() {
	s.lock.Lock()
	defer s.lock.Unlock()
	now := time.Now()
	if warning := s.forecast.warning(now); warning != "" {
		s.say(warning)
	}
	if e := s.forecast.longest(now); s.bar != nil && e.seconds > 0 {
		s.bar.Describe(fmt.Sprintf("%s (%s)", s.stage, e.toGo()))
		return
	}
	if line := s.forecast.report(now); line != "" && !s.quiet {
		s.removeBar()
		_, _ = fmt.Fprintln(s.out, line)
	}
}

func (s *status) progress(stage string, done, total int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.forecast.note(stage, float64(done)/float64(total), time.Now())
	if !s.showBar {
		return
	}
	if s.bar == nil || stage != s.stage || total != s.bar.GetMax() {
		s.removeBar()
		s.stage = stage
		s.bar = newBar(s.out, stage, total)
	}
	_ = s.bar.Set(done) // a terminal that has gone is no reason to stop
}

func newBar(out *os.File, stage string, total int) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetDescription(stage),
		progressbar.OptionSetWidth(16),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false), // its own prediction assumes a steady pace
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish())
}

// leaping hears what share of a leap is done.
func (s *status) leaping(done float64) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.forecast.note(evolving, done, time.Now())
}

// close leaves the terminal clean, and returns every warning.
func (s *status) close() []string {
	close(s.closed)
	s.watcher.Wait()
	s.lock.Lock()
	defer s.lock.Unlock()
	s.removeBar()
	return s.warnings
}

func (s *status) removeBar() {
	if s.bar != nil {
		_ = s.bar.Clear()
		s.bar = nil
	}
}

func (s *status) warn(message string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !slices.Contains(s.warnings, message) {
		s.say(message)
	}
}

func (s *status) say(message string) {
	s.removeBar()
	s.warnings = append(s.warnings, message)
	_, _ = fmt.Fprintln(s.out, "warning:", message)
}
