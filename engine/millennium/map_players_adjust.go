package millennium

import (
	"fmt"

	"github.com/sortie/sortie/orders"
)

// adjust moves a track, in public, for a rule that Sortie lacks.
type adjust struct {
	Seat  seat   `json:"seat"`
	Of    seat   `json:"of"`
	Track string `json:"track"` // a word of the term <track>
	By    int    `json:"by"`
	Why   string `json:"why"`
}

func (v view) planAdjust(o orders.Order) adjust {
	t := adjust{Seat: v.seat, Of: v.seat, Track: o.Word("track"), By: o.Int("change", 0), Why: o.Word("text")}
	if o.Has("enemy") {
		t.Of = v.enemy(v.seat)
	}
	return t
}

func (t adjust) Run(c ctx) {
	s := c.State()
	var text string
	switch t.Track {
	case "index":
		text = shiftIndex(c, s.config.First, t.By, forOtherRules)
	case "c4i":
		level := s.Sides[t.Of].C4I
		c.Emit(c4iChanged{Seat: t.Of, By: min(max(level+t.By, 0), c.State().config.highestC4I) - level})
		text = fmt.Sprintf("%s is at C4I %d.", s.name(t.Of), s.Sides[t.Of].C4I)
	default:
		c.Emit(defenseChanged{Seat: t.Of, By: max(t.By, -s.defense(t.Of))})
		text = fmt.Sprintf("The Air Defense of %s is %d.", s.name(t.Of), s.defense(t.Of))
	}
	l := line("%s adjusts a track. %s Its reason:", s.name(t.Seat), text)
	l.Quote = t.Why
	c.Announce(l)
}
