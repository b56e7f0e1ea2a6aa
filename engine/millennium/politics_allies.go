package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

func (c *config) powerNames() []powerName { return rules.Keys(c.Powers) }

// isNATO reports whether a side is itself NATO, and not merely its ally: all that it starts with is NATO's.
func (c *config) isNATO(who seat) bool {
	founders := rules.Where(c.powerNames(), func(name powerName) bool {
		return c.Powers[name].Side == who && !c.Powers[name].Later
	})
	anyOther := slices.ContainsFunc(founders, func(name powerName) bool { return !c.Powers[name].NATO })
	return len(founders) > 0 && !anyOther && !c.natoSideIsNotAssumed
}

// powerJoins returns the event that brings a power's order of battle to a side.
func powerJoins(who seat, name powerName, p power) powerJoined {
	e := powerJoined{Seat: who, Power: name, Ready: p.force(p.Initial), Pool: p.force(p.Reinforcements)}
	if !p.Weapons.die {
		e.Weapons = p.force(map[unitType]int{weapon: p.Weapons.plus})
	}
	return e
}

// drawWeapons rolls for a power's special weapons, if it rolls, in secret.
func drawWeapons(c ctx, who seat, p power) {
	if !p.Weapons.die {
		return
	}
	n := max(0, c.Draw(6)+p.Weapons.plus)
	c.Emit(weaponsChanged{Seat: who, By: force{{Type: weapon, NATO: p.NATO}: n}})
	c.Announce(line("%s rolls in secret for its special weapons.", p.Name))
	c.Tell(who, line("Your secret roll gives you %s.", prose.Count(n, "special weapon")))
}

// allies returns the powers that could still join the seat.
func (o openState) allies(who seat) []powerName {
	return slices.DeleteFunc(o.config.powerNames(), func(name powerName) bool {
		side := o.config.Powers[name].Side
		return side != "" && side != who || o.Turn < o.config.Powers[name].FromTurn ||
			slices.Contains(o.Sides[who].Powers, name) || slices.Contains(o.Sides[o.enemy(who)].Powers, name)
	})
}

// intervene brings in an ally. Unless the scenario names a turn, when it may is in
// the mission books, and the players judge that.
type intervene struct {
	Seat  seat      `json:"seat"`
	Power powerName `json:"power"`
}

func (t intervene) Run(c ctx) {
	s := c.State()
	p := s.config.Powers[t.Power]
	e := powerJoins(t.Seat, t.Power, p)
	c.Emit(e)
	l := narrate("%s joins %s. Ready: %s. To buy: %s.", p.Name, s.name(t.Seat), e.Ready, e.Pool)
	f := s.field()
	for _, u := range f.deploy(t.Power) {
		changeUnits(c, pieces{u}, func(now *status) { *now = u.status })
		if u.hex() != "" {
			l.Text += fmt.Sprintf(" %s is at %s.", u.name, u.hex())
		}
		if u.hex() != "" && u.Type == hqBranch {
			c.Emit(defenseChanged{Seat: t.Seat, By: p.DefensePerHQ})
		}
	}
	l.instruct(c, placeAlly{Power: t.Power})
	l.announce(c)
	identifyFacilities(c)
	drawWeapons(c, t.Seat, p)
}
