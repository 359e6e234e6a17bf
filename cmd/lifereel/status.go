package main

import (
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// status shows warnings, and a progress bar if it is writing to a terminal.
type status struct {
	out      *os.File
	showBar  bool
	stage    string
	bar      *progressbar.ProgressBar
	warnings []string
}

func newStatus(out *os.File, quiet bool) *status {
	return &status{out: out, showBar: !quiet && term.IsTerminal(int(out.Fd())), warnings: []string{}}
}

func (s *status) progress(stage string, done, total int) {
	if !s.showBar {
		return
	}
	if s.bar == nil || stage != s.stage {
		s.clear()
		s.stage, s.bar = stage, progressbar.NewOptions(total,
			progressbar.OptionSetWriter(s.out), progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(30), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionClearOnFinish())
	}
	_ = s.bar.Set(done) // a terminal that has gone is no reason to stop
}

func (s *status) clear() {
	if s.bar != nil {
		_ = s.bar.Clear()
		s.bar = nil
	}
}

func (s *status) warn(message string) {
	if slices.Contains(s.warnings, message) {
		return
	}
	s.clear()
	s.warnings = append(s.warnings, message)
	_, _ = fmt.Fprintln(s.out, "warning:", message)
}
