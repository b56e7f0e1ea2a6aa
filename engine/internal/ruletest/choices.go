package ruletest

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/orders"
)

// This file holds a question's choices to the real check of a mail.

func (g *testGame[S, V]) choices(seat engine.Seat, draft []string) []choice.Choice {
	g.t.Helper()
	choices, err := g.game.Choices(seat, draft)
	must(g.t, err)
	return choices
}

// checkChoicesAreLegal builds a draft from random choices, and expects none to be refused.
// A draft may be refused as a whole while it is unfinished, but then there must be a way to go on.
func (g *testGame[S, V]) checkChoicesAreLegal(seat engine.Seat, r *rand.Rand) {
	const mostOrders = 40

	var draft []string
	for len(draft) < mostOrders {
		choices := g.choices(seat, draft)
		if len(choices) == 0 {
			break
		}
		draft = append(draft, choices[r.IntN(len(choices))].Fill(pickAtRandom(r)))
		_, problems := g.check(seat, strings.Join(draft, "\n"))
		if slices.ContainsFunc(problems, refusesOneOrder) {
			g.t.Fatalf("the choices for %s gave %q, which is refused: %v", g.form(seat).Topic, draft, problems)
		}
		if !orders.Refuses(problems) && r.IntN(5) == 0 {
			return
		}
	}
	if _, problems := g.check(seat, strings.Join(draft, "\n")); orders.Refuses(problems) {
		g.t.Fatalf("the choices for %s end at %q, which is refused: %v", g.form(seat).Topic, draft, problems)
	}
}

func refusesOneOrder(p orders.Problem) bool { return p.Kind != orders.Slip && p.Line > 0 }

func pickAtRandom(r *rand.Rand) func(choice.Part) []string {
	return func(p choice.Part) (picked []string) {
		if len(p.Options) == 0 || p.Optional && r.IntN(2) == 0 {
			return nil
		}
		count := 1
		if p.Several {
			count += r.IntN(len(p.Options))
		}
		for _, i := range r.Perm(len(p.Options))[:count] {
			picked = append(picked, p.Options[i])
		}
		return picked
	}
}

// checkChoicesAreComplete expects each order of the bot's answer to be among the choices that those before it leave.
func (g *testGame[S, V]) checkChoicesAreComplete(seat engine.Seat, r *rand.Rand) {
	reading := g.game.Read(seat, []string{g.botOrders(seat, r)})
	answer := orders.Texts(engine.Sealable(reading.Orders))
	for i, order := range answer {
		choices := g.choices(seat, answer[:i])
		offersIt := func(c choice.Choice) bool { return c.Holds(order) }
		if order != "default" && !slices.ContainsFunc(choices, offersIt) {
			g.t.Fatalf("after %q, the choices for %s lack %q: %v", answer[:i], g.form(seat).Topic, order, choices)
		}
	}
}
