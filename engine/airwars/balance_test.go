package airwars

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var scenarios = []string{"dawn-raid", "channel-front"}

// TestBalance has the bot play itself. It also logs how early the games are decided.
func TestBalance(t *testing.T) {
	seeds, areEnough := ruletest.Seeds()
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			var courses []course
			wins := 0
			for _, seed := range seeds {
				c := follow(t, scenario, seed)
				if c.end.Winner == "" {
					t.Errorf("seed %d has no winner", seed)
				}
				wins += boolInt(c.end.Winner == intruder)
				courses = append(courses, c)
			}
			t.Logf("the intruder wins %d of %d", wins, len(seeds))
			logWaits(t, courses)
			logSuspense(t, courses)
			if percent := 100 * wins / len(seeds); areEnough && (percent < 35 || percent > 65) {
				t.Error("that is not within 35% to 65%")
			}
		})
	}
}

// A course is how a game went.
type course struct {
	end   *state
	leads map[int]int      // the Intruder's, after each day
	waits map[int][]string // for mail, by day
}

// follow plays a game between bots that send the suggested wishes.
func follow(t *testing.T, scenario string, seed int) course {
	t.Helper()
	c := course{leads: map[int]int{}}
	def := definition()
	def.Turn = func(s *state) int {
		if s.Hour == 0 {
			c.leads[s.Day-1] = s.lead()
		}
		return s.Day
	}
	c.end, c.waits = ruletest.Run(t, def, ruletest.Duel{Scenario: scenario, Seed: seed, Wishes: true})
	return c
}

func logWaits(t *testing.T, courses []course) {
	t.Helper()
	var byDay, byGame []int
	for _, c := range courses {
		total := 0
		for _, topics := range c.waits {
			byDay = append(byDay, len(topics))
			total += len(topics)
		}
		byGame = append(byGame, total)
	}
	t.Logf("the median day has %d waits, and the median game %d", median(byDay), median(byGame))
}

// logSuspense tells how often the leader after each day goes on to win, and how many waits for mail that takes.
// As points come unevenly over the days, the leader is the side that is doing better than in the median game.
func logSuspense(t *testing.T, courses []course) {
	t.Helper()
	for day := 1; day < courses[0].end.config.Days; day++ {
		var leads []int
		for _, c := range courses {
			leads = append(leads, c.leadAfter(day))
		}
		par := median(leads)
		over, leaderWins, waits := 0, 0, 0
		for _, c := range courses {
			over += boolInt(c.end.Day <= day)
			leaderWins += boolInt((c.leadAfter(day) >= par) == (c.end.Winner == intruder))
			for later := day + 1; later <= c.end.Day; later++ {
				waits += len(c.waits[later])
			}
		}
		t.Logf("after day %d: median lead %d; the leader wins %d; %d games are over; %.1f waits follow",
			day, par, leaderWins, over, float64(waits)/float64(len(courses)))
	}
}

func (c course) leadAfter(day int) int {
	if c.end.Day <= day {
		return c.end.lead()
	}
	return c.leads[day]
}

func TestNoPlanBeatsTheBot(t *testing.T) {
	seeds, areEnough := ruletest.Seeds()
	for _, scenario := range scenarios {
		for _, plan := range scriptedPlans[scenario] {
			t.Run(scenario+"/"+plan.name, func(t *testing.T) {
				t.Parallel()
				wins := winsAgainstBot(t, scenario, plan.side, plan.play)
				t.Logf("it wins %d of %d", wins, len(seeds))
				if areEnough && 3*wins > 2*len(seeds) {
					t.Error("that is more than two games in three")
				}
			})
		}
	}
}

func TestBotBeatsTheReleasedBot(t *testing.T) {
	seeds, areEnough := ruletest.Seeds()
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			total := 0
			for _, side := range seats {
				wins := len(seeds) - winsAgainstBot(t, scenario, enemyOf(side), playAsReleased)
				t.Logf("as the %s, the bot wins %d of %d", side, wins, len(seeds))
				total += wins
			}
			if games := 2 * len(seeds); areEnough && 4*total < 3*games {
				t.Errorf("%d of %d is less than three games in four", total, games)
			}
		})
	}
}

func winsAgainstBot(t *testing.T, scenario string, side seat, p player) (wins int) {
	t.Helper()
	seeds, _ := ruletest.Seeds()
	for _, seed := range seeds {
		end := ruletest.Match(t, definition(), scenario, seed, map[seat]player{side: p})
		wins += boolInt(end.Winner == side)
	}
	return wins
}

// TestWaitsForMail has the same bots play with flight plans, and asked in every hour.
func TestWaitsForMail(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays several whole games")
	}
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			for _, auto := range []bool{true, false} {
				planned := medianWaits(t, ruletest.Duel{Scenario: scenario, Auto: auto})
				hourly := medianWaits(t, ruletest.Duel{
					Scenario: scenario,
					Auto:     auto,
					Settings: []string{"options.hour-by-hour=true"},
				})
				t.Logf("auto %t: the median day has %d waits with flight plans, and %d hour by hour",
					auto, planned, hourly)
				if planned >= hourly {
					t.Error("flight plans save no wait")
				}
				// The median of a few days swings too far for this. Dawn Raid ends as soon as it is decided,
				// which leaves too few hours to save half of.
				if auto && ruletest.Duels() >= 20 && scenario == "channel-front" && 2*planned > hourly {
					t.Error("under STANDING auto, flight plans save less than half of the waits")
				}
			}
		})
	}
}

// TestWishesKeepADayToSixWaits has the bots send the wishes that their questions suggest, and no standing order.
func TestWishesKeepADayToSixWaits(t *testing.T) {
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			waits := medianWaits(t, ruletest.Duel{Scenario: scenario, Wishes: true})
			t.Logf("the median day has %d waits", waits)
			if scenario == "channel-front" && waits > 6 {
				t.Error("that is more than 6")
			}
		})
	}
}

func medianWaits(t *testing.T, duel ruletest.Duel) int {
	t.Helper()
	var waits []int
	for duel.Seed = range ruletest.Duels() {
		_, days := ruletest.Run(t, definition(), duel)
		for _, topics := range days {
			waits = append(waits, len(topics))
		}
	}
	return median(waits)
}

func median(list []int) int { return slices.Sorted(slices.Values(list))[len(list)/2] }
