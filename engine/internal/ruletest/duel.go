package ruletest

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A Duel is a seeded game between bots.
type Duel struct {
	Scenario string
	Seed     int
	Passive  engine.Seat // this seat, if any, only takes defaults
	Auto     bool        // both seats have STANDING auto
	Wishes   bool        // both seats send the wishes that each question suggests
	Settings []string    // KEY=VALUE
	// Extra has orders, by topic, that are added to each of the bot's answers.
	Extra map[string][]string
}

// Run plays the duel, and fails the test at any refusal. It returns the last
// position and, by turn, the topic of each wait for mail.
func Run[S, V any](t *testing.T, def *rules.Def[S, V], duel Duel) (*S, map[int][]string) {
	t.Helper()
	g := newTestGame(t, def, duel.Scenario, duel.Settings)
	g.secret = strconv.Itoa(duel.Seed)
	g.open(nil)
	r := rand.New(rand.NewPCG(uint64(duel.Seed), 0))

	waits := map[int][]string{}
	d := g.decide(engine.Input{Kind: engine.Anchor})
	for !g.game.Over() {
		seat := g.game.Waiting()[0]
		form := g.form(seat)
		joining := form == nil
		if !joining && d.Public.Page != nil {
			waits[d.Public.Turn] = append(waits[d.Public.Turn], form.Topic)
		}

		in := engine.Input{Kind: engine.Orders, Seat: seat, Orders: []string{"default"}}
		if joining || seat != duel.Passive {
			in = g.botInput(seat, r)
		}
		if joining && duel.Auto {
			in.Orders = append(in.Orders, "standing auto")
		}
		if !joining {
			in.Orders = duel.amplify(in.Orders, form)
		}
		d = g.decide(in)
	}
	return g.state, waits
}

// amplify adds the duel's extra orders and wishes to an answer.
func (d Duel) amplify(answer []string, form *report.Form) []string {
	if extra := d.Extra[form.Topic]; extra != nil {
		answer = slices.Concat(extra, rules.Where(answer, func(order string) bool { return order != "pass" }))
	}
	if d.Wishes {
		answer = append(answer, form.Wishes...)
	}
	return answer
}
