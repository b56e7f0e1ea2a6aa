package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A vote is a side's answer on a ceasefire or an extension.
type vote struct {
	Seat seat `json:"seat"`
	Yes  bool `json:"yes"`
}

func (t vote) Run(c ctx) { c.Emit(voted(t)) }

func planVote(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	return []task{vote{Seat: v.seat, Yes: o.Word("answer") == "yes"}}, problems
}

// yesVotes returns the seats that voted yes.
func (o openState) yesVotes() []seat {
	var ayes []seat
	for _, s := range o.seats() {
		if o.Sides[s].Yes {
			ayes = append(ayes, s)
		}
	}
	return ayes
}

// lastDeclarations lets both sides score what has happened on the map since they last wrote.
type lastDeclarations struct{}

func (lastDeclarations) Run(c ctx) {
	c.State().board().askLastDeclarations(c)
}

type askLastDeclarations struct{}

func (askLastDeclarations) Form(v view) rules.Form {
	f := v.form("reckoning",
		"Victory is about to be judged. Is there anything on the map that you have not yet declared?")
	f.Choices = []string{declareHint}
	f.Examples = []string{"DECLARE eliminated 1", "DECLARE occupying 1"}
	f.Default = pass
	return f
}

func (askLastDeclarations) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	return v.declarations(list)
}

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

// extension plays on after the last turn, if either side has voted for it.
type extension struct{}

func (extension) Run(c ctx) {
	s := c.State()
	ayes := s.yesVotes()
	if len(ayes) == 0 {
		c.Then(victory{})
		return
	}
	c.Emit(extended{LastTurn: s.LastTurn + s.config.ExtensionTurns})
	if len(ayes) == 1 {
		shift := shiftIndex(c, s.enemy(ayes[0]), s.config.Points.Extension, forExtension)
		l := narrate("%s alone extends the game to turn %d. %s", s.name(ayes[0]), s.LastTurn, shift)
		l.restsOn(c, "points.extension", "extension-turns")
		l.announce(c)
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
	l.Text += s.board().hints().victory
	l.House = true
	c.Announce(l)
	c.End()
}

func (o openState) outcome() string {
	if o.Winner == "" {
		return "a draw"
	}
	return o.name(o.Winner) + " wins"
}
