package millennium

import (
	"fmt"
	"strconv"
	"strings"
)

// readWeapon reads the Special Weapons Attack Table for a die.
func (c *config) readWeapon(a airAttack, natural int) (die modified, cell result, house bool) {
	die = rolled(natural)
	if a.nato() {
		die.add("NATO", c.Modifiers.NATOWeapon)
	}
	if a.HQ {
		die.add("HQ", c.Modifiers.WeaponHeadquarters)
	}
	cell, house = c.read(weaponsTable, die.value(), 0)
	houseModifier := a.nato() && c.source.House("modifiers.nato-weapon") ||
		a.HQ && c.source.House("modifiers.weapon-headquarters")
	return die, cell, house || houseModifier
}

// detonate resolves an attack on the Special Weapons Attack Table.
func (a airAttack) detonate(c ctx) (cell result, removedFleet bool) {
	s := c.State()
	g, declared := a.observe(c)
	natural := c.Roll(a.Seat, 6, fmt.Sprintf("%s: special weapon at %s", s.name(a.Seat), a.Hex))
	die, cell, house := s.config.readWeapon(a, natural)
	where := string(a.Hex)
	if a.Hex == remote {
		where = "a remote hex"
	}
	l := narrate("A special weapon of %s, carried by %s, strikes %s. %s %s: %s",
		s.name(a.Seat), a.Units, where, declared, die, cell)
	l.House = house
	l.record(weaponRolled{Hex: a.Hex, Die: die, Cell: cell})
	if cell == "N" {
		l.Text += ", no effect."
	} else {
		l.Text += ", and the hex is contaminated."
		if a.Hex != remote {
			a.destroyHex(c, true, l)
			destroyFacilities(c, func(f facility) bool { return f.At == a.Hex }, l)
			harms := map[result]harm{"D": disruptAll, "C": reduceAll, "E": eliminateAll}
			s.occupants(s.enemy(a.Seat), a.Hex).suffer(c, harms[cell], "", l)
		}
		l.instruct(c, markContaminated{Hex: a.Hex})
	}
	removedFleet = a.Fleet && (cell == "D" || cell == "E" || cell == "C" && s.config.Options.CRemovesFleet)
	if removedFleet {
		a.removeEveryFleet(c, l)
	}
	l.announce(c)
	if cell == "E" && a.Occupied {
		askEach(c, []seat{s.enemy(a.Seat)}, func(victim seat) question {
			return chooseLosses(c, victim, askLosses{AirResult: airResult{Kills: 1}, Anywhere: true})
		})
	}
	c.Then(politicalReaction{Seat: a.Seat, Effect: cell != "N", NearTown: *g.NearTown})
	return cell, removedFleet
}

// removeEveryFleet sends each enemy fleet in the hex away for two turns, and scores
// it. On the players' map, an order declares one unless it gives their number.
func (a airAttack) removeEveryFleet(c ctx, l *narration) {
	s := c.State()
	fleets := max(1, a.Fleets, len(s.field().fleets(s.enemy(a.Seat), a.Hex, 0)))
	if s.config.weaponRemovesOneFleet {
		fleets = 1
	}
	for range fleets {
		a.removeFleet(c, 2, l)
	}
}

// politicalReaction rolls on the Special Weapons Political Reaction Table.
type politicalReaction struct {
	Seat     seat `json:"seat"`
	Effect   bool `json:"effect"`
	NearTown bool `json:"near-town"`
}

func (t politicalReaction) read(o openState, natural int) (die modified, cell result, house bool) {
	die = rolled(natural)
	die.add("damage", boolInt(t.Effect))
	die.add("town", boolInt(t.NearTown))
	die.add("first use", boolInt(!o.WeaponUsed))
	cell, house = o.config.read(reactionTable, die.value(), 0)
	return die, cell, house
}

func (t politicalReaction) Run(c ctx) {
	s := c.State()
	enemy := s.enemy(t.Seat)
	die, cell, house := t.read(s.openState, c.Roll("", 6, "political reaction to "+s.name(t.Seat)))
	if !s.WeaponUsed {
		c.Emit(weaponUsed{})
	}
	l := narrate("The world reacts. %s: %s.", die, cell)
	l.House = house
	l.record(reactionRolled{Die: die, Cell: cell})
	if cell != "N" {
		toward := enemy
		if cell[0] == 'R' {
			toward = t.Seat
		}
		total := 0
		dice := []string{}
		for range int(cell[1] - '0') {
			n := c.Roll(toward, 6, "index shift toward "+s.name(toward))
			total += n
			dice = append(dice, strconv.Itoa(n))
		}
		l.Text += fmt.Sprintf(" Rolled %s. %s", strings.Join(dice, " + "), shiftIndex(c, toward, total, forWeapons))
	}
	switch _, extra, _ := strings.Cut(string(cell), "+"); extra {
	case "CD":
		l.Text += " " + lowerC4I(c, t.Seat) + " " + lowerC4I(c, enemy)
	case "S":
		free := s.Sides[enemy].Units[pool].only(func(k kind) bool { return k.Type == weapon }).first(1)
		stockWeapons(c, enemy, free)
		l.Text += fmt.Sprintf(" Free to %s, from its pool: %s.", s.name(enemy), free)
	}
	l.announce(c)
}
