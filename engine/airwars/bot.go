package airwars

import (
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/orders"
)

var grammar = orders.MustCompile(forms, terms)

// A bot writes a planning or flying answer. It proposes orders and keeps those that the question
// accepts. bot_raids.go chooses its raids, by the merit that bot_odds.go gives to the journeys of
// bot_journeys.go. bot_defence.go places its guns and fighters.
type bot struct {
	view     // as the answer so far will leave it
	asked    view
	question drafter
	random   *rand.Rand
	answer   []string
}

// A drafter is a question that can show what an answer will do.
type drafter interface {
	draft(view, []orders.Order) *draft
}

func newBot(q drafter, v view, r *rand.Rand) *bot {
	return &bot{view: q.draft(v, nil).view, asked: v, question: q, random: r}
}

// try adds an order if the answer is then still accepted, and without a note.
func (b *bot) try(format string, a ...any) bool {
	longer := append(slices.Clone(b.answer), normal(format, a...))
	list := grammar.Parse(longer...)
	if list[len(list)-1].Fault != nil {
		return false
	}
	d := b.question.draft(b.asked, list)
	if len(d.problems) > 0 {
		return false
	}
	b.answer = longer
	b.view = d.view
	return true
}

// playCards plays each card as soon as it is of use, but keeps wild cards for their set until the last day.
func (b *bot) playCards(now timing) {
	// The wild effect is listed last, and is worth more than its cards.
	for _, name := range slices.Backward(b.playableNow(now)) {
		_, readied := b.secrets.Readied[name]
		card := b.config.Cards[b.seat][name]
		switch {
		case card.Text != "": // it could not carry that out
		case readied, card.Wild && b.daysLeft() > 0:
		case card.Effect == refitEffect && len(b.asked.own.in(damaged)) <= b.refits():
		case card.Effect == commandEffect && card.Enemy && now == inFlying && !b.enemyHasFullStack():
		case card.has(clause.needsSquare): // a look seldom changes its orders, and costs a mail
		default:
			b.try("play %s", name)
		}
	}
}

// enemyHasFullStack reports whether a lower Command Level would make the enemy abort a raider.
func (b *bot) enemyHasFullStack() bool {
	return slices.ContainsFunc(b.threats(), func(stack force) bool { return len(stack) >= b.command(b.enemy()) })
}

// wait ends the answer. With nothing in the air and nothing to order, the bot
// passes if it is being asked every hour, which may end the day.
func (b *bot) wait() {
	isPlanning := b.asked.Hour == 0
	switch {
	case b.config.Options.HourByHour && !isPlanning && b.answer == nil && b.own.in(airborne) == nil:
		b.try("pass")
	case b.isDefending():
		b.watch()
	case isPlanning && b.firstArrival() > 0:
		b.try("wait until hour %d regardless", b.firstArrival())
	default:
		b.try("wait regardless") // its aircraft find their own way home
	}
}

// watch follows the first two hours, in which most raids come, and the third if radar shows
// too little. After that it heeds the alarm, if most of the enemy's bombers have yet to take off.
func (b *bot) watch() {
	enemy := b.guess().others.in(based, airborne)
	bombers := enemy.where(func(u unit) bool { return u.Bombs > 0 })
	armed := bombers.where(unit.hasBombs)
	radar := b.radar(b.seat)
	isLurking := func(u unit) bool { return u.Where == airborne && !radar.holds(u.At) }
	showsTooLittle := enemy.in(airborne) == nil || armed.has(isLurking)
	switch hour := b.asked.Hour; {
	case armed != nil && (hour < 2 || hour == 2 && showsTooLittle):
		b.try("wait until hour %d", hour+1)
	case 2*len(armed.in(based)) > len(bombers):
		b.try("wait unless raid")
	default:
		b.try("wait regardless")
	}
}
