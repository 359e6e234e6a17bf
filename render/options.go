package render

import (
	"errors"
	"io"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/life"
)

// Options says how to read a scene and how to render it. The zero value is ready to use.
type Options struct {
	// Set changes keys of the scene, each as in "style.palette=ocean".
	Set []string
	// Rules are folders in which to look for a rule's file, after those of the pattern and the scene. For [Load]
	// they are in its file system.
	Rules []string
	// Outputs, if there are any, are written instead of the scene's own. Unlike those, they may lie anywhere.
	Outputs []string
	// OutDir is the folder that outputs go into. The default is the current one.
	OutDir string
	// Draft makes small pictures and rough video, quickly.
	Draft bool
	Part  Part
	// Engine limits the cores and the memory that are used.
	Engine life.Options
	// Stdin is what [Open] reads for the source "-".
	Stdin io.Reader

	// Progress, if it is set, is told how much of each stage, such as "drawing", is done. Warn is told of results
	// that the scene's author may not have meant. Both may be called from any goroutine.
	Progress func(stage string, done, total int)
	Warn     func(message string)
}

// Part is what [Scene.Write] makes of a long render. The zero Part is all of it. Parts add up to the whole, byte
// for byte.
type Part struct {
	// Count, unless it is 0, picks so many frames of each sequence from First on, and leaves out other outputs.
	First, Count int
	// Shard, from 1, is one of so many Shards. They deal out the variations if there are several, and otherwise
	// the frames of the sequences.
	Shard, Shards int
	// Resume keeps the frames of a sequence that the same scene has already written.
	Resume bool
}

func (o Options) check() error {
	switch p := o.Part; {
	case p.First < 0 || p.Count < 0 || p.First > 0 && p.Count == 0 || p.First+p.Count < 0:
		return errors.New("render: a part's frames need a first that is not negative, and a count above 0")
	case (p.Shard != 0 || p.Shards != 0) && (p.Shard < 1 || p.Shard > p.Shards):
		return errors.New("render: a part's shard must be from 1 to its number of shards")
	case o.Engine.Jobs < 0 || o.Engine.MaxMemory < 0:
		return errors.New("render: the engine's limits cannot be negative")
	}
	return nil
}

func (o Options) forRun() run.Options {
	share := run.Share{Shard: o.Part.Shard, Shards: o.Part.Shards, Resume: o.Part.Resume}
	if o.Part.Count > 0 {
		share.Frames = &output.Span{First: o.Part.First, End: o.Part.First + o.Part.Count}
	}
	return run.Options{
		Options: plan.Options{Engine: o.Engine, Draft: o.Draft, Progress: o.Progress, Warn: o.Warn},
		Share:   share,
	}
}
