package millennium

import (
	"fmt"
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
func (o openState) mayFly(s step) bool {
	return s.Impulse <= o.Sides[s.Seat].C4I || s.Impulse == 1 && s.Kind == combatStep
}

// mayTakeImpulse reports whether a side may begin an impulse. It has as many as its C4I level, and always one.
func (o openState) mayTakeImpulse(who seat, n int) bool { return n <= max(1, o.Sides[who].C4I) }

// mayFight reports whether a side may attack by land in an impulse that it has begun.
func (o openState) mayFight(s step) bool { return o.mayFly(s) || !o.config.c4iLimitsLandAttacks }

// available returns the air units that could act in the step, by box.
func (o openState) available(s step) map[place]force {
	available := map[place]force{}
	for _, box := range []place{airToGround, airToNaval, bombardment, closeSupport, specialWeapons} {
		if o.mayFly(s) && (s.Kind == combatStep || box == airToGround || box == airToNaval) {
			available[box] = o.Sides[s.Seat].Units[box]
		}
	}
	return available
}

func (o openState) countAvailable(s step) int {
	n := 0
	for _, units := range o.available(s) {
		n += units.size()
	}
	return n
}

// offerStep asks a side what it does in a step, if it plainly could do something.
type offerStep struct {
	Step  step `json:"step"`
	Live  bool `json:"live,omitempty"` // STANDING auto does not answer it
	Again bool `json:"again,omitempty"`
	Moved bool `json:"moved,omitempty"` // the enemy has, on the players' map
	// IfNews says that the side has just passed over these attacks, so only news can change its mind.
	IfNews bool `json:"if-news,omitempty"`
}

func (t offerStep) Run(c ctx) {
	// Whether a side is asked is public, so only what is public may decide it.
	f := c.State().view("").field
	who := t.Step.Seat
	if t.Step.Kind == combatStep && !f.mayFight(t.Step) {
		return
	}
	if f.countAvailable(t.Step) == 0 && !f.board().mayActByLand(f, t) {
		return
	}
	if t.IfNews && !f.Impulse.News {
		c.Tell(who, line("You ordered no attack and the enemy did not react, so your impulse ends."))
		return
	}
	if t.Step.Kind == combatStep && f.Impulse.Changes != nil {
		now := f.Impulse.clone()
		now.Changes = nil
		c.Emit(impulseChanged{To: now})
	}
	c.Ask(ask{Seat: who, Question: askAttacks(t)})
}

// askAttacks is the question of a reaction step, or of a combat step that has no orders yet.
type askAttacks offerStep

func (q askAttacks) Form(v view) rules.Form {
	f := v.form(string(q.Step.Kind), fmt.Sprintf("It is the combat step of your impulse %d. Order your attacks.",
		q.Step.Impulse))
	if q.Step.Kind == reactionStep {
		f.Prompt = fmt.Sprintf("The enemy's movement in its impulse %d is over. Do you react before any attacks?",
			q.Step.Impulse)
		v.board().describeMoves(v, q.Step, &f)
		f.Wishes = v.board().hints().wishes.defending
	}
	v.attackChoices(q.Step, &f)
	f.Default = pass
	f.Live = q.Live
	f.Again = q.Again
	f.Facts["impulse"] = q.Step.Impulse
	f.Facts["units"] = v.countAvailable(q.Step)
	return f
}

// attackChoices adds a step's attacks to a form.
func (v view) attackChoices(s step, f *rules.Form) {
	hints := v.board().hints()
	available := v.available(s)
	for _, box := range missions {
		units := available[box]
		if len(units) == 0 || box == closeSupport {
			continue
		}
		verb := strings.ToUpper(missionVerbs[box])
		f.Choices = append(f.Choices, fmt.Sprintf("%s from %s, each unit once a turn: %s.", verb, box, units))
		if target := v.board().exampleTarget(v, box); target != "" {
			example := fmt.Sprintf("%s %s with %s%s", verb, target, units.first(1), hints.exampleFacts[box])
			f.Examples = append(f.Examples, example)
		}
	}
	if len(available[airToGround])+len(available[bombardment]) > 0 {
		f.Choices = append(f.Choices, hints.airFacts...)
	}
	if s.Kind != combatStep {
		return
	}

	choice := hints.attack
	if units := available[closeSupport]; len(units) > 0 {
		choice += fmt.Sprintf(" Add support for a column, from: %s.", units)
	}
	f.Choices = append(f.Choices, choice)
	f.Examples = append(f.Examples, v.board().exampleAttack(v))
}

func (q askAttacks) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.declarations(list)
	moves, refused := v.planMoves(q.Step, list)
	planned, more := v.planAttacks(q.Step, list)
	if planned.Reassess && len(planned.List)+len(more) == 0 {
		more = append(more, rules.WithVerb(list, "reassess")[0].Refuse(
			"REASSESS follows an attack. Add one, or send PASS."))
	}
	return append(tasks, movement{Step: q.Step, Moves: moves}, planned), slices.Concat(problems, refused, more)
}
