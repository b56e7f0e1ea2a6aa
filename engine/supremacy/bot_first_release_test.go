package supremacy

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// This file is the first release's bot on Sortie's map. It is the yardstick for today's, so it must not change.

// firstReleaseBot answers as that release did. It takes the default for a question that is newer.
func firstReleaseBot(q question, v view, r *rand.Rand) []string {
	switch q.(type) {
	case askTurn:
		return firstBotTurn(v, r)
	case askBattle:
		if r.IntN(3) == 0 {
			return []string{"target air", "defend"}
		}
	}
	return q.Form(v).Default
}

// A firstBot drafts a turn one order at a time, and keeps those that pass a rehearsal.
type firstBot struct {
	view
	random *rand.Rand
	orders []string
	after  *world // as the orders so far would leave it
}

func firstBotTurn(v view, r *rand.Rand) []string {
	b := &firstBot{view: v, random: r}
	b.after, _ = v.rehearse(nil)
	b.attack()
	b.advance()
	b.build()
	if len(b.orders) == 0 {
		return []string{"pass"}
	}
	return b.orders
}

// try adds an order, if it is legal.
func (b *firstBot) try(format string, a ...any) {
	draft := append(slices.Clone(b.orders), strings.ToLower(fmt.Sprintf(format, a...)))
	if after, problems := b.rehearse(grammar.Parse(draft...)); len(problems) == 0 {
		b.orders = draft
		b.after = after
	}
}

// A firstBotAttack is a ground attack that the seat could make.
type firstBotAttack struct {
	trip
	force  force
	rounds float64 // the attacks that it should take to clear the territory
	safe   bool    // the attackers should outlast the defenders
}

// targets returns the attacks across a land border. Each leaves a garrison at home.
func (b *firstBot) targets() []firstBotAttack {
	const garrison = 3
	var prospects []firstBotAttack
	for _, from := range b.holdings(b.seat) {
		for _, to := range b.neighbours(from) {
			base := b.Territories[from]
			target := b.Territories[to]
			units := base.Force.only(func(u unit) bool { return u != laden })
			if base.Home == b.seat {
				units = units.minus(force{army: min(garrison, units[army])})
			}
			if units.only(unit.isGround).size() == 0 || target.Sea || target.Owner == b.seat || target.Owner == nobody {
				continue
			}
			own := side{force: units, tech: b.tech(b.seat), dice: b.config.Drill.AttackDice}
			enemy := side{force: target.Force, tech: b.tech(target.Owner), dice: b.config.Drill.DefenseDice}
			rounds := b.roundsToKill(own, enemy)
			prospects = append(prospects, firstBotAttack{
				trip:   trip{from: from, to: to},
				force:  units,
				rounds: rounds,
				safe:   rounds < b.roundsToKill(enemy, own),
			})
		}
	}
	return prospects
}

// roundsToKill estimates how long one side takes to wipe out the other, at 3.5 a die.
func (b *firstBot) roundsToKill(own, enemy side) float64 {
	needed := 0
	for u, n := range enemy.force {
		needed += n * b.config.killPoints(u)
	}
	v := b.config.volley(own, enemy)
	return float64(2*needed) / float64(max(1, 7*v.dice+2*v.bonus()))
}

// attack presses the quickest safe attack from each territory. Air units with none to join go on a raid.
func (b *firstBot) attack() {
	busy := map[place]bool{}
	prospects := shuffled(b.random, b.targets())
	slices.SortStableFunc(prospects, func(p, q firstBotAttack) int { return cmp.Compare(p.rounds, q.rounds) })
	for _, p := range prospects {
		if busy[p.from] || busy[p.to] || !p.safe || p.rounds > 2+b.random.Float64() {
			continue
		}
		busy[p.from] = true
		busy[p.to] = true
		for range 1 + int(p.rounds+0.25) {
			b.supply(b.config.Drill.Supplies)
			b.try("attack %s from %s with %s", p.to, p.from, p.force)
		}
	}
	for _, from := range shuffled(b.random, b.holdings(b.seat)) {
		for _, to := range shuffled(b.random, b.neighbours(from)) {
			if !busy[from] && !busy[to] && b.raid(from, to) {
				busy[from] = true
				busy[to] = true
			}
		}
	}
}

// raid bombs a player whose air units it outnumbers two to one, and reports whether it tried.
func (b *firstBot) raid(from, to place) bool {
	bombers := b.Territories[from].Force[air]
	target := b.Territories[to]
	ofPlayer := target.Owner != b.seat && target.Owner != warlord
	outnumbers := bombers > 0 && bombers >= 2*target.Force[air]
	if !ofPlayer || !outnumbers || target.Installations.size() == 0 {
		return false
	}
	b.try("attack %s from %s air-to-air", to, from)
	b.try("bomb %s from %s with %d air on %s", to, from, bombers, shuffled(b.random, target.Installations.kinds())[0])
	return true
}

// supply buys the supplies that a cost would lack.
func (b *firstBot) supply(cost stock) {
	lacking := cost.minus(cost.within(b.after.Powers[b.seat].Stock)).only(good.isSupply)
	if lacking.size() > 0 && b.config.Market.Buy > 0 {
		b.try("buy %s", lacking)
	}
}

// frontier returns the seat's land that will border an opponent's, the weakest first.
func (b *firstBot) frontier() []place {
	w := b.after
	places := slices.DeleteFunc(shuffled(b.random, w.holdings(b.seat)), func(p place) bool {
		return w.Territories[p].Sea || !slices.ContainsFunc(w.neighbours(p), func(q place) bool {
			return !w.Territories[q].Sea && w.Territories[q].Owner != b.seat
		})
	})
	slices.SortStableFunc(places, func(p, q place) int {
		return cmp.Compare(w.Territories[p].Force.size(), w.Territories[q].Force.size())
	})
	return places
}

// advance occupies empty land, and brings units up from the rear.
func (b *firstBot) advance() {
	for _, from := range shuffled(b.random, b.after.holdings(b.seat)) {
		for _, to := range shuffled(b.random, b.after.neighbours(from)) {
			base := b.after.Territories[from]
			target := b.after.Territories[to]
			if base.Sea || target.Sea {
				continue
			}
			if target.Owner == nobody && base.Force[army] > 1 {
				b.try("move 1 army from %s to %s", from, to)
			}
			if frontier := b.frontier(); !slices.Contains(frontier, from) && slices.Contains(frontier, to) {
				for _, u := range base.Force.kinds() {
					b.try("move all %s from %s to %s", u, from, to)
				}
			}
		}
	}
}

// build spends on the frontier while there is time to gain by it.
func (b *firstBot) build() {
	for _, p := range b.holdings(b.seat) {
		if b.Territories[p].Ruins[factory] > 0 {
			b.try("rebuild factory in %s", p)
		}
	}
	frontier := b.frontier()
	if b.Turn == b.config.Turns || len(frontier) == 0 {
		return
	}
	if b.random.IntN(4) == 0 {
		b.try("research")
	}
	spearhead := frontier[len(frontier)-1]
	pair := b.config.Builds[air]
	for range 2 {
		if b.after.Powers[b.seat].Stock[money] >= pair.Price[money] {
			b.supply(pair.Price)
			b.try("build %s in %s", air.count(pair.Size), spearhead)
		}
	}
	if _, priced := b.config.Builds[army]; priced {
		for _, p := range frontier {
			b.try("build %s in %s", army.count(1+b.random.IntN(3)), p)
		}
	}
}
