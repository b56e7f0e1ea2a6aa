package millennium

import (
	"fmt"
	"strings"
)

// A battle is one land combat, with every fact that its column depends on. On
// their own map the players declare these; on Sortie's, findFacts finds them.
type battle struct {
	Seat  seat      `json:"seat"`
	Hex   hex       `json:"hex"`
	Table tableName `json:"table"`

	Attack  int `json:"attack"`
	Defense int `json:"defense"`
	statedGround
	River       bool   `json:"river,omitempty"` // every attacker crosses one
	Foot        bool   `json:"foot,omitempty"`  // at least half the attack is not mechanized
	NATO        bool   `json:"nato,omitempty"`  // some attackers are
	Mixed       bool   `json:"mixed,omitempty"` // and some are not
	Supply      supply `json:"supply,omitempty"`
	EnemySupply supply `json:"enemy-supply,omitempty"`
	Intensive   bool   `json:"intensive,omitempty"`
	Aid         aid    `json:"aid,omitzero"`
	Resistance  aid    `json:"resistance,omitzero"`

	// On the players' map: the defense after an air result, or after any under "".
	Instead map[result]int `json:"instead,omitempty"`

	Names []string `json:"names,omitempty"` // of the attackers, if the order gave any

	// On Sortie's map.
	Attackers []unitID `json:"attackers,omitempty"`
	// EvenDisrupted says that the order named its attackers, and so risks them in whatever state they are.
	EvenDisrupted bool  `json:"even-disrupted,omitempty"`
	Least         int   `json:"least,omitempty"`   // the lowest column at which to attack
	Advance       *bool `json:"advance,omitempty"` // if not said, the winner is asked
}

// An aid is what a side adds to a combat, each for one column.
type aid struct {
	Support force `json:"support,omitempty"` // one air unit
	Fleet   bool  `json:"fleet,omitempty"`
	Pay     int   `json:"pay,omitempty"` // a point for each of its units
}

// groundAt returns what is known of a hex, given what an order says of it.
func (o openState) groundAt(h hex, s statedGround) ground {
	g, _ := s.appliedTo(o.Hexes[h])
	return o.board().withTerrain(h, g)
}

// findFacts fills in a battle's facts from the field, as far as it names the units,
// or says why there can be no battle.
func (f field) findFacts(t battle) (_ battle, obstacle string) {
	attackers := f.named(t.Attackers).where(func(p piece) bool {
		return p.ashore() && (!p.Disrupted || t.EvenDisrupted) && p.hex().Distance(t.Hex) == 1
	})
	defenders := f.stack(f.enemy(t.Seat), t.Hex)
	switch {
	case defenders == nil:
		return t, fmt.Sprintf("There is no enemy land unit in %s.", t.Hex)
	case attackers == nil:
		return t, fmt.Sprintf("No effective attacker is next to %s.", t.Hex)
	case t.Table == airLandTable && !attackers.halfAre(piece.isHighTech):
		return t, "In an air-land battle, at least half the attack must be high-tech. Raid or assault instead."
	}
	t.Attackers = attackers.ids()
	t.Attack = attackers.sum(piece.attack)
	t.Supply = f.worstSupply(attackers)
	t.Defense = defenders.where(func(p piece) bool { return !p.hidden() }).sum(piece.defense)
	t.River = !attackers.any(func(p piece) bool { return !f.cell(p.hex()).edge(t.Hex).river })
	t.Foot = 2*attackers.where(piece.onFoot).sum(piece.attack) >= t.Attack
	t.NATO = attackers.any(piece.isNATO)
	t.Mixed = t.NATO && attackers.any(func(p piece) bool { return !p.nato })
	t.Intensive = t.Intensive && f.intensiveHQ(attackers) != nil
	t.Aid.Fleet = t.Aid.Fleet && len(f.freeFleet(t.Seat, t.Hex)) > 0
	t.Aid.Pay = min(t.Aid.Pay, 1) * len(attackers)
	t.Aid.Support = t.Aid.Support.only(func(k kind) bool { return t.Mixed || k.NATO == t.NATO })
	return t, ""
}

// intensiveHQ returns the headquarters, if any, that can make an assault intensive.
func (f field) intensiveHQ(attackers pieces) pieces {
	for _, hq := range f.army(attackers[0].owner) {
		beside := func(p piece) bool { return p.hex().Distance(hq.hex()) <= 1 }
		if hq.effectiveHQ() && attackers.any(beside) && f.worstSupply(pieces{hq}) == supplied {
			return pieces{hq}
		}
	}
	return nil
}

