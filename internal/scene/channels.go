package scene

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/sonify"
)

// checkChannels reports the first track that cannot be given a channel.
func (c *checker) checkChannels(tracks []sonify.Track, k musicKeys) {
	for i := range tracks {
		if _, err := sonify.Channels(tracks[:i+1]); err != nil && k.tracks.ok {
			c.fail(k.tracks.value[i].node, err)
			return
		}
	}
}

// warnOfSharedChannels says so, once for a channel, if one track's controllers would change another's
// sound. MIDI has one of each controller for a channel.
func (c *checker) warnOfSharedChannels(m *Music) {
	tracks := m.Tracks
	channels, _ := sonify.Channels(tracks) // a failure has been reported
	warned := map[int]bool{}
	for i, channel := range channels {
		for j, earlier := range tracks[:i] {
			if channels[j] != channel || warned[channel] {
				continue
			}
			if controller, found := m.disputedController(j, i); found {
				warned[channel] = true
				c.warn("tracks %q and %q share channel %d, which has only one %s",
					earlier.Name, tracks[i].Name, channel, sharingAdvice(controller))
			}
		}
	}
}

// eachDrumsOwn are the controllers that the synthesiser keeps apart for each track of drums.
var eachDrumsOwn = []int{
	controllerNames["volume"], controllerNames["pan"], controllerNames["reverb"], controllerNames["echo"],
}

// disputedController returns the first controller that two tracks of one channel want set differently.
func (m *Music) disputedController(first, second int) (controller int, found bool) {
	a, b := m.Tracks[first], m.Tracks[second]
	if a.Mute || b.Mute || m.Extras[first].LeftOut || m.Extras[second].LeftOut {
		return 0, false
	}
	// A track without notes is there to move the others' controllers, and does not mind what they set.
	bothPlay := a.Play != sonify.Nothing && b.Play != sonify.Nothing
	ofA, ofB := m.controlsOf(first), m.controlsOf(second)
	for controller := range ofA {
		if a.Drums && b.Drums && m.SoundFont == "" && slices.Contains(eachDrumsOwn, controller) {
			continue
		}
		bothSet := ofA[controller] != "" && ofB[controller] != ""
		if ofA[controller] != ofB[controller] && (bothPlay || bothSet) {
			return controller, true
		}
	}
	return 0, false
}

// settings describes how a track sets each controller. Equal descriptions mean equal values throughout.
type settings [sonify.Pressure + 1]string

func (m *Music) controlsOf(track int) settings {
	extras := m.Extras[track]
	controls := controlsAt(m.Tracks[track], extras.During)
	if len(extras.Changes.Curves) == 0 {
		return controls
	}
	for _, t := range extras.Changes.Extremes() {
		for controller, setting := range controlsAt(t, extras.During) {
			if !strings.HasSuffix(" then "+controls[controller], " then "+setting) {
				controls[controller] += " then " + setting
			}
		}
	}
	return controls
}

// controlsAt is controlsOf for a track as it is at one instant.
func controlsAt(t sonify.Track, during timeline.During) (controls settings) {
	if t.Volume > 0 {
		controls[controllerNames["volume"]] = fmt.Sprint(t.Volume)
	}
	switch t.Pan {
	case sonify.PanFixed:
		controls[controllerNames["pan"]] = fmt.Sprint(t.Position)
	case sonify.PanByColumn, sonify.PanByRow:
		controls[controllerNames["pan"]] = "the notes of " + t.Name
	}
	for _, curve := range t.Curves {
		if curve.Figure == sonify.Constant {
			controls[curve.Controller] = fmt.Sprint(curve.Low)
		} else {
			controls[curve.Controller] += fmt.Sprint(curve, t.Region, during)
		}
	}
	return controls
}

// sharingAdvice names a controller, and says what to do about sharing it.
func sharingAdvice(controller int) string {
	name := fmt.Sprint("controller ", controller)
	for _, known := range slices.Sorted(maps.Keys(controllerNames)) {
		if controllerNames[known] == controller {
			name = known
		}
	}
	switch name {
	case "volume":
		return "volume; give them the same, and use velocity to make one softer"
	case "pan":
		return "pan; give them the same fixed one"
	}
	return name + "; give them the same cc, or move it to a track with play: nothing on that channel"
}
