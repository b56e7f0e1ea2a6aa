package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// play shows a card and carries it out (11.2).
type play struct {
	Seat seat     `json:"seat"`
	Card cardName `json:"card"`
	At   square   `json:"at,omitempty"`
}

func (t play) Run(c ctx) {
	s := c.State()
	card := show(c, t.Seat, t.Card)
	switch card.Effect {
	case pointsEffect:
		c.Emit(scored{Seat: t.Seat, Points: card.Amount})
	case revealEffect:
		c.Announce(prose.Line("%s looks at %s.", s.name(t.Seat), t.At))
		enemy := s.force().of(enemyOf(t.Seat))
		near := enemy.where(func(u unit) bool { return u.At != "" && u.At.distance(t.At) <= card.Amount })
		for _, q := range near.squares() {
			reveal(c, near.at(q), q)
		}
	default:
		c.Emit(tookEffect{Seat: t.Seat, Card: t.Card, Permanent: card.After == permanentCard})
		if card.Effect == commandEffect {
			c.Then(stacking{Seat: card.bearsOn(t.Seat)})
		}
	}
}

// show takes a card out of the hand, and disposes of it (11.3, 11.4).
func show(c ctx, who seat, name cardName) card {
	s := c.State()
	card := s.config.Cards[who][name]
	pieces := s.config.cardsNeeded(who, name)
	for _, piece := range pieces {
		c.Emit(shown{Seat: who, Card: piece, Returns: card.Wild || card.After == reshuffleCard})
	}
	what := prose.Join(pieces)
	if name == wildEffect {
		what += " together, as wild cards"
	}
	house := s.config.source.House(fmt.Sprintf("cards.%s.%s.effect", who, name))
	c.Announce(houseLine(house, "%s plays %s: %s.", s.name(who), what, card))
	return card
}

// ready sets a card aside, in secret, for a combat to come. Asking before each
// combat would cost a mail or, if only those with a card were asked, tell the hand.
type ready readied

func (t ready) Run(c ctx) { c.Emit(readied(t)) }

// keep takes a readied card back.
type keep kept

func (t keep) Run(c ctx) { c.Emit(kept(t)) }

// playable returns the hand, with the wild effect if all its cards are held.
func (v view) playable() []cardName {
	if wild := v.config.wildCards(v.seat); len(wild) > 0 && len(without(wild, v.secrets.Hand...)) == 0 {
		return append(slices.Clone(v.secrets.Hand), wildEffect)
	}
	return v.secrets.Hand
}

// playableNow returns the cards that may be played, or readied, at a time.
func (v view) playableNow(now timing) []cardName {
	return slices.DeleteFunc(slices.Clone(v.playable()), func(name cardName) bool {
		when := v.config.Cards[v.seat][name].When
		return when != now && when != inCombat
	})
}

func (d *draft) card(o orders.Order) (cardName, bool) {
	word := o.Word("card")
	held := d.playable()
	if i := slices.IndexFunc(held, func(name cardName) bool { return sameName(name, word) }); i >= 0 {
		return held[i], true
	}
	if wild := d.config.wildCards(d.seat); sameName(wildEffect, word) && len(wild) > 0 {
		d.refuse(o, "The wild effect takes all of %s, and you lack %s. Play what you hold singly, or wait.",
			prose.Join(wild), prose.Join(without(wild, held...)))
	} else {
		d.refuse(o, "You hold no such card. Your hand: %s.", prose.OrNone(prose.Join(d.secrets.Hand)))
	}
	return "", false
}

func (d *draft) play(o orders.Order, now timing) {
	name, ok := d.card(o)
	if !ok || !d.onMap(o, "square") {
		return
	}
	card := d.config.Cards[d.seat][name]
	at := square(o.Word("square"))
	switch {
	case card.When == inCombat:
		d.tasks = append(d.tasks, ready{Seat: d.seat, Card: name, At: at})
	case card.When != now:
		d.refuse(o, "%s is played when you are asked for %s. Keep it until then.", name, card.When)
	case card.Effect == revealEffect && at == "":
		d.refuse(o, "Say where to look, as in: PLAY %s at C4", name)
	case card.Effect != revealEffect && at != "":
		d.refuse(o, "%s is not played on a square. Leave the square out.", name)
	default:
		d.tasks = append(d.tasks, play{Seat: d.seat, Card: name, At: at})
		d.layDown(name)
	}
}

// layDown does in the draft what playing a card will do.
func (d *draft) layDown(name cardName) {
	d.secrets.Hand = without(d.secrets.Hand, d.config.cardsNeeded(d.seat, name)...)
	d.Sides[d.seat].Today = append(d.Sides[d.seat].Today, name)
	d.looks = d.looks || d.config.Cards[d.seat][name].Effect == revealEffect
}

func (d *draft) keep(o orders.Order) {
	if name, ok := d.card(o); ok {
		d.tasks = append(d.tasks, keep{Seat: d.seat, Card: name})
	}
}
