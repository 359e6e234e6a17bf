package main

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/render"
)

// partFlags say which part of a render to make.
type partFlags struct {
	frames, shard string
	resume        bool
}

func (f *partFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.frames, "frames", "",
		"write only frames `A-B` of each sequence, counted from 0, and nothing else")
	command.Flags().StringVar(&f.shard, "shard", "", "make part `I/N` of the frames or the variations, counted from 1")
	command.Flags().BoolVar(&f.resume, "resume", false, "keep the frames that this scene has already written")
}

var (
	framesSyntax = lazyregexp.New(`^(\d{1,9})(?:(?:-|–|\.\.)(\d{1,9}))?$`)
	shardSyntax  = lazyregexp.New(`^(\d{1,9})/(\d{1,9})$`)
)

// pair returns the one or two numbers of some syntax.
func pair(syntax *lazyregexp.Regexp, text string) (first, second int, ok bool) {
	m := syntax.FindStringSubmatch(strings.ReplaceAll(text, " ", ""))
	if m == nil {
		return 0, 0, false
	}
	first, _ = strconv.Atoi(m[1]) // the syntax allows only short numbers
	second, _ = strconv.Atoi(cmp.Or(m[2], m[1]))
	return first, second, true
}

func (f *partFlags) parse(command *cobra.Command) (render.Part, error) {
	part := render.Part{Resume: f.resume}
	if command.Flags().Changed("frames") {
		first, last, ok := pair(framesSyntax, f.frames)
		if !ok || first > last {
			return part, mistake.New("--frames cannot be "+mistake.Quote(f.frames),
				"give the first and the last, counted from 0, as in 100-199")
		}
		part.First, part.Count = first, last-first+1
	}
	if command.Flags().Changed("shard") {
		shard, shards, ok := pair(shardSyntax, f.shard)
		if !ok || shard < 1 || shard > shards {
			return part, mistake.New("--shard cannot be "+mistake.Quote(f.shard),
				"give which part and how many, from 1/8 to 8/8 for eight")
		}
		part.Shard, part.Shards = shard, shards
	}
	return part, nil
}
