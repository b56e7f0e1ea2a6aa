package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// declare scores something that happened on the players' map (Political Point Table).
type declare struct {
	Seat   seat   `json:"seat"`
	What   string `json:"what"`
	Words  string `json:"words,omitempty"` // the player's own
	Gain   int    `json:"gain"`
	Cities *int   `json:"cities,omitempty"`

	// The units that are eliminated, if the order named them.
	Owner seat     `json:"owner,omitempty"`
	Names []string `json:"names,omitempty"`
}

func (t declare) Run(c ctx) {
	s := c.State()
	l := line("%s declares %s.", s.name(t.Seat), t.What)
	// In a sealed step both sides may name the same unit, which is lost only once.
	scored := rules.Where(t.Names, func(name string) bool {
		unit, known := s.Record[t.Owner][idOf(name)]
		return known && unit.At == ""
	})
	if len(scored) > 0 {
		t.Gain -= t.Gain / len(t.Names) * len(scored)
		l.Text += fmt.Sprintf(" Scored already: %s.", prose.Spell(scored))
	}
	recordUnits(c, t.Owner, t.Names, "")
	if t.Cities != nil {
		c.Emit(citiesHeld{Seat: t.Seat, Units: *t.Cities})
	} else {
		l.Text += " " + shiftIndex(c, t.Seat, t.Gain, t.cause())
	}
	l.Quote = t.Words
	c.Announce(l)
}

// cause tells a loss of land units from a gain or a payment, which comes with the player's words.
func (t declare) cause() cause {
	if t.Words != "" {
		return forOtherRules
	}
	return forLandUnits
}

// declarations plans an answer's DECLARE orders, and moves the view's index to match.
func (v *view) declarations(list []orders.Order) (tasks []task, problems []orders.Problem) {
	for _, o := range rules.WithVerb(list, "declare") {
		if refusal := v.board().refuseDeclaration(); refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		d, refusal := v.declaration(o)
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		v.supposeRecorded(d.Owner, d.Names, "")
		v.Index = v.config.onTrack(v.shifted(v.seat, d.Gain))
		tasks = append(tasks, d)
	}
	return tasks, problems
}

func (v view) declaration(o orders.Order) (d declare, refusal string) {
	n := o.Int("n", 1)
	d = declare{Seat: v.seat, Words: o.Word("text")}
	switch {
	case o.Has("eliminated"):
		return v.declareLoss(o, v.enemy(v.seat))
	case o.Has("lost"):
		return v.declareLoss(o, v.seat)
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
	return d, ""
}

// declareLoss scores the land units of a side that an order counts or names.
func (v view) declareLoss(o orders.Order, owner seat) (d declare, refusal string) {
	names, refusal := v.Record.readNames(owner, o)
	for _, name := range names {
		if slices.Contains(v.Record.in(owner, ""), name) {
			refusal = fmt.Sprintf("The loss of %s is declared already. Leave it out.", name)
		}
	}
	n := o.Int("n", len(names))
	nato := o.Word("class") == "nato" || !o.Has("class") && v.config.isNATO(owner)
	units := prose.Count(n, "land unit")
	if nato {
		units = prose.Count(n, "NATO land unit")
	}
	d = declare{Seat: v.seat, What: "that it eliminated " + units, Gain: n * v.config.landWorth(nato)}
	if owner == v.seat {
		d.What = "that it lost " + units
		d.Gain = -d.Gain
	}
	if names != nil {
		d.What += ": " + prose.Spell(names)
		d.Owner = owner
		d.Names = names
	}
	return d, refusal
}
