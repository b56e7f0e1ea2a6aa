package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// playerTurn asks for a side's reinforcements, information warfare and first
// impulse, all in one mail.
type playerTurn struct {
	Seat seat `json:"seat"`
}

func (t playerTurn) Run(c ctx) {
	returnFleets(c, t.Seat)
	c.Emit(impulseChanged{To: impulseState{N: 1}})
	c.Ask(ask{Seat: t.Seat, Question: askTurn{}})
	c.Then(recovery(t))
}

type askTurn struct{}

func (askTurn) Form(v view) rules.Form {
	f := v.form("turn", "It is your player turn: reinforcements, information warfare, then your first impulse.")
	if v.Turn == v.LastTurn {
		f.Prompt += " This is the last turn. " + v.leadText()
	}
	var offers []string
	f.Choices, offers = v.offers()
	f.Examples = offers[:min(len(offers), 1)]
	if order := v.fullInfowar(); order != "" {
		f.Choices = append(f.Choices, fmt.Sprintf("INFOWAR with up to %s.", order))
		f.Examples = append(f.Examples, "INFOWAR with "+order)
	}
	askImpulse{N: 1}.describe(v, &f)
	if v.fullInfowar() != "" {
		f.Wishes = slices.Concat([]string{"wish choose index"}, f.Wishes)
	}
	f.Facts["repairable"] = v.own().Repairable
	return f
}

func (askTurn) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	declared, problems := v.declarations(list)
	bought, unbought := v.planPurchases(list)
	waged, unwaged := v.planInfowar(rules.WithVerb(list, "infowar"))
	first, refused := askImpulse{N: 1}.plan(v, list)
	return slices.Concat(declared, bought, waged, []task{first}), slices.Concat(problems, unbought, unwaged, refused)
}
