package airwars

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// This file is the first release's bot. It is the yardstick for today's, so it must not change.

// playAsReleased answers a question as that bot did. To one that it never met, it gives the default.
func playAsReleased(q question, v view, r *rand.Rand) []string {
	b := releasedBot{view: v, question: q, random: r}
	switch q.(type) {
	case askPlanning:
		b.playCards(inPlanning)
		b.hideGroundUnits()
	case askFlying:
		b.playCards(inFlying)
	case askFire:
		if q.Form(v).Facts["bombers"] == 0 && r.IntN(3) > 0 {
			return []string{"hold fire"}
		}
		return []string{"fire"}
	case askBombing:
		return b.attackWithAll()
	default:
		return q.Form(v).Default
	}
	b.orderIntercepts()
	b.raid()
	b.wait()
	return b.answer
}

type releasedBot struct {
	view
	question     question
	random       *rand.Rand
	answer       []string
	interceptors force // the fighters that it has just told to intercept
}

// try adds an order if the answer is then still accepted, and without a note.
func (b *releasedBot) try(order string) bool {
	longer := append(slices.Clone(b.answer), order)
	list := grammar.Parse(longer...)
	if list[len(list)-1].Fault != nil {
		return false
	}
	if _, problems := b.question.Plan(b.view, list); len(problems) > 0 {
		return false
	}
	b.answer = longer
	return true
}

func (b *releasedBot) playCards(now timing) {
	// The wild effect is listed last, and is worth more than its cards.
	for _, name := range slices.Backward(b.playableNow(now)) {
		_, readied := b.secrets.Readied[name]
		card := b.config.Cards[b.seat][name]
		switch {
		case readied, card.Wild && b.Day < b.config.Days && b.random.IntN(2) == 0:
		case card.Effect == refitEffect && len(b.own.in(damaged)) <= b.refits():
		case card.Effect != revealEffect:
			b.try(normal("play %s", name))
		default:
			if hidden := b.others.except(unit.known); hidden != nil {
				b.try(normal("play %s at %s", name, hidden[b.random.IntN(len(hidden))].At))
			}
		}
	}
}

// hideGroundUnits moves each to one of the most valuable targets, if there is room.
func (b *releasedBot) hideGroundUnits() {
	for _, u := range b.own.in(onGround) {
		if sites := b.targetsByAppeal(b.seat); len(sites) > 0 && sites[0].At != u.At {
			b.try(normal("place %s at %s", u, sites[0].At))
		}
	}
}

// targetsByAppeal returns a side's targets in an order that favours the valuable ones.
func (b *releasedBot) targetsByAppeal(owner seat) []*installation {
	sites := b.targetSheet(owner)
	appeal := map[*installation]int{}
	for _, p := range sites {
		appeal[p] = p.Worth + b.random.IntN(4)
	}
	slices.SortStableFunc(sites, func(p, q *installation) int { return cmp.Compare(appeal[q], appeal[p]) })
	return sites
}

// orderIntercepts keeps the short-range fighters for defence.
func (b *releasedBot) orderIntercepts() {
	b.interceptors = b.own.ofType(fighter).where(func(u unit) bool {
		return u.ShortRange && u.Intercept == nil && u.At != ""
	})
	if b.interceptors != nil {
		b.try(normal("intercept with %s", b.interceptors))
	}
}

// raid sends out each base's bombers with an escort or a decoy, and any fighters left over to strafe.
func (b *releasedBot) raid() {
	free := b.own.in(based).except(b.interceptors.holds).where(func(u unit) bool {
		return u.canFly() && u.Plan == nil && u.Intercept == nil
	})
	size := b.command(b.seat)
	for _, base := range free.squares() {
		here := free.at(base)
		escorts := slices.Concat(here.ofType(fighter), here.ofType(decoy))
		for _, short := range []bool{false, true} {
			bombers := here.where(func(u unit) bool { return u.hasBombs() && u.ShortRange == short })
			for group := range slices.Chunk(bombers, max(1, size-1)) {
				if with := first(escorts, size-len(group)); !short && b.send(slices.Concat(group, with), bomb) {
					escorts = escorts[len(with):]
				} else {
					b.send(group, bomb)
				}
			}
		}
		if escorts.has(unit.isFighter) {
			b.send(first(escorts, size), strafe)
		}
	}
}

// send looks for a target and an hour that suit a flight.
func (b *releasedBot) send(flight force, a attack) bool {
	const mostTries = 6
	sites := slices.DeleteFunc(b.targetsByAppeal(b.enemy()), func(p *installation) bool {
		nothingToStrafe := a == strafe && b.others.at(p.At).in(based) == nil
		tooFar := flight[0].ShortRange && flight[0].At.distance(p.At) > flight[0].Speed
		return nothingToStrafe || tooFar
	})
	for _, p := range first(sites, mostTries) {
		order := normal("fly %s to %s %s then home", flight, p.At, a)
		if b.random.IntN(3) == 0 && b.try(normal("%s leave hour %d", order, max(1, b.Hour)+1)) {
			return true
		}
		if b.try(order) {
			return true
		}
	}
	return false
}

// wait ends the answer. With nothing in the air and nothing to order, the bot
// passes if it is being asked every hour, which may end the day.
func (b *releasedBot) wait() {
	switch {
	case b.config.Options.HourByHour && b.Hour > 0 && b.answer == nil && b.own.in(airborne) == nil:
		b.try("pass")
	case b.config.Lessons != nil:
		b.try("wait")
	default:
		b.try("wait unless loss or base") // its intercept orders meet the raids
	}
}

// attackWithAll bombs with every aircraft that can, and strafes with the rest.
func (b *releasedBot) attackWithAll() []string {
	var answer []string
	for _, a := range []attack{bomb, strafe} {
		units := b.overTargets().where(func(u unit) bool { return b.canAttack(u, a) && (a == bomb || !u.hasBombs()) })
		if units != nil {
			answer = append(answer, normal("%s with %s", a, units))
		}
	}
	if answer == nil {
		return []string{"pass"}
	}
	return answer
}
