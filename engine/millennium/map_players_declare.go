package millennium

import (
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
}

func (t declare) Run(c ctx) {
	l := line("%s declares %s.", c.State().name(t.Seat), t.What)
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
