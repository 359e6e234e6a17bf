package rulefile

import (
	"fmt"
	"image/color"
	"strings"
	"unicode"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// readColors colours states. As in Golly, prose is passed over, and so is a state that the rule lacks.
func readColors(s section, states []automaton.State) error {
	const stateAndColour, twoColours = 4, 6
	for l := range s.lines() {
		numbers, err := leadingBytes(l, twoColours)
		switch {
		case err != nil:
			return err
		case len(numbers) == twoColours:
			shadeLiveStates(states, numbers[:3], numbers[3:])
		case len(numbers) == 0:
		case len(numbers) < stateAndColour:
			return l.BlameAll(mistake.New("this colour has too few numbers",
				"write a state and its red, green and blue, as in 1 255 128 0"))
		case int(numbers[0]) < len(states):
			states[numbers[0]].Color = color.NRGBA{numbers[1], numbers[2], numbers[3], 255}
		}
	}
	return nil
}

// leadingBytes returns up to so many numbers with which a line of colours starts.
func leadingBytes(l textfile.Line, most int) ([]uint8, error) {
	const needed = 4 // a number after these may be part of a remark
	var numbers []uint8
	for _, w := range firstWords(l, len(bareColors.Find(l.Text)), ",", most) {
		n, ok := w.number()
		if !ok || n > 255 && len(numbers) >= needed {
			break
		}
		if n > 255 {
			return nil, w.blame(l, mistake.New(w.quoted()+" is too large for a state or a colour", "use 0 to 255"))
		}
		numbers = append(numbers, uint8(n))
	}
	return numbers, nil
}

// shadeLiveStates spreads a gradient over the states above 0, evenly in sRGB as Golly does.
func shadeLiveStates(states []automaton.State, from, to []uint8) {
	live := states[1:]
	steps := max(len(live)-1, 1)
	for i := range live {
		mix := func(channel int) uint8 {
			return uint8((int(from[channel])*(steps-i) + int(to[channel])*i + steps/2) / steps)
		}
		live[i].Color = color.NRGBA{mix(0), mix(1), mix(2), 255}
	}
}

// readNames names states. As in Golly, a line that does not start with one of them is passed over.
func readNames(s section, states []automaton.State) {
	const longest = 100
	for l := range s.lines() {
		first := firstWords(l, 0, "", 1)
		if len(first) == 0 {
			continue
		}
		state, ok := first[0].number()
		if !ok || state >= len(states) {
			continue
		}
		name := l.Text[first[0].end():]
		name = name[:min(len(name), longest)]
		parts := strings.FieldsFunc(strings.ToValidUTF8(string(name), ""), func(r rune) bool {
			return unicode.IsSpace(r) || unicode.IsControl(r)
		})
		states[state].Name = strings.Join(parts, " ")
	}
}

// looksOf returns the sections that give states their names and colours.
func looksOf(states []automaton.State) string {
	var names, colours strings.Builder
	for i, state := range states {
		if state.Name != "" {
			fmt.Fprintln(&names, i, state.Name)
		}
		if c := state.Color; c.A != 0 {
			fmt.Fprintln(&colours, i, c.R, c.G, c.B)
		}
	}
	text := ""
	if names.Len() > 0 {
		text += namesHeading + "\n" + names.String()
	}
	if colours.Len() > 0 {
		text += colorsHeading + "\n" + colours.String()
	}
	return text
}
