package ruletest

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A Player answers questions in place of a ruleset's bot: an earlier bot, or a scripted plan.
// Like a bot, it sees only its seat's view, and returns orders in normal form.
type Player[S, V any] func(rules.Question[S, V], V, *rand.Rand) []string

// Match plays a seeded game in which some seats have a player, and the bot has the rest.
// It fails the test at any refusal, and returns the last position.
func Match[S, V any](
	t *testing.T, def *rules.Def[S, V], scenario string, seed int, players map[engine.Seat]Player[S, V],
) *S {
	t.Helper()
	g := newTestGame(t, def, scenario, nil)
	g.secret = strconv.Itoa(seed)
	g.open(func(position rules.Position, first rules.Item) (rules.Position, rules.Item) {
		return seated[S, V]{Position: position, players: players}, first
	})
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	g.decide(engine.Input{Kind: engine.Anchor})
	for !g.game.Over() {
		g.decide(g.botInput(g.game.Waiting()[0], r))
	}
	return g.state
}

// A seated position hands some seats' questions to players.
type seated[S, V any] struct {
	rules.Position
	players map[engine.Seat]Player[S, V]
}

func (s seated[S, V]) Pose(seat rules.Seat, question rules.Item) (rules.Posed, error) {
	posed, err := s.Position.Pose(seat, question)
	if player, isSeated := s.players[seat]; isSeated && err == nil {
		return posedToPlayer[S, V]{Posed: posed, player: player}, nil
	}
	return posed, err
}

type posedToPlayer[S, V any] struct {
	rules.Posed
	player Player[S, V]
}

func (p posedToPlayer[S, V]) Bot(r *rand.Rand) []string {
	question, view := rules.Asked[S, V](p.Posed)
	return p.player(question, view, r)
}

// Page is empty, as nobody reads a match, and pages take a quarter of its time.
func (seated[S, V]) Page(rules.Seat) report.Page { return report.Page{} }
