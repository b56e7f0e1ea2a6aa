package millennium

import (
	"fmt"
	"strings"
)

// attacks carries out a side's attacks in the order given. Why one is not made is
// told to that side alone, as the order itself is its secret.
type attacks struct {
	Step     step     `json:"step"`
	List     []action `json:"list"`
	Reassess bool     `json:"reassess,omitempty"`
}

func (t attacks) Run(c ctx) {
	if len(t.List) == 0 {
		if t.Reassess {
			c.Then(offer{Step: t.Step, Again: true})
		}
		return
	}
	s := c.State()
	next := t.List[0]
	var skip, pause string
	switch {
	case !s.mayFly(t.Step):
		skip = "Your C4I has fallen too low for this impulse."
	case next.Air != nil:
		skip, pause = s.judgeAir(*next.Air)
		if skip+pause == "" {
			t.fly(c, *next.Air)
		}
	default:
		var b battle
		b, skip, pause = s.judgeLand(*next.Land)
		if skip+pause == "" {
			if asked := *next.Land; asked.Intensive != b.Intensive || asked.Aid.Fleet != b.Aid.Fleet || len(asked.Aid.Support) != len(b.Aid.Support) {
				c.Tell(t.Step.Seat, line(
					"Not every shift that you ordered for %s is still to be had. The attack goes in with the rest.",
					b.Hex))
			}
			b.engage(c)
		}
	}
	if pause != "" {
		var left []string
		for _, a := range t.List {
			left = append(left, a.Order)
		}
		c.Tell(t.Step.Seat, line("%s So play pauses before: %s.", pause, strings.Join(left, "; ")))
		c.Then(offer{Step: t.Step, Again: true})
		return
	}
	if skip != "" {
		c.Tell(t.Step.Seat, line("Not carried out: %s. %s", next.Order, skip))
	}
	t.List = t.List[1:]
	c.Then(t)
}

func (t attacks) fly(c ctx, a attack) {
	complete(c, a.Seat, a.Mission, a.Units)
	var r result
	var removedFleet bool
	if a.Mission == specialWeapons {
		c.Emit(weaponsChanged{Seat: a.Seat, By: force{{Type: weapon, NATO: a.nato()}: -1}})
		r, removedFleet = a.detonate(c)
		r = "SW-" + r
	} else {
		r, removedFleet = reading{Air: &a}.resolve(c)
	}
	if hitLand := a.Mission == airToGround || a.Mission == specialWeapons; hitLand && !strings.HasSuffix(string(r), "N") && !c.State().mapped() {
		if t.Step.Kind == reactionStep {
			a.Hex = anywhere
		}
		upset(c, a.Hex, result(strings.ToLower(string(r))))
	}
	for _, later := range t.List[1:] {
		if removedFleet && later.Air != nil && later.Air.Hex == a.Hex {
			later.Air.Fleet = false
		}
	}
}

// judgeAir says why an air attack should now be skipped, or should wait for new orders.
func (s *state) judgeAir(a attack) (skip, pause string) {
	v := s.view(a.Seat)
	known := s.Hexes[a.Hex]
	_, agree := a.over(known)
	switch {
	case a.pointless(known):
		return "The target is destroyed already.", ""
	case v.mapped() && a.IfEffective && !v.stack(v.enemy(a.Seat), a.Hex).any(effective):
		return "No effective enemy unit is left there.", ""
	case v.mapped():
		return v.noTarget(a), ""
	case a.Mission == airToNaval && !a.Fleet:
		return "The fleet has gone.", ""
	case a.IfEffective && s.Impulse.Upsets[a.Hex] != nil:
		return "The hex has been hit already.", ""
	case !agree && !a.Corrected: // the enemy's reaction has said otherwise
		return "", contradiction(a.Hex, known)
	}
	return "", ""
}

// judgeLand brings a battle's facts up to date, or says why it should be skipped
// or should wait for new orders.
func (s *state) judgeLand(t battle) (_ battle, skip, pause string) {
	if s.mapped() {
		// The condition sees only what its side knows: no hidden defender, and not their supply.
		v := s.view(t.Seat)
		known, obstacle := v.muster(t)
		known.Aid.Pay *= boolInt(known.Aid.Pay <= v.purse(t.Seat))
		column, sum, _ := v.column(known, v.groundAt(t.Hex, t.survey))
		switch {
		case obstacle != "":
			return t, obstacle, ""
		case t.Least > 0 && v.stack(v.enemy(t.Seat), t.Hex).any(piece.hidden):
			return t, "You have not seen the defenders, so its odds cannot be judged.", ""
		case column < t.Least:
			return t, fmt.Sprintf("The odds are too low: %s.", sum), ""
		}
		t, _ = s.field().muster(t)
		return t, "", ""
	}
	if _, agree := t.over(s.Hexes[t.Hex]); !agree && !t.Corrected {
		return t, "", contradiction(t.Hex, s.Hexes[t.Hex])
	}
	hits := s.Impulse.Upsets[t.Hex]
	switch {
	case s.Impulse.Upsets[anywhere] != nil:
		return t, "", "The enemy's reaction may have changed the strengths."
	case hits == nil:
		return t, "", ""
	}
	defense, given := t.Instead[hits[0]]
	if !given && !strings.HasPrefix(string(hits[0]), "sw-") {
		defense, given = t.Instead[""]
	}
	t.Defense = defense
	switch {
	case !given || len(hits) > 1:
		return t, "", fmt.Sprintf("The air attack has changed the defense of %s.", t.Hex)
	case defense == 0:
		return t, "No defense is left.", ""
	}
	return t, "", ""
}
