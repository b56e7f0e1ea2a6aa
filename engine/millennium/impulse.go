package millennium

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// An impulseState is what lasts for one impulse.
type impulseState struct {
	N        int      `json:"n"`
	Attacked []hex    `json:"attacked,omitempty"` // by land
	Fought   []unitID `json:"fought,omitempty"`   // or have given a shift; all face up
	// Upsets are the air results since the phasing side last wrote, by hex. They
	// may have made its orders stale.
	Upsets map[hex][]result `json:"upsets,omitempty"`
}

// anywhere is the hex of an upset that could change any order, such as a reaction.
const anywhere hex = "anywhere"

func (i impulseState) clone() impulseState {
	upsets := map[hex][]result{}
	maps.Copy(upsets, i.Upsets)
	return impulseState{N: i.N, Attacked: slices.Clone(i.Attacked), Fought: slices.Clone(i.Fought), Upsets: upsets}
}

func upset(c ctx, h hex, r result) {
	now := c.State().Impulse.clone()
	now.Upsets[h] = append(slices.Clip(now.Upsets[h]), r)
	c.Emit(impulseChanged{To: now})
}

// impulse asks for a side's second or third impulse. A side has as many as its
// C4I level, and always one.
type impulse struct {
	Seat seat `json:"seat"`
	N    int  `json:"n"`
}

func (t impulse) Run(c ctx) {
	if c.State().mayFly(step{Seat: t.Seat, Impulse: t.N, Kind: combatStep}) {
		c.Emit(impulseChanged{To: impulseState{N: t.N}})
		c.Ask(ask{Seat: t.Seat, Question: askImpulse{N: t.N}})
	}
}

// operations carries out an impulse: movement, the enemy's reaction, and combat.
type operations struct {
	Marches []march `json:"marches,omitempty"`
	Attacks attacks `json:"attacks"`
}

func (t operations) Run(c ctx) {
	s := c.State()
	own := t.Attacks.Step
	if s.Impulse.Upsets[anywhere] != nil && len(t.Marches)+len(t.Attacks.List) > 0 {
		c.Tell(own.Seat, line(
			"Information warfare has changed the position since you wrote, so you are asked for this impulse again."))
		c.Then(impulse{Seat: own.Seat, N: own.Impulse})
		return
	}
	c.Emit(impulseChanged{To: impulseState{N: own.Impulse}})
	if own.Impulse == 1 && s.mapped() {
		c.Emit(tracesCleared{})
	}
	movement{Step: own, Marches: t.Marches}.Run(c)
	if s.mapped() {
		fallout(c, own.Seat)
	}
	c.Then(offer{
		Step:  step{Seat: s.enemy(own.Seat), Impulse: own.Impulse, Kind: reactionStep},
		Live:  s.config.Options.LiveReaction,
		Moved: len(t.Marches) > 0,
	})
	if len(t.Attacks.List) > 0 {
		c.Then(t.Attacks)
	} else {
		c.Then(offer{Step: own, Live: t.Attacks.Reassess || s.config.Options.LiveReaction})
	}
	c.Then(congestion{}, impulse{Seat: own.Seat, N: own.Impulse + 1})
}

// askImpulse takes an impulse's moves and attacks in one mail.
type askImpulse struct {
	N int `json:"n"`
}

func (q askImpulse) step(v view) step { return step{Seat: v.seat, Impulse: q.N, Kind: combatStep} }

func (q askImpulse) Form(v view) rules.Form {
	f := v.form("impulse", fmt.Sprintf("It is your impulse %d of %d: movement, then combat.", q.N, max(1, v.own().C4I)))
	q.describe(v, &f)
	f.Facts["impulse"] = q.N
	return f
}

// describe adds an impulse's choices to a form.
func (q askImpulse) describe(v view, f *rules.Form) {
	f.Default = pass
	v.moveChoices(q.step(v), f)
	v.attackChoices(q.step(v), f)
	f.Choices = append(f.Choices,
		"Attacks are made in the order written, after the enemy's reaction. "+
			"REASSESS asks you again after them, or, with none, after the reaction.")
	if !v.mapped() {
		f.Choices = append(f.Choices, declareHint)
	}
}

func (v view) moveChoices(s step, f *rules.Form) {
	if !v.mapped() {
		f.Choices = append(f.Choices, "MOVE passes a move on to the other side's map, unchecked.")
		f.Examples = append(f.Examples, "MOVE 1-Arm to 1210")
		return
	}
	movers := v.movers(s)
	if s.Kind == reactionStep {
		f.Choices = append(f.Choices, fmt.Sprintf("MOVE, at half speed and once a turn: %s.", movers))
	} else {
		f.Choices = append(f.Choices,
			"MOVE any of your units. Sortie finds the cheapest path; via names hexes to go through.")
	}
	g := v.going(v.seat)
	for _, p := range movers.where(piece.ashore) {
		at := v.cell(p.hex())
		for _, e := range at.edges {
			if cost := g.byLand(p, at)(at, e); cost > 0 && cost <= v.allowance(p, s.Kind == reactionStep) && v.room(v.seat, e.to.hex) > 0 {
				f.Examples = append(f.Examples, fmt.Sprintf("MOVE %s to %s", p.name, e.to.hex))
				return
			}
		}
	}
}

func (q askImpulse) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.declarations(list)
	planned, more := q.plan(v, list)
	return append(tasks, planned), append(problems, more...)
}

func (q askImpulse) plan(v view, list []orders.Order) (t operations, problems []orders.Problem) {
	t.Marches, problems = v.planMoves(q.step(v), list)
	planned, more := v.planAttacks(q.step(v), list)
	t.Attacks = planned
	return t, append(problems, more...)
}

func (q askImpulse) Bot(v view, r *rand.Rand) []string {
	return orPass(v.botStep(q.step(v), true, r))
}

func orPass(texts []string) []string {
	if len(texts) == 0 {
		return pass
	}
	return texts
}
