package millennium

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/ruletest"
)

var games = flag.Int("games", 4, "games of each scenario in the shared test")

func TestRuleCases(t *testing.T) { ruletest.Cases(t, definition(), "testdata/cases/*.txt") }

func TestSharedContract(t *testing.T) {
	ruletest.Subject[state, view]{
		Def:       definition(),
		Disguise:  disguise,
		Invariant: countersAddUp,
		Variants:  variants,
	}.Play(t, *games)
}

func variants(scenario string) [][]string {
	c := load(scenario).config
	first := c.First
	second := load(scenario).enemy(c.First)
	options := []string{
		"turns=3",
		"extension-turns=1",
		"index=70",
		fmt.Sprintf("sides.%s.reserve-limit=1", first),
		fmt.Sprintf("sides.%s.sanctions=true", second),
	}
	for key := range c.source {
		if strings.HasPrefix(key, "options.") && key != "options.standard-air" {
			options = append(options, key+"=true")
		}
	}
	level := []string{
		"turns=3",
		"extension-turns=1",
		"random-events.special-1=[0,0]",
		"random-events.special-2=[0,0]",
		"random-events.special-3=[0,0]",
		"random-events.bad-weather=[34,56]",
		fmt.Sprintf("sides.%s.c4i=2", first),
		fmt.Sprintf("sides.%s.c4i=2", second),
	}
	if c.hexMap != nil {
		level = append(level, facilitiesAtTheFront(load(scenario).field(), second)...)
	}
	var usual []string
	if scenario == "long-summer" && *games < 10 {
		usual = []string{"turns=4"} // it is long, and NATO comes in turn 3
	}
	return [][]string{usual, options, level, {"turns=3", "options.standard-air=true"}}
}

// facilitiesAtTheFront returns settings that give a side a facility counter under each of its stacks.
func facilitiesAtTheFront(f field, who seat) (settings []string) {
	for i, h := range f.army(who).hexes() {
		const format = `facilities.Depot %d={side=%q,at=%q,worth=%d,shuffle="depots"}`
		settings = append(settings, fmt.Sprintf(format, i+1, who, h, i%3))
	}
	return settings
}

func load(scenario string) *state {
	s, err := engine.Rulesets{Ruleset()}.Scenario(scenario)
	if err != nil {
		panic(err)
	}
	state, _, err := newState(s.Values, rules.LatestRevision)
	if err != nil {
		panic(err)
	}
	return state
}

// disguise changes rolled stocks of weapons, and deals the hidden land units and facilities anew.
func disguise(s *state, from seat, r *rand.Rand) func() {
	weapons := maps.Clone(s.Weapons)
	land := maps.Clone(s.Land)
	lifted := maps.Clone(s.AirMovesUsed)
	facilities := s.Facilities
	s.Facilities = slices.Clone(facilities)
	for _, who := range s.seats() {
		if who == from {
			continue
		}
		if who == "iraq" || who == "red" && s.config.Powers["redmark"].Weapons.die {
			s.Weapons[who] = s.Weapons[who].plus(force{{Type: weapon}: 1 + r.IntN(5)})
		}
		s.AirMovesUsed[who] = r.IntN(2)
		hidden := s.field().army(who).where(func(p piece) bool { return !p.Seen })
		for i, j := range r.Perm(len(hidden)) {
			hidden[j].Reacted = r.IntN(2) == 0
			s.Land[hidden[i].id] = hidden[j].status
		}
		var faceDown []*facility
		for i, f := range s.Facilities {
			if f.Owner == who && !f.Identified {
				faceDown = append(faceDown, &s.Facilities[i])
			}
		}
		r.Shuffle(len(faceDown), func(i, j int) { faceDown[i].At, faceDown[j].At = faceDown[j].At, faceDown[i].At })
	}
	return func() {
		s.Weapons = weapons
		s.Land = land
		s.AirMovesUsed = lifted
		s.Facilities = facilities
	}
}

func countersAddUp(s *state) error {
	for who, side := range s.Sides {
		var want, got force
		for _, name := range side.Powers {
			p := s.config.Powers[name]
			want = want.plus(p.force(p.Initial)).plus(p.force(p.Reinforcements))
		}
		for where, units := range side.Units {
			got = got.plus(units)
			if len(units.only(func(k kind) bool { return units[k] < 0 })) > 0 {
				return fmt.Errorf("%s has %v in %s", who, units, where)
			}
		}
		if astray := got.minus(want).only(func(k kind) bool { return k.Type != weapon }); len(astray) > 0 {
			return fmt.Errorf("%s is out by %s", who, astray)
		}
		for _, nato := range []bool{false, true} {
			if side.Units[specialWeapons].ofClass(nato).size() > s.Weapons[who][kind{Type: weapon, NATO: nato}] {
				return fmt.Errorf("%s has more carriers than weapons", who)
			}
		}
		for _, p := range s.field().army(who) {
			if s.cell(p.hex()).terrain == sea || s.field().stack(s.enemy(who), p.hex()) != nil || p.Off != "" {
				return fmt.Errorf("%s cannot be in %s", p.name, p.hex())
			}
		}
		c4iOnTrack := side.C4I >= 0 && side.C4I <= s.config.highestC4I
		if s.defense(who) < 0 || side.Repairable < 0 || !c4iOnTrack || s.Index != s.config.onTrack(s.Index) {
			return fmt.Errorf("%s is off a track: %+v", who, side)
		}
	}
	return nil
}

// FuzzScenario checks that a scenario which passes its check can be begun.
func FuzzScenario(f *testing.F) {
	ruletest.FuzzScenario(f, Ruleset(), []string{"testdata/range.toml", "scenarios/iraq.toml"})
}
