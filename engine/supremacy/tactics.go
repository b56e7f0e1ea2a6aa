package supremacy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A stance is whether a defender spends supplies.
type stance string

const (
	defend stance = "defend"
	resist stance = "resist"
)

// A tactic is a side's choices at Step A.
type tactic struct {
	Targets []unit `json:"targets,omitempty"`
	Stance  stance `json:"stance,omitempty"`
}

// tactics are a seat's choices for all the battles of a round.
type tactics struct {
	Usual   tactic           `json:"usual"`
	Special map[place]tactic `json:"special,omitempty"` // by the territory attacked
}

func (t tactics) in(field place) tactic {
	special := t.Special[field]
	return tactic{
		Targets: slices.Concat(special.Targets, t.Usual.Targets),
		Stance:  cmp.Or(special.Stance, t.Usual.Stance),
	}
}

// A front is a battle that is about to be fought, as both sides are shown it.
type front struct {
	Attacker  seat  `json:"attacker"`
	Defender  seat  `json:"defender"`
	To        place `json:"to"`
	Attackers force `json:"attackers"`
	Defenders force `json:"defenders"`
}

func (f front) repeats(other front) bool {
	sameUnits := maps.Equal(f.Attackers, other.Attackers) && maps.Equal(f.Defenders, other.Defenders)
	return f.Attacker == other.Attacker && f.To == other.To && sameUnits
}

func (v view) describeFront(f front) string {
	switch v.seat {
	case f.Attacker:
		return fmt.Sprintf("%s: you attack with %s, against %s.", f.To, f.Attackers, f.Defenders)
	case f.Defender:
		return fmt.Sprintf("%s: %s attacks with %s, and you have %s.",
			f.To, v.name(f.Attacker), f.Attackers, f.Defenders)
	default:
		return fmt.Sprintf("%s: %s attacks too, with %s. Whoever takes it first must defend it.",
			f.To, v.name(f.Attacker), f.Attackers)
	}
}

// stepA plays "Identify Primary Target" and "Resist", for all of a round's battles at once.
// It asks only the seats that have a choice.
type stepA struct {
	Seats []seat `json:"seats"`
}

func (t stepA) Run(c ctx) {
	s := c.State()
	var all []front
	for _, who := range inPlay(c, t.Seats) {
		all = append(all, acting(c, who).fronts(grammar.Parse(s.Orders[who]...))...)
	}
	var asks []ask
	for _, who := range inPlay(c, s.config.Seats) {
		fronts := concerning(who, all)
		if slices.ContainsFunc(fronts, func(f front) bool { return s.hasChoice(who, f) }) {
			asks = append(asks, ask{Seat: who, Question: askBattle{Fronts: fronts}})
		}
	}
	c.Ask(asks...)
}

// concerning returns the fronts in the territories that the seat attacks or holds.
// Among them may be a rival's, which it will meet if either takes the ground first.
func concerning(who seat, all []front) []front {
	return rules.Where(all, func(f front) bool {
		attacksItToo := slices.ContainsFunc(all, func(own front) bool { return own.Attacker == who && own.To == f.To })
		return f.Defender == who || attacksItToo
	})
}

// hasChoice reports whether the seat faces more than one type, or could pay for a defense.
func (w *world) hasChoice(who seat, f front) bool {
	if f.Attacker == who {
		return len(f.Defenders.kinds()) > 1
	}
	if f.Defender == who && f.Defenders.size() == 0 {
		return false
	}
	return len(f.Attackers.kinds()) > 1 || w.Powers[who].Stock.covers(w.config.Drill.Supplies)
}

// fronts returns the battles that the seat's orders would start now.
func (a actor) fronts(list []orders.Order) []front {
	var fronts []front
	for _, o := range ordersIn(fighting, list) {
		at, refused := a.readAttack(o)
		if refused != nil || at.mode == bombing {
			continue
		}
		target := a.Territories[at.to]
		fronts = append(fronts, front{
			Attacker:  a.seat,
			Defender:  target.Owner,
			To:        at.to,
			Attackers: at.force,
			Defenders: at.defenders(target),
		})
	}
	return fronts
}

type askBattle struct {
	Fronts []front `json:"fronts"`
}

