package millennium

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A step is a part of an impulse in which one side acts.
type step struct {
	Seat    seat     `json:"seat"`
	Impulse int      `json:"impulse"`
	Kind    stepKind `json:"kind"`
}

// A stepKind is also the topic of the step's question.
type stepKind string

const (
	reactionStep stepKind = "reaction"
	combatStep   stepKind = "combat"
)

// mayFly applies the limits under the rulebook's heading C4I, at the current level.
func (b board) mayFly(s step) bool {
	return s.Impulse <= b.Sides[s.Seat].C4I || s.Impulse == 1 && s.Kind == combatStep
}

// available returns the air units that could act in the step, by box.
func (b board) available(s step) map[place]force {
	available := map[place]force{}
	for _, box := range []place{airToGround, airToNaval, bombardment, closeSupport, specialWeapons} {
		if b.mayFly(s) && (s.Kind == combatStep || box == airToGround || box == airToNaval) {
			available[box] = b.Sides[s.Seat].Units[box]
		}
	}
	return available
}

func (b board) countAvailable(s step) int {
	n := 0
	for _, units := range b.available(s) {
		n += units.size()
	}
	return n
}

// offer asks a side what it does in a step, if it plainly could do something.
type offer struct {
	Step  step `json:"step"`
	Live  bool `json:"live,omitempty"` // STANDING auto does not answer it
	Again bool `json:"again,omitempty"`
	Moved bool `json:"moved,omitempty"` // the enemy has, on the players' map
}

func (t offer) Run(c ctx) {
	f := c.State().view("").field
	who := t.Step.Seat // only what is public may decide
	fresh := func(p piece) bool { return !p.Disrupted && (p.hidden() || !slices.Contains(f.Impulse.Fought, p.id)) }
	able := f.countAvailable(t.Step) > 0 || !f.mapped() && (t.Live || t.Again || t.Moved)
	if t.Step.Kind == reactionStep {
		able = able || f.army(who).any(func(p piece) bool { return !p.Disrupted && !f.inZOC(who, p.hex()) })
	} else {
		able = f.mayFly(t.Step) && (able || f.army(who).where(fresh).any(func(p piece) bool {
			return f.army(f.enemy(who)).any(func(e piece) bool { return e.hex().Distance(p.hex()) == 1 })
		}))
	}
	if !able {
		return
	}
	if t.Step.Kind == combatStep && f.Impulse.Upsets != nil {
		now := f.Impulse.clone()
		now.Upsets = nil
		c.Emit(impulseChanged{To: now})
	}
	c.Ask(ask{Seat: who, Question: askAttacks(t)})
}

type askAttacks offer

func (q askAttacks) Form(v view) rules.Form {
	f := v.form(string(q.Step.Kind), fmt.Sprintf("It is the combat step of your impulse %d. Order your attacks.",
		q.Step.Impulse))
	if q.Step.Kind == reactionStep {
		f.Prompt = fmt.Sprintf("The enemy has moved in its impulse %d. Do you react before it attacks?", q.Step.Impulse)
		v.moveChoices(q.Step, &f)
	}
	v.attackChoices(q.Step, &f)
	f.Default = pass
	f.Live = q.Live
	f.Again = q.Again
	f.Facts["impulse"] = q.Step.Impulse
	f.Facts["units"] = v.countAvailable(q.Step)
	return f
}

// airOrders shows how each box is ordered, and what is declared with it on the players' map.
var airOrders = map[place][2]string{
	airToGround:    {"STRIKE 1412 with %s", " on rough no-hq"},
	airToNaval:     {"STRIKE 0920 fleet with %s"},
	bombardment:    {"BOMBARD 1508 bridge with %s", " on plain"},
	specialWeapons: {"LAUNCH 1716 with %s", " on near-town empty"},
}

func (v view) attackChoices(s step, f *rules.Form) {
	available := v.available(s)
	for _, box := range missions {
		units := available[box]
		form := airOrders[box]
		if len(units) == 0 || box == closeSupport {
			continue
		}
		if v.mapped() {
			form[1] = ""
		}
		verb, _, _ := strings.Cut(form[0], " ")
		f.Choices = append(f.Choices, fmt.Sprintf("%s from %s, each unit once a turn: %s.", verb, box, units))
		f.Examples = append(f.Examples, fmt.Sprintf(form[0]+form[1], units.first(1)))
	}
	if !v.mapped() && len(available[airToGround])+len(available[bombardment]) > 0 {
		f.Choices = append(f.Choices,
			"State a hex's terrain the first time. "+
				"For the air, add fort if it is fortified, and hq if an effective enemy HQ is in it or next to it.")
	}
	if s.Kind != combatStep {
		return
	}
	choice := "ATTACK a hex by raid, assault or air-land-battle, giving both strengths. HELP attack lists the shifts."
	example := "ATTACK 1310 assault 16 v 4 on town"
	if v.mapped() {
		choice = "ATTACK a hex by raid, assault or air-land-battle, with all your units next to it or those that you name."
		example = "ATTACK 1310 raid if 3/1 advance"
	}
	if units := available[closeSupport]; len(units) > 0 {
		choice += fmt.Sprintf(" Add support for a column, from: %s.", units)
	}
	f.Choices = append(f.Choices, choice)
	f.Examples = append(f.Examples, example)
}

func (q askAttacks) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.declarations(list)
	marches, refused := v.planMoves(q.Step, list)
	planned, more := v.planAttacks(q.Step, list)
	if planned.Reassess && len(planned.List)+len(more) == 0 {
		more = append(more, rules.WithVerb(list, "reassess")[0].Refuse(
			"REASSESS follows an attack. Add one, or send PASS."))
	}
	return append(tasks, movement{Step: q.Step, Marches: marches}, planned), slices.Concat(problems, refused, more)
}

func (q askAttacks) Bot(v view, r *rand.Rand) []string {
	if q.Step.Kind == reactionStep && r.IntN(3) > 0 {
		return pass
	}
	return orPass(v.botStep(q.Step, false, r))
}

// An action is one attack, from the air or by land.
type action struct {
	Order string  `json:"order"`
	Air   *attack `json:"air,omitempty"`
	Land  *battle `json:"land,omitempty"`
}

func (v view) planAttacks(s step, list []orders.Order) (attacks, []orders.Problem) {
	t := attacks{Step: s, Reassess: len(rules.WithVerb(list, "reassess")) > 0}
	left := v.available(s)
	// Later orders rely on what earlier ones say and use.
	v.Hexes = maps.Clone(v.Hexes)
	var problems []orders.Problem
	for _, o := range rules.WithVerb(list, "strike", "bombard", "launch", "attack") {
		var refusal string
		next := action{Order: orders.Display(o.Text)}
		if o.Verb == "attack" {
			var b battle
			b, refusal = v.readBattle(o, left[closeSupport])
			if refusal == "" {
				next.Land = &b
				left[closeSupport] = left[closeSupport].minus(b.Aid.Support)
				v.spend(b)
				v.Hexes[b.Hex], _ = b.over(v.Hexes[b.Hex])
			}
		} else {
			var a attack
			a, refusal = v.readAttack(o, left)
			if refusal == "" {
				next.Air = &a
				left[a.Mission] = left[a.Mission].minus(a.Units)
				v.Hexes[a.Hex], _ = a.over(v.Hexes[a.Hex])
			}
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		} else {
			t.List = append(t.List, next)
		}
	}
	return t, problems
}
