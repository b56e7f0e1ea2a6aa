package supremacy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file puts forecasts into words, for ODDS and CHECK.

// odds answers ODDS. As all units are in the open, the attack may be another seat's.
func (v view) odds(o orders.Order) ([]report.Table, *refusal) {
	mover, refused := v.holder(o.Word("origin"))
	if refused != nil {
		return nil, refused
	}
	order, aim, times := readOdds(o)
	if order.Fault != nil {
		return nil, refuse("That is not an attack that could be ordered.").advise("%s", order.Fault.Cause)
	}
	if times < 1 || times > v.config.Attacks {
		return nil, refuse("A turn allows %s.", attacks.count(v.config.Attacks)).advise("Ask about 1 to that many.")
	}

	r := v.beforeBattles().rehearsal(mover)
	r.Emit(stockChanged{Seat: mover, By: v.config.Drill.Supplies.times(times)}) // it could buy what it lacks
	start := &r.scratch().world
	for range times {
		if refused := r.fight(r.actor(), order); refused != nil {
			return nil, refused
		}
	}
	return v.attackTables(r, start, aim), nil
}

// readOdds takes ODDS apart, into the order that it asks about and the words that follow it.
func readOdds(o orders.Order) (order orders.Order, aim tactics, times int) {
	rest := strings.Fields(o.Text)[1:]
	if o.Has("attack") || o.Has("bomb") {
		rest = rest[1:]
	}
	times = 1
	if o.Has("times") {
		counts := o.Words("n")
		times, _ = strconv.Atoi(counts[len(counts)-1]) // the grammar has read it as a number
		rest = rest[:len(rest)-2]
	}
	for _, item := range o.Each("unit") {
		if !item.Has("n") && !item.Has("all") {
			aim.Usual.Targets = append(aim.Usual.Targets, unit(item.Word("unit")))
		}
	}
	text := strings.Join(rest, " ")
	if i := strings.LastIndex(text, "target"); i >= 0 && o.Has("target") {
		text = text[:i]
	}
	if o.Has("installation") {
		return grammar.Parse("bomb " + text)[0], aim, times
	}
	return grammar.Parse("attack " + text)[0], aim, times
}

// holder finds the seat that holds a territory.
func (w *world) holder(word string) (seat, *refusal) {
	p, refused := w.find(word)
	if refused != nil {
		return nobody, refused
	}
	who := w.Territories[p].Owner
	if who == nobody || who == warlord {
		advice := suggest(word, w.places(), w.config.board.adviceIfUnknown())
		return nobody, refuse("No player holds %s.", p).advise("%s", advice)
	}
	return who, nil
}

// beforeBattles returns the world as the next battles will find it, if no seat orders anything first.
// Beside the players' own board nobody is paid, as the money for that has yet to be declared.
func (v view) beforeBattles() *world {
	if !v.config.board.isSorties() {
		return v.world
	}
	return v.afterPay()
}

// afterPay returns the world once this turn's income and salaries are settled.
func (v view) afterPay() *world {
	if v.midTurn {
		return v.world
	}
	r := v.rehearsal(v.seat)
	r.play(stagesThrough(paying), nil)
	return r.withOthersPaid()
}

// withOthersPaid returns a copy of the world in which the other seats too have had their income and paid salaries.
func (r *rehearsal) withOthersPaid() *world {
	a := r.understudy(r.seat)
	if r.config.Options.OneByOne || !r.config.board.isSorties() {
		return a.world // each does so in its own round, or after declarations that are not yet known
	}
	for _, who := range r.config.Seats {
		if who != r.seat {
			a.as(who).play(paying, nil, nil, nil)
		}
	}
	return a.world
}

// attackTables has a table for each of the rehearsal's attacks, and one for what cannot be known.
func (v view) attackTables(r *rehearsal, start *world, aim tactics) []report.Table {
	if len(r.attacks) == 0 {
		return nil
	}
	prospects := r.foresee(start, map[seat]tactics{r.seat: aim})
	resisted := prospects
	hasStance := func(p prospect) bool { return p.engagement.isPaidFor() }
	if slices.ContainsFunc(prospects, hasStance) {
		chosen := map[seat]tactics{}
		for _, who := range v.config.Seats {
			chosen[who] = tactics{Usual: tactic{Stance: resist}}
		}
		chosen[r.seat] = aim
		resisted = r.foresee(start, chosen)
	}

	var tables []report.Table
	for i, p := range prospects {
		t := p.table(r.attacks[i])
		if len(r.attacks) > 1 {
			t.Title = fmt.Sprintf("%d. %s", i+1, t.Title)
		}
		if hasStance(p) && i < len(resisted) && resisted[i].made > 0 {
			t.Add("If "+v.name(p.engagement.defender.seat)+" only resists", resisted[i].summary())
		}
		tables = append(tables, t)
	}
	return append(tables, v.unknowns(r, prospects, aim))
}

