package airwars

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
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
	if card.has(clause.needsSquare) {
		c.Announce(prose.Line("%s plays it on %s.", s.name(t.Seat), t.At))
	}
	switch {
	case !card.isSimple():
		c.Emit(recorded{Seat: t.Seat, Play: s.playedNow(t.Card, t.At)})
	case !card.Effect.rule().once:
		c.Emit(tookEffect{Seat: t.Seat, Card: t.Card, Permanent: card.After == permanentCard})
	}
	if card.Text != "" {
		wakeForText(c, enemyOf(t.Seat))
	}
	for _, cl := range card.clauses {
		cl.playedAt = t.At
		// Both sides are tested first, as what is done to one could change the other's condition.
		touched := rules.Where(seats, func(who seat) bool { return cl.bearsOn(who, t.Seat) && s.meets(cl.If, who) })
		for _, who := range touched {
			cl.begin(c, who)
		}
	}
}

// wakeForText ends the WAIT of sides whose plans know nothing of a card's text.
func wakeForText(c ctx, sides ...seat) {
	for _, who := range sides {
		c.Emit(waitSet{Seat: who})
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
	if effects := strings.Join(prose.Texts(card.clauses), "; "); effects != "" {
		what += ": " + effects
	}
	l := houseLine(s.config.houseCard(who, name), "%s plays %s.", s.name(who), what)
	if card.Text != "" {
		l.Text += " The players carry out its text:"
		l.Quote = card.Text
	}
	c.Announce(l)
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
		return when != now && when != inCombat || v.barredFromCards(v.seat)
	})
}

// barredFromCards reports whether a card keeps a side from playing any but Immediate ones.
func (b openState) barredFromCards(who seat) bool { return len(b.inEffect(who, noCardsEffect)) > 0 }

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
	case d.barredFromCards(d.seat):
		d.refuse(o, "A card in effect forbids you to play any. Keep %s until it has run out.", name)
	case card.When == inCombat:
		d.tasks = append(d.tasks, ready{Seat: d.seat, Card: name, At: at})
	case card.When != now:
		d.refuse(o, "%s is played when you are asked for %s. Keep it until then.", name, card.When)
	case card.has(clause.needsSquare) && at == "":
		d.refuse(o, "Say where, as in: PLAY %s at C4", name)
	case !card.has(clause.needsSquare) && at != "":
		d.refuse(o, "%s is not played on a square. Leave the square out.", name)
	default:
		d.tasks = append(d.tasks, play{Seat: d.seat, Card: name, At: at})
		d.layDown(name, at)
	}
}

// layDown does in the draft what playing a card will do.
func (d *draft) layDown(name cardName, at square) {
	card := d.config.Cards[d.seat][name]
	d.secrets.Hand = without(d.secrets.Hand, d.config.cardsNeeded(d.seat, name)...)
	own := d.Sides[d.seat]
	own.Record = append(own.Record, d.playedNow(name, at))
	d.own = d.altered(d.own)
	d.looks = d.looks || card.has(func(c clause) bool { return c.Effect == revealEffect })
	d.pauses = d.pauses || card.interrupts()
}

func (d *draft) keep(o orders.Order) {
	if name, ok := d.card(o); ok {
		d.tasks = append(d.tasks, keep{Seat: d.seat, Card: name})
	}
}
