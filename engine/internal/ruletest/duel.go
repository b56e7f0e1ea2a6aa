package ruletest

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A Duel is a seeded game between bots.
type Duel struct {
	Scenario string
	Seed     int
	Passive  engine.Seat // this seat, if any, only takes defaults
	Auto     bool        // both seats have STANDING auto
	Settings []string    // KEY=VALUE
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
		d = g.decide(in)
	}
	return g.state, waits
}
