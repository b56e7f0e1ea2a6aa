package millennium

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// A battle is one land combat, with every fact that its column depends on. On
// their own map the players declare these; on Sortie's, muster finds them.
type battle struct {
	Seat  seat      `json:"seat"`
	Hex   hex       `json:"hex"`
	Table tableName `json:"table"`

	Attack  int `json:"attack"`
	Defense int `json:"defense"`
	survey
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

	// On Sortie's map.
	Attackers []unitID `json:"attackers,omitempty"`
	Least     int      `json:"least,omitempty"`   // the lowest column at which to attack
	Advance   *bool    `json:"advance,omitempty"` // if not said, the winner is asked
}

// An aid is what a side adds to a combat, each for one column.
type aid struct {
	Support force `json:"support,omitempty"` // one air unit
	Fleet   bool  `json:"fleet,omitempty"`
	Pay     int   `json:"pay,omitempty"` // a point for each of its units
}

// The columns of the three Combat Results Tables, and their ratios in twelfths.
var (
	oddsNames  = []string{"1/4", "1/3", "1/2", "1/1", "1.5/1", "2/1", "3/1", "4/1", "5/1", "6/1"}
	oddsRatios = []int{3, 4, 6, 12, 18, 24, 36, 48, 60, 72}
)

// column returns the battle's column, with the sum that gives it. Odds round
// down, and are kept on the table both before and after the shifts.
func (b board) column(t battle, g ground) (column int, sum string, house bool) {
	for i, ratio := range oddsRatios {
		if 12*t.Attack >= ratio*t.Defense {
			column = i
		}
	}
	sum = fmt.Sprintf("%d v %d is %s", t.Attack, t.Defense, oddsNames[column])
	shifted := false
	shift := func(applies bool, why string, n int, key string) {
		if applies && n != 0 {
			column = column + n
			shifted = true
			sum = sum + fmt.Sprintf(", %s %+d", why, n)
			house = house || b.config.source.House(key)
		}
	}
	terrains := b.config.Terrain
	shifts := b.config.Shifts
	best := g.Terrain // for the defender
	if g.Settlement != "" && (best == "" || terrains[g.Settlement].Shift < terrains[best].Shift) {
		best = g.Settlement
	}
	for _, feature := range []terrain{best, river} {
		n := terrains[feature].Shift
		infiltrated := n < 0 && t.Table == raidTable && t.Foot
		shift(!infiltrated && (feature != river || t.River), string(feature), n, fmt.Sprintf("terrain.%s.shift", feature))
	}
	shift(true, "supply", -int(t.Supply)*shifts.Supply, "shifts.supply")
	shift(true, "defender's supply", int(t.EnemySupply)*shifts.Supply, "shifts.supply")
	shift(t.Mixed, "NATO with others", shifts.Mixed, "shifts.mixed")
	shift(t.Intensive, "intensive", shifts.Intensive, "shifts.intensive")
	for i, a := range []aid{t.Aid, t.Resistance} {
		side := t.Seat
		whose := ""
		sign := 1
		if i == 1 {
			side = b.enemy(t.Seat)
			whose = "defender's "
			sign = -1
		}
		shift(b.Sky.Holder == side, whose+"air superiority", sign*shifts.AirSuperiority, "shifts.air-superiority")
		shift(len(a.Support) > 0, whose+"close support", sign*shifts.CloseSupport, "shifts.close-support")
		shift(a.Fleet, whose+"fleet", sign*shifts.Fleet, "shifts.fleet")
		shift(a.Pay > 0, whose+"points", sign*shifts.Points, "shifts.points")
	}
	column = min(max(column, 0), len(oddsNames)-1)
	if shifted {
		sum += ": " + oddsNames[column]
	}
	return column, sum, house
}

// groundAt returns what is known of a hex, given what an order says of it.
func (b board) groundAt(h hex, s survey) ground {
	g, _ := s.over(b.Hexes[h])
	if b.mapped() {
		printed := b.cell(h).ground()
		g.Terrain = printed.Terrain
		g.Settlement = printed.Settlement
		g.NearTown = printed.NearTown
	}
	return g
}

// muster fills in a battle's facts from the field, as far as it names the units,
// or says why there can be no battle.
func (f field) muster(t battle) (_ battle, obstacle string) {
	attackers := f.named(t.Attackers).where(func(p piece) bool { return p.ashore() && !p.Disrupted && p.hex().Distance(t.Hex) == 1 })
	defenders := f.stack(f.enemy(t.Seat), t.Hex)
	share := func(test func(piece) bool) bool { return 2*attackers.where(test).strength() >= attackers.strength() }
	switch {
	case defenders == nil:
		return t, fmt.Sprintf("There is no enemy land unit in %s.", t.Hex)
	case attackers == nil:
		return t, fmt.Sprintf("No effective attacker is next to %s.", t.Hex)
	case t.Table == airLandTable && !share(func(p piece) bool { return p.highTech }):
		return t, "In an air-land battle, at least half the attack must be strike forces. Raid or assault instead."
	}
	t.Attackers = attackers.ids()
	t.Attack = attackers.strength()
	t.Supply = f.worstSupply(attackers)
	t.Defense = defenders.where(func(p piece) bool { return !p.hidden() }).sum(piece.defense)
	t.River = !attackers.any(func(p piece) bool { return !f.cell(p.hex()).edge(t.Hex).river })
	t.Foot = share(func(p piece) bool { return !p.mechanized })
	t.NATO = attackers.any(func(p piece) bool { return p.nato })
	t.Mixed = t.NATO && attackers.any(func(p piece) bool { return !p.nato })
	t.Intensive = t.Intensive && f.sponsor(attackers) != nil
	t.Aid.Fleet = t.Aid.Fleet && f.fleetFree(t.Seat, t.Hex)
	t.Aid.Pay = min(t.Aid.Pay, 1) * len(attackers)
	t.Aid.Support = t.Aid.Support.only(func(k kind) bool { return t.Mixed || k.NATO == t.NATO })
	return t, ""
}

