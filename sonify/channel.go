package sonify

import "github.com/lifereel/lifereel/internal/mistake"

// Channels returns each track's channel, giving a free one to each track that names none.
func Channels(tracks []Track) ([]int, error) {
	owners, err := channelOwners(tracks)
	if err != nil {
		return nil, err
	}
	given := make([]int, len(tracks))
	next := 1
	for i, t := range tracks {
		switch {
		case t.Channel != 0:
			given[i] = t.Channel
		case t.Drums:
			given[i] = drumChannel
		default:
			for next <= channels && (owners[next] != nil || next == drumChannel) {
				next++
			}
			if next > channels {
				const noneLeft = "there is no channel left for track %q: MIDI has 15 besides the drums'"
				return nil, mistake.Newf(noneLeft, t.Name).
					Try("give tracks with the same instrument the same channel")
			}
			given[i] = next
			next++
		}
	}
	return given, nil
}

// channelOwners returns, for each channel that a track names, the track that sets its instrument.
func channelOwners(tracks []Track) (owners [channels + 1]*Track, err error) {
	for i, t := range tracks {
		if t.Channel < 1 || t.Channel > channels || t.Channel == drumChannel {
			continue
		}
		other := owners[t.Channel]
		if other != nil && other.Play != Nothing && t.Play != Nothing && !other.soundsLike(&t) {
			const clash = "tracks %q and %q share channel %d but not their instrument"
			return owners, mistake.Newf(clash, other.Name, t.Name, t.Channel).
				Try("a channel plays one instrument, so give each its own, or leave the channel out")
		}
		if other == nil || t.Play != Nothing {
			owners[t.Channel] = &tracks[i]
		}
	}
	return owners, nil
}

// soundsLike reports whether two tracks can share a channel's one instrument.
func (t *Track) soundsLike(other *Track) bool {
	if t.Drums || other.Drums {
		return t.Drums == other.Drums
	}
	return t.Instrument == other.Instrument || t.KeepsProgram || other.KeepsProgram
}
