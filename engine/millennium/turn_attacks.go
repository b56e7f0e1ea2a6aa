package millennium

import (
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// An attackList carries out a side's attacks in the order given. Why one is not made is
// told to that side alone, as the order itself is its secret.
type attackList struct {
	Step     step     `json:"step"`
	List     []action `json:"list"`
	Reassess bool     `json:"reassess,omitempty"`
}

func (t attackList) Run(c ctx) {
	if len(t.List) == 0 {
		if t.Reassess {
			c.Then(offerStep{Step: t.Step, Again: true})
		}
		return
	}
	s := c.State()
	next := t.List[0]
	allowed := s.mayFight(t.Step)
	if next.Air != nil {
		allowed = s.mayFly(t.Step)
	}
	var skip, pause string
	switch {
	case !allowed:
		skip = "Your C4I has fallen too low for this impulse."
	case next.Air != nil:
		skip, pause = t.attackByAir(c, *next.Air)
	default:
		skip, pause = t.attackByLand(c, *next.Land)
	}
	if pause != "" {
		var left []string
		for _, a := range t.List {
			left = append(left, a.Order)
		}
		c.Tell(t.Step.Seat, line("%s So play pauses before: %s.", pause, strings.Join(left, "; ")))
		c.Then(offerStep{Step: t.Step, Again: true})
		return
	}
	if skip != "" {
		c.Tell(t.Step.Seat, line("Not carried out: %s. %s", next.Order, skip))
	}
	t.List = t.List[1:]
	c.Then(t)
}

// attackByAir makes the attack, or says why it is skipped or why play pauses for new orders.
func (t attackList) attackByAir(c ctx, a airAttack) (skip, pause string) {
	s := c.State()
	if s.field().nothingToDestroy(a) {
		return "The target is destroyed already.", ""
	}
	skip, pause = s.board().judgeAir(s, a)
	if skip == "" && pause == "" {
		t.fly(c, a)
	}
	return skip, pause
}

// attackByLand does the same for a land attack.
func (t attackList) attackByLand(c ctx, asked battle) (skip, pause string) {
	s := c.State()
	b, skip, pause := s.board().judgeLand(s, asked)
	if skip != "" || pause != "" {
		return skip, pause
	}
	if !s.mayFly(t.Step) {
		b.Aid.Support = nil
	}
	lostShift := asked.Intensive != b.Intensive ||
		asked.Aid.Fleet != b.Aid.Fleet ||
		len(asked.Aid.Support) != len(b.Aid.Support)
	if lostShift {
		c.Tell(t.Step.Seat, line(
			"Not every shift that you ordered for %s is still to be had. The attack goes in with the rest.",
			b.Hex))
	}
	b.engage(c)
	return "", ""
}

func (t attackList) fly(c ctx, a airAttack) {
	if t.Step.Kind == reactionStep {
		noteNews(c)
	}
	completeMission(c, a.Seat, a.Mission, a.Units)
	var r result
	var removedFleet bool
	if a.Mission == specialWeapons {
		c.Emit(weaponsChanged{Seat: a.Seat, By: force{{Type: weapon, NATO: a.nato()}: -1}})
		r, removedFleet = a.detonate(c)
		r = "SW-" + r
	} else {
		r, removedFleet = declaredResult{Air: &a}.resolve(c)
	}

	aimedAtLandUnits := a.Mission == airToGround || a.Mission == specialWeapons
	if aimedAtLandUnits && !strings.HasSuffix(string(r), "N") {
		changed := a.Hex
		if t.Step.Kind == reactionStep {
			changed = anywhere
		}
		c.State().board().noteResult(c, changed, result(strings.ToLower(string(r))))
	}
	for _, later := range t.List[1:] {
		if removedFleet && later.Air != nil && later.Air.Hex == a.Hex {
			later.Air.Fleet = false
		}
	}
}

// An action is one attack, from the air or by land.
type action struct {
	Order string     `json:"order"`
	Air   *airAttack `json:"air,omitempty"`
	Land  *battle    `json:"land,omitempty"`
}

func (v view) planAttacks(s step, list []orders.Order) (attackList, []orders.Problem) {
	t := attackList{Step: s, Reassess: len(rules.WithVerb(list, "reassess")) > 0}
	left := v.available(s)
	var problems []orders.Problem
	for _, o := range rules.WithVerb(list, "strike", "bombard", "launch", "attack") {
		var refusal string
		next := action{Order: orders.Display(o.Text)}
		if o.Verb == "attack" {
			next.Land = &battle{}
			*next.Land, refusal = v.readBattle(o, left[closeSupport])
		} else {
			next.Air = &airAttack{}
			*next.Air, refusal = v.readAttack(o, left)
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		v.useUp(next, left)
		t.List = append(t.List, next)
	}
	return t, problems
}

// useUp brings a view that is being planned on, and the air units left, up to date with an attack.
// Later orders rely on what earlier ones say and use.
func (v *view) useUp(next action, left map[place]force) {
	v.Hexes = maps.Clone(v.Hexes)
	if a := next.Air; a != nil {
		left[a.Mission] = left[a.Mission].minus(a.Units)
		v.Hexes[a.Hex], _ = a.appliedTo(v.Hexes[a.Hex])
		if found, isNew := v.newFacility(*a); isNew {
			v.facilities = append(slices.Clip(v.facilities), found)
		}
		return
	}
	b := *next.Land
	left[closeSupport] = left[closeSupport].minus(b.Aid.Support)
	v.spend(b)
	v.Hexes[b.Hex], _ = b.appliedTo(v.Hexes[b.Hex])
}
