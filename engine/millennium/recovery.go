package millennium

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// recovery is the Recovery Segment. On their own map, players are asked only if
// some result may have left them a disrupted unit.
type recovery struct {
	Seat seat `json:"seat"`
}

func (t recovery) Run(c ctx) {
	f := c.State().field()
	if !f.mapped() {
		if f.Sides[t.Seat].Shaken {
			c.Ask(ask{Seat: t.Seat, Question: askRecovery{}})
		}
		return
	}
	r := rally{Seat: t.Seat}
	for _, p := range f.army(t.Seat) {
		if p.Disrupted {
			r.Tries = append(r.Tries, attempt{
				Unit:    p.id,
				Hex:     p.hex(),
				InZOC:   f.inZOC(t.Seat, p.hex()),
				Terrain: f.cell(p.hex()).terrain,
			})
		}
	}
	// In order of name, the dice would tell which hidden unit is where.
	slices.SortStableFunc(r.Tries, func(a, b attempt) int { return cmp.Compare(a.Hex, b.Hex) })
	c.Then(r)
}

// An attempt is one unit's roll on the Recovery Table.
type attempt struct {
	Unit    unitID  `json:"unit,omitempty"`
	Hex     hex     `json:"hex"`
	InZOC   bool    `json:"in-zoc,omitempty"`
	Terrain terrain `json:"terrain,omitempty"` // none, if only a town or city was declared
}

type rally struct {
	Seat  seat      `json:"seat"`
	Tries []attempt `json:"tries"`
	Later bool      `json:"later,omitempty"` // the side has not said that these are all
}

func (t rally) Run(c ctx) {
	s := c.State()
	table := s.config.Recovery
	name := s.name(t.Seat)
	failed := false
	var parts []string
	l := newPassage("%s tries to recover.", name)
	for _, try := range t.Tries {
		die := rolled(c.Roll(t.Seat, 6, fmt.Sprintf("%s: recovery at %s", name, try.Hex)))
		die.add("no enemy zone", table.Clear*boolInt(!try.InZOC))
		die.add(string(try.Terrain), table.Terrain[try.Terrain])
		recovers := die.value() >= table.Least
		l.record(recoveryRolled{Hex: try.Hex, Die: die, Recovers: recovers})
		parts = append(parts, fmt.Sprintf("%s: %s, %s.", try.Hex, die, map[bool]string{
			true:  "recovers",
			false: "stays disrupted",
		}[recovers]))
		if recovers {
			alter(c, s.field().named([]unitID{try.Unit}), func(now *status) { now.Disrupted = false })
			l.instruct(c, recoverUnit{Hex: try.Hex, Seat: t.Seat})
		}
		failed = failed || !recovers
	}
	if !s.mapped() && !t.Later {
		c.Emit(shaken{Seat: t.Seat, Shaken: failed})
	}
	if parts != nil {
		l.Text += " " + strings.Join(parts, " ")
		l.announce(c)
	}
}

type askRecovery struct{}

func (askRecovery) Form(v view) rules.Form {
	f := v.form("recovery", "Your player turn is ending. Which disrupted units try to recover?")
	f.Choices = []string{"Give a line for each hex, with the number of units. Say zoc or no-zoc: whether it is in an enemy Zone of Control.",
		"RECOVER none says that you have no disrupted unit, so that you are not asked next turn.", declareHint}
	f.Examples = []string{"RECOVER 2 at 1310 on plain no-zoc"}
	f.Default = pass
	return f
}

func (askRecovery) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.declarations(list)
	r := rally{Seat: v.seat, Later: len(rules.WithVerb(list, "recover")) == 0}
	for _, o := range rules.WithVerb(list, "recover") {
		if o.Has("none") {
			continue
		}
		h := hex(o.Word("hex"))
		n := o.Int("n", 1)
		stated, refusal := readSurvey(o)
		switch g, agree := stated.over(v.Hexes[h]); {
		case refusal != "":
		case !agree:
			refusal = contradiction(h, v.Hexes[h]) + " Check the hex number and your map."
		case !g.surveyed():
			refusal = askTerrain(h)
		case n > 12:
			refusal = "No hex holds that many. Give the number of disrupted units in it."
		default:
			r.Tries = append(r.Tries, slices.Repeat([]attempt{{Hex: h, InZOC: o.Has("zoc"), Terrain: g.Terrain}}, n)...)
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}
	return append(tasks, r), problems
}

func (askRecovery) Bot(view, *rand.Rand) []string { return []string{"recover none"} }
