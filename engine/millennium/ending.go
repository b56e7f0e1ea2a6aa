package millennium

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

type vote struct {
	Seat seat `json:"seat"`
	Yes  bool `json:"yes"`
}

func (t vote) Run(c ctx) { c.Emit(voted(t)) }

func planVote(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := sole(list)
	return []task{vote{Seat: v.seat, Yes: o.Word("answer") == "yes"}}, problems
}

// ayes returns the seats that voted yes.
func (b board) ayes() []seat {
	var ayes []seat
	for _, s := range b.seats() {
		if b.Sides[s].Yes {
			ayes = append(ayes, s)
		}
	}
	return ayes
}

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

func (askCeasefire) Bot(v view, _ *rand.Rand) []string {
	// Complying costs nothing unless it ends the game while the bot is behind.
	if v.leader() == v.seat {
		return []string{"ceasefire yes"}
	}
	return []string{"ceasefire no"}
}

type ceasefire struct{}

func (ceasefire) Run(c ctx) {
	s := c.State()
	switch ayes := s.ayes(); len(ayes) {
	case 0:
		c.Announce(line("Both sides refuse the ceasefire."))
	case 1:
		c.Announce(line("%s complies with the ceasefire and %s refuses. %s",
			s.name(ayes[0]), s.name(s.enemy(ayes[0])), shift(c, ayes[0], s.config.Points.CeasefireRefused)))
	default:
		c.Announce(line("Both sides comply with the ceasefire."))
		c.Then(reckoning{}, victory{})
	}
}

// reckoning lets both sides score what has happened on the map since they last wrote.
type reckoning struct{}

func (reckoning) Run(c ctx) {
	if s := c.State(); !s.mapped() {
		askEach(c, s.seats(), func(seat) question { return askReckoning{} })
	}
}

type askReckoning struct{}

func (askReckoning) Form(v view) rules.Form {
	f := v.form("reckoning",
		"Victory is about to be judged. Is there anything on the map that you have not yet declared?")
	f.Choices = []string{declareHint}
	f.Examples = []string{"DECLARE eliminated 1", "DECLARE occupying 1"}
	f.Default = pass
	return f
}

const declareHint = "DECLARE scores the land war: units eliminated or lost, and cities held. Declare each thing once, between you."

func (askReckoning) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	return v.declarations(list)
}

func (askReckoning) Bot(view, *rand.Rand) []string { return pass }

type askExtension struct{}

func (askExtension) Form(v view) rules.Form {
	f := v.form("extension", fmt.Sprintf("That was the last turn. Do you want %d more?", v.config.ExtensionTurns))
	f.Choices = []string{fmt.Sprintf(
		"The game goes on if either side wants it. If only one does, the index moves %d toward the other.",
		v.config.Points.Extension)}
	f.Examples = []string{"EXTEND yes"}
	f.Default = []string{"extend no"}
	return f
}

func (askExtension) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	return planVote(v, list)
}

func (askExtension) Bot(view, *rand.Rand) []string { return []string{"extend no"} }

type extension struct{}

func (extension) Run(c ctx) {
	s := c.State()
	ayes := s.ayes()
	if len(ayes) == 0 {
		c.Then(victory{})
		return
	}
	c.Emit(extended{LastTurn: s.LastTurn + s.config.ExtensionTurns})
	if len(ayes) == 1 {
		c.Announce(line("%s alone extends the game to turn %d. %s",
			s.name(ayes[0]), s.LastTurn, shift(c, s.enemy(ayes[0]), s.config.Points.Extension)))
	} else {
		c.Announce(line("Both sides extend the game to turn %d.", s.LastTurn))
	}
	c.Then(gameTurn{N: s.Turn + 1})
}

// victory is a house rule: the printed conditions are in the mission books.
type victory struct{}

func (victory) Run(c ctx) {
	s := c.State()
	c.Emit(ended{Winner: s.leader()})
	l := line("The game is over, with the index at %d against a par of %d: %s.", s.Index, s.config.Par, s.outcome())
	if !s.mapped() {
		l.Text += " Victory conditions in your mission book come first."
	}
	l.House = true
	c.Announce(l)
	c.End()
}

func (b board) outcome() string {
	if b.Winner == "" {
		return "a draw"
	}
	return b.name(b.Winner) + " wins"
}
