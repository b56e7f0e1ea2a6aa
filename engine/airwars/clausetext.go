package airwars

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// String says what the clause does.
func (c clause) String() string {
	if c.Effect == reinforceEffect {
		c.Lasts = duration{} // they come once, and stay
	}
	blanks := strings.NewReplacer("{whose}", c.whose(), "{amount}", c.amountText(), "{subjects}", c.subjects())
	parts := []string{blanks.Replace(c.Effect.rule().wording), c.where(), c.Lasts.String(), c.If.String()}
	return strings.Join(without(parts, ""), " ")
}

func (c clause) whose() string {
	switch {
	case c.Both:
		return "each side's"
	case c.Enemy:
		return "enemy"
	}
	return "own"
}

func (c clause) amountText() string {
	switch rule := c.Effect.rule().amount; {
	case rule == signedAmount:
		return fmt.Sprintf("%+d", c.Amount)
	case rule == optionalAmount && c.Amount == 0:
		return "all"
	}
	return fmt.Sprint(c.Amount)
}

// subjects says what the clause acts on, in the words that its effect's wording needs.
func (c clause) subjects() string {
	ownUnless := func(own, other string) string {
		if c.Enemy || c.Both {
			return other
		}
		return own
	}
	switch {
	case c.Effect.isDice() && c.Units != nil:
		return " for each of " + prose.Join(c.Units)
	case c.Effect.isDice() && c.Each:
		return " for each " + cmp.Or(string(c.Only), "unit")
	case c.Effect.isDice():
		return ""
	case c.Effect == tableEffect:
		return fmt.Sprintf("%s table reads %s", c.Table, strings.Join(prose.Texts(c.Results), " "))
	case c.Effect == pointsEffect:
		return ownUnless("points", c.whose()+" points")
	case c.Effect == refitEffect:
		return ownUnless(prose.Count(c.Amount, "unit"), fmt.Sprintf("%d of %s units", c.Amount, c.whose()))
	case c.Effect == drawEffect, c.Effect == discardEffect:
		return prose.Count(c.Amount, "card")
	case c.Effect == revealEffect && c.Only == "" && c.Units == nil:
		return "the enemy"
	case c.Places != nil:
		return prose.Join(c.Places)
	case c.Effect.rule().scope == somePlaces:
		return "installations"
	case c.Units != nil:
		return prose.Join(c.Units)
	}
	return strings.TrimSpace(string(c.Only) + " units")
}

func (c clause) where() string {
	switch {
	case c.In != nil:
		return "in " + c.In.String()
	case c.Near != nil:
		return fmt.Sprintf("in a square, and up to %d from it", *c.Near)
	}
	return ""
}

func (d duration) String() string {
	switch {
	case d.unit == "":
		return ""
	case d.unit == forOneCombat:
		return "in one combat"
	case d.unit == forTheGame:
		return "every day"
	case d.unit == forDays && d.count == 1:
		return "today"
	}
	return "for " + prose.Count(d.count, string(d.unit))
}

func (c condition) String() string {
	var facts []string
	add := func(given bool, fact string) {
		if given {
			facts = append(facts, fact)
		}
	}
	add(c.Days != nil, "it is day "+either(c.Days))
	add(c.Hours != nil, "it is hour "+either(c.Hours))
	add(c.Standing != "", string(c.Standing)+" stands")
	add(c.Bombed != "", string(c.Bombed)+" is bombed")
	add(c.Score != "", "that side is "+string(c.Score))
	add(c.Role != "", "that side is the "+string(c.Role))
	if facts == nil {
		return ""
	}
	return "if " + strings.Join(facts, " and ")
}

func either[T int | cardName](items []T) string { return strings.Join(prose.Texts(items), " or ") }
