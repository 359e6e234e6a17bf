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

// status shows warnings, and a progress bar if it is writing to a terminal. Any goroutine may use it.
type status struct {
	lock     sync.Mutex
	forecast forecast // nil once it has warned
	out      *os.File
	showBar  bool
	stage    string
	bar      *progressbar.ProgressBar
	warnings []string
}

func newStatus(out *os.File, quiet bool) *status {
	return &status{forecast: forecast{}, out: out, showBar: !quiet && term.IsTerminal(int(out.Fd())), warnings: []string{}}
}

func (s *status) progress(stage string, done, total int) {
	s.foresee(stage, float64(done)/float64(total))
	s.lock.Lock()
	defer s.lock.Unlock()
	if !s.showBar {
		return
	}
	if s.bar == nil || stage != s.stage {
		s.removeBar()
		s.stage, s.bar = stage, progressbar.NewOptions(total,
			progressbar.OptionSetWriter(s.out), progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(30), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionClearOnFinish())
	}
	_ = s.bar.Set(done) // a terminal that has gone is no reason to stop
}

// evolving hears of one long leap of a pattern, which may be part of any stage.
func (s *status) evolving(done float64) { s.foresee("evolving", done) }

func (s *status) foresee(stage string, done float64) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.forecast == nil {
		return
	}
	if warning := s.forecast.note(stage, done, time.Now()); warning != "" {
		s.forecast = nil
		s.say(warning)
	}
}

func (s *status) clear() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.removeBar()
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
