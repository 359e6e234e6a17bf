package scene

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

const longestTail = 600 // seconds

// soundKeys are those of an output that is music.
type soundKeys struct {
	tail       setting[tail]
	bits, rate setting[int]
}

type tail struct {
	wraps  bool
	length units.Duration
}

func (k *soundKeys) soundTable() []key {
	rates := map[string]int{"44100": 44100, "48000": 48000}
	return []key{
		k.tail.key("tail", scalar(parseTail),
			"A time for the sound to ring on, such as 3s; or wrap, to fold that onto the start for a loop."),
		k.bits.key("bits", choice("number of bits", map[string]int{"16": 16, "24": 24}), "Of a .wav file: 16 or 24."),
		k.rate.key("rate", choice("rate", rates), "The samples a second of a .wav file: 44100 or 48000."),
	}
}

func parseTail(text string) (tail, error) {
	if yamltree.Canonical(text) == "wrap" {
		return tail{wraps: true}, nil
	}
	length, err := units.ParseDuration(text)
	if err != nil {
		err = mistake.From(err).Try("write a time, such as 3s or 2 bars, or wrap")
	}
	return tail{length: length}, err
}

// soundOf returns how an output of a document differs from its score.
func (c *checker) soundOf(d *document, out output.Output, k soundKeys, track string) output.Sound {
	sound := output.Sound{Track: track, Wrap: k.tail.value.wraps, Bits: k.bits.value, Rate: k.rate.value}
	isWAV := out.Musical() && out.Format.Sound
	if !isWAV {
		c.needs(k.bits.node, "bits", "a .wav file")
		c.needs(k.rate.node, "rate", "a .wav file")
	}
	hasTracks := slices.ContainsFunc(d.Shots, func(s Shot) bool { return len(s.Music.Tracks) > 0 })
	if out.Musical() && !isWAV && d.Audio != nil && !hasTracks {
		c.mistakes = append(c.mistakes, out.Blame(mistake.New("music.audio leaves no tracks for a MIDI file",
			"list some under music.tracks, or remove this output")))
	}
	switch {
	case !k.tail.ok:
	case !out.Musical():
		c.needs(k.tail.node, "tail", "a .wav or .mid file")
	case d.LoopFade != nil:
		c.conflict(k.tail.node, "time.loop_fade", "tail")
	case sound.Wrap && !isWAV:
		c.fail(k.tail.node,
			mistake.New("a MIDI file holds no sound to wrap", "remove this; its notes loop as they are"))
	case !sound.Wrap:
		seconds := k.tail.value.length.Seconds(d.Shots[len(d.Shots)-1].Music.pulse())
		sound.Tail = bigint.Float(seconds)
		if seconds.Cmp(big.NewRat(longestTail, 1)) > 0 {
			c.fail(k.tail.node, mistake.Newf("a tail can last %d seconds at most", longestTail).Try("shorten it"))
		}
	}
	return sound
}
