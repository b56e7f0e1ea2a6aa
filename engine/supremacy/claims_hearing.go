package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file hears claims. The two sides are asked in turn until one gives way or is silent, or the referee rules.
// Nothing that rests on a claim is carried out before that, so nothing has to be undone.

// reviewOrders puts a round's claims to the seats that they are against.
type reviewOrders struct {
	Seats []seat `json:"seats"`
}

func (t reviewOrders) Run(c ctx) {
	s := c.State()
	d := docket{world: &s.world, seats: inPlay(c, t.Seats), orders: map[seat][]orders.Order{}}
	for _, who := range d.seats {
		d.orders[who] = grammar.Parse(s.Orders[who]...)
	}
	claims := d.claims(inPlay(c, s.config.Seats))
	for _, made := range claims {
		makeClaim(c, made)
	}
	if len(claims) > 0 {
		c.Then(hearClaims{}, amendOrders{})
	}
}

// claimMade gives a claim its number.
type claimMade struct {
	Seat  seat   `json:"seat"`
	Order string `json:"order,omitempty"`
}

// InWording1 has nothing to find, as the first release had no claims.
func (claimMade) InWording1(*state) rules.Told { return rules.Told{} }

func makeClaim(c ctx, made claim) {
	s := c.State()
	l := line("%s It is put to %s.", s.describeClaim(made), s.seatNames(made.Against))
	made.Ref = c.AnnounceResults(l, claimMade{Seat: made.Seat, Order: made.Order})
	c.Emit(claimChanged{Claim: made})
}

func (w *world) describeClaim(c claim) string {
	if c.Order == "" {
		return fmt.Sprintf("%s claims victory at détente, with a worth of $%dM%s.",
			w.name(c.Seat), w.worth(c.Seat), w.estate(c.Seat).summary())
	}
	return fmt.Sprintf("%s makes this claim: %s.", w.name(c.Seat), orders.Display(c.Order))
}

// claimsAgainst returns the open claims that the seat has not accepted.
func (w *world) claimsAgainst(who seat) []claim {
	return rules.Where(w.Claims, func(c claim) bool { return c.isOpen() && slices.Contains(c.Against, who) })
}

// claimsBy returns the seat's own open claims.
func (w *world) claimsBy(who seat) []claim {
	return rules.Where(w.Claims, func(c claim) bool { return c.isOpen() && c.Seat == who })
}

// hearClaims asks each seat about the claims against it.
type hearClaims struct {
	Again bool `json:"again,omitempty"` // its challenges have been rejected
}

func (t hearClaims) Run(c ctx) {
	var asks []ask
	for _, who := range c.State().config.Seats {
		if len(c.State().claimsAgainst(who)) > 0 {
			asks = append(asks, ask{Seat: who, Question: askConsent(t)})
		}
	}
	if len(asks) > 0 {
		c.Ask(asks...)
		c.Then(hearChallenges{})
	}
}

// answerClaims carries out a seat's answer. It accepts each claim that it does not challenge.
type answerClaims struct {
	Seat       seat       `json:"seat"`
	Challenges objections `json:"challenges,omitempty"`
}

func (t answerClaims) Run(c ctx) {
	s := c.State()
	for _, heard := range s.claimsAgainst(t.Seat) {
		challenge, isChallenged := t.Challenges[heard.Ref]
		heard.Instead = challenge.Instead
		l := line("%s challenges %s.", s.name(t.Seat), heard.Ref)
		switch {
		case !isChallenged:
			heard.Against = rules.Where(heard.Against, func(who seat) bool { return who != t.Seat })
			if len(heard.Against) == 0 {
				heard.Verdict = stands
			}
			l = line("%s accepts %s.", s.name(t.Seat), heard.Ref)
		case heard.Instead != "":
			l.Text += " It would have it read: " + orders.Display(heard.Instead) + "."
		}
		l.Quote = challenge.Reason
		c.Announce(l)
		c.Emit(claimChanged{Claim: heard})
	}
}

