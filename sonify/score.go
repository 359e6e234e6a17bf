package sonify

// Score is the notes of a piece.
type Score struct {
	music Music
	parts []part
}

// part is a track, with its channel settled, and its notes in order of their starts.
type part struct {
	Track
	notes []played
}

// played is one note. Its times are in ticks.
type played struct {
	start, end int64
	note       Note
	velocity   uint8
}

// Notes returns how many notes each track has.
func (s *Score) Notes() []int {
	counts := make([]int, len(s.parts))
	for i, p := range s.parts {
		counts[i] = len(p.notes)
	}
	return counts
}
