package sonify

import (
	"cmp"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/mistake"
)

// arrange checks some sections, and returns their score with every part in place, but no events.
func arrange(sections []Section) (*Score, error) {
	if len(sections) == 0 {
		return nil, mistake.New("a song needs a section", "")
	}
	for _, section := range sections {
		if err := section.Music.Check(); err != nil {
			return nil, err
		}
	}
	s := &Score{sections: place(sections), masters: new(sync.Map)}
	s.tempos = newTempoMap(s.sections)
	last := s.lastSection()
	s.end = max(last.tickAt(last.lastBarLine()), last.end)
	if s.end > maxTicks {
		return nil, tooManyTicks()
	}
	if err := s.gatherParts(); err != nil {
		return nil, err
	}
	return s, s.assignChannels()
}

// gatherParts makes a part for each name. Tracks of one section that share a name are told apart by their order.
func (s *Score) gatherParts() error {
	named := map[string][]int{}
	for _, section := range s.sections {
		seen := map[string]int{}
		for _, track := range section.Tracks {
			nth := seen[track.Name]
			seen[track.Name]++
			if nth == len(named[track.Name]) {
				named[track.Name] = append(named[track.Name], len(s.parts))
				s.parts = append(s.parts, &part{first: track, beats: section.Beats})
			}
			index := named[track.Name][nth]
			section.parts = append(section.parts, index)
			if err := s.parts[index].addTrack(track, section); err != nil {
				return err
			}
		}
	}
	return nil
}

// addTrack notes that a part is a track of some section.
func (p *part) addTrack(track Track, section *placed) error {
	channel := track.Channel
	if track.Drums {
		channel = cmp.Or(channel, drumChannel)
	}
	if track.playsDrums() != p.first.playsDrums() {
		return mistake.Newf("track %q is drums in only some sections, but keeps one channel throughout", track.Name).
			Try("give the drums a track with another name")
	}
	if channel != 0 && p.channel != 0 && channel != p.channel {
		return mistake.Newf("track %q is on channel %d and then on %d, but keeps one channel throughout",
			track.Name, p.channel, channel).Try("give it one channel, or use a track with another name")
	}
	p.channel = cmp.Or(p.channel, channel)
	if !p.first.sounds() && track.sounds() {
		p.first = track
		p.beats = section.Beats
	}
	return nil
}

// assignChannels gives a free channel to each part that names none in any section.
func (s *Score) assignChannels() error {
	wishes := make([]Track, len(s.parts))
	for i, p := range s.parts {
		wishes[i] = Track{Name: p.first.Name, Channel: p.channel}
	}
	given, err := Channels(wishes)
	if err != nil {
		return err
	}
	for i, p := range s.parts {
		p.channel = given[i]
	}
	for _, section := range s.sections {
		tracks := slices.Clone(section.Tracks)
		for i := range tracks {
			tracks[i].Channel = given[section.parts[i]]
		}
		if _, err := channelOwners(tracks); err != nil {
			return err
		}
	}
	return nil
}
