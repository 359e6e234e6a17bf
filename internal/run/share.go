package run

import (
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene"
)

// Share is the part of a project that one process makes. The zero Share is all of it.
//
// A plan is the same whatever the share, so the parts add up to the whole byte for byte.
type Share struct {
	// Frames, if it is set, picks some of each sequence, and leaves out every other output.
	Frames *output.Span
	// Shard, from 1, is one of so many Shards. They deal out the variations, if there are several. Otherwise
	// each takes a stretch of the sequences, and the first takes the other outputs too.
	Shard, Shards int
	// Resume keeps the frames of a sequence that the same scene has already written.
	Resume bool
}

// variations returns the share's own, of those that are kept.
func (s Share) variations(kept []int) (own []int) {
	for i, variation := range kept {
		if s.Shards == 0 || i%s.Shards == s.Shard-1 {
			own = append(own, variation)
		}
	}
	return own
}

// span returns the share's frames, of a sequence with so many.
func (s Share) span(frames int) output.Span {
	all := output.Span{End: frames}
	if s.Frames != nil {
		all = output.Span{First: min(s.Frames.First, frames), End: min(s.Frames.End, frames)}
	}
	if s.Shards == 0 {
		return all
	}
	// Rounding up gives the first shard a frame even when there are too few to go round.
	start := func(shard int) int { return all.First + (shard*all.Length()+s.Shards-1)/s.Shards }
	return output.Span{First: start(s.Shard - 1), End: start(s.Shard)}
}

// wants reports whether the options ask for an output, or for part of it.
func (o Options) wants(out output.Output) bool {
	inShare := out.Sequence() || o.Share.Frames == nil && o.Share.Shard <= 1
	return (o.Only == nil || o.Only(out)) && inShare
}

// checkShare says what a share leaves out of the pieces of a variation, and refuses one that makes no sense for them.
func (o Options) checkShare(pieces []*scene.Piece) error {
	var whole []string
	sequences := false
	for _, piece := range pieces {
		for _, out := range piece.Outputs {
			if out.Sequence() {
				sequences = true
			} else {
				whole = append(whole, out.Path)
			}
		}
	}
	switch share := o.Share; {
	case share.Frames != nil && !sequences:
		return mistake.New("--frames picks from a sequence of frames, and there is none",
			"add -o frames/%04d.png; to shorten an animation, set time.from and time.to")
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
func (o Options) checkFrames(jobs []*Job) error {
	longest, own := 0, 0
	for _, j := range jobs {
		if j.Has(output.Output.Sequence) {
			longest = max(longest, j.Frames)
			own += o.Share.span(j.Frames).Length()
		}
	}
	if asked := o.Share.Frames; asked != nil && asked.First >= longest {
		return mistake.Newf("--frames starts at %d, and the last frame is %d", asked.First, longest-1).
			Try("frames count from 0")
	}
	if longest > 0 && own == 0 {
		o.warn("this shard has nothing to do: there are more shards than frames")
	}
	return nil
}