func (q askBattle) Form(v view) rules.Form {
	drill := v.config.Drill
	f := v.form("battle", "Name your primary targets for these battles.")
	var enemy force
	attacked := false
	for _, b := range q.Fronts {
		if b.Attacker == v.seat {
			enemy = enemy.plus(b.Defenders)
		} else {
			enemy = enemy.plus(b.Attackers)
			attacked = true
		}
		if b.Defender == v.seat {
			f.Facts["defending"]++
		}
	}
	f.Facts["sets"] = v.config.sets(v.Powers[v.seat].Stock)
	f.Choices = v.describeFronts(q.Fronts)
	f.Choices = append(f.Choices, fmt.Sprintf(
		"Kill points needed: %s. Points pass on only when the type before is wiped out.", v.config.killList(enemy)))
	f.Examples = []string{"TARGET " + prose.Join(enemy.kinds())}
	f.Default = []string{"target " + prose.Join(v.config.priorities(side{}, enemy))}
	if attacked {
		f.Prompt = "Name your primary targets for these battles, and say whether you defend or only resist."
		f.Choices = append(f.Choices, fmt.Sprintf(
			"DEFEND costs a set (%s) each battle, and rolls %s. RESIST is free, and rolls %s. "+
				"You have %s, for your attacks too.",
			drill.Supplies, dice.count(drill.DefenseDice), dice.count(drill.ResistDice),
			prose.Count(f.Facts["sets"], "set")))
		f.Examples = append(f.Examples, "DEFEND")
		f.Default = append(f.Default, "defend")
	}
	if len(q.Fronts) > 1 {
		f.Choices = append(f.Choices, fmt.Sprintf(
			`Battles are fought in the order above. A line is for all, unless it ends with words such as "in %s".`,
			q.Fronts[0].To.word()))
	}
	f.Choices = append(f.Choices, "Add CHECK to see the odds that your answer gives.")
	f.Narrow = func(o orders.Order) string {
		if !q.needs(v, o) {
			return ""
		}
		return o.Text
	}
	return f
}

// needs reports whether the order bears on any of the seat's battles. An attacker has no stance.
func (q askBattle) needs(v view, o orders.Order) bool {
	field := v.placeCalled(o.Word("territory"))
	return slices.ContainsFunc(q.Fronts, func(f front) bool {
		return (field == "" || field == f.To) && (o.Verb == "target" || f.Attacker != v.seat)
	})
}

// describeFronts has a sentence for each battle, or for each run of like ones.
func (v view) describeFronts(fronts []front) (sentences []string) {
	for len(fronts) > 0 {
		times := 1
		for times < len(fronts) && fronts[times].repeats(fronts[0]) {
			times++
		}
		text := v.describeFront(fronts[0])
		if times > 1 {
			text += fmt.Sprintf(" The attack is ordered %d times.", times)
		}
		sentences = append(sentences, text)
		fronts = fronts[times:]
	}
	return sentences
}

func (c *config) killList(enemy force) string {
	var costs []string
	for _, u := range enemy.kinds() {
		costs = append(costs, fmt.Sprintf("%s %d", u, c.killPoints(u)))
	}
	return prose.Join(costs)
}

func (q askBattle) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	chosen, problems := v.readTactics(list)
	for _, o := range list {
		field := v.placeCalled(o.Word("territory"))
		if field != "" && !slices.ContainsFunc(q.Fronts, func(f front) bool { return f.To == field }) {
			// A standing order may well name a territory that is at peace this turn.
			_, known := v.Territories[field]
			refused := refusal{
				cause:  fmt.Sprintf("You have no battle in %s.", field),
				remedy: "Name the territory that is attacked, or none.",
				unsure: known,
			}
			problems = append(problems, refused.problem(o))
		}
	}
	return []task{chooseTactics{Seat: v.seat, Tactics: chosen}}, problems
}

func (v view) readTactics(list []orders.Order) (tactics, []orders.Problem) {
	var problems []orders.Problem
	chosen := map[place]tactic{} // the empty place is everywhere
	for _, o := range list {
		field := v.placeCalled(o.Word("territory"))
		t := chosen[field]
		for _, word := range o.Words("unit") {
			t.Targets = append(t.Targets, unit(word))
		}
		if o.Verb != "target" {
			if t.Stance != "" && t.Stance != stance(o.Verb) {
				problems = append(problems, o.Refuse(
					"You cannot both defend and resist in one battle. Keep one of the two."))
			}
			t.Stance = stance(o.Verb)
		}
		chosen[field] = t
	}
	usual := chosen[""]
	delete(chosen, "")
	return tactics{Usual: usual, Special: chosen}, problems
}

type chooseTactics tacticsChosen

func (t chooseTactics) Run(c ctx) { c.Emit(tacticsChosen(t)) }
