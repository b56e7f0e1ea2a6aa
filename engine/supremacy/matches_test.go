package supremacy

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

// A table is four-powers for some number of seats.
type table struct {
	scenario string
	seats    []seat
}

var fourSeats = table{scenario: "four-powers", seats: []seat{"alliance", "bloc", "concord", "dominion"}}

// twoSeats is the sterner test of a plan, as it has only one bot to beat.
func twoSeats(t *testing.T) table {
	t.Helper()
	text, err := os.ReadFile("scenarios/four-powers.toml")
	must(t, err)
	text = regexp.MustCompile(`(?m)^seats = .*`).ReplaceAll(text, []byte(`seats = ["east", "west"]`))
	file := filepath.Join(t.TempDir(), "two-powers.toml")
	must(t, os.WriteFile(file, text, 0o600))
	return table{scenario: file, seats: []seat{"east", "west"}}
}

// seatings returns every way to choose n of the seats.
func seatings(seats []seat, n int) (all [][]seat) {
	if n == 0 {
		return [][]seat{nil}
	}
	for i, who := range seats {
		for _, rest := range seatings(seats[i+1:], n-1) {
			all = append(all, append([]seat{who}, rest...))
		}
	}
	return all
}

// share plays the player in n seats, by each seating in turn, and returns the share of games in which one
// of those is among the winners. The bot has the other seats.
func (tb table) share(t *testing.T, p player, n int) (share float64, isMeasured bool) {
	t.Helper()
	seeds, areEnough := ruletest.Seeds()
	all := seatings(tb.seats, n)
	won := 0
	for _, seed := range seeds {
		players := map[seat]player{}
		for _, who := range all[seed%len(all)] {
			players[who] = p
		}
		end := ruletest.Match(t, definition(), tb.scenario, seed, players)
		if slices.ContainsFunc(end.Winners, func(who seat) bool { return players[who] != nil }) {
			won++
		}
	}
	t.Logf("in %d of %d seats, it wins %d of %d games", n, len(tb.seats), won, len(seeds))
	return float64(won) / float64(len(seeds)), areEnough
}

func TestTheFirstReleasesBotLoses(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		table table
		seats int
		most  float64
	}{
		"two against two":   {table: fourSeats, seats: 2, most: 0.25},
		"one against one":   {table: twoSeats(t), seats: 1, most: 0.25},
		"three against one": {table: fourSeats, seats: 3, most: 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if share, isMeasured := c.table.share(t, firstReleaseBot, c.seats); isMeasured && share > c.most {
				t.Errorf("it wins more than %.0f%%", 100*c.most)
			}
		})
	}
}

func TestNoPlanIsAnEasyWin(t *testing.T) {
	t.Parallel()
	for name, plan := range plans {
		for size, tb := range map[string]table{"four": fourSeats, "two": twoSeats(t)} {
			t.Run(size+"/"+name, func(t *testing.T) {
				t.Parallel()
				if share, isMeasured := tb.share(t, following(plan), 1); isMeasured && share > 2.0/3 {
					t.Error("it wins more than two games in three")
				}
			})
		}
	}
}

// BenchmarkBot times a turn in the middle of a game, when a seat has five territories and money to spend.
func BenchmarkBot(b *testing.B) {
	s := position(b, "start.stock.money=2500")
	s.Turn = 4
	for i, p := range s.holdings(warlord) {
		ownerChanged{At: p, Owner: s.config.Seats[i/3]}.Apply(s)
		forceChanged{At: p, By: force{air: 2, army: 3}}.Apply(s)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		askTurn{}.Bot(s.view("alliance"), r)
	}
}
