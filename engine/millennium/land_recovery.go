package millennium

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// recovery is the Recovery Segment.
type recovery struct {
	Seat seat `json:"seat"`
}

func (t recovery) Run(c ctx) { c.State().board().recoverUnits(c, t.Seat) }

// A recoveryAttempt is one unit's roll on the Recovery Table.
type recoveryAttempt struct {
	Unit    unitID  `json:"unit,omitempty"`
	Name    string  `json:"name,omitempty"` // on the players' map, if the order gave one
	Hex     hex     `json:"hex"`
	InZOC   bool    `json:"in-zoc,omitempty"`
	Terrain terrain `json:"terrain,omitempty"` // none, if only a town or city was declared
}

func (a recoveryAttempt) sameUnit(other recoveryAttempt) bool {
	return idOf(a.Name) == idOf(other.Name)
}

func (t recoveryTable) read(try recoveryAttempt, natural int) (die modified, recovers bool) {
	die = rolled(natural)
	die.add("no enemy zone", t.Clear*boolInt(!try.InZOC))
	die.add(string(try.Terrain), t.Terrain[try.Terrain])
	return die, die.value() >= t.Least
}

// recoveryRolls makes a side's attempts.
type recoveryRolls struct {
	Seat  seat              `json:"seat"`
	Tries []recoveryAttempt `json:"tries"`
	Later bool              `json:"later,omitempty"` // the side has not said that these are all
}

func (t recoveryRolls) Run(c ctx) {
	s := c.State()
	table := s.config.Recovery
	name := s.name(t.Seat)
	failed := false
	var parts []string
	l := narrate("%s tries to recover.", name)
	for _, try := range t.Tries {
		die, recovers := table.read(try, c.Roll(t.Seat, 6, fmt.Sprintf("%s: recovery at %s", name, try.Hex)))
		l.restsOn(c, "recovery.least", "recovery.clear", "recovery.terrain."+string(try.Terrain))
		l.record(recoveryRolled{Hex: try.Hex, Die: die, Recovers: recovers})
		outcome := "stays disrupted"
		if recovers {
			outcome = "recovers"
			changeUnits(c, s.field().named([]unitID{try.Unit}), func(now *status) { now.Disrupted = false })
			l.instruct(c, recoverUnit{Name: try.Name, Hex: try.Hex, Seat: t.Seat})
		}
		unit := string(try.Hex)
		if try.Name != "" {
			unit = fmt.Sprintf("%s in %s", try.Name, try.Hex)
			recordUnits(c, t.Seat, []string{try.Name}, try.Hex)
		}
		parts = append(parts, fmt.Sprintf("%s: %s, %s.", unit, die, outcome))
		failed = failed || !recovers
	}
	if !t.Later {
		s.board().noteDisruption(c, t.Seat, failed)
	}
	if parts != nil {
		l.Text += " " + strings.Join(parts, " ")
		l.announce(c)
	}
}

// askRecovery asks which units try, when the players keep the map.
type askRecovery struct{}

func (askRecovery) Form(v view) rules.Form {
	f := v.form("recovery", "Your player turn is ending. Which disrupted units try to recover?")
	f.Choices = []string{
		"Give a line for each hex, with the number of units or their names. " +
			"Say zoc or no-zoc: whether it is in an enemy Zone of Control.",
		"RECOVER none says that you have no disrupted unit, so that you are not asked next turn.",
		declareHint,
	}
	f.Examples = []string{"RECOVER 2 at 1310 on plain no-zoc"}
	f.Default = pass
	return f
}

func (askRecovery) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.declarations(list)
	r := recoveryRolls{Seat: v.seat, Later: len(rules.WithVerb(list, "recover")) == 0}
	for _, o := range rules.WithVerb(list, "recover") {
		if o.Has("none") {
			continue
		}
		tries, refusal := v.readRecovery(o)
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
		for _, try := range tries {
			if try.Name != "" && slices.ContainsFunc(r.Tries, try.sameUnit) {
				problems = append(problems, o.Refuse("%s rolls once in a turn. Name it once.", try.Name))
			}
			r.Tries = append(r.Tries, try)
		}
	}
	return append(tasks, r), problems
}

// readRecovery returns an attempt for each unit that an order counts or names.
func (v view) readRecovery(o orders.Order) (tries []recoveryAttempt, refusal string) {
	names, refusal := v.Record.readNames(v.seat, o)
	if refusal != "" {
		return nil, refusal
	}
	if !o.Has("unit") {
		names = make([]string, o.Int("n", 1))
	}
	if len(names) > mostCounted {
		return nil, "No hex holds that many. Give the number of disrupted units in it."
	}
	stated, refusal := readGround(o)
	if refusal != "" {
		return nil, refusal
	}
	for _, name := range names {
		h := cmp.Or(hex(o.Word("hex")), v.Record[v.seat][idOf(name)].At)
		g, agree := stated.appliedTo(v.Hexes[h])
		switch {
		case h == "":
			return nil, fmt.Sprintf("Sortie has no record of where %s is. Add its hex, after the word at.", name)
		case !agree:
			return nil, contradiction(h, v.Hexes[h]) + " Check the hex number and your map."
		case !g.hasTerrain():
			return nil, askTerrain(h)
		}
		tries = append(tries, recoveryAttempt{Name: name, Hex: h, InZOC: o.Has("zoc"), Terrain: g.Terrain})
	}
	return tries, ""
}
