package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// shifted returns where the index would stand after moving n in the seat's favour,
// were there no ends to the track.
func (b board) shifted(toward seat, n int) int {
	if toward == b.config.First {
		return b.Index + n
	}
	return b.Index - n
}

func (r rulebook) onTrack(index int) int { return min(max(index, r.lowestIndex), r.highestIndex) }

// shift moves the index n in the seat's favour, and says so.
func shift(c ctx, toward seat, n int) string {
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
func (b board) lead(s seat) int {
	if s == b.config.First {
		return b.Index - b.config.Par
	}
	return b.config.Par - b.Index
}

// leader returns the side that is ahead, if any.
func (b board) leader() seat {
	for _, s := range b.seats() {
		if b.lead(s) > 0 {
			return s
		}
	}
	return ""
}

// declare scores something that happened on the players' map (Political Point Table).
type declare struct {
	Seat   seat   `json:"seat"`
	What   string `json:"what"`
	Words  string `json:"words,omitempty"` // the player's own
	Gain   int    `json:"gain"`
	Cities *int   `json:"cities,omitempty"`
}

func (t declare) Run(c ctx) {
	l := line("%s declares %s.", c.State().name(t.Seat), t.What)
	if t.Cities != nil {
		c.Emit(citiesHeld{Seat: t.Seat, Units: *t.Cities})
	} else {
		l.Text += " " + shift(c, t.Seat, t.Gain)
	}
	l.Quote = t.Words
	c.Announce(l)
}

// declarations plans an answer's DECLARE orders, and moves the view's index to match.
func (v *view) declarations(list []orders.Order) (tasks []task, problems []orders.Problem) {
	for _, o := range rules.WithVerb(list, "declare") {
		if v.mapped() {
			problems = append(problems, o.Refuse("Sortie keeps this map, and scores what happens on it. Leave it out."))
			continue
		}
		d := v.declaration(o)
		v.Index = v.config.onTrack(v.shifted(v.seat, d.Gain))
		tasks = append(tasks, d)
	}
	return tasks, problems
}

func (v view) declaration(o orders.Order) declare {
	n := o.Int("n", 1)
	unit := "land unit"
	worth := v.config.landWorth(o.Word("class") == "nato")
	if o.Word("class") == "nato" {
		unit = "NATO land unit"
	}
	d := declare{Seat: v.seat, Words: o.Word("text")}
	switch {
	case o.Has("eliminated"):
		d.What = "that it eliminated " + prose.Count(n, unit)
		d.Gain = n * worth
	case o.Has("lost"):
		d.What = "that it lost " + prose.Count(n, unit)
		d.Gain = -n * worth
	case o.Has("occupying"):
		d.What = prose.Count(n, "unit") + " in enemy cities"
		d.Cities = &n
	case o.Has("gain"):
		d.What = "a gain"
		d.Gain = n
	default:
		d.What = "a payment"
		d.Gain = -n
	}
	return d
}
