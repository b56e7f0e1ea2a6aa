package millennium

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// This file is how the bot shares its air units between fighting the enemy's, attacking and staying safe.

// What the bot reckons, in points, for things that score none at once.
const (
	aircraftPerTurn = 0.3 // for an aircraft, in each turn to come
	defensePerTurn  = 0.3 // for a level of Air Defense, likewise
	enemySortie     = 0.5 // for each of the enemy's attacks
)

const (
	fireShare   = 1.3 // how its own fire weighs against the enemy's, so that it gives battle when the two are near
	habitWeight = 3.5 // of the enemy's last allocation, where no other guess has more than 1
)

// airHorizon is how many turns ahead the bot counts on its air units.
const airHorizon = 4

// A sortie is one air unit's mission, and the points that the bot expects of it.
type sortie struct {
	kind  kind
	box   place
	worth float64
}

// botAllocation tries each number of fighters, with the other aircraft attacking or in Reserve,
// against what the enemy may do.
func (v view) botAllocation(r *rand.Rand) []string {
	guesses := v.guessPostures(r)
	var best []sortie
	most := math.Inf(-1)
	for _, plan := range v.airPlans(v.attackSorties(r)) {
		own := v.postureOf(v.seat, plan)
		worth := 0.0
		for _, guess := range guesses {
			gain := own.attackWorth + fireShare*v.fireWorth(own, guess.posture)
			loss := v.prudence() * v.fireWorth(guess.posture, own)
			worth += guess.weight * (gain - loss)
		}
		if worth > most {
			best = plan
			most = worth
		}
	}
	a := v.draftAllocation()
	for _, s := range best {
		a.add(s.box, s.kind, 1)
	}
	return a.orders()
}

// attackSorties gives each unit that the weather lets fly the mission that it would have if it were no fighter.
func (v view) attackSorties(r *rand.Rand) (sorties []sortie) {
	a := v.draftAllocation()
	units := a.left.only(v.canFly).each()
	// Precise units have the first pick of targets, and missiles are the first that bad weather leaves out.
	rank := func(k kind) int { return boolInt(k.Type.missile()) - 2*boolInt(k.Type.precise()) }
	slices.SortStableFunc(units, func(a, b kind) int { return rank(a) - rank(b) })
	for _, k := range units {
		planned := v.withUnits(a.boxes)
		s := sortie{kind: k, box: v.board().botMission(planned, k, r)}
		s.worth = planned.sortieWorth(s.box, k)
		if s.box != ready && a.add(s.box, k, 1) == "" {
			sorties = append(sorties, s)
		}
	}
	return sorties
}

// airPlans returns the allocations worth trying. Those aircraft become fighters first that lose least by it.
func (v view) airPlans(sorties []sortie) (plans [][]sortie) {
	factor := func(s sortie) float64 { return float64(v.config.Matrix[airSuperiority][s.kind.Type]) }
	var fighters, others, elusive []sortie
	for _, s := range sorties {
		switch {
		case s.kind.Type.elusive():
			elusive = append(elusive, s)
		case factor(s) > 0:
			fighters = append(fighters, s)
		default:
			others = append(others, s)
		}
	}
	slices.SortStableFunc(fighters, func(a, b sortie) int { return cmp.Compare(a.worth/factor(a), b.worth/factor(b)) })

	var fighting []sortie
	for i := 0; ; i++ {
		plans = append(plans,
			slices.Concat(fighting, fighters[i:], others, elusive),
			slices.Concat(fighting, elusive))
		if i == len(fighters) {
			return plans
		}
		fighting = append(fighting, sortie{kind: fighters[i].kind, box: airSuperiority})
	}
}

// A posture is what an allocation means for air superiority. It leaves out the units that are seldom hit.
type posture struct {
	defense     int
	fighters    force
	attackers   int
	killWorth   float64 // of its cheapest aircraft, to the enemy
	attackWorth float64 // of all its other missions
	exposed     float64 // the part of that which its attackers fly
}

func (v view) postureOf(who seat, sorties []sortie) posture {
	p := posture{defense: v.defense(who), fighters: force{}}
	var points []int
	for _, s := range sorties {
		p.attackWorth += s.worth
		if s.box == airSuperiority {
			p.fighters[s.kind]++
		}
		if s.kind.Type.elusive() {
			continue
		}
		points = append(points, v.config.worth(s.kind))
		if s.box != airSuperiority {
			p.attackers++
			p.exposed += s.worth
		}
	}
	if points != nil {
		p.killWorth = float64(slices.Min(points)) + aircraftPerTurn*v.turnsAhead(airHorizon)
	}
	return p
}

// fireWorth returns what one side can expect of its roll on the Air Superiority Table.
func (v view) fireWorth(firer, target posture) float64 {
	strength, _, _ := v.config.strength(airSuperiority, firer.fighters)
	modifier := ewModifier(firer.fighters, target.fighters)
	fighters := target.fighters.size()
	return overDie(func(die int) float64 {
		result, _ := v.config.readSuperiority(die+modifier, strength+firer.defense)
		kills := min(result.Kills, fighters+target.attackers)
		worth := float64(kills) * target.killWorth

		// The enemy puts its losses on its fighters while it can.
		stopped := min(max(result.size()-fighters, 0), target.attackers)
		if stopped > 0 {
			return worth + target.exposed*float64(stopped)/float64(target.attackers)
		}
		suppressed := min(result.size()-kills, target.defense)
		return worth + float64(suppressed)*defensePerTurn*v.turnsAhead(airHorizon)
	})
}

// A guess is a posture that the enemy may take.
type guess struct {
	posture
	weight float64
}

// guessPostures mostly expects the enemy to do as it did last turn. It draws the weight of each other
// guess, so that the enemy cannot foretell its answer. The weights add up to 1.
func (v view) guessPostures(r *rand.Rand) []guess {
	theirs := v
	theirs.seat = v.enemy(v.seat)
	guesses := []guess{
		{posture: theirs.supposing(nil, airSuperiority), weight: r.Float64()},
		{posture: theirs.supposing(nil, airSuperiority, airToGround), weight: r.Float64()},
		{posture: theirs.supposing(nil, airToGround), weight: r.Float64() / 2},
		{posture: theirs.supposing(nil, reserve), weight: r.Float64() / 2},
	}
	if last := theirs.own().LastAllocation; len(last) > 0 {
		habit := theirs.supposing(last, airSuperiority, airToGround)
		guesses = append(guesses, guess{posture: habit, weight: habitWeight})
	}
	total := 0.0
	for _, g := range guesses {
		total += g.weight
	}
	for i := range guesses {
		guesses[i].weight /= total
	}
	return guesses
}

// supposing returns the seat's posture if it repeats an allocation, and deals its other units out to some boxes.
func (v view) supposing(repeated map[place]force, others ...place) posture {
	a := v.draftAllocation()
	for _, k := range a.left.kinds() {
		for _, box := range append(v.plainBoxes(k), reserve) {
			a.addUpTo(box, k, repeated[box][k])
		}
	}
	for i, k := range a.left.each() {
		a.add(others[i%len(others)], k, 1)
	}
	var sorties []sortie
	for _, box := range missions {
		for _, k := range a.boxes[box].each() {
			if box != reserve {
				sorties = append(sorties, sortie{kind: k, box: box, worth: enemySortie})
			}
		}
	}
	return v.postureOf(v.seat, sorties)
}
