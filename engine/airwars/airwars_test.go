package airwars

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
)

var games = flag.Int("games", 4, "games of each scenario in the shared test")

func TestRuleCases(t *testing.T) { ruletest.Cases(t, definition(), "testdata/cases/*.txt") }

func TestSharedContract(t *testing.T) {
	ruletest.Subject[state, view]{
		Def:       definition(),
		Disguise:  disguise,
		Invariant: invariant,
		Variants:  variants,
	}.Play(t, *games)
}

func variants(scenario string) [][]string {
	var usual []string
	withOwnersCards := append(ownersCards(), "days=2", "hours=5")
	if scenario == "channel-front" && *games < 10 {
		usual = []string{"days=2"}
		withOwnersCards = append(withOwnersCards, "days=1", "hours=4")
	}
	return [][]string{
		usual,
		{"days=2", "options.hour-by-hour=true", "options.fighter-bombers-as-bombers=true"},
		{"days=2", "tables.bombing=- - B B B B", "tables.fighter=- - - - - A", "sides.intruder.command=1"},
		withOwnersCards,
	}
}

// ownersCards gives both sides cards that are composed of effects, and one that is a text.
func ownersCards() []string {
	var settings []string
	for _, who := range seats {
		settings = append(settings, fmt.Sprintf("sides.%s.command=5", who)) // so that most are picked
		for name, keys := range map[string]string{
			"Gale": `when="immediate", effects.1={effect="speed", amount=-1, both=true, if.hours=[2, 3]},` +
				`effects.2={effect="abort", amount=1}, effects.3={effect="no-take-off", in="A1-B3", lasts="hour"}`,
			"Tanks": `when="planning", effects.1={effect="endurance", amount=1, lasts="3 hours"},` +
				`effects.2={effect="extra-sorties"}, effects.3={effect="command", amount=1, if.role="attacker"}`,
			"Moles": `when="flying", effects.1={effect="destroy", amount=1, enemy=true, near=2},` +
				`effects.2={effect="discard", amount=1, enemy=true}, effects.3={effect="draw", amount=1}`,
			"Bounce": `when="combat", effects.1={effect="no-air-combat", enemy=true},` +
				`effects.2={effect="table", table="bombing", results="- - - B B B"}`,
			"Ruse": `when="flying", text="Do as you please.", effects.1={effect="evade"}`,
		} {
			settings = append(settings, fmt.Sprintf(`cards.%s.%s={after="reshuffle", %s}`, who, name, keys))
		}
	}
	return settings
}

func invariant(s *state) error { return errors.Join(legal(s), askedOnPublicGrounds(s)) }

// legal reports a position that breaks a rule which holds at every question.
func legal(s *state) error {
	all := s.force()
	for _, u := range all {
		onMap := slices.Contains([]whereabouts{airborne, based, onGround}, u.Where)
		switch {
		case onMap != s.config.grid.holds(u.At), onMap && u.flies() == (u.Where == onGround):
			return fmt.Errorf("%s cannot be in %q at %q", u, u.Where, u.At)
		case u.Where == airborne && (s.Hour == 0 || s.deadline(u) < s.Hour):
			return fmt.Errorf("%s should have landed or crashed", u)
		case u.isDecoy() && u.Revealed:
			return fmt.Errorf("%s is revealed, and still on the map", u)
		case u.Where == onGround, u.Where == based && s.capacity(u.side, u.At) > 0:
			if cause := s.obstacle(u, u.At, all); cause != "" {
				return fmt.Errorf("%s: %s", u, cause)
			}
		}
	}
	for _, who := range seats {
		cards := slices.Concat(s.Secrets[who].Hand, s.Sides[who].Spent, s.Sides[who].ToReshuffle)
		slices.Sort(cards)
		if len(slices.Compact(slices.Clone(cards))) != len(cards) || len(without(cards, s.config.deck(who)...)) > 0 {
			return fmt.Errorf("%s has the cards %v out of its deck", who, cards)
		}
		if stray := without(rules.Keys(s.Secrets[who].Readied), s.Secrets[who].Hand...); len(stray) > 0 {
			return fmt.Errorf("%s has readied %v, and does not hold it", who, stray)
		}
	}
	return nil
}
