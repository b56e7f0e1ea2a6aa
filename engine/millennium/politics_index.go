package millennium

import (
	"fmt"
)

// shifted returns where the index would stand after moving n in the seat's favour,
// were there no ends to the track.
func (o openState) shifted(toward seat, n int) int {
	if toward == o.config.First {
		return o.Index + n
	}
	return o.Index - n
}

func (r rulebook) onTrack(index int) int { return min(max(index, r.lowestIndex), r.highestIndex) }

// shiftIndex moves the index n in the seat's favour, and says so.
func shiftIndex(c ctx, toward seat, n int) string {
	s := c.State()
	if n < 0 {
		toward = s.enemy(toward)
		n = -n
	}
	if n == 0 {
		return fmt.Sprintf("The index stays at %d.", s.Index)
	}
	c.Emit(indexMoved{To: s.config.onTrack(s.shifted(toward, n))})
	return fmt.Sprintf("Index %d toward %s, to %d.", n, s.name(toward), s.Index)
}

// lead returns how far the index is beyond par in the seat's favour.
func (o openState) lead(s seat) int {
	if s == o.config.First {
		return o.Index - o.config.Par
	}
	return o.config.Par - o.Index
}

// leader returns the side that is ahead, if any.
func (o openState) leader() seat {
	for _, s := range o.seats() {
		if o.lead(s) > 0 {
			return s
		}
	}
	return ""
}
