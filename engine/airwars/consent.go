package airwars

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// propose puts a seat's ENACT orders to the other. Nothing changes without its consent.
type propose struct {
	Seat    seat     `json:"seat"`
	Changes []change `json:"changes"`
}

func (t propose) Run(c ctx) {
	s := c.State()
	c.Announce(prose.Line("To carry out a card, %s proposes to %s.", s.name(t.Seat), s.describe(t.Changes)))
	c.Ask(ask{Seat: enemyOf(t.Seat), Question: askConsent(t)})
}

type askConsent propose

// Form has OBJECT as its default, so that a player's silence gives nothing away.
func (q askConsent) Form(v view) rules.Form {
	f := v.form("consent", fmt.Sprintf("%s proposes to %s. Is that what the card's text calls for?",
		v.name(q.Seat), v.describe(q.Changes)))
	f.Choices = append(v.textsOnTheTable(), `CONSENT makes all of these changes. OBJECT "your reason" makes none.`)
	f.Examples = []string{"CONSENT"}
	f.Default = []string{"object"}
	return f
}

func (q askConsent) Plan(_ view, list []orders.Order) ([]task, []orders.Problem) {
	switch {
	case len(list) > 1:
		return nil, []orders.Problem{list[1].Refuse("Send one CONSENT or OBJECT. Remove the other.")}
	case list[0].Verb == "consent":
		return []task{enact(q)}, nil
	}
	return []task{object{Seat: q.Seat, Reason: list[0].Word("text")}}, nil
}

func (askConsent) Choices(_ view, given []orders.Order) []choice.Choice {
	if len(given) > 0 {
		return nil
	}
	return []choice.Choice{{words("consent")}, {words("object")}}
}

// Bot cannot read the card, and takes the player's word for it.
func (askConsent) Bot(view, *rand.Rand) []string { return []string{"consent"} }

// object refuses a seat's proposal.
type object struct {
	Seat   seat   `json:"seat"`
	Reason string `json:"reason,omitempty"`
}

func (t object) Run(c ctx) {
	c.Emit(objected{Seat: t.Seat})
	l := prose.Line("%s objects, so nothing is changed.", c.State().name(enemyOf(t.Seat)))
	l.Quote = t.Reason
	c.Announce(l)
}
