package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// askEffect lets the winner of information warfare choose its effect.
type askEffect struct {
	Number    int      `json:"number"`
	Dominance bool     `json:"dominance"`
	Defenders []unitID `json:"defenders,omitempty"`
}

func (q askEffect) Form(v view) rules.Form {
	f := v.form("infowar-effect", "Your information warfare succeeds. Choose one effect.")
	naming := "name each, or its hex if it is hidden"
	if v.config.infowarDrawsVictims {
		naming = "name the hex of each"
	}
	f.Choices = []string{
		fmt.Sprintf("index: move the index one die x%d your way.", q.Number),
		"look: examine all enemy units for the rest of the turn.",
		fmt.Sprintf("disrupt: disrupt %s; %s.", prose.Count(q.Number, "enemy unit"), naming),
		"defenders: disrupt the units that defended.",
	}
	f.Facts["dominance"] = 0
	if q.Dominance {
		f.Choices = append(f.Choices, "c4i: lower the enemy's C4I by one.")
		f.Facts["dominance"] = 1
	}
	f.Examples = []string{"CHOOSE look"}
	f.Default = []string{"choose index"}
	return f
}

func (q askEffect) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	if o.Word("effect") == "c4i" && !q.Dominance {
		problems = append(problems, o.Refuse(
			"Only information dominance can lower C4I. Choose index, look, disrupt or defenders."))
	}
	t := infowarEffect{Seat: v.seat, Effect: o.Word("effect"), Number: q.Number, Defenders: q.Defenders}
	for _, word := range o.Words("hex") {
		t.Hexes = append(t.Hexes, hex(word))
	}

	var refusal string
	switch named := len(t.Hexes) + len(o.Words("unit")); {
	case named > q.Number, named > 0 && t.Effect != "disrupt":
		refusal = fmt.Sprintf("Only disrupt names units or hexes, and it takes up to %d, as in: CHOOSE disrupt 1310",
			q.Number)
	case t.Effect == "disrupt":
		refusal = v.board().readVictims(v, o, &t)
	}
	if refusal != "" {
		problems = append(problems, o.Refuse("%s", refusal))
	}
	return []task{t}, problems
}

// infowarEffect applies the chosen effect.
type infowarEffect struct {
	Seat      seat     `json:"seat"`
	Effect    string   `json:"effect"` // a word of the term <effect>
	Number    int      `json:"number"`
	Victims   []unitID `json:"victims,omitempty"` // to disrupt, by name
	Names     []string `json:"names,omitempty"`   // the same on the players' map
	Hexes     []hex    `json:"hexes,omitempty"`   // to disrupt one unit in each
	Defenders []unitID `json:"defenders,omitempty"`
}

func (t infowarEffect) Run(c ctx) {
	s := c.State()
	name := s.name(t.Seat)
	enemy := s.enemy(t.Seat)
	l := narrate("%s chooses %s.", name, t.Effect)
	switch t.Effect {
	case "index":
		die := c.Roll(t.Seat, 6, name+": information superiority")
		l.Text += fmt.Sprintf(" Die %d x%d. %s", die, t.Number, shiftIndex(c, t.Seat, die*t.Number, forInfowar))
	case "look":
		expose(c, enemy, l)
		noteChange(c, anywhere, "")
	case "disrupt":
		s.board().disruptByInfowar(c, t, l)
		s.board().noteResult(c, anywhere, "")
	case "defenders":
		combatants{Seat: enemy, Units: t.Defenders, role: infowarDefenders}.suffer(c, disruptAll, "", l)
		s.board().noteResult(c, anywhere, "")
	case "c4i":
		l.Text += " " + lowerC4I(c, enemy)
	}
	l.announce(c)
}

// expose lets a side's enemy examine all its units for the rest of the turn.
func expose(c ctx, who seat, l *narration) {
	s := c.State()
	c.Emit(exposed{Seat: who})
	reveal(c, s.field().army(who))
	l.instruct(c, showUnits{Seat: who})
}

// lowerC4I lowers a side's C4I by one, and says where it stands.
func lowerC4I(c ctx, who seat) string {
	s := c.State()
	if s.Sides[who].C4I > 0 {
		c.Emit(c4iChanged{Seat: who, By: -1})
	}
	return fmt.Sprintf("%s is at C4I %d.", s.name(who), s.Sides[who].C4I)
}
