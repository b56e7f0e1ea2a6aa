package supremacy

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/internal/ruletest"
)

var games = flag.Int("games", 5, "games of each scenario in the shared test")

func TestRuleCases(t *testing.T) { ruletest.Cases(t, definition(), "testdata/cases/*.txt") }

func TestSharedContract(t *testing.T) {
	ruletest.Subject[state, view]{
		Def:       definition(),
		Disguise:  disguise,
		Invariant: positionIsLegal,
		Variants:  variants,
	}.Play(t, *games)
}

func variants(string) [][]string {
	const (
		two   = `seats=["north","south"]`
		four  = `seats=["alliance","bloc","south","west"]`
		eight = `seats=["a","b","c","d","e","f","g","h"]`
	)
	return [][]string{
		{four, "turns=4"},
		{two, "turns=8", "start.tech=5", "options.second-sam-roll=true", "options.table-fire-power=true"},
		{eight, "turns=2"},
		{four, "turns=3", "options.one-by-one=true", "options.example-kill-points=true"},
		{
			two,
			"turns=8",
			"options.one-by-one=true",
			"options.late-unloading=true",
			"air-limit=5",
			"units.air.salary=400",
		},
	}
}

// disguise changes the other seats' waiting orders and tactics.
func disguise(s *state, from seat, r *rand.Rand) func() {
	filed := s.Orders
	chosen := s.Tactics
	s.Orders = maps.Clone(filed)
	s.Tactics = map[seat]tactics{from: chosen[from]}
	for _, who := range s.config.Seats {
		if who == from {
			continue
		}
		s.Tactics[who] = tactics{Usual: tactic{Targets: []unit{tank}, Stance: resist}}
		if len(filed) > 0 { // everybody knows whether the turn's orders are in
			s.Orders[who] = []string{fmt.Sprintf("build %d air in arden", r.IntN(9)), "attack ashport from akra"}
		}
	}
	return func() {
		s.Orders = filed
		s.Tactics = chosen
	}
}

func negative[K kind[K]](t tally[K]) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(t)), func(n int) bool { return n < 0 })
}

func positionIsLegal(s *state) error {
	for who, p := range s.Powers {
		switch {
		case !slices.Contains(s.config.Seats, who):
			return fmt.Errorf("%q is not a seat, but has %+v", who, p)
		case negative(p.Stock), p.Tech < 1, p.Tech > s.config.highestTech:
			return fmt.Errorf("%s is off a track: %+v", who, p)
		case s.aircraft(who) > s.config.AirLimit:
			return fmt.Errorf("%s has %d air units", who, s.aircraft(who))
		case p.Out && len(s.holdings(who)) > 0:
			return fmt.Errorf("%s is out, but holds %v", who, s.holdings(who))
		case !p.Out && s.config.board.checkDeclaration() != nil && !s.holdsHome(who):
			return fmt.Errorf("%s has no home, but is not out", who)
		}
	}
	if slices.ContainsFunc(s.Claims, func(c claim) bool { return c.isOpen() && len(c.Against) == 0 }) {
		return fmt.Errorf("an open claim is against nobody: %+v", s.Claims)
	}
	for p, t := range s.Territories {
		switch {
		case negative(t.Force), negative(t.Cargo), negative(t.Installations), negative(t.Ruins),
			t.Owner == nobody && t.Force.size() > 0,
			t.Sea && t.Force[navy] != t.Force.size(), !t.Sea && t.Force[navy] > 0,
			t.Owner == warlord && t.aircraft() > s.config.Warlords.AirLimit,
			s.config.carriers(t.Cargo, s.config.Transport.AirLoad) > t.Force[laden]:
			return fmt.Errorf("%s cannot be %+v", p, t)
		}
	}
	return nil
}
