package nthfleet

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// raidsOn returns the enemy's strikes and hunts.
func (v view) raidsOn() force { return v.Airborne.of(v.enemy(v.seat)).flying(strike, hunt) }

// capBases returns the seat's bases that have CAP.
func (v view) capBases() []place { return v.Airborne.of(v.seat).flying(onCAP).bases() }

// raidedCAP returns those of them that are themselves the target of a raid.
func (v view) raidedCAP() []place {
	targets := v.raidsOn().targets()
	return slices.DeleteFunc(v.capBases(), func(base place) bool { return !slices.Contains(targets, base) })
}

// defense settles which CAP meets which raid.
type defense struct{}

func (defense) Run(c ctx) { c.State().board().assignCAP(c) }

// askDefense asks which CAP meets which raid, where the players keep the board.
type askDefense struct{}

func (q askDefense) Form(v view) rules.Form {
	raiders := v.raidsOn()
	var choices []string
	for _, d := range raiders.duties() {
		choices = append(choices, fmt.Sprintf("Enemy %s: %s.", d, raiders.on(d)))
	}
	for _, base := range v.capBases() {
		patrol := v.Airborne.on(duty{Side: v.seat, Mission: onCAP, Target: base})
		choices = append(choices, fmt.Sprintf("Your CAP over %s: %s.", base, prose.Join(patrol)))
	}
	return rules.Form{
		Facts:  map[string]int{"turn": v.Turn, "raids": len(raiders.targets())},
		Narrow: v.narrowDefense,
		Form: report.Form{
			Topic: "defense",
			Prompt: "Say which CAP meets which raid, as your board allows. " +
				"Each base's CAP can meet one; PASS lets all through.",
			Choices:  choices,
			Examples: []string{orders.Display(defendOrder(raiders[0].Target, v.capBases()[0]))},
			Default:  q.Bot(v, nil),
		},
	}
}

// narrowDefense keeps the bases of a wish that have CAP.
func (v view) narrowDefense(wish orders.Order) string {
	if wish.Verb != "defend" {
		return wish.Text
	}
	var bases []place
	for _, word := range wish.Words("base") {
		base, refusal := lookUp(word, "a base of yours with CAP", v.capBases())
		if refusal == "" {
			bases = append(bases, base)
		}
	}
	if len(bases) == 0 {
		return ""
	}
	return defendOrder(place(wish.Word("target")), bases...)
}

func (askDefense) Plan(v view, answer []orders.Order) (tasks []task, problems []orders.Problem) {
	busy := map[place]bool{}
	for _, o := range answer {
		if o.Verb != "defend" {
			continue
		}
		target, refusal := lookUp(o.Word("target"), "the target of a raid", v.raidsOn().targets())
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
			continue
		}
		for _, word := range o.Words("base") {
			base, refusal := lookUp(word, "a base of yours with CAP", v.capBases())
			switch {
			case refusal != "":
				problems = append(problems, o.Refuse("%s", refusal))
			case busy[base]:
				problems = append(problems, o.Refuse("The CAP of %s can meet one raid in an activation. Name it once.",
					base))
			}
			busy[base] = true
			tasks = append(tasks, guard{Base: base, Target: target})
		}
	}
	return tasks, problems
}

func (askDefense) Bot(v view, _ *rand.Rand) []string {
	var texts []string
	for _, base := range v.raidedCAP() {
		texts = append(texts, defendOrder(base, base))
	}
	if len(texts) == 0 {
		return []string{"pass"}
	}
	return texts
}

func defendOrder(target place, bases ...place) string {
	return inOrders("defend " + string(target) + " from " + prose.Spell(bases))
}

// guard is the defender's word that a base's CAP can reach a raid.
type guard struct {
	Base   place `json:"base"`
	Target place `json:"target"`
}

func (t guard) Run(c ctx) {
	s := c.State()
	c.Emit(guarded(t))
	c.Announce(prose.Line("%s declares that the CAP of %s meets the raid on %s.",
		s.name(s.Bases[t.Base].Side), t.Base, t.Target))
}
