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
	v.Readings = v.open()
	for _, o := range list {
		ref := o.Word("result-number")
		r, open := v.Readings[ref]
		var refusal string
		switch {
		case v.mapped():
			refusal = "Sortie keeps this map and all of its rules, so there is nothing to correct. Write to the other side with PRESS."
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
				prose.OrNone(prose.Spell(rules.Keys(v.Readings))))
		case o.Verb == "challenge":
			var proposed reading
			proposed, refusal = v.correct(r, o)
			tasks = append(tasks, challenge{Seat: v.seat, Ref: ref, Proposed: proposed, Order: orders.Display(o.Text)})
		case r.Proposed == nil || r.Challenger == v.seat:
			refusal = fmt.Sprintf("The other side has not challenged %s, so there is nothing to accept.", ref)
		default:
			tasks = append(tasks, reread{Ref: ref, As: *r.Proposed})
		}
		delete(v.Readings, ref)
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		}
	}
	return tasks, problems
}

// planCorrection checks the referee's correction of a result.
func planCorrection(v view, o orders.Order) (task, error) {
	ref := o.Word("result-number")
	r, declared := v.Readings[ref]
	if !declared {
		return nil, fmt.Errorf("%s is not a strike, bombardment or land combat on the players' own map; those are: %s",
			ref, prose.OrNone(prose.Spell(rules.Keys(v.Readings))))
	}
	proposed, refusal := v.correct(r, o)
	if refusal != "" {
		return nil, errors.New(refusal)
	}
	return reread{Ref: ref, As: proposed}, nil
}

// correct returns the reading with the facts that a challenge gives in place of the declared ones.
func (v view) correct(r reading, o orders.Order) (_ reading, refusal string) {
	stated, refusal := readSurvey(o)
	if !stated.Stated.surveyed() {
		_, h := r.attacker()
		stated.pin(v.Hexes[h])
	}
	stated.Corrected = true
	if r.Air != nil {
		a := *r.Air
		a.survey = stated
		a.Fort = says(o, "fort")
		a.HQ = says(o, "hq")
		return reading{Air: &a, Die: r.Die}, refusal
	}
	b := *r.Land
	b.survey, b.Attack, b.Defense = stated, o.Int("attack-strength", b.Attack), o.Int("defense-strength", b.Defense)
	b.readFactors(o)
	return reading{Land: &b, Die: r.Die}, refusal
}

type challenge struct {
	Seat     seat    `json:"seat"`
	Ref      string  `json:"ref"`
	Proposed reading `json:"proposed"`
	Order    string  `json:"order"`
}

func (t challenge) Run(c ctx) {
	r := c.State().Readings[t.Ref]
	r.Challenger = t.Seat
	r.Proposed = &t.Proposed
	c.Emit(readingChanged{Ref: t.Ref, To: &r})
	l := line(
		"%s challenges the facts of %s. If the other side sends ACCEPT %[2]s, "+
			"the table is read again with the same die and these facts:",
		c.State().name(t.Seat), t.Ref)
	l.Quote = t.Order
	c.Announce(l)
}

// reread undoes a result, and reads its table again. A false declaration buys no new roll.
type reread struct {
	Ref string  `json:"ref"`
	As  reading `json:"as"`
}

func (t reread) Run(c ctx) {
	s := c.State()
	r := s.Readings[t.Ref]
	attacker, h := r.attacker()
	c.Emit(readingChanged{Ref: t.Ref})
	if g := s.Hexes[h]; r.Destroyed && !g.Contaminated {
		g.Destroyed = false
		c.Emit(hexChanged{Hex: h, To: g})
	}
	if r.Fleet {
		c.Emit(fleetRecalled{Seat: s.enemy(attacker), Hex: h})
	}
	l := newPassage("%s is undone, and its table is read again with the same die. %s",
		t.Ref, shift(c, s.config.First, -r.Shift))
	l.instruct(c, takeBack{Hex: h, Ref: t.Ref})
	l.announce(c)
	if p := t.As; p.Land != nil {
		c.Announce(line("%s", p.Land.remember(c, h, nil)))
	}
	t.As.resolve(c)
}
