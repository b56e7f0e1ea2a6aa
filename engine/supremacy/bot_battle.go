package supremacy

import (
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
)

// Bot picks a target and a stance for each territory, by the exact odds of its first battle there.
func (q askBattle) Bot(v view, r *rand.Rand) []string {
	b := &bot{view: v, random: r, after: v.world}
	var answer []string
	var answered []place
	for _, f := range q.Fronts {
		isOwn := f.Attacker == v.seat || f.Defender == v.seat
		if isOwn && f.Defenders.size() > 0 && !slices.Contains(answered, f.To) {
			answered = append(answered, f.To)
			answer = append(answer, b.tacticsFor(f)...)
		}
	}
	if answer == nil {
		return q.Form(v).Default
	}
	return answer
}

func (b *bot) tacticsFor(f front) (answer []string) {
	enemy := f.Attackers
	stances := []stance{resist, defend}
	if f.Attacker == b.seat {
		enemy = f.Defenders
		stances = []stance{""}
	}
	var best tactic
	most := 0.0
	for _, s := range stances {
		for _, targets := range aims(enemy) {
			t := tactic{Targets: targets, Stance: s}
			if gain := b.gainBy(t, f); best.Targets == nil || gain > most {
				best = t
				most = gain
			}
		}
	}
	if len(enemy.kinds()) > 1 {
		answer = append(answer, normal("target %s in %s", prose.Join(best.Targets), f.To))
	}
	if best.Stance != "" {
		answer = append(answer, normal("%s in %s", best.Stance, f.To))
	}
	return answer
}

// aims returns the targets worth trying: each type first, and all that could occupy the territory.
func aims(enemy force) (aims [][]unit) {
	for _, u := range enemy.kinds() {
		aims = append(aims, []unit{u})
	}
	if ground := enemy.only(unit.isGround).kinds(); len(ground) > 1 {
		aims = append(aims, ground)
	}
	return aims
}

// gainBy returns what the seat's own fire should win in the battle, less the price of its stance.
func (b *bot) gainBy(t tactic, f front) (gain float64) {
	a := b.understudy(f.Attacker)
	at := attack{trip: trip{to: f.To}, force: f.Attackers}
	e := a.engage(at, f.Defenders, map[seat]tactics{b.seat: {Usual: t}})
	own, enemy := e.attacker, e.defender
	if f.Defender == b.seat {
		own, enemy = enemy, own
		if e.isPaidFor() {
			gain -= b.priceOf(b.config.Drill.Supplies)
		}
		if e.isPaidFor() && a.Powers[b.seat].Stock[oil] == 0 && b.aircraft(b.seat) > 0 {
			gain -= b.landWorth(f.To) / 4 // its air units could not fight another battle
		}
	}
	for _, kills := range b.config.possibleKills(own, enemy).ways {
		left := enemy
		left.force = enemy.force.minus(kills.what)
		gain += kills.chance * b.setback(enemy, left, own, f)
	}
	return gain
}

// setback returns what it is worth to bring the enemy's side down to what is left.
func (b *bot) setback(enemy, left, own side, f front) float64 {
	const fireWorth = 40 // for each point by which the lead in fire power shifts
	lead := func(s side) int { return b.config.rating(own, s) - b.config.rating(s, own) }
	worth := float64(fireWorth * (lead(left) - lead(enemy)))
	matters := func(u unit) bool { return f.Attacker == b.seat || u.isGround() } // to who holds the territory
	life := func(s side) (points float64) {
		for _, u := range s.force.only(matters).kinds() {
			points += float64(s.force[u] * b.config.killPoints(u))
		}
		return points
	}
	// The last of them count most.
	gone := 1 - life(left)/max(1, life(enemy))
	return worth + b.landWorth(f.To)*gone*gone*gone
}