// sponsor returns the headquarters, if any, that can make an assault intensive.
func (f field) sponsor(attackers pieces) pieces {
	for _, hq := range f.army(attackers[0].owner) {
		beside := func(p piece) bool { return p.hex().Distance(hq.hex()) <= 1 }
		if hq.Type == hqBranch && !hq.Disrupted && attackers.any(beside) && f.worstSupply(pieces{hq}) == supplied {
			return pieces{hq}
		}
	}
	return nil
}

// freeFleet returns a fleet, if any, that can still shift a combat in this impulse.
func (f field) freeFleet(who seat, h hex) pieces {
	free := f.fleets(who, h, f.config.Land.FleetRange).where(func(p piece) bool { return !slices.Contains(f.Impulse.Fought, p.id) })
	return free[:min(len(free), 1)]
}

func (f field) fleetFree(who seat, h hex) bool {
	return !f.mapped() || len(f.freeFleet(who, h)) > 0
}

// spend uses up, in a field that is being planned on, what a battle would.
func (f *field) spend(t battle) {
	f.Impulse = f.Impulse.clone()
	if t.Aid.Fleet {
		f.Impulse.Fought = append(f.Impulse.Fought, f.freeFleet(t.Seat, t.Hex).ids()...)
	}
	if t.Intensive && f.mapped() {
		hq := f.sponsor(f.named(t.Attackers))[0]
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
	l := newPassage("%s attacks %s: %s", s.name(t.Seat), t.Hex, t.Table)
	if f := s.field(); s.mapped() {
		attackers := f.named(t.Attackers)
		defenders := f.stack(enemy, t.Hex)
		t.EnemySupply = f.worstSupply(defenders)
		reveal(c, slices.Concat(attackers, defenders))
		l.Text += fmt.Sprintf(" by %s on %s.", attackers, defenders)
		if hq := f.sponsor(attackers); t.Intensive {
			alter(c, hq, func(now *status) {
				now.Disrupted = true
				now.Seen = true
			})
			l.Text += fmt.Sprintf(" It is intensive, which disrupts %s.", hq)
		}
		for _, from := range attackers.hexes() {
			c.Emit(traced{Seat: t.Seat, Kind: report.Attack, Path: []hex{from, t.Hex}})
		}
	} else {
		l.Text += ". " + t.remember(c, t.Hex, nil)
		if t.Intensive {
			l.instruct(c, disruptHeadquarters{Hex: t.Hex, Seat: t.Seat})
			c.Emit(shaken{Seat: t.Seat, Shaken: true})
		}
	}
	now := s.Impulse.clone()
	now.Attacked = append(now.Attacked, t.Hex)
	now.Fought = append(now.Fought, t.Attackers...)
	c.Emit(impulseChanged{To: now})
	l.announce(c)
	c.Ask(ask{Seat: enemy, Question: askResistance{Battle: t}})
}

// commit spends what is still to be had of an aid, and returns that.
func (a aid) commit(c ctx, who seat, h hex) aid {
	s := c.State()
	complete(c, who, closeSupport, a.Support)
	if a.Fleet {
		now := s.Impulse.clone()
		now.Fought = append(now.Fought, s.field().freeFleet(who, h).ids()...)
		c.Emit(impulseChanged{To: now})
	}
	if a.Pay > s.purse(who) {
		a.Pay = 0
		c.Tell(who, line("The index can no longer pay for your column at %s.", h))
	}
	if a.Pay > 0 {
		c.Announce(line("%s pays for a column. %s", s.name(who), shift(c, who, -a.Pay)))
	}
	return a
}

// fight rolls on a Combat Results Table.
type fight struct {
	Battle battle `json:"battle"`
}

func (t fight) Run(c ctx) {
	s := c.State()
	b := t.Battle
	b.Resistance = b.Resistance.commit(c, s.enemy(b.Seat), b.Hex)
	reading{Land: &b}.resolve(c)
}

func (t battle) resolve(c ctx, die int) (ref string) {
	s := c.State()
	g := s.groundAt(t.Hex, t.survey)
	column, sum, house := s.column(t, g)
	cell, houseCell := s.config.read(t.Table, die, column)
	l := newPassage("%s at %s: %s. Die %d: %s, %s.", capital(strings.ReplaceAll(string(t.Table), "-battle", " battle")), t.Hex, sum, die, cell, outcomes[cell].name)
	l.House = house || houseCell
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
		price := s.config.Points.RaidOnTown
		if t.Table == assaultTable {
			price = s.config.Points.AssaultOnTown
		}
		l.Text += fmt.Sprintf(" It is a %s. %s", g.Settlement, shift(c, t.Seat, -price))
	}
	outcomes[cell].apply(c, t, l)
	return l.announce(c)
}
