package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// askCeasefire puts the UN's demand, a random event, to a side.
type askCeasefire struct{}

func (askCeasefire) Form(v view) rules.Form {
	f := v.form("ceasefire", "Will you comply with the UN's ceasefire?")
	f.Choices = []string{fmt.Sprintf(
		"If both comply, the game ends. If only one does, the index moves %d toward that side.",
		v.config.Points.CeasefireRefused)}
	f.Examples = []string{"CEASEFIRE yes"}
	f.Default = []string{"ceasefire no"}
	return f
}

func (askCeasefire) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	return planVote(v, list)
}

// ceasefire counts the votes on it.
type ceasefire struct{}

func (ceasefire) Run(c ctx) {
	s := c.State()
	switch ayes := s.yesVotes(); len(ayes) {
	case 0:
		c.Announce(line("Both sides refuse the ceasefire."))
	case 1:
		shift := shiftIndex(c, ayes[0], s.config.Points.CeasefireRefused, forCeasefire)
		l := narrate("%s complies with the ceasefire and %s refuses. %s",
			s.name(ayes[0]), s.name(s.enemy(ayes[0])), shift)
		l.restsOn(c, "points.ceasefire-refused")
		l.announce(c)
	default:
		c.Announce(line("Both sides comply with the ceasefire."))
		c.Then(lastDeclarations{}, victory{})
	}
}
