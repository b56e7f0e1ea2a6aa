package tabletop

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
)

func TestRuleCases(t *testing.T) { ruletest.Cases(t, definition(), "testdata/*.txt") }

// examples makes all that the forms' examples name, so that a careless player can use them.
const examples = `setup=['DECK events "Forced March" number 1 notes "Ops: 2", "Ambush" number 2, 9 x "Lull"', ` +
	`'DECK late-war 4 x "Lull", "Armistice"', 'TABLE combat d6 columns "1:1|3:1" 1-3 "AR|EX", 4+ "EX|DE"']`

func TestSharedContract(t *testing.T) {
	variants := func(string) [][]string {
		return [][]string{
			nil,
			{examples},
			{examples, `seats=["east","north","south"]`, "first=south"},
			{`seats=["a","b","c","d","e","f","g","south"]`},
		}
	}
	ruletest.Subject[state, view]{
		Def:       definition(),
		Disguise:  disguise,
		Invariant: pilesAreSound,
		Variants:  variants,
	}.Play(t, 12)
}

// disguise shuffles together all the cards of a deck whose faces the seat cannot see, and deals them back.
func disguise(s *state, from seat, r *rand.Rand) func() {
	truth := s.Decks
	s.Decks = map[string]deck{}
	for _, name := range rules.Keys(truth) {
		d := deck{}
		var hidden []cardID
		var places []place
		for _, where := range rules.Keys(truth[name]) {
			if where == faceUp || where == removed || where.kind() == "play" || where == handOf(from) {
				d[where] = truth[name][where]
				continue
			}
			hidden = append(hidden, truth[name][where]...)
			places = append(places, where)
		}
		r.Shuffle(len(hidden), func(i, j int) { hidden[i], hidden[j] = hidden[j], hidden[i] })
		for _, where := range places {
			n := len(truth[name][where])
			d.put(where, hidden[:n]...)
			hidden = hidden[n:]
		}
		s.Decks[name] = d
	}
	return func() { s.Decks = truth }
}

func pilesAreSound(s *state) error {
	var all []cardID
	for name, d := range s.Decks {
		all = append(all, d.all()...)
		for where, pile := range d {
			if slices.Contains(pile, unseen) || where != top && !slices.IsSorted(pile) {
				return fmt.Errorf("%s of %s holds %v", where, name, pile)
			}
		}
	}
	slices.Sort(all)
	if kinds := len(slices.Compact(all)); kinds != len(s.Cards) {
		return fmt.Errorf("%d kinds of card were made, but the decks hold %d", len(s.Cards), kinds)
	}
	return nil
}

func FuzzScenario(f *testing.F) {
	ruletest.FuzzScenario(f, Ruleset(), []string{"scenarios/tabletop.toml"})
}
