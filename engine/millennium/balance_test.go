package millennium

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

// These tests play a game or two as a rule, and judge the share of wins only with -duels 200 or more.

type player = ruletest.Player[state, view]

var (
	mappedScenarios = []string{"border-war", "long-summer"}
	mappedSeats     = []seat{"red", "blue"}
)

func TestBalance(t *testing.T) {
	for _, scenario := range mappedScenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			r := playMatches(t, scenario, nil)
			for _, who := range mappedSeats {
				if percent := r.percent(who); r.areEnough && (percent < 35 || percent > 65) {
					t.Errorf("%s wins %.1f%%", who, percent)
				}
			}
		})
	}
}

func TestStrengthAgainstTheFirstBot(t *testing.T) {
	for _, scenario := range mappedScenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			asRed := playMatches(t, scenario, map[seat]player{"blue": firstBot})
			asBlue := playMatches(t, scenario, map[seat]player{"red": firstBot})
			if percent := (asRed.percent("red") + asBlue.percent("blue")) / 2; asRed.areEnough && percent < 75 {
				t.Errorf("the bot wins %.1f%%, which is less than three games in four", percent)
			}
		})
	}
}

func TestStrengthAgainstDefaults(t *testing.T) {
	for _, scenario := range mappedScenarios {
		for i, who := range mappedSeats {
			t.Run(scenario+"/"+string(who), func(t *testing.T) {
				t.Parallel()
				r := playMatches(t, scenario, map[seat]player{mappedSeats[1-i]: takeDefaults})
				if r.areEnough && r.percent(who) < 90 {
					t.Errorf("the bot wins %.1f%%", r.percent(who))
				}
			})
		}
	}
}

func TestPlans(t *testing.T) {
	for _, c := range trials {
		t.Run(c.scenario+"/"+string(c.seat)+"/"+c.name, func(t *testing.T) {
			t.Parallel()
			r := playMatches(t, c.scenario, map[seat]player{c.seat: c.player})
			if r.areEnough && 3*r.wins[c.seat] > 2*r.games {
				t.Errorf("the plan wins %.1f%%, which is more than two games in three", r.percent(c.seat))
			}
		})
	}
}

// A matchRecord is how some seeded games ended.
type matchRecord struct {
	games     int
	wins      map[seat]int // draws go to no seat
	areEnough bool
}

func (r matchRecord) percent(who seat) float64 { return 100 * float64(r.wins[who]) / float64(r.games) }

// playMatches plays a game with each seed, in which the bot has every seat that has no player.
func playMatches(t *testing.T, scenario string, players map[seat]player) matchRecord {
	t.Helper()
	if testing.Short() && scenario == "long-summer" {
		t.Skip("it plays a long game")
	}
	seeds, areEnough := ruletest.Seeds()
	r := matchRecord{games: len(seeds), wins: map[seat]int{}, areEnough: areEnough}
	var indexes []int
	for _, seed := range seeds {
		end := ruletest.Match(t, definition(), scenario, seed, players)
		r.wins[end.Winner]++
		indexes = append(indexes, end.Index)
	}
	t.Logf("red %d, blue %d, drawn %d; median index %d", r.wins["red"], r.wins["blue"], r.wins[""], median(indexes))
	return r
}

func median(list []int) int { return slices.Sorted(slices.Values(list))[len(list)/2] }
