package supremacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// This file works out what attacks could come to. It follows every fall of the dice, by the rules of battle.go.

// mostPositions bounds the work of one forecast.
const mostPositions = 10_000

// An outcome is what one attack costs each side.
type outcome struct {
	lost, killed force
	ruined       buildings
}

func (o outcome) key() string { return fmt.Sprint(o.lost, "/", o.killed, "/", o.ruined) }

// A prospect is what one attack could come to, after those before it.
type prospect struct {
	made     float64 // the chance that it is not skipped
	skipped  string  // why it would be
	outcomes spread[outcome]
	held     float64 // the chance that the attacker holds the target afterwards

	// These are of the likeliest position in which it is made.
	likeliest  float64
	attack     attack
	engagement engagement
	before     actor
}

// A forecast follows one seat's attacks, one after another.
type forecast struct {
	seat      seat
	tactics   map[seat]tactics
	positions spread[*world]
	followed  int
}

// foresee returns the prospect of each attack that the rehearsal has been through, starting from
// the world before them. It stops early if there are too many positions to follow.
func (r *rehearsal) foresee(start *world, chosen map[seat]tactics) []prospect {
	f := forecast{seat: r.seat, tactics: chosen}
	f.positions.add("", start, 1)
	var prospects []prospect
	for i, at := range r.attacks {
		p, finished := f.follow(at.order, at.to, involvedIn(r.attacks[i+1:]))
		if !finished {
			break
		}
		prospects = append(prospects, p)
	}
	return prospects
}

// follow makes an attack in every position. Those that agree in the later attacks' territories become one.
func (f *forecast) follow(o orders.Order, target place, later []place) (p prospect, finished bool) {
	var next spread[*world]
	reach := func(w *world, chance float64) {
		f.followed++
		next.add(w.sketch(later), w, chance)
		if w.Territories[target].Owner == f.seat {
			p.held += chance
		}
	}
	for _, position := range f.positions.ways {
		if f.followed > mostPositions {
			return p, false
		}
		a := position.what.understudy(f.seat)
		at, refused := a.launch(o)
		if refused != nil {
			p.skipped = refused.cause
			reach(position.what, position.chance)
			continue
		}
		e, outcomes := a.weigh(at, f.tactics)
		p.made += position.chance
		if position.chance > p.likeliest {
			p.likeliest = position.chance
			p.attack = at
			p.engagement = e
			p.before = a
		}
		for _, result := range outcomes.ways {
			chance := position.chance * result.chance
			p.outcomes.add(result.what.key(), result.what, chance)
			reach(a.after(at, e, result.what), chance)
		}
	}
	f.positions = next
	return p, true
}

// involvedIn returns the territories that the attacks start from or enter.
func involvedIn(list []attack) []place {
	var places []place
	for _, at := range list {
		places = append(append(places, at.from), at.entered...)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// sketch describes all that attacks can change in those territories, and their holders' supplies.
func (w *world) sketch(places []place) string {
	var facts []string
	for _, p := range places {
		t := w.Territories[p]
		facts = append(facts, w.describe(t), w.Powers[t.Owner].Stock.String())
	}
	return strings.Join(facts, "/")
}

// weigh returns the outcomes of an attack that has been launched. Bombing has no engagement.
func (a actor) weigh(at attack, chosen map[seat]tactics) (engagement, spread[outcome]) {
	if at.mode == bombing {
		return engagement{}, a.raidOutcomes(at)
	}
	e := a.engage(at, at.defenders(a.Territories[at.to]), chosen)
	return e, a.config.battleOutcomes(e)
}

// after returns a copy of the world as the outcome would leave it.
func (a actor) after(at attack, e engagement, result outcome) *world {
	a = a.understudy(a.seat)
	a.remove(at.to, result.killed)
	a.remove(at.from, result.lost)
	if at.mode == bombing {
		a.Emit(installationsChanged{At: at.to, By: result.ruined.times(-1)})
	} else {
		a.takeUndefended(at, at.force.minus(result.lost), e.defender)
	}
	return a.world
}

func (c *config) battleOutcomes(e engagement) (outcomes spread[outcome]) {
	if !e.opposed {
		outcomes.add("", outcome{}, 1)
		return outcomes
	}
	losses := c.possibleKills(e.defender, e.attacker)
	for _, killed := range c.possibleKills(e.attacker, e.defender).ways {
		for _, lost := range losses.ways {
			o := outcome{lost: lost.what, killed: killed.what}
			outcomes.add(o.key(), o, killed.chance*lost.chance)
		}
	}
	return outcomes
}

func (c *config) possibleKills(own, enemy side) (kills spread[force]) {
	v := c.volley(own, enemy)
	priorities := c.priorities(own, enemy.force)
	for total, chance := range sums(v.dice) {
		killed := c.kills(total+v.bonus(), enemy.force, priorities)
		kills.add(killed.String(), killed, chance)
	}
	return kills
}

// raidOutcomes follows the bombers one at a time, as each has its own dice.
func (a actor) raidOutcomes(at attack) (outcomes spread[outcome]) {
	standing := a.Territories[at.to].Installations
	outcomes.add("", outcome{}, 1)
	for _, i := range at.bombers.kinds() {
		fates := a.bomberFates(at.to, i)
		for range at.bombers[i] {
			var next spread[outcome]
			for _, before := range outcomes.ways {
				for _, fate := range fates {
					o := outcome{
						lost:   before.what.lost.plus(fate.what.lost),
						ruined: before.what.ruined.plus(fate.what.ruined).within(standing),
					}
					next.add(o.key(), o, before.chance*fate.chance)
				}
			}
			outcomes = next
		}
	}
	return outcomes
}

func (a actor) bomberFates(at place, target installation) []way[outcome] {
	var downedGoing, downedReturning float64
	if a.hasSAM(at) {
		downedGoing = chanceOfAtLeast(a.config.SAM.Hit)
	}
	if a.config.Options.SecondSAMRoll {
		downedReturning = downedGoing
	}
	hits := (1 - downedGoing) * chanceOfAtLeast(a.bombingRoll(target))
	misses := 1 - downedGoing - hits
	bomber := force{air: 1}
	ruin := buildings{target: 1}
	return []way[outcome]{
		{what: outcome{}, chance: misses * (1 - downedReturning)},
		{what: outcome{ruined: ruin}, chance: hits * (1 - downedReturning)},
		{what: outcome{lost: bomber}, chance: downedGoing + misses*downedReturning},
		{what: outcome{lost: bomber, ruined: ruin}, chance: hits * downedReturning},
	}
}
