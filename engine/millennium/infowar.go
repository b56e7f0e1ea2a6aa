package millennium

import (
	"fmt"
	"math/rand/v2"
	"slices"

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

// cadres returns the seat's land units that can wage information warfare.
func (v view) cadres() pieces {
	return v.army(v.seat).where(func(p piece) bool { return p.cyber && !p.Disrupted })
}

// fullInfowar returns all that Sortie knows the seat could attack with, as an order names it.
func (v view) fullInfowar() string {
	var parts []string
	if air := v.own().Units[c4i]; len(air) > 0 {
		parts = append(parts, air.String())
	}
	if n := len(v.cadres()); n > 0 {
		parts = append(parts, fmt.Sprint(n, " land"))
	}
	return prose.Spell(parts)
}

func (v view) tooFewCadres() string {
	return fmt.Sprintf("Your effective land units that can wage information warfare are: %s. Use no more than that.",
		v.cadres())
}

func (v view) planInfowar(list []orders.Order) (tasks []task, problems []orders.Problem) {
	left := v.own().Units[c4i]
	cadres := v.cadres()
	for _, o := range list {
		t := infowar{Seat: v.seat}
		for _, item := range o.Each("land") {
			t.Land += item.Int("n", 1)
		}
		var refusal string
		t.Air, refusal = draw(left, c4i, o.Each("type"))
		if refusal == "" && t.size() == 0 {
			refusal = "An attack needs at least one unit."
		} else if v.mapped() && t.Land > len(cadres) {
			refusal = v.tooFewCadres()
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		if v.mapped() {
			t.Units = cadres[:t.Land].ids()
			cadres = cadres[t.Land:]
		}
		left = left.minus(t.Air)
		tasks = append(tasks, t)
	}
	return tasks, problems
}

func (t infowar) Run(c ctx) {
	s := c.State()
	complete(c, t.Seat, c4i, t.Air)
	reveal(c, s.field().named(t.Units))
	c.Announce(line("%s wages information warfare with %s and %s.",
		s.name(t.Seat), prose.Count(t.Air.size(), "air unit"), prose.Count(t.Land, "land unit")))
	c.Ask(ask{Seat: s.enemy(t.Seat), Question: askDefense{Attack: t}})
}

type askDefense struct {
	Attack infowar `json:"attack"`
}

func (q askDefense) Form(v view) rules.Form {
	f := v.form("infowar-defense", fmt.Sprintf(
		"The enemy wages information warfare with %s. How many land units defend?",
		prose.Count(q.Attack.size(), "unit")))
	f.Choices = []string{"Count only units on your map that are capable of it. Each takes one off the enemy's column."}
	f.Examples = []string{"DEFEND with 1 land"}
	f.Default = pass
	if v.mapped() {
		f.Choices = []string{fmt.Sprintf(
			"These can, and are turned face up if they do: %s. Each takes one off the enemy's column.",
			v.cadres())}
		f.Default = []string{fmt.Sprintf("defend with %d land", len(v.cadres()))}
	}
	f.Facts["units"] = q.Attack.size()
	return f
}

func (q askDefense) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := sole(list)
	t := resolveInfowar{Attack: q.Attack, Defenders: o.Int("n", 0)}
	if cadres := v.cadres(); v.mapped() && t.Defenders > len(cadres) {
		problems = append(problems, o.Refuse("%s", v.tooFewCadres()))
	} else if v.mapped() {
		t.Units = cadres[:t.Defenders].ids()
	}
	return []task{t}, problems
}

func (q askDefense) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

type resolveInfowar struct {
	Attack    infowar  `json:"attack"`
	Defenders int      `json:"defenders"`
	Units     []unitID `json:"units,omitempty"`
}

func (t resolveInfowar) Run(c ctx) {
	s := c.State()
	who := t.Attack.Seat
	reveal(c, s.field().named(t.Units))
	differential := t.Attack.size() - t.Defenders
	die := c.Roll(who, 6, s.name(who)+": information warfare")
	cell, house := s.config.read(infowarTable, die, differential)
	l := newPassage("Information warfare, %d against %d, column %+d. Die %d: %s, ",
		t.Attack.size(), t.Defenders, differential, die, cell)
	l.House = house
	l.record(infowarRolled{Differential: differential, Die: die, Cell: cell})
	switch cell {
	case "NE":
		l.Text += "no effect."
	case "CM":
		l.Text += "countermeasures, which leave air units untouched."
		if t.Attack.Land > 0 {
			party{Seat: who, Units: t.Attack.Units, role: infowarAttackers}.suffer(c, disruptAll, "", l)
			upset(c, anywhere, "")
		}
	case "FB":
		feedback := c.Roll("", 6, "feedback against "+s.name(who))
		l.Text += fmt.Sprintf("feedback. Die %d. %s", feedback, shift(c, who, -feedback))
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

type askEffect struct {
	Number    int      `json:"number"`
	Dominance bool     `json:"dominance"`
	Defenders []unitID `json:"defenders,omitempty"`
}

func (q askEffect) Form(v view) rules.Form {
	f := v.form("infowar-effect", "Your information warfare succeeds. Choose one effect.")
	f.Choices = []string{
		fmt.Sprintf("index: move the index one die x%d your way.", q.Number),
		"look: examine all enemy units for the rest of the turn.",
		fmt.Sprintf("disrupt: disrupt %s; name the hex of each.", prose.Count(q.Number, "enemy unit")),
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
	o, problems := sole(list)
	if o.Word("effect") == "c4i" && !q.Dominance {
		problems = append(problems, o.Refuse(
			"Only information dominance can lower C4I. Choose index, look, disrupt or defenders."))
	}
	t := exploit{Seat: v.seat, Effect: o.Word("effect"), Number: q.Number, Defenders: q.Defenders}
	for _, h := range o.Words("hex") {
		t.Hexes = append(t.Hexes, hex(h))
		named := len(slices.DeleteFunc(slices.Clone(t.Hexes), func(other hex) bool { return other != hex(h) }))
		if v.mapped() && named > len(v.stack(v.enemy(v.seat), hex(h)).where(effective)) {
			problems = append(problems, o.Refuse(
				"%s does not hold that many effective enemy units. Choose another hex.",
				h))
		}
	}
	if wanted := q.Number * boolInt(t.Effect == "disrupt"); len(t.Hexes) > wanted || v.mapped() && wanted > 0 && t.Hexes == nil {
		problems = append(problems, o.Refuse(
			"Only disrupt names hexes, and it takes up to %d, as in: CHOOSE disrupt 1310",
			q.Number))
	}
	return []task{t}, problems
}

func (q askEffect) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

// exploit applies the chosen effect.
type exploit struct {
	Seat      seat     `json:"seat"`
	Effect    string   `json:"effect"` // a word of the term <effect>
	Number    int      `json:"number"`
	Hexes     []hex    `json:"hexes,omitempty"`
	Defenders []unitID `json:"defenders,omitempty"`
}

func (t exploit) Run(c ctx) {
	s := c.State()
	name := s.name(t.Seat)
	enemy := s.enemy(t.Seat)
	l := newPassage("%s chooses %s.", name, t.Effect)
	switch t.Effect {
	case "index":
		die := c.Roll(t.Seat, 6, name+": information superiority")
		l.Text += fmt.Sprintf(" Die %d x%d. %s", die, t.Number, shift(c, t.Seat, die*t.Number))
	case "look":
		expose(c, enemy, l)
	case "disrupt":
		t.disrupt(c, l)
	case "defenders":
		party{Seat: enemy, Units: t.Defenders, role: infowarDefenders}.suffer(c, disruptAll, "", l)
	case "c4i":
		l.Text += " " + degrade(c, enemy)
	}
	// On Sortie's map, an attack's facts are found afresh anyway.
	if t.Effect == "look" || !s.mapped() && (t.Effect == "disrupt" || t.Effect == "defenders") {
		upset(c, anywhere, "")
	}
	l.announce(c)
}

// disrupt takes an effective unit in each hex, by a hidden draw if there are several.
func (t exploit) disrupt(c ctx, l *passage) {
	s := c.State()
	enemy := s.enemy(t.Seat)
	if !s.mapped() {
		l.instruct(c, disruptPicked{Hexes: t.Hexes, Seat: enemy, N: t.Number})
		c.Emit(shaken{Seat: enemy, Shaken: true})
		return
	}
	for _, h := range t.Hexes {
		stack := s.field().stack(enemy, h).where(effective)
		l.Text += harmUnits(c, pieces{stack[c.Draw(len(stack))-1]}, nil)
	}
}

// expose lets a side's enemy examine all its units for the rest of the turn.
func expose(c ctx, who seat, l *passage) {
	s := c.State()
	c.Emit(exposed{Seat: who})
	reveal(c, s.field().army(who))
	l.instruct(c, showUnits{Seat: who})
}

// degrade lowers a side's C4I by one, and says where it stands.
func degrade(c ctx, who seat) string {
	s := c.State()
	if s.Sides[who].C4I > 0 {
		c.Emit(c4iChanged{Seat: who, By: -1})
	}
	return fmt.Sprintf("%s is at C4I %d.", s.name(who), s.Sides[who].C4I)
}
