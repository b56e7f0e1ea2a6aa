package airwars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file reads ENACT, by which the players carry out a card's text (11.4).
// Sortie cannot judge it by the text, so the other seat does.

const (
	mostChanges    = 20 // in one proposal
	mostObjections = 3  // to a side's proposals in a day, so that it cannot hold up the game for ever
)

// withText returns those of a side's played cards that have a text.
func (c *config) withText(who seat, played []playedCard) []playedCard {
	return rules.Where(played, func(p playedCard) bool { return c.Cards[who][p.Card].Text != "" })
}

// hasTexts reports whether either deck has a card with a text.
func (c *config) hasTexts() bool {
	for _, deck := range c.Cards {
		for _, card := range deck {
			if card.Text != "" {
				return true
			}
		}
	}
	return false
}

// textIsPlayed reports whether either side has played a card with a text. Sortie
// cannot tell how long one lasts, so from then on either side may ENACT.
func (b openState) textIsPlayed() bool {
	return slices.ContainsFunc(seats, func(who seat) bool {
		return len(b.config.withText(who, b.Sides[who].Record)) > 0
	})
}

// textsOnTheTable quotes the texts that were played today, and the permanent ones.
func (b openState) textsOnTheTable() (quoted []string) {
	for _, who := range seats {
		for _, p := range b.config.withText(who, b.onTheTable(who)) {
			quoted = append(quoted, fmt.Sprintf(`%s's %s: "%s"`, b.name(who), p.Card, b.config.Cards[who][p.Card].Text))
		}
	}
	return quoted
}

func (v view) mayEnact() bool { return v.textIsPlayed() && v.Sides[v.seat].Objections < mostObjections }

// offerEnacting explains ENACT while a card's text is in force, or in the hand.
func (v view) offerEnacting(f *rules.Form, now timing) {
	holdsText := slices.ContainsFunc(v.playableNow(now), func(name cardName) bool {
		return v.config.Cards[v.seat][name].Text != ""
	})
	if (holdsText || v.textsOnTheTable() != nil) && v.Sides[v.seat].Objections < mostObjections {
		f.Choices = append(f.Choices,
			"To carry out a card's text, send ENACT orders with its PLAY, or later by themselves. "+
				"The enemy is asked to consent, and then you are asked this again. HELP enact lists them.")
	}
}

// propose takes a mail's ENACT orders as one proposal.
func (d *draft) propose(list []orders.Order) {
	if len(list) == 0 {
		return
	}
	switch {
	case !d.textIsPlayed():
		d.refuse(list[0], "ENACT carries out the text of a card, and no such card has been played. Remove this order.")
	case !d.mayEnact():
		d.refuse(list[0], "The enemy has objected to %d of your proposals today. Play on, or ask the referee.",
			mostObjections)
	case len(list) > mostChanges:
		d.refuse(list[mostChanges], "A mail may hold %d ENACT orders. Send the rest when you are asked again.",
			mostChanges)
	default:
		proposal := propose{Seat: d.seat}
		for _, o := range list {
			proposal.Changes = append(proposal.Changes, d.readChange(o))
		}
		d.tasks = append(d.tasks, proposal)
		d.pauses = true
	}
}

func (d *draft) readChange(o orders.Order) change {
	if !d.onMap(o, "square", "spot") {
		return change{}
	}
	c := change{Deed: deed(o.Word("deed")), Seat: d.seat}
	if o.Has("enemy") {
		c.Seat = d.enemy()
	}
	switch {
	case o.Has("move"):
		c.Deed = moveDeed
		c.To = square(o.Word("square"))
		c.Aloft = o.Has("aloft")
		d.readSubjects(o, o.Words("unit"), &c)
		d.checkMove(o, c)
	case o.Has("n"):
		c.Deed = deed(o.Word("tally"))
		c.Amount = o.Int("n", 0)
		if c.Amount < 1 || c.Amount > highest {
			d.refuse(o, "Give a number from 1 to %d.", highest)
		}
	default:
		c.Seat = d.enemy()
		c.Squares = squares(o, "spot")
		d.readSubjects(o, o.Words("target"), &c)
		d.checkDeed(o, c)
	}
	return c
}

// readSubjects finds the units and installations that an order names, of either side.
func (d *draft) readSubjects(o orders.Order, words []string, c *change) {
	counters := slices.Concat(d.muster(intruder), d.muster(interceptor)).names()
	for _, word := range words {
		unit, isUnit := findName(counters, word)
		place, isPlace := findName(rules.Keys(d.config.Places), word)
		switch {
		case slices.Contains(c.Units, unit), slices.Contains(c.Places, place):
			d.refuse(o, "%s is named twice. Name it once.", word)
		case isUnit:
			c.Units = append(c.Units, unit)
		case isPlace:
			c.Places = append(c.Places, place)
		default:
			d.refuse(o, "No unit or installation is called %s. Choose from: %s; %s.",
				word, prose.Join(counters), prose.Join(rules.Keys(d.config.Places)))
		}
	}
}

