package airwars

import (
	"math"
	"slices"
)

// This file says what raids are worth to the bot, by the odds that the guide gives a player.

const (
	useADay     = 0.1 // an aircraft's worth for each day that is left, beyond its points
	stillParked = 0.7 // the chance that an aircraft is on its base when a raid comes
	winWorth    = 20  // in points, on the last day
	pointWorth  = 0.1 // and what a point is then worth
)

// merit returns the points that the raids are expected to add to the seat's lead. On the last day it is
// mostly the chance of winning, so a side that is behind takes a gamble, and one that is ahead a sure thing.
func (a *appraiser) merit(raids []*raid) float64 {
	raids = without(raids, nil)
	ordeals, ok := a.ordeals(raids)
	if !ok {
		return math.Inf(-1)
	}
	var p prospect
	liking := 0.0
	for i, r := range raids {
		p.addAttack(r.goal, r.prize, a.chanceToHit(r, ordeals[i].beforeBombing))
		lost := a.lossesFrom(ordeals[i].inAll).meanKills
		won := r.kills * float64(ordeals[i].combats)
		p.kills += won + lost
		p.forKills += won*float64(a.config.Victory.Unit) - lost*r.cost
		liking += r.liking
	}
	if a.daysLeft() > 0 {
		return p.mean() + liking
	}
	return winWorth*p.chanceToWin(a.pointsToSpare(), p.bets) + pointWorth*p.mean() + liking
}

// pointsToSpare returns how far the seat is from the line between winning and losing.
func (v view) pointsToSpare() float64 {
	spare := float64(v.lead()-v.config.Victory.Margin) + 0.5
	if v.seat == intruder {
		return spare
	}
	return -spare
}

// A prospect is what may come of a day's raids.
type prospect struct {
	bets     []bet
	kills    float64 // expected, on both sides
	forKills float64 // the points that those are expected to add to the lead
}

// A bet is all the attacks on one target.
type bet struct {
	goal          square
	prize, chance float64
}

func (p *prospect) addAttack(goal square, prize, chance float64) {
	if i := slices.IndexFunc(p.bets, func(b bet) bool { return b.goal == goal }); i >= 0 {
		p.bets[i].chance += (1 - p.bets[i].chance) * chance
	} else {
		p.bets = append(p.bets, bet{goal: goal, prize: prize, chance: chance})
	}
}

func (p *prospect) mean() float64 {
	points := p.forKills
	for _, b := range p.bets {
		points += b.prize * b.chance
	}
	return points
}

// chanceToWin returns the chance of ending with points to spare. It goes through each result of the
// last few bets, takes any others at their mean, and has the kills fall on a bell curve.
func (p *prospect) chanceToWin(spare float64, bets []bet) float64 {
	const mostBets = 4
	const unforeseenKills = 1 // in the enemy's own raids
	if len(bets) == 0 {
		return math.Erfc(-(spare+p.forKills)/math.Sqrt(2*(p.kills+unforeseenKills))) / 2
	}
	b, rest := bets[0], bets[1:]
	if len(bets) > mostBets {
		return p.chanceToWin(spare+b.chance*b.prize, rest)
	}
	return b.chance*p.chanceToWin(spare+b.prize, rest) + (1-b.chance)*p.chanceToWin(spare, rest)
}

// prizeFor returns the points for a target, and for the aircraft that would be lost with it.
func (v view) prizeFor(t target) float64 {
	if t.installation == nil {
		return float64(v.config.worth(t.unit))
	}
	prize := float64(t.installation.Worth)
	if t.kind() == atBase && v.config.wrecksWithBase() {
		for _, u := range v.others.at(t.installation.At).in(based) {
			prize += stillParked * v.costOf(u)
		}
	}
	return prize
}

// costOf returns what a side loses with an aircraft.
func (v view) costOf(u unit) float64 {
	return float64(v.config.worth(u)) + useADay*float64(v.daysLeft())
}

// chancesToHit returns the chance of destroying a target, by the number of aircraft lost on the way.
// The escorts are the first to go.
func (a *appraiser) chancesToHit(flight force, t target) []chance {
	chances := make([]chance, len(flight)+1)
	attack := pass{target: t}
	cards := a.inEffect(a.seat, bombingEffect)
	for lost := range flight {
		attack.bombers = flight[:len(flight)-lost].where(unit.hasBombs)
		chances[lost] = a.salvos([]pass{attack}, cards)[0].chanceToBomb()
	}
	return chances
}

func (a *appraiser) chanceToHit(r *raid, e exposure) (total float64) {
	for lost, c := range a.lossesFrom(e).byNumberLost {
		total += float64(c * r.hits[lost])
	}
	return total
}

func meanKills(volleys []volley) (kills float64) {
	for _, v := range volleys {
		faces := dieSides - len(without(v.chart.table, killResult))
		kills += float64(v.dice*faces) / dieSides
	}
	return kills
}

// An exposure is the dice that are rolled against so many aircraft.
type exposure struct{ fighterDice, aaDice, aircraft int }

// A forecastOfLoss is what an exposure may cost.
type forecastOfLoss struct {
	chances      lossChances
	byNumberLost []chance // to kills and aborts together
	meanKills    float64
}

// lossesFrom builds on the forecast for one die fewer, as most are asked for many times.
func (a *appraiser) lossesFrom(e exposure) forecastOfLoss {
	f, known := a.losses[e]
	if known {
		return f
	}
	fewer := e
	switch {
	case e.aaDice > 0:
		fewer.aaDice--
		f.chances = a.lossesFrom(fewer).chances.afterDie(a.config.chart(a.enemy(), aaTable).table, e.aircraft)
	case e.fighterDice > 0:
		fewer.fighterDice--
		f.chances = a.lossesFrom(fewer).chances.afterDie(a.config.chart(a.enemy(), fighterTable).table, e.aircraft)
	default:
		f.chances = chancesOfLoss(nil, e.aircraft)
	}
	f.byNumberLost = make([]chance, e.aircraft+1)
	for _, h := range f.chances.losses() {
		f.byNumberLost[h.Kills+h.Aborts] += f.chances[h]
		f.meanKills += float64(h.Kills) * float64(f.chances[h])
	}
	a.losses[e] = f
	return f
}
