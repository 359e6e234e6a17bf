package run

import (
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
)

// Span is the frames from First up to End, which is not one of them.
type Span struct{ First, End int }

// Share is the part of a project that one process makes. The zero Share is all of it.
//
// A plan is the same whatever the share, so the parts add up to the whole byte for byte.
type Share struct {
	// Frames, if it is set, picks some of each sequence, and leaves out every other output.
	Frames *Span
	// Shard, from 1, is one of so many Shards. They deal out the variations, if there are several. Otherwise
	// each takes a stretch of the sequences, and the first takes the other outputs too.
	Shard, Shards int
	// Resume keeps the frames of a sequence that the same scene has already written.
	Resume bool
}

// ofVariation returns the share of one of some variations, and whether there is any.
func (s Share) ofVariation(variation, count int) (Share, bool) {
	if count == 1 || s.Shards == 0 {
		return s, true
	}
	return Share{Frames: s.Frames, Resume: s.Resume}, variation%s.Shards == s.Shard-1
}

// span returns the share's frames, of a sequence with so many.
func (s Share) span(frames int) Span {
	all := Span{0, frames}
	if s.Frames != nil {
		all = Span{min(s.Frames.First, frames), min(s.Frames.End, frames)}
	}
	if s.Shards == 0 {
		return all
	}
	// Rounding up gives the first shard a frame even when there are too few to go round.
	start := func(shard int) int { return all.First + (shard*(all.End-all.First)+s.Shards-1)/s.Shards }
	return Span{start(s.Shard - 1), start(s.Shard)}
}

// wants reports whether the options ask for an output, or for part of it.
func (o Options) wants(out scene.Output) bool {
	return (o.Only == nil || o.Only(out)) && (out.Sequence() || o.Share.Frames == nil && o.Share.Shard <= 1)
}

// checkShare says what a share leaves out of the renders of a variation, and refuses one that makes no sense for them.
func (o Options) checkShare(scenes []*scene.Scene) error {
	var whole []string
	sequences := false
	for _, s := range scenes {
		for _, out := range s.Outputs {
			if sequences = sequences || out.Sequence(); !out.Sequence() {
				whole = append(whole, out.Path)
			}
		}
	}
	switch share := o.Share; {
	case share.Frames != nil && !sequences:
		return mistake.New("--frames picks from a sequence of frames, and there is none", "add -o frames/%04d.png; to shorten an animation, set time.from and time.to")
	case share.Frames != nil && whole != nil:
		o.warn("--frames skips what cannot be split: " + strings.Join(whole, ", "))
	case share.Shard > 1 && !sequences:
		o.warn("this shard has nothing to do: with no sequence of frames and no vary, shard 1 makes everything")
	case share.Resume && !sequences:
		o.warn("--resume keeps only the frames of a sequence, and there is none, so everything is made again")
	}
	return nil
}

// checkFrames refuses frames that are past the end of every sequence, and says so if a shard has none.
func (o Options) checkFrames(plans []*Plan) error {
	longest, own := 0, 0
	for _, p := range plans {
		if span := o.Share.span(p.Frames); p.has(scene.Output.Sequence) {
			longest, own = max(longest, p.Frames), own+span.End-span.First
		}
	}
	if asked := o.Share.Frames; asked != nil && asked.First >= longest {
		return mistake.Newf("--frames starts at %d, and the last frame is %d", asked.First, longest-1).Try("frames count from 0")
	}
	if longest > 0 && own == 0 {
		o.warn("this shard has nothing to do: there are more shards than frames")
	}
	return nil
}