// checkMove refuses what no position could allow. Whether there is room is seen when the move is made.
func (d *draft) checkMove(o orders.Order, c change) {
	if c.Places != nil {
		d.refuse(o, "%s is printed on the map, and cannot move. Leave it out.", c.Places[0])
	}
	for _, u := range slices.Concat(d.muster(intruder), d.muster(interceptor)).named(c.Units...) {
		hasHourLeft := d.Hour > 0 && (d.Hour < d.config.Hours || u.side == interceptor || d.Phasing == intruder)
		switch {
		case c.Aloft && !u.flies():
			d.refuse(o, "%s is a ground unit. Leave out the word aloft.", u)
		case c.Aloft && !hasHourLeft:
			d.refuse(o, "%s can be put in the air only in an hour, and while its side has one left to land in.", u)
		case !c.Aloft && u.flies() && d.config.baseAt(u.side, c.To) == nil:
			d.refuse(o, "%s is no airbase of %s. Name one, or add the word aloft.", c.To, d.name(u.side))
		case !u.flies() && d.config.grid.terrain(c.To).owner() != u.side:
			d.refuse(o, "%s is not friendly ground for %s. Choose another square.", c.To, d.name(u.side))
		}
	}
}

// baseAt returns a side's airbase in a square, bombed or not, or nil.
func (c *config) baseAt(who seat, q square) *installation {
	for _, p := range c.installations {
		if p.At == q && p.Side == who && p.Capacity > 0 {
			return p
		}
	}
	return nil
}

func (d *draft) checkDeed(o orders.Order, c change) {
	switch {
	case c.Deed == repairDeed && (c.Units != nil || c.Squares != nil):
		d.refuse(o, "Name the installations to repair. To bring a unit back, send ENACT move with a square for it.")
	case c.Deed != repairDeed && c.Deed != destroyDeed && c.Places != nil:
		d.refuse(o, "You can only destroy or repair an installation. Leave out %s.", c.Places[0])
	}
}

// enacting offers the simplest ENACT orders for what the seat can see.
func (o offer) enacting(d *draft) []choice.Choice {
	if !d.mayEnact() || !o.takes("enact gain 1") {
		return nil
	}
	inSight := slices.Concat(o.own, o.others).where(unit.known).where(unit.onMap)
	places := choice.OneOf("target", rules.Keys(o.config.Places)...)
	all := []choice.Choice{
		{words("enact"), choice.OneOf("tally", gainDeed, loseDeed, pickDeed), choice.Number(1, highest)},
		{words("enact"), choice.OneOf("deed", unitDeeds...), choice.SomeOf("target", inSight.names()...)},
		{words("enact"), choice.OneOf("deed", destroyDeed, repairDeed), places},
	}
	if aircraft := o.own.where(func(u unit) bool { return u.flies() }); aircraft != nil {
		move := choice.Choice{words("enact move"), choice.SomeOf("unit", aircraft.names()...), words("to")}
		all = append(all, slices.Concat(move, choice.Choice{choice.OneOf("square", o.bases(o.seat)...)}))
	}
	return all
}

// describe says what changes would do, as in "destroy Hawk-1; give Red 2 points".
func (b openState) describe(changes []change) string {
	var parts []string
	for _, c := range changes {
		subjects := slices.Concat(prose.Texts(c.Units), prose.Texts(c.Places))
		if c.Squares != nil {
			subjects = append(subjects, fmt.Sprintf("%s's units at %s", b.name(c.Seat), prose.Join(c.Squares)))
		}
		text := fmt.Sprint(c.Deed, " ", prose.Join(subjects))
		switch {
		case c.Aloft:
			text += " to the air over " + c.To.String()
		case c.Deed == moveDeed:
			text += " to " + c.To.String()
		case c.Deed == gainDeed:
			text = fmt.Sprintf("give %s %s", b.name(c.Seat), prose.Count(c.Amount, "point"))
		case c.Deed == loseDeed:
			text = fmt.Sprintf("take %s from %s", prose.Count(c.Amount, "point"), b.name(c.Seat))
		case c.Deed == pickDeed:
			text = fmt.Sprintf("have %s pick %s", b.name(c.Seat), prose.Count(c.Amount, "card"))
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "; ")
}
