package plan

import (
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life/analysis"
)

// Findings keeps what planning has found out about runs, so that other shots and other plans need not run them
// again. It changes no plan. The zero value is ready for the use of one goroutine.
type Findings struct{ runs []*runFindings }

type runFindings struct {
	source  replay.Source
	fates   map[float64]analysis.Result // by the effort that they were found with
	extents map[measuring]replay.Extent
}

// measuring is some generations, and whether their ash is wanted.
type measuring struct {
	first, last string
	findAsh     bool
}

// of returns what is known of a run.
func (f *Findings) of(source replay.Source) *runFindings {
	for _, known := range f.runs {
		if known.source.Equal(source) {
			return known
		}
	}
	known := &runFindings{source, map[float64]analysis.Result{}, map[measuring]replay.Extent{}}
	f.runs = append(f.runs, known)
	return known
}
