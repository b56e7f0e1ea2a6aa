package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// infowar is one attack in the Information Warfare Segment. Every unit counts as
// one, and air units only attack.
type infowar struct {
	Seat  seat     `json:"seat"`
	Air   force    `json:"air"`
	Land  int      `json:"land"`
	Units []unitID `json:"units,omitempty"` // those land units, on Sortie's map
}

func (t infowar) size() int { return t.Air.size() + t.Land }

// infowarUnits returns the seat's land units that can wage information warfare.
func (v view) infowarUnits() pieces {
	return v.army(v.seat).where(func(p piece) bool { return p.cyber && !p.Disrupted })
}

// fullInfowar returns all that Sortie knows the seat could attack with, as an order names it.
func (v view) fullInfowar() string {
	var parts []string
	if air := v.own().Units[c4i]; len(air) > 0 {
		parts = append(parts, air.String())
	}
	if n := len(v.infowarUnits()); n > 0 {
		parts = append(parts, fmt.Sprint(n, " land"))
	}
	return prose.Spell(parts)
}

func (v view) planInfowar(list []orders.Order) (tasks []task, problems []orders.Problem) {
	left := v.own().Units[c4i]
	landUsed := 0
	for _, o := range list {
		t := infowar{Seat: v.seat}
		for _, item := range o.Each("land") {
			t.Land += item.Int("n", 1)
		}
		var refusal string
		t.Air, refusal = takeUnits(left, c4i, o.Each("type"))
		units, tooFew := v.board().pickInfowarUnits(v, landUsed, t.Land)
		if tooFew != "" {
			refusal = tooFew
		} else if refusal == "" && t.size() == 0 {
			refusal = "An attack needs at least one unit."
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		t.Units = units
		landUsed += t.Land
		left = left.minus(t.Air)
		tasks = append(tasks, t)
	}
	return tasks, problems
}

func (t infowar) Run(c ctx) {
	s := c.State()
	completeMission(c, t.Seat, c4i, t.Air)
	reveal(c, s.field().named(t.Units))
	c.Announce(line("%s wages information warfare with %s and %s.",
		s.name(t.Seat), prose.Count(t.Air.size(), "air unit"), prose.Count(t.Land, "land unit")))
	enemy := s.enemy(t.Seat)
	if s.config.asksNeedlessly || s.board().mayMeetInfowar(s.publicViewOf(enemy)) {
		c.Ask(ask{Seat: enemy, Question: askDefense{Attack: t}})
	} else {
		c.Then(resolveInfowar{Attack: t})
	}
}

// askDefense asks how many land units meet an attack by information warfare.
type askDefense struct {
	Attack infowar `json:"attack"`
}

func (q askDefense) Form(v view) rules.Form {
	f := v.form("infowar-defense", fmt.Sprintf(
		"The enemy wages information warfare with %s. How many land units defend?",
		prose.Count(q.Attack.size(), "unit")))
	f.Examples = []string{"DEFEND with 1 land"}
	v.board().describeInfowarDefense(v, &f)
	f.Facts["units"] = q.Attack.size()
	return f
}

func (q askDefense) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	t := resolveInfowar{Attack: q.Attack, Defenders: o.Int("n", 0)}
	if o.Has("all") {
		t.Defenders = len(v.infowarUnits())
	}
	units, refusal := v.board().pickInfowarUnits(v, 0, t.Defenders)
	if o.Has("all") {
		refusal = v.board().refuseUncounted()
	}
	if refusal != "" {
		problems = append(problems, o.Refuse("%s", refusal))
	}
	t.Units = units
	return []task{t}, problems
}

// resolveInfowar rolls on the Information Warfare Table.
type resolveInfowar struct {
	Attack    infowar  `json:"attack"`
	Defenders int      `json:"defenders"`
	Units     []unitID `json:"units,omitempty"`
}

func (t resolveInfowar) Run(c ctx) {
	s := c.State()
	who := t.Attack.Seat
	reveal(c, s.field().named(t.Units))
	noteNews(c)
	differential := t.Attack.size() - t.Defenders
	die := c.Roll(who, 6, s.name(who)+": information warfare")
	cell, house := s.config.read(infowarTable, die, differential)
	l := narrate("Information warfare, %d against %d, column %+d. Die %d: %s, ",
		t.Attack.size(), t.Defenders, differential, die, cell)
	l.House = house
	l.record(infowarRolled{Differential: differential, Die: die, Cell: cell})
	switch cell {
	case "NE":
		l.Text += "no effect."
	case "CM":
		l.Text += "countermeasures, which leave air units untouched."
		if t.Attack.Land > 0 {
			combatants{Seat: who, Units: t.Attack.Units, role: infowarAttackers}.suffer(c, disruptAll, "", l)
			noteChange(c, anywhere, "")
		}
	case "FB":
		feedback := c.Roll("", 6, "feedback against "+s.name(who))
		l.Text += fmt.Sprintf("feedback. Die %d. %s", feedback, shiftIndex(c, who, -feedback, forInfowar))
	case "ID":
		l.Text += "information dominance."
		l.House = house || s.config.source.House("dominance")
		c.Ask(ask{Seat: who, Question: askEffect{Number: s.config.Dominance, Dominance: true, Defenders: t.Units}})
	default:
		l.Text += "information superiority."
		c.Ask(ask{Seat: who, Question: askEffect{Number: int(cell[2] - '0'), Dominance: false, Defenders: t.Units}})
	}
	l.announce(c)
}
