package millennium

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// An impulseState is what lasts for one impulse.
type impulseState struct {
	N        int      `json:"n"`
	Attacked []hex    `json:"attacked,omitempty"` // by land
	Fought   []unitID `json:"fought,omitempty"`   // or have given a shift; all face up
	Retreats []hex    `json:"retreats,omitempty"` // where they have ended
	// Changes are the air results since the phasing side last wrote, by hex. They
	// may have made its orders stale.
	Changes map[hex][]result `json:"upsets,omitempty"`
	// News says that a reaction or information warfare has given the phasing side something to think over.
	News bool `json:"news,omitempty"`
}

// anywhere is the hex of a change that could affect any order, such as a reaction.
const anywhere hex = "anywhere"

func (i impulseState) clone() impulseState {
	changes := map[hex][]result{}
	maps.Copy(changes, i.Changes)
	i.Attacked = slices.Clone(i.Attacked)
	i.Fought = slices.Clone(i.Fought)
	i.Retreats = slices.Clone(i.Retreats)
	i.Changes = changes
	return i
}

// noteNews records that the phasing side has cause to be asked for its attacks again.
func noteNews(c ctx) {
	s := c.State()
	if s.config.asksNeedlessly || s.Impulse.News {
		return
	}
	now := s.Impulse.clone()
	now.News = true
	c.Emit(impulseChanged{To: now})
}

// noteChange records that the phasing side wrote its orders without knowing of a result.
func noteChange(c ctx, h hex, r result) {
	now := c.State().Impulse.clone()
	now.Changes[h] = append(slices.Clip(now.Changes[h]), r)
	c.Emit(impulseChanged{To: now})
}

// impulse asks for a side's second or third impulse.
type impulse struct {
	Seat seat `json:"seat"`
	N    int  `json:"n"`
}

func (t impulse) Run(c ctx) {
	if c.State().mayTakeImpulse(t.Seat, t.N) {
		c.Emit(impulseChanged{To: impulseState{N: t.N}})
		c.Ask(ask{Seat: t.Seat, Question: askImpulse{N: t.N}})
	}
}

// operations carries out an impulse: movement, the enemy's reaction, and combat.
type operations struct {
	Moves   []moveOrder `json:"marches,omitempty"`
	Attacks attackList  `json:"attacks"`
}

func (t operations) Run(c ctx) {
	s := c.State()
	own := t.Attacks.Step
	if s.Impulse.Changes[anywhere] != nil && len(t.Moves)+len(t.Attacks.List) > 0 {
		c.Tell(own.Seat, line(
			"Information warfare has changed the position since you wrote, so you are asked for this impulse again."))
		c.Then(impulse{Seat: own.Seat, N: own.Impulse})
		return
	}
	c.Emit(impulseChanged{To: impulseState{N: own.Impulse, News: s.Impulse.News}})
	s.board().movementStep(c, movement{Step: own, Moves: t.Moves})
	c.Then(offerStep{
		Step:  step{Seat: s.enemy(own.Seat), Impulse: own.Impulse, Kind: reactionStep},
		Live:  s.config.Options.LiveReaction,
		Moved: len(t.Moves) > 0,
	})
	if len(t.Attacks.List) > 0 {
		c.Then(t.Attacks)
	} else {
		wanted := t.Attacks.Reassess || s.config.Options.LiveReaction
		c.Then(offerStep{Step: own, Live: wanted, IfNews: !wanted && !s.config.asksNeedlessly})
	}
	c.Then(overstacking{}, impulse{Seat: own.Seat, N: own.Impulse + 1})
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
	f.Wishes = v.impulseWishes(q.N)
	v.board().describeMoves(v, q.step(v), f)
	v.attackChoices(q.step(v), f)
	f.Choices = append(f.Choices,
		"Send moves and attacks together; the enemy reacts between them. To be asked again after that, add REASSESS.")
	f.Choices = append(f.Choices, v.board().hints().declare...)
}

func (q askImpulse) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	tasks, problems := v.declarations(list)
	planned, more := q.plan(v, list)
	return append(tasks, planned), append(problems, more...)
}

func (q askImpulse) plan(v view, list []orders.Order) (t operations, problems []orders.Problem) {
	t.Moves, problems = v.planMoves(q.step(v), list)
	planned, more := v.planAttacks(q.step(v), list)
	t.Attacks = planned
	return t, append(problems, more...)
}

func orPass(texts []string) []string {
	if len(texts) == 0 {
		return pass
	}
	return texts
}
