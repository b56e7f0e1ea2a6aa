package airwars

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// placeGuns moves guns to the targets that are worth most and have least AA of their own, give or take some chance.
func (b *bot) placeGuns() {
	sites := b.targetSheet(b.seat)
	appeal := map[*installation]float64{}
	for _, p := range sites {
		appeal[p] = float64(p.Worth-p.AA) + 2*b.random.Float64()
	}
	slices.SortStableFunc(sites, func(p, q *installation) int { return cmp.Compare(appeal[q], appeal[p]) })
	guns := b.own.in(onGround).ofType(aaUnit).sorted(func(a, b unit) int { return cmp.Compare(b.AA, a.AA) })
	sites = first(sites, len(guns))
	for _, gun := range guns {
		if slices.ContainsFunc(sites, func(p *installation) bool { return p.At == gun.At }) {
			continue
		}
		for _, p := range sites {
			if b.obstacle(gun, p.At, b.own) == "" && b.try("place %s at %s", gun, p.At) {
				break
			}
		}
	}
}

// orderIntercepts has every fighter intercept whenever it has no plan.
func (b *bot) orderIntercepts() {
	fighters := b.own.in(based).where(func(u unit) bool { return u.isFighter() && u.Intercept == nil })
	if fighters != nil {
		b.try("intercept with %s", fighters)
	}
}

// isDefending reports whether the enemy began with more bombs than the seat, which then follows each raid.
func (b *bot) isDefending() bool {
	bombs := map[seat]int{}
	for _, c := range b.config.roster {
		bombs[c.side] += c.Bombs
	}
	return bombs[b.enemy()] > bombs[b.seat]
}

// patrol puts fighters in the way of the enemy's bombers. An intercept order often meets them only
// after they have bombed, and never holds them up.
func (b *bot) patrol() {
	sent := 0
	for _, stack := range b.guess().threats() {
		if !stack.has(unit.hasBombs) {
			continue
		}
		post := b.bestPost(stack)
		for _, u := range b.patrolFor(post) {
			// A raid can wait for a patrol to land, so the last fighter is kept to relieve it.
			isRelief := sent > 0 && len(b.freeFighters()) == 1 && b.own.in(airborne) == nil
			if !isRelief && b.try("fly %s to %s", u, post) {
				sent++
			}
		}
	}
}

func (b *bot) freeFighters() force {
	return b.own.in(based).where(func(u unit) bool {
		return u.isFighter() && u.canFly() && u.Plan == nil && b.Hour < b.deadline(u)
	})
}

// patrolFor returns the strongest fighters that could be in a square when this hour ends.
func (b *bot) patrolFor(q square) force {
	able := b.freeFighters().where(func(u unit) bool { return q != "" && u.At.distance(q) <= u.Speed })
	room := b.command(b.seat) - len(b.own.where(func(u unit) bool { return b.boundFor(u, q) }))
	return first(able.strongestFirst(), room)
}

// bestPost returns the square in which fighters would do a stack most harm, or "" if none is worth a sortie.
func (b *bot) bestPost(stack force) square {
	const leastPromise = 0.4
	var best square
	var mostHarm float64
	posts := b.postsAgainst(stack)
	for _, q := range rules.Keys(posts) {
		harm := posts[q] * float64(b.patrolFor(q).combatDice())
		if posts[q] >= leastPromise && harm > mostHarm {
			best, mostHarm = q, harm
		}
	}
	return best
}

// postsAgainst returns the promise of each square in which fighters could meet a stack before it bombs:
// the chance of a combat there, and more where that would also hold the stack up.
func (b *bot) postsAgainst(stack force) map[square]float64 {
	const holdUp = 1.5
	at := stack[0].At
	posts := map[square]float64{at: 1}
	goals := b.likelyGoals(at)
	for _, goal := range rules.Keys(goals) {
		if goal != at && at.distance(goal) <= stack.speed() {
			posts[goal] += goals[goal]
		}
		// A flight goes round the enemy unless it has only one shortest way.
		for q := at; len(q.stepsToward(goal)) == 1 && at.distance(q) < stack.speed(); {
			q = q.stepsToward(goal)[0]
			if q != goal {
				posts[q] += holdUp * goals[goal]
			}
		}
	}
	return posts
}

// likelyGoals returns the chance that the stack in a square is bound for each of the seat's targets.
// The rich and near are likelier, and so are those that its last move was a shortest way to.
func (b *bot) likelyGoals(at square) map[square]float64 {
	const detour = 0.1
	from := at
	for _, trail := range b.Sides[b.enemy()].Trails {
		if trail[len(trail)-1] == at {
			from = trail[0]
		}
	}
	chances := map[square]float64{}
	total := 0.0
	for _, p := range b.targetSheet(b.seat) {
		weight := float64(1+p.Worth) / float64(1+at.distance(p.At))
		if from.distance(at)+at.distance(p.At) > from.distance(p.At) {
			weight *= detour
		}
		chances[p.At] += weight
		total += weight
	}
	for q := range chances {
		chances[q] /= total
	}
	return chances
}