// hearChallenges asks each seat whose claims are still open whether it stands by them.
type hearChallenges struct{}

func (hearChallenges) Run(c ctx) {
	var asks []ask
	for _, who := range c.State().config.Seats {
		if len(c.State().claimsBy(who)) > 0 {
			asks = append(asks, ask{Seat: who, Question: askDispute{}})
		}
	}
	if len(asks) > 0 {
		c.Ask(asks...)
		c.Then(hearClaims{Again: true})
	}
}

// answerChallenges carries out a claimant's answer. It accepts each challenge that it does not reject.
type answerChallenges struct {
	Seat     seat       `json:"seat"`
	Rejected objections `json:"rejected,omitempty"`
}

func (t answerChallenges) Run(c ctx) {
	s := c.State()
	for _, own := range s.claimsBy(t.Seat) {
		switch rejection, isRejected := t.Rejected[own.Ref]; {
		case isRejected:
			l := line("%s rejects the challenge to %s. Play waits until one side gives way or the referee rules.",
				s.name(t.Seat), own.Ref)
			l.Quote = rejection.Reason
			c.Announce(l)
		case own.Instead == "":
			settle(c, own, void, s.name(t.Seat)+" accepts the challenge")
		default:
			settle(c, own, amended, s.name(t.Seat)+" accepts the challenge")
		}
	}
}

func settle(c ctx, settled claim, v verdict, why string) {
	settled.Verdict = v
	c.Emit(claimChanged{Claim: settled})
	switch v {
	case stands:
		c.Announce(line("%s, so %s stands.", why, settled.Ref))
	case void:
		c.Announce(line("%s, so %s is void.", why, settled.Ref))
	case amended:
		c.Announce(line("%s, so %s now reads: %s.", why, settled.Ref, orders.Display(settled.Instead)))
	}
}

// amendOrders leaves each seat with the orders that have come through the hearing.
type amendOrders struct{}

func (amendOrders) Run(c ctx) {
	s := c.State()
	for _, heard := range slices.Backward(s.Claims) { // so that the earlier lines keep their numbers
		filed := slices.Clone(s.Orders[heard.Seat])
		switch heard.Verdict {
		case stands:
			continue
		case void:
			filed = slices.Delete(filed, heard.Line-1, heard.Line)
		case amended:
			filed[heard.Line-1] = heard.Instead
		}
		c.Emit(ordersFiled{Seat: heard.Seat, Orders: filed})
	}
	c.Emit(claimsClosed{})
}

// planRuling checks the referee's word on a claim: REJECT if it stands, or else CHALLENGE, with any true numbers.
func (v view) planRuling(o orders.Order) (task, error) {
	open := rules.Where(v.Claims, claim.isOpen)
	ruled, found := claimNumbered(o.Word("result-number"), open)
	if !found {
		return nil, fmt.Errorf("%s is not an open claim (those open now: %s); for anything else, rewind",
			o.Word("result-number"), prose.OrNone(prose.Join(numbers(open))))
	}
	ruling := ruleOnClaim{Ref: ruled.Ref, Verdict: stands}
	if o.Verb == "reject" {
		return ruling, nil
	}
	ruling.Verdict = void
	if givesContents(o) {
		if !ruled.declaresContents() {
			return nil, fmt.Errorf("%s does not say what a territory holds; rule that it stands, or is void", ruled.Ref)
		}
		ruling.Verdict = amended
		ruling.Instead = ruled.withFacts(o)
	}
	return ruling, nil
}

type ruleOnClaim struct {
	Ref     string  `json:"ref"`
	Verdict verdict `json:"verdict"`
	Instead string  `json:"instead,omitempty"`
}

func (t ruleOnClaim) Run(c ctx) {
	ruled, _ := claimNumbered(t.Ref, c.State().Claims) // it has just been checked
	ruled.Instead = t.Instead
	settle(c, ruled, t.Verdict, "the referee has ruled")
}
