package builtin

// outputs counts the arrows around a cell that do not point at it.
func (s surroundings) outputs() (count int) {
	for side, neighbour := range s {
		if neighbour.isArrow() && neighbour.way() != opposite(side) {
			count++
		}
	}
	return count
}

// feeds reports whether an ordinary arrow points in from either of two sides.
func (s surroundings) feeds(side, other int) bool {
	return s.pointsIn(side, ordinary, excitedOrdinary) || s.pointsIn(other, ordinary, excitedOrdinary)
}

// nobiliNext is Renato Nobili's rule, of 1994. A confluent cell with two inputs and two outputs lets two
// signals cross, and one with no output remembers a signal.
func nobiliNext(cell organ, around surroundings) organ {
	next := neumannNext(cell, around)
	if cell < confluent || next == ground {
		return next
	}
	switch outputs := around.outputs(); {
	case outputs == 2 && around.feeds(east, west) && around.feeds(north, south):
		return crossing(around)
	case outputs == 0 && cell < crossingAcross && !around.allInputsExcited():
		return cell
	}
	return next
}

func crossing(around surroundings) organ {
	across := around.pointsIn(east, excitedOrdinary) || around.pointsIn(west, excitedOrdinary)
	down := around.pointsIn(north, excitedOrdinary) || around.pointsIn(south, excitedOrdinary)
	switch {
	case across && down:
		return crossingBoth
	case across:
		return crossingAcross
	case down:
		return crossingDown
	}
	return confluent
}
