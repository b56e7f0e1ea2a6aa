package supremacy

import (
	"slices"
	"sort"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/orders"
)

// A menu lists the orders that could be added to a draft of a turn. It holds no rule: an order may take
// what a later stage of the draft needs, so each family's least and greatest members are rehearsed with it.
type menu struct {
	view
	draft   []orders.Order
	choices []choice.Choice
}

// mostOffered bounds a count that only money limits. A second order can ask for more.
const mostOffered = 20

func (askTurn) Choices(v view, draft []orders.Order) []choice.Choice {
	m := &menu{view: v, draft: draft}
	v.config.board.offerDeclarations(m)
	m.offerDisbanding(m.after(paying))
	m.offerTrade()
	m.offerAttacks(m.after(fighting))
	m.offerMoves(m.after(moving))
	built := m.after(building)
	m.offerBuilding(built)
	m.offerSales(built)
	for _, verb := range []string{"research", "detente"} {
		if !slices.ContainsFunc(draft, func(o orders.Order) bool { return o.Verb == verb }) {
			m.offer(choice.Choice{choice.Words(verb)})
		}
	}
	if len(draft) == 0 {
		m.offer(choice.Choice{choice.Words("pass")})
	}
	return m.choices
}

// after returns the seat as a new order of that stage would find it.
func (m *menu) after(s stage) actor {
	r := m.rehearsal(m.seat)
	r.play(stagesThrough(s), m.draft)
	return r.actor()
}

// allows reports whether the draft could take the order that has the last option of every part.
func (m *menu) allows(c choice.Choice) bool {
	if !c.Possible() {
		return false
	}
	text := c.Fill(func(p choice.Part) []string { return p.Options[max(0, len(p.Options)-1):] })
	o := grammar.Parse(text)[0]
	return o.Fault == nil && !orders.Refuses(m.check(append(slices.Clip(m.draft), o)))
}

// offer adds a family, if its greatest member is legal.
func (m *menu) offer(c choice.Choice) (offered bool) {
	if !m.allows(c) {
		return false
	}
	m.choices = append(m.choices, c)
	return true
}

// A frame is an order but for its amounts.
type frame struct{ before, after choice.Choice }

func (f frame) around(amounts ...choice.Part) choice.Choice {
	return slices.Concat(f.before, amounts, f.after)
}

// amounts returns a part for each kind, whose options rise from one to all that there are.
func amounts[K kind[K]](term string, most tally[K]) (parts []choice.Part) {
	for _, k := range most.kinds() {
		parts = append(parts, multiples(term, most[k], 1, k.count))
	}
	return parts
}

func multiples(term string, most, step int, count func(int) string) choice.Part {
	part := choice.Part{Term: term}
	for n := step; n <= most; n += step {
		part.Options = append(part.Options, count(n))
	}
	return part
}

// trimmed returns as many of a part's rising options as are legal, ahead of some other amounts.
func (m *menu) trimmed(f frame, part choice.Part, others ...choice.Part) choice.Part {
	isTooMany := func(i int) bool {
		one := choice.Words(part.Options[i])
		return !m.allows(f.around(append([]choice.Part{one}, others...)...))
	}
	// Most often all are legal, or none.
	switch last := len(part.Options) - 1; {
	case last < 0 || !isTooMany(last):
	case last == 0 || isTooMany(0):
		part.Options = nil
	default:
		part.Options = part.Options[:sort.Search(last, isTooMany)]
	}
	return part
}

// offerEach adds a family for each kind by itself.
func (m *menu) offerEach(f frame, parts ...choice.Part) (offered bool) {
	for _, part := range parts {
		if legal := m.trimmed(f, part); len(legal.Options) > 0 {
			m.choices = append(m.choices, f.around(legal))
			offered = true
		}
	}
	return offered
}

// offerMixes adds a family for each kind, in which any of the kinds before it may join.
func (m *menu) offerMixes(f frame, parts ...choice.Part) (offered bool) {
	for i, part := range parts {
		mix := []choice.Part{m.trimmed(f, part)}
		if len(mix[0].Options) == 0 {
			continue
		}
		for _, earlier := range slices.Backward(parts[:i]) {
			if joining := m.trimmed(f, earlier, mix...); len(joining.Options) > 0 {
				joining.Optional = true
				mix = slices.Insert(mix, 0, joining)
			}
		}
		m.choices = append(m.choices, f.around(mix...))
		offered = true
	}
	return offered
}

// toward calls offerTo for each of the territories that fits. Where the players have the
// map, one family stands for all: the first that is legal, with its territory left open.
func (m *menu) toward(a actor, fits func(place) bool, offerTo func(place, choice.Part) (offered bool)) {
	const mostExamplesTried = 8
	tried := 0
	for _, p := range a.places() {
		switch {
		case !fits(p):
		case !m.config.board.takesAnyName():
			offerTo(p, choice.OneOf("territory", p))
		case tried == mostExamplesTried || offerTo(p, choice.Any("territory", p.word())):
			return
		default:
			tried++
		}
	}
}
