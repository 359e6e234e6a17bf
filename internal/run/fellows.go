package run

import (
	"slices"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/replay"
)

// mostFellows is enough for a proof and a plate of each layer. Each holds a picture in memory.
const mostFellows = 16

// gathered returns some jobs, with the stills of layers alone as fellows of an earlier still of the same runs. A print
// and all its plates then cost one evolution.
func gathered(jobs []*Job) (leaders []*Job) {
	for _, job := range jobs {
		i := slices.IndexFunc(leaders, job.canJoin)
		if i < 0 {
			leaders = append(leaders, job)
			continue
		}
		leaders[i].fellows = append(leaders[i].fellows, job)
	}
	return leaders
}

func (j *Job) canJoin(leader *Job) bool {
	return j.piece.OnlyLayer != "" && j.makesOnlyStills() && leader.makesOnlyStills() &&
		len(leader.fellows) < mostFellows && slices.EqualFunc(j.Sources(), leader.Sources(), isSameRun)
}

func isSameRun(a, b replay.Source) bool { return a.Equal(b) && a.First().Cmp(b.First()) == 0 }

// makesOnlyStills reports whether every output is one picture, at the first attempt.
func (j *Job) makesOnlyStills() bool {
	return !j.Has(func(o output.Output) bool { return !o.Still() || o.MaxBytes > 0 })
}

// withFellows returns the job, and then those that share its pass.
func (j *Job) withFellows() []*Job { return append([]*Job{j}, j.fellows...) }
