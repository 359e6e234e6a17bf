package run

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lifereel/lifereel/internal/scene"
)

// variedWarnings says which variation a warning is about. One that comes again is said once more, at the end.
type variedWarnings struct {
	project *scene.Project
	say     func(string)

	lock       sync.Mutex
	messages   []string
	variations map[string][]int // every variation that each message is about
}

func (w *variedWarnings) add(variation int, message string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	seen := w.variations[message]
	if seen == nil {
		w.messages = append(w.messages, message)
		w.say(w.project.VariationName(variation) + ": " + message)
	}
	if !slices.Contains(seen, variation) {
		w.variations[message] = append(seen, variation)
	}
}

func (w *variedWarnings) summarise() {
	for _, message := range w.messages {
		switch later := slices.Sorted(slices.Values(w.variations[message][1:])); len(later) {
		case 0:
		case 1:
			w.say(w.project.VariationName(later[0]) + ": " + message)
		default:
			w.say("variations " + numberRuns(later) + " too: " + message)
		}
	}
}

// numberRuns lists variations, counted from 1, as in "2, 5-9".
func numberRuns(variations []int) string {
	var runs []string
	for len(variations) > 0 {
		length := 1
		for length < len(variations) && variations[length] == variations[0]+length {
			length++
		}
		run := strconv.Itoa(variations[0] + 1)
		if length > 1 {
			run += "-" + strconv.Itoa(variations[0]+length)
		}
		runs = append(runs, run)
		variations = variations[length:]
	}
	return strings.Join(runs, ", ")
}