func (v view) unknowns(r *rehearsal, prospects []prospect, aim tactics) report.Table {
	t := report.Table{Title: "What these odds cannot know"}
	if len(prospects) < len(r.attacks) {
		t.Add(fmt.Sprintf("There are too many ways to count beyond attack %d.", len(prospects)))
	}
	t.Add(v.config.board.caveat())
	hasTypes := func(p prospect) bool { return len(p.engagement.defender.force.kinds()) > 1 }
	if len(aim.Usual.Targets)+len(aim.Special) == 0 && slices.ContainsFunc(prospects, hasTypes) {
		t.Add("The attacker is taken to aim at what is easiest to kill. " +
			"To try another aim, end ODDS as in: target air, or send CHECK with WISH TARGET air")
	}
	againstPlayer := func(p prospect) bool { return p.engagement.opposed && p.engagement.defender.seat != warlord }
	if slices.ContainsFunc(prospects, againstPlayer) {
		t.Add("A player picks its own targets, and may trade supplies first. " +
			"It is taken to defend while it can pay, and to aim at what is easiest to kill.")
	}
	return t
}

func (p prospect) table(ordered attack) report.Table {
	t := report.Table{Title: fmt.Sprintf("Attack on %s from %s", ordered.to, ordered.from)}
	if p.made == 0 {
		t.Add("It would be skipped. " + p.skipped)
		return t
	}
	who := p.before.name(p.before.seat)
	if !prose.IsCertain(p.made) {
		t.Add("Chance that it is made", prose.Percent(p.made)+". Otherwise it is skipped, at no cost. "+
			"The losses below are for when it is made.")
	}
	if !prose.IsCertain(p.likeliest / p.made) {
		t.Add("Earlier dice decide which units are left. The likeliest are shown, but the chances allow for all.")
	}
	if p.attack.mode == bombing {
		t.Title = fmt.Sprintf("Bombing of %s from %s", ordered.to, ordered.from)
		p.before.addRaid(&t, p.attack, p.outcomes)
		return t
	}
	p.before.config.addBattle(&t, p.engagement, p.outcomes)
	if p.attack.mode != airToAir {
		t.Add(fmt.Sprintf("Chance that %s then holds %s", who, ordered.to), prose.Percent(p.held))
	}
	return t
}

// summary gives the part of a prospect that the defender's dice decide.
func (p prospect) summary() string {
	text := fmt.Sprintf("%s loses %s.", p.before.name(p.before.seat), describeTolls(p.outcomes, lostIn))
	if p.attack.mode != airToAir {
		text += fmt.Sprintf(" Its chance to hold %s is %s.", p.attack.to, prose.Percent(p.held))
	}
	return text
}

func (c *config) addBattle(t *report.Table, e engagement, outcomes spread[outcome]) {
	if !e.opposed {
		t.Add("No unit there can fight, so no die is rolled.")
		return
	}
	attacker := prose.Capital(c.name(e.attacker.seat))
	defender := prose.Capital(c.name(e.defender.seat))
	t.Add(attacker+" attacks", c.describeSide(e.attacker, e.defender))
	t.Add(fmt.Sprintf("%s %ss", defender, e.stance), c.describeSide(e.defender, e.attacker))
	t.Add(defender+" loses", describeTolls(outcomes, killedIn))
	t.Add(attacker+" loses", describeTolls(outcomes, lostIn))
}

func (c *config) describeSide(own, enemy side) string {
	v := c.volley(own, enemy)
	if v.dice == 0 {
		return fmt.Sprintf("%s. With no oil, it cannot fire.", own.force)
	}
	text := fmt.Sprintf("%s. Fire power %s. Rolls %s", own.force, c.describeRating(own, enemy), dice.count(v.dice))
	if v.bonus() > 0 {
		text += fmt.Sprint(" + ", v.bonus())
	}
	var targets []string
	for _, u := range c.priorities(own, enemy.force) {
		targets = append(targets, fmt.Sprintf("%s (%d each)", u.plural(), c.killPoints(u)))
	}
	return text + " at " + strings.Join(targets, ", then ") + "."
}

func (a actor) addRaid(t *report.Table, at attack, outcomes spread[outcome]) {
	for _, i := range at.bombers.kinds() {
		needs := fmt.Sprintf("Rolls %s. A %d or more hits.", dice.count(at.bombers[i]), a.bombingRoll(i))
		t.Add("Against the "+string(i), needs)
	}
	t.Add("Destroys", describeTolls(outcomes, ruinedIn))
	if a.hasSAM(at.to) {
		t.Add("SAMs shoot down", describeTolls(outcomes, lostIn))
	}
}

func lostIn(o outcome) force       { return o.lost }
func killedIn(o outcome) force     { return o.killed }
func ruinedIn(o outcome) buildings { return o.ruined }

// describeTolls gives the chance of each toll, from the least up, supposing that the attack is made.
func describeTolls[K kind[K]](outcomes spread[outcome], toll func(outcome) tally[K]) string {
	const mostListed = 7
	var tolls spread[tally[K]]
	total := 0.0
	for _, o := range outcomes.ways {
		tolls.add(toll(o.what).String(), toll(o.what), o.chance)
		total += o.chance
	}
	ways := tolls.ways
	slices.SortStableFunc(ways, func(x, y way[tally[K]]) int { return cmp.Compare(y.chance, x.chance) })
	listed := ways[:min(len(ways), mostListed)]
	slices.SortStableFunc(listed, func(x, y way[tally[K]]) int { return cmp.Compare(x.what.size(), y.what.size()) })

	var parts []string
	for _, w := range listed {
		parts = append(parts, fmt.Sprintf("%s (%s)", w.what, prose.Percent(w.chance/total)))
	}
	rest := 0.0
	for _, w := range ways[len(listed):] {
		rest += w.chance
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("anything else (%s)", prose.Percent(rest/total)))
	}
	return strings.Join(parts, "; ")
}
