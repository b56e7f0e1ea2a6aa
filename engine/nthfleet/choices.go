package nthfleet

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file gives each question's legal orders as data.

// sampleHex stands for any target on the players' own board.
const sampleHex = "1412"

func (askStrategic) Choices(v view, draft []orders.Order) []choice.Choice {
	p, _ := v.readPlot(draft)
	var choices []choice.Choice
	for _, m := range strategicMissions {
		for _, zone := range v.Zones {
			choices = append(choices, p.choicesFor(m, zone, choice.OneOf("area", zone))...)
		}
	}
	return append(choices, passChoice(draft)...)
}

func (askTactical) Choices(v view, draft []orders.Order) []choice.Choice {
	p, _ := v.readPlot(draft)
	choices := slices.Concat(p.raidChoices(strike), p.raidChoices(hunt))
	for _, base := range v.basesOf(v.seat) {
		choices = append(choices, p.choicesFor(onCAP, base, choice.OneOf("origin", base))...)
	}
	mayRequest := func(kind requestKind) bool {
		return v.board().refuseRequest(v, kind) == "" && len(rules.WithVerb(draft, string(kind))) == 0
	}
	if mayRequest(activateAgain) {
		choices = append(choices, choice.Choice{choice.Words("activate again")})
	}
	if mayRequest(finishGame) {
		choices = append(choices, askResult{}.Choices(v, draft)...)
	}
	return slices.Concat(choices, v.sailChoices(), passChoice(draft))
}

func (v view) sailChoices() []choice.Choice {
	if v.board().refuseDeclarations() != "" {
		return nil
	}
	all := v.ships()
	afloat := rules.Where(v.shipsOf(v.seat), func(name place) bool { return all[name].Condition != sunk })
	return []choice.Choice{
		{choice.Words("sail"), choice.OneOf("ship", afloat...), choice.Words("to"), choice.Any("goal", sampleHex)},
	}
}

func (askResult) Choices(v view, draft []orders.Order) []choice.Choice {
	if len(rules.WithVerb(draft, string(finishGame))) > 0 {
		return nil
	}
	return []choice.Choice{
		{choice.Words("finish")},
		{choice.Words("finish"), choice.OneOf("winner", v.seats()...), choice.Words("wins")},
	}
}

func passChoice(draft []orders.Order) []choice.Choice {
	if len(draft) > 0 {
		return nil
	}
	return []choice.Choice{{choice.Words("pass")}}
}

func (p plot) raidChoices(m mission) (choices []choice.Choice) {
	targets, open := p.board().raidTargets(p.view, m)
	if open {
		choices = p.choicesFor(m, "", choice.Any("target", sampleHex))
		targets = p.flights.flying(m).targets() // these can be joined by escorts alone
	}
	for _, target := range targets {
		choices = append(choices, p.choicesFor(m, target, choice.OneOf("target", target))...)
	}
	return choices
}

// choicesFor returns the orders that would add to one duty. Each begins with aircraft
// that make the mission whole, and may go on with others from the same base.
func (p plot) choicesFor(m mission, target place, targetPart choice.Part) (choices []choice.Choice) {
	d := duty{Side: p.seat, Mission: m, Target: target}
	for _, group := range p.groupsFor(d) {
		head := choice.Choice{choice.Words(string(m)), targetPart}
		if m != onCAP {
			head = append(head, choice.Words("from"), choice.OneOf("origin", group[0].Base))
		}
		head = append(head, choice.Words("with"))
		for i, first := range group {
			if p.lacks(p.flights.on(d).plus(first)) == "" {
				choices = append(choices, slices.Concat(head, flightParts(first, group[i+1:])))
			}
		}
	}
	return choices
}

// groupsFor returns, for each base, what could fly a duty together. A base whose
// fighters could either escort or bomb has a group for each.
func (p plot) groupsFor(d duty) (groups []force) {
	escorting := p.able(d, false)
	bombing := p.able(d, true)
	for _, base := range escorting.bases() {
		groups = append(groups, p.inOrderOfNeed(escorting.basedAt(base)))
		if !slices.Equal(escorting.basedAt(base), bombing.basedAt(base)) {
			groups = append(groups, p.inOrderOfNeed(bombing.basedAt(base)))
		}
	}
	return groups
}

// inOrderOfNeed puts strike aircraft first, then fighters, then the rest. CAP needs none of them.
func (c *config) inOrderOfNeed(flights force) force {
	if flights[0].Mission == onCAP {
		return flights
	}
	needed := slices.Concat(flights.where(c.strikes), flights.where(c.intercepts))
	return slices.Concat(needed, flights.minus(needed...))
}

// flightParts offers some of the first flight, and some or none of each other one.
func flightParts(first flight, others force) choice.Choice {
	parts := choice.Choice{choice.Number(1, first.Points), choice.OneOf("aircraft", first.Type)}
	if first.Bombing {
		parts = append(parts, choice.Words("bombing"))
	}
	for _, f := range others {
		var sizes []string
		for points := 1; points <= f.Points; points++ {
			sizes = append(sizes, strings.ToLower(f.sized(points).String()))
		}
		parts = append(parts, choice.Maybe(sizes...))
	}
	return parts
}

func (askDefense) Choices(v view, draft []orders.Order) []choice.Choice {
	free := v.capBases()
	for _, o := range draft {
		for _, word := range o.Words("base") {
			busy, _ := lookUp(word, "a base of yours with CAP", v.capBases())
			free = rules.Where(free, func(base place) bool { return base != busy })
		}
	}
	defend := choice.Choice{
		choice.Words("defend"),
		choice.OneOf("target", v.raidsOn().targets()...),
		choice.Words("from"),
		choice.SomeOf("base", free...),
	}
	return append([]choice.Choice{defend}, passChoice(draft)...)
}

func (q askKills) Choices(v view, draft []orders.Order) []choice.Choice {
	anyFlight := func(flight) bool { return true }
	return slices.Concat(q.choicesFor(v, draft, "kill", anyFlight), q.choicesFor(v, draft, "abort", v.abortable))
}

// choicesFor offers the flights that the verb can take, and that the draft has not yet named:
// by their types, and one by one.
func (q askKills) choicesFor(v view, draft []orders.Order, verb string, takes func(flight) bool) []choice.Choice {
	var named []preference
	for _, o := range rules.WithVerb(draft, verb) {
		for _, item := range o.Each("aircraft") {
			p, _ := q.read(v, item)
			named = append(named, p)
		}
	}
	var left force
	var oneByOne []choice.Choice
	for _, fired := range q.Volleys {
		for _, f := range fired.Targets.where(takes) {
			if slices.ContainsFunc(named, func(p preference) bool { return p.matches(f, fired.Place) }) {
				continue
			}
			left = append(left, f)
			exactly := preferring(f)
			exactly.place = fired.Place
			oneByOne = append(oneByOne,
				choice.Choice{choice.Words(verb), choice.Number(1, f.Points), choice.Words(exactly.asOrdered())})
		}
	}
	byType := choice.Choice{choice.Words(verb), choice.SomeOf("aircraft", v.byThreat(left).types()...)}
	return append([]choice.Choice{byType}, oneByOne...)
}
