package song

import (
	"cmp"
	"slices"

	"gitlab.com/gomidi/midi/v2/smf"
)

// Performance is a MIDI file as it is sent to an instrument.
type Performance struct {
	// Messages are those for channels, and the clock's 24 to a quarter note, in order.
	Messages []Message `json:"messages"`
	Bars     []float64 `json:"bars"` // the second at which each starts
}

// Message is some bytes, and when they are sent.
type Message struct {
	Seconds float64 `json:"at"`
	Bytes   []int   `json:"bytes"`
}

// ReadPerformance reads a standard MIDI file.
func ReadPerformance(data []byte) (p Performance, _ error) {
	const clock, pulsesPerQuarter = 0xf8, 24
	file, err := parse(data)
	if err != nil {
		return p, err
	}
	tempos := tempoMapOf(file)
	quarter := int64(file.TimeFormat.(smf.MetricTicks))
	barLengths := map[int64]int64{}
	var end int64
	for _, events := range file.Tracks {
		var tick int64
		for _, event := range events {
			tick += int64(event.Delta)
			var beats, unit uint8
			if event.Message.GetMetaMeter(&beats, &unit) && unit > 0 {
				barLengths[tick] = 4 * quarter * int64(beats) / int64(unit)
			} else if event.Message.IsPlayable() {
				p.Messages = append(p.Messages, Message{tempos.secondsAt(tick), asNumbers(event.Message)})
			}
		}
		end = max(end, tick)
	}
	for tick, length := int64(0), 4*quarter; tick < end; tick += length {
		length = cmp.Or(barLengths[tick], length)
		p.Bars = append(p.Bars, tempos.secondsAt(tick))
	}
	for pulse := range end * pulsesPerQuarter / quarter {
		p.Messages = append(p.Messages, Message{tempos.secondsAt(pulse * quarter / pulsesPerQuarter), []int{clock}})
	}
	slices.SortStableFunc(p.Messages, func(a, b Message) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return p, nil
}

func asNumbers(bytes []byte) (numbers []int) {
	for _, b := range bytes {
		numbers = append(numbers, int(b))
	}
	return numbers
}
