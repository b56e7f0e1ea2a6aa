package millennium

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// planAnytime checks CHALLENGE, ACCEPT and ADJUST.
func planAnytime(v view, list []orders.Order) (tasks []task, problems []orders.Problem) {
	v.Declared = v.challengeable()
	for _, o := range list {
		ref := o.Word("result-number")
		r, open := v.Declared[ref]
		refusal := v.board().refuseCorrection()
		switch {
		case refusal != "":
		case o.Verb == "adjust":
			t := adjust{Seat: v.seat, Of: v.seat, Track: o.Word("track"), By: o.Int("change", 0), Why: o.Word("text")}
			if o.Has("enemy") {
				t.Of = v.enemy(v.seat)
			}
			tasks = append(tasks, t)
		case !open:
			refusal = fmt.Sprintf(
				"A strike, bombardment or land combat is open until the other side next moves. "+
					"Those open now: %s. For anything else, use ADJUST.",
				prose.OrNone(prose.Spell(rules.Keys(v.Declared))))
		case o.Verb == "challenge":
			var proposed declaredResult
			proposed, refusal = v.correct(r, o)
			tasks = append(tasks, challenge{Seat: v.seat, Ref: ref, Proposed: proposed, Order: orders.Display(o.Text)})
		case r.Proposed == nil || r.Challenger == v.seat:
			refusal = fmt.Sprintf("The other side has not challenged %s, so there is nothing to accept.", ref)
		default:
			tasks = append(tasks, resolveAgain{Ref: ref, As: *r.Proposed})
		}
		delete(v.Declared, ref)
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}
	return tasks, problems
}

// planCorrection checks the referee's correction of a result.
func planCorrection(v view, o orders.Order) (task, error) {
	ref := o.Word("result-number")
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
		a := *r.Air
		a.statedGround = stated
		a.Fort = says(o, "fort")
		a.HQ = says(o, "hq")
		return declaredResult{Air: &a, Die: r.Die}, refusal
	}
	b := *r.Land
	b.statedGround = stated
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
	c.Emit(declaredResultChanged{Ref: t.Ref, To: &r})
	l := line(
		"%s challenges the facts of %s. If the other side sends ACCEPT %[2]s, "+
			"the table is read again with the same die and these facts:",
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
	c.Emit(declaredResultChanged{Ref: t.Ref})
	if g := s.Hexes[h]; r.Destroyed && !g.Contaminated {
		g.Destroyed = false
		c.Emit(hexChanged{Hex: h, To: g})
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
