package millennium

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// planAnytime checks the orders that need no question.
func planAnytime(v view, list []orders.Order) (tasks []task, problems []orders.Problem) {
	v.Declared = v.challengeable()
	for _, o := range list {
		var t task
		refusal := v.board().refuseCorrection()
		switch {
		case refusal != "":
		case o.Verb == "adjust":
			t = v.planAdjust(o)
		case o.Verb == "record":
			var more []orders.Problem
			t, more = v.planRecord(o)
			problems = append(problems, more...)
		default:
			t, refusal = v.planDispute(o)
			delete(v.Declared, v.resultNumber(o)) // a mail says one thing of a result
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		tasks = append(tasks, t)
	}
	return tasks, problems
}

// planDispute checks a CHALLENGE, an ACCEPT or a REJECT.
func (v view) planDispute(o orders.Order) (_ task, refusal string) {
	ref := v.resultNumber(o)
	r, open := v.Declared[ref]
	switch {
	case !open:
		return nil, fmt.Sprintf(
			"A strike, bombardment or land combat is open until the other side next moves, or a challenge fails. "+
				"Those open now: %s. For anything else, use ADJUST, or ask the referee.",
			prose.OrNone(prose.Spell(rules.Keys(v.Declared))))
	case o.Verb == "challenge":
		proposed, refusal := v.correct(r, o)
		return challenge{Seat: v.seat, Ref: ref, Proposed: proposed, Order: orders.Display(o.Text)}, refusal
	case o.Verb == "reject" && r.Proposed != nil:
		return reject{Seat: v.seat, Ref: ref, Why: o.Word("text")}, ""
	case r.Proposed == nil || r.Challenger == v.seat:
		return nil, fmt.Sprintf("The other side has not challenged %s, so there is nothing to %s.", ref, o.Verb)
	}
	return resolveAgain{Ref: ref, As: *r.Proposed}, ""
}

// planCorrection checks the referee's correction of a result.
func planCorrection(v view, o orders.Order) (task, error) {
	ref := v.resultNumber(o)
	r, declared := v.Declared[ref]
	if !declared {
		return nil, fmt.Errorf("%s is not a strike, bombardment or land combat on the players' own map; those are: %s",
			ref, prose.OrNone(prose.Spell(rules.Keys(v.Declared))))
	}
	proposed, refusal := v.correct(r, o)
	if refusal != "" {
		return nil, errors.New(refusal)
	}
	return resolveAgain{Ref: ref, As: proposed}, nil
}

// correct returns the result with the facts that a challenge gives in place of the declared ones.
func (v view) correct(r declaredResult, o orders.Order) (_ declaredResult, refusal string) {
	stated, refusal := readGround(o)
	if !stated.Stated.hasTerrain() {
		_, h := r.attacker()
		stated.restate(v.Hexes[h])
	}
	stated.Corrected = true
	if r.Air != nil {
		if o.Has("combat") {
			refusal = "Only a land combat has a choice of tables. Leave it out."
		}
		a := *r.Air
		a.statedGround = stated
		a.Fort = says(o, "fort")
		a.HQ = says(o, "hq")
		return declaredResult{Air: &a, Die: r.Die}, refusal
	}
	b := *r.Land
	b.statedGround = stated
	b.Table = cmp.Or(tableName(o.Word("combat")), b.Table)
	b.Attack = o.Int("attack-strength", b.Attack)
	b.Defense = o.Int("defense-strength", b.Defense)
	b.readFactors(o)
	return declaredResult{Land: &b, Die: r.Die}, refusal
}

// A challenge proposes other facts for a result, which the other side may accept.
type challenge struct {
	Seat     seat           `json:"seat"`
	Ref      string         `json:"ref"`
	Proposed declaredResult `json:"proposed"`
	Order    string         `json:"order"`
}

func (t challenge) Run(c ctx) {
	r := c.State().Declared[t.Ref]
	r.Challenger = t.Seat
	r.Proposed = &t.Proposed
	if c.State().config.settlesChallenges {
		r.Lapses = c.State().Turn + 1
	}
	c.Emit(declaredResultChanged{Ref: t.Ref, To: &r})
	l := line(
		"%s challenges the facts of %s. The other side may REJECT %[2]s, which leaves it standing, "+
			"or ACCEPT %[2]s, and the table is read with the same die and these facts:",
		c.State().name(t.Seat), t.Ref)
	l.Quote = t.Order
	c.Announce(l)
}

// resolveAgain undoes a result, and reads its table again. A false declaration buys no new roll.
type resolveAgain struct {
	Ref string         `json:"ref"`
	As  declaredResult `json:"as"`
}

func (t resolveAgain) Run(c ctx) {
	s := c.State()
	r := s.Declared[t.Ref]
	attacker, h := r.attacker()
	if r.Die == 0 {
		c.Emit(declaredResultChanged{Ref: t.Ref, To: &t.As})
		b := t.As.Land
		c.Announce(line("%s is corrected before its die is rolled: %s, %d v %d. %s",
			t.Ref, b.Table, b.Attack, b.Defense, b.record(c, h, nil)))
		return
	}
	c.Emit(declaredResultChanged{Ref: t.Ref})
	if g := s.Hexes[h]; r.Destroyed && !g.Contaminated {
		g.Destroyed = false
		c.Emit(hexChanged{Hex: h, To: g})
	}
	if r.Facility && !s.Hexes[h].Contaminated {
		restoreFacility(c, *r.Air)
	}
	if r.Fleet {
		c.Emit(fleetRecalled{Seat: s.enemy(attacker), Hex: h})
	}
	l := narrate("%s is undone, and its table is read again with the same die. %s",
		t.Ref, shiftIndex(c, s.config.First, -r.Shift, forChallenges))
	l.instruct(c, takeBack{Hex: h, Ref: t.Ref})
	l.announce(c)
	if p := t.As; p.Land != nil {
		c.Announce(line("%s", p.Land.record(c, h, nil)))
	}
	t.As.resolve(c)
}