// freeFleet returns a fleet, if any, that can still shift a combat in this impulse.
func (f field) freeFleet(who seat, h hex) pieces {
	inRange := f.fleets(who, h, f.config.Land.FleetRange)
	free := inRange.where(func(p piece) bool { return !f.hasFought(p) })
	return free[:min(len(free), 1)]
}

// spend uses up, in a field that is being planned on, what a battle would.
func (f *field) spend(t battle) {
	f.Impulse = f.Impulse.clone()
	if t.Aid.Fleet {
		f.Impulse.Fought = append(f.Impulse.Fought, f.freeFleet(t.Seat, t.Hex).ids()...)
	}
	if t.Intensive && len(t.Attackers) > 0 {
		hq := f.intensiveHQ(f.named(t.Attackers))[0]
		hq.Disrupted = true
		f.put(hq)
	}
	f.Impulse.Attacked = append(f.Impulse.Attacked, t.Hex)
	f.Impulse.Fought = append(f.Impulse.Fought, t.Attackers...)
	f.Index = f.shifted(t.Seat, -t.Aid.Pay)
}

// engage declares a battle, and lets the defender add to it.
func (t battle) engage(c ctx) {
	s := c.State()
	enemy := s.enemy(t.Seat)
	t.Aid = t.Aid.commit(c, t.Seat, t.Hex)
	l := narrate("%s attacks %s: %s", s.name(t.Seat), t.Hex, t.Table)
	s.board().joinBattle(c, &t, l)

	now := s.Impulse.clone()
	now.Attacked = append(now.Attacked, t.Hex)
	now.Fought = append(now.Fought, t.Attackers...)
	c.Emit(impulseChanged{To: now})
	s.board().announceBattle(c, t, l)
	q := askResistance{Battle: t}
	if s.config.asksNeedlessly || s.board().mayShift(s.publicViewOf(enemy), q) {
		c.Ask(ask{Seat: enemy, Question: q})
	} else {
		c.Then(fight{Battle: t})
	}
}

// commit spends what is still to be had of an aid, and returns that.
func (a aid) commit(c ctx, who seat, h hex) aid {
	s := c.State()
	completeMission(c, who, closeSupport, a.Support)
	if a.Fleet {
		now := s.Impulse.clone()
		now.Fought = append(now.Fought, s.field().freeFleet(who, h).ids()...)
		c.Emit(impulseChanged{To: now})
	}
	if a.Pay > s.mostPayable(who) {
		a.Pay = 0
		c.Tell(who, line("The index can no longer pay for your column at %s.", h))
	}
	if a.Pay > 0 {
		c.Announce(line("%s pays for a column. %s", s.name(who), shiftIndex(c, who, -a.Pay, forColumns)))
	}
	return a
}

// fight rolls on a Combat Results Table.
type fight struct {
	Battle battle `json:"battle"`
}

func (t fight) Run(c ctx) {
	s := c.State()
	b := s.asCorrected(t.Battle)
	b.Resistance = t.Battle.Resistance.commit(c, s.enemy(b.Seat), b.Hex)
	declaredResult{Land: &b}.resolve(c)
}

func (t battle) resolve(c ctx, die int) (ref string) {
	s := c.State()
	g := s.groundAt(t.Hex, t.statedGround)
	column, sum, house := s.column(t, g)
	cell, houseCell := s.config.read(t.Table, die, column)
	tableText := capital(strings.ReplaceAll(string(t.Table), "-battle", " battle"))
	l := narrate("%s at %s: %s. Die %d: %s, %s.", tableText, t.Hex, sum, die, cell, outcomes[cell].name)
	l.House = house || houseCell || s.field().hasHouseStrengths(t)
	l.record(combatRolled{
		Hex:     t.Hex,
		Table:   t.Table,
		Attack:  t.Attack,
		Defense: t.Defense,
		Odds:    oddsNames[column],
		Die:     die,
		Cell:    cell,
	})
	if g.Settlement != "" {
		price := s.config.townPrice(t.Table)
		l.Text += fmt.Sprintf(" It is a %s. %s", g.Settlement, shiftIndex(c, t.Seat, -price, forTowns))
		l.restsOn(c, "points.assault-on-town", "points.raid-on-town")
	}
	outcomes[cell].apply(c, t, l)
	return l.announce(c)
}

// townPrice returns what a land attack on a town or city costs the attacker.
func (c *config) townPrice(table tableName) int {
	if table == assaultTable {
		return c.Points.AssaultOnTown
	}
	return c.Points.RaidOnTown
}
