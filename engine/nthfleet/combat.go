package nthfleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A combat is the flights of both sides that meet in one place.
type combat struct {
	Place   place `json:"place"`
	Flights force `json:"flights"`
}

// comesToFight reports whether there is a fight: it takes two sides, and a fighter.
func (c *config) comesToFight(fight combat) bool {
	seats := c.seats()
	isThere := func(side seat) bool {
		return slices.ContainsFunc(fight.Flights, func(f flight) bool { return f.Side == side })
	}
	return isThere(seats[0]) && isThere(seats[1]) && slices.ContainsFunc(fight.Flights, c.intercepts)
}

// airCombat rolls for all the combats of a phase before any loss is taken, so that
// damage is simultaneous (2.12) and one mail settles every choice of kills.
type airCombat struct {
	Combats []combat `json:"combats"`
}

func (t airCombat) Run(c ctx) {
	s := c.State()
	volleys := map[seat][]volley{}
	for _, fight := range t.Combats {
		if !s.comesToFight(fight) {
			continue
		}
		ref := s.board().beginCombat(c, fight, prose.Line("Air combat at %s.", fight.Place))
		jamming := map[seat]bool{}
		for _, side := range s.seats() {
			jammers := fight.Flights.of(side).where(s.hasRole(ew))
			jamming[side] = effective(c, side, fmt.Sprint("EW at ", fight.Place), jammers.points())
		}
		for _, side := range s.seats() {
			damage := fire(c, side, fight, s.modifiers(side, fight, jamming))
			volleys[side] = append(volleys[side], volley{
				Combat:  ref,
				Place:   fight.Place,
				Damage:  damage,
				Targets: fight.Flights.of(s.enemy(side)),
			})
		}
	}
	var asks []ask
	for _, side := range rules.Keys(volleys) {
		var open []volley
		for _, v := range volleys[side] {
			if s.offersChoice(v) {
				open = append(open, v)
			} else {
				c.Then(s.resolve(v, nil, nil))
			}
		}
		if len(open) > 0 {
			asks = append(asks, ask{Seat: side, Question: askKills{Volleys: open}})
		}
	}
	c.Ask(asks...)
}

// modifiers returns a side's dice modifiers for EW (2.10) and CAP (2.11).
func (c *config) modifiers(side seat, fight combat, jamming map[seat]bool) []modifier {
	enemy := c.enemy(side)
	var all []modifier
	if jamming[side] {
		all = append(all, modifier{cause: "EW", by: c.ewModifier})
	}
	if jamming[enemy] {
		all = append(all, modifier{cause: "enemy EW", by: -c.ewModifier})
	}
	if c.isCAP(fight.Flights.of(side)) {
		all = append(all, modifier{cause: "CAP", by: c.capModifier})
	}
	if c.meetsCAP(fight.Flights.of(enemy)) {
		all = append(all, modifier{cause: "against CAP", by: -c.capModifier})
	}
	return all
}

// isCAP reports whether a force has fighters, and all of them are on CAP.
func (c *config) isCAP(flights force) bool {
	fighters := flights.where(c.intercepts)
	return len(fighters) > 0 && len(fighters.flying(onCAP)) == len(fighters)
}

// meetsCAP reports whether those who fire at a force are attacking CAP. That needs no fighter in it.
func (c *config) meetsCAP(enemies force) bool {
	if c.shieldsAllCAP && !slices.ContainsFunc(enemies, c.intercepts) {
		return len(enemies.flying(onCAP)) > 0
	}
	return c.isCAP(enemies)
}

// airStrength adds up a force's attack values (2.9).
func (c *config) airStrength(flights force) int {
	strength := 0
	for _, f := range flights {
		strength += f.Points * c.attack(f)
	}
	return strength
}

// fire makes one side's attack (2.9), and returns its damage points.
func fire(c ctx, side seat, fight combat, modifiers []modifier) (damage int) {
	s := c.State()
	strength := s.airStrength(fight.Flights.of(side))
	var terms, keys []string
	for _, f := range fight.Flights.of(side) {
		terms = append(terms, fmt.Sprintf("%s x%d", f, s.attack(f)))
		keys = append(keys, s.attackKey(f))
	}
	sentences := []string{fmt.Sprintf("%s fires: %s = %d.", s.name(side), strings.Join(terms, " + "), strength)}
	unspent := strength
	for _, column := range s.AirToAir.split(strength) {
		purpose := fmt.Sprintf("%s air-to-air at %s, column %d", s.name(side), fight.Place, column)
		roll, working := roll2d5(c, side, purpose, modifiers, s.AirToAir.rows(column))
		cell := s.AirToAir.damage(column, roll)
		damage += cell
		unspent -= column
		sentences = append(sentences, fmt.Sprintf("Column %d, %s: %d.", column, working, cell))
		keys = append(keys, cellKey(column, roll))
	}
	if unspent > 0 { // the rounding rests on which columns there are
		keys = append(keys, "air-to-air.columns")
	}
	if unspent == strength {
		sentences = append(sentences, "That is below the first column.")
	}
	l := prose.Line("%s Damage %d.", strings.Join(sentences, " "), damage)
	l.House = s.source.House(keys...)
	c.Announce(l)
	return damage
}
