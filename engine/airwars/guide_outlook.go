package airwars

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// An outlook works out the odds of combats to come, in their order. Its view is a copy,
// in which the seat is phasing and each waiting card is used up by its first combat.
type outlook struct{ view }

func (v view) outlook() outlook {
	v.Phasing = v.seat
	v.secrets.Readied = maps.Clone(v.secrets.Readied)
	return outlook{v.withOwnSide()}
}

// cards returns those that the seat knows will bear on a roll.
func (l outlook) cards(r roll) bonus {
	all := l.inForce(r.by).on(r)
	for _, name := range l.setOff(l.seat, l.secrets.Readied, r, all) {
		all = append(all, l.added(l.seat, name, r)...)
		delete(l.secrets.Readied, name)
		if own := l.Sides[l.seat]; !l.config.Cards[l.seat][name].isSimple() {
			own.Record = append(own.Record, l.playedNow(name, r.at))
		}
	}
	return all
}

// encounter gives the odds of all that follows when a flight ends its move in a square.
func (l outlook) encounter(at square, flight force, runs []run) report.Table {
	var t report.Table
	if l.occupied(l.others, at) {
		flight = flight.except(unit.isDecoy) // they are revealed, and go
	}
	if flight != nil {
		l.addAirCombat(&t, at, flight)
		l.addEnemyAA(&t, at, flight)
	}
	l.addAttacks(&t, strike{At: at, Runs: runs})
	return t
}

func (l outlook) addAirCombat(t *report.Table, at square, flight force) {
	enemy := l.others.in(airborne).at(at).except(unit.isDecoy)
	hidden := len(enemy.except(unit.known))
	hasFighter := slices.Concat(flight, enemy).has(unit.isFighter)
	switch {
	case enemy == nil:
		return
	case !hasFighter && hidden == 0:
		t.Add("Air combat", "none, as only bombers meet")
		return
	case !hasFighter:
		t.Add("Air combat", fmt.Sprintf("with %s, if any of those is a fighter", enemy.faces()))
	default:
		t.Add("Air combat", "with "+enemy.faces())
	}
	l.addAirFire(t, "Your fire", at, flight, len(enemy))
	l.addAirFire(t, "The enemy's fire", at, enemy, len(flight))
	if hidden > 0 {
		t.Add("Unknown", fmt.Sprint(hidden, " hidden in the air, whose dice are not counted. Any may be a decoy"))
	}
}

func (l outlook) addAirFire(t *report.Table, label string, at square, firing force, exposed int) {
	volleys := l.config.volleys(firing, l.cards(l.config.airFire(firing, at)))
	if volleys != nil {
		addFire(t, label, volleys, l.config.volleys(firing, nil), exposed)
	}
}

func (l outlook) addEnemyAA(t *report.Table, at square, flight force) {
	l.addAA(t, l.battery(l.enemy(), l.others, fire{At: at}), len(flight))
	if hidden := len(l.others.at(at).in(onGround).except(unit.known)); hidden > 0 {
		t.Add("Unknown", prose.Count(hidden, "hidden ground unit")+", which may add AA")
	}
}

func (l outlook) addAA(t *report.Table, b battery, exposed int) {
	if b.strengths != nil {
		label := fmt.Sprintf("AA (%s)", prose.Join(b.names))
		addFire(t, label, []volley{b.volley(l.cards(b.roll))}, []volley{b.volley(nil)}, exposed)
	}
}

// addFire adds the chance of each loss. The plain volleys are those that there would be without cards.
func addFire(t *report.Table, label string, volleys, plain []volley, exposed int) {
	house := slices.ContainsFunc(volleys, func(v volley) bool { return v.house })
	t.Add(label+", "+describeDice(volleys, plain), marked(chancesOfLoss(volleys, exposed).String(), house))
}

func describeDice(volleys, plain []volley) string {
	total := func(list []volley) (dice int) {
		for _, v := range list {
			dice += v.dice
		}
		return dice
	}
	text := countDice(total(volleys))
	if shift := total(volleys) - total(plain); shift != 0 {
		text += fmt.Sprintf(" (%+d by cards)", shift)
	}
	return text
}

// addAttacks adds the chance of destroying each target, with all the aircraft that set out.
func (l outlook) addAttacks(t *report.Table, s strike) {
	passes := l.withStandIns().designate(s.At, s.Runs)
	plain := l.salvos(passes, nil)
	cards := l.cards(l.bombFall(passes, s.At))
	for i, v := range l.salvos(passes, cards) {
		p := passes[i]
		label := fmt.Sprintf("%s %s, %s", p.attackers(), p.target, describeDice([]volley{v}, plain[i:i+1]))
		t.Add(label, marked(fmt.Sprint(v.chanceToBomb(), " to destroy it", l.prize(p.target)), v.house))
	}
	mayBeHidden := func(r run) bool { return r.Target != "" && len(r.Target.matching(l.targets(r.Attack, s.At))) == 0 }
	if slices.ContainsFunc(s.Runs, mayBeHidden) && l.others.at(s.At).in(based, onGround).except(unit.known) != nil {
		t.Add("Unknown", "whether the target that you name is among the hidden units")
	}
}

// withStandIns gives each hidden enemy unit a name, so that it can be a target.
func (v view) withStandIns() view {
	v.others = slices.Clone(v.others)
	counts := map[square]int{}
	for i, u := range v.others {
		if !u.known() && u.Where != airborne {
			counts[u.At]++
			v.others[i].counter = &counter{side: u.side, name: unitName(fmt.Sprint("hidden unit ", counts[u.At]))}
		}
	}
	return v
}

// prize says what a target scores, if that is known.
func (v view) prize(t target) string {
	switch {
	case t.installation != nil:
		points := ", for " + prose.Count(t.installation.Worth, "point")
		parked := v.others.parkedAt(t.installation.At)
		if t.kind() == atBase && parked > 0 && v.config.wrecksWithBase() {
			return fmt.Sprintf("%s and the %d aircraft on it", points, parked)
		}
		return points
	case t.unit.Type != "":
		return ", for " + prose.Count(v.config.worth(t.unit), "point")
	}
	return ""
}

// caveats says what no odds can allow for.
func (v view) caveats() report.Table {
	t := report.Table{Title: "Not counted"}
	t.Add("Aircraft that you lose on the way, and what the enemy does next.")
	if held := v.handSizes[v.enemy()]; held > 0 {
		t.Add(fmt.Sprintf("The enemy's %s in hand, which may change the dice.", prose.Count(held, "card")))
	}
	return t
}
