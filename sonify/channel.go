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
		case t.Drums:
			given[i] = drumChannel
		case t.Channel != 0:
			given[i] = t.Channel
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
		if t.Drums && t.Channel != 0 && t.Channel != drumChannel {
			return owners, mistake.Newf("track %q is drums, which General MIDI plays only on channel 10", t.Name).
				Try("leave the channel out")
		}
		if t.Channel < 1 || t.Channel > channels || t.Channel == drumChannel {
			continue
		}
		other := owners[t.Channel]
		if other != nil && other.Play != Nothing && t.Play != Nothing && other.Instrument != t.Instrument {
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
