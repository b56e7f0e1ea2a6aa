package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// grounded returns how many ready units of a class bad weather keeps down: two thirds,
// or one third of NATO's, rounded up.
func (v view) grounded(nato bool) int {
	n := v.own().Units[ready].ofClass(nato).size()
	switch {
	case !v.BadWeather:
		return 0
	case nato:
		return (n + 2) / 3
	default:
		return (2*n + 2) / 3
	}
}

// A draftAllocation is an allocation being made.
type draftAllocation struct {
	view
	boxes map[place]force
	left  force
}

func (v view) draftAllocation() *draftAllocation {
	return &draftAllocation{view: v, boxes: map[place]force{}, left: v.own().Units[ready]}
}

// add puts units in a box, or says why not.
func (a *draftAllocation) add(box place, k kind, n int) (refusal string) {
	// Reserve units may be the grounded ones, so they count as staying down.
	stayDown := a.left.plus(a.boxes[reserve]).ofClass(k.NATO).size() - n
	loaded := a.boxes[box].ofClass(k.NATO).size() + n
	stock := a.weapons[a.seat][kind{Type: weapon, NATO: k.NATO}]
	switch all := a.own().Units[ready]; {
	case all[k] == 0:
		return fmt.Sprintf("You have no %s ready. You have %s.", k, all)
	case n > a.left[k] && a.left[k] == all[k]:
		return fmt.Sprintf("You have %d %s ready. Allocate no more than that.", all[k], k)
	case n > a.left[k]:
		return fmt.Sprintf("You have %d %s ready, and your other orders leave %d. Allocate fewer.",
			all[k], k, a.left[k])
	case a.config.Matrix[box][k.Type] == 0:
		return fmt.Sprintf("%s cannot fly %s. Choose from: %s.", k, box, prose.Spell(a.config.boxesFor(k.Type)))
	case box != reserve && stayDown < a.grounded(k.NATO):
		return fmt.Sprintf("Bad weather grounds %d of your %s. Allocate fewer; those that you leave out stay down.",
			a.grounded(k.NATO), prose.Count(all.ofClass(k.NATO).size(), className(k.NATO)+" unit"))
	case box == specialWeapons && loaded > stock:
		return fmt.Sprintf("Each carrier needs a weapon of its own class, and you have %s. Allocate fewer.",
			prose.Count(stock, className(k.NATO)+" special weapon"))
	}
	a.boxes[box] = a.boxes[box].plus(force{k: n})
	a.left = a.left.minus(force{k: n})
	return ""
}

// addOrders adds an answer's ALLOCATE orders.
func (a *draftAllocation) addOrders(list []orders.Order) (problems []orders.Problem) {
	for _, o := range rules.WithVerb(list, "allocate") {
		for _, item := range o.Each("type") {
			k := a.own().Units[ready].meant(item, unitType(item.Word("type")))
			if refusal := a.add(place(item.Word("mission")), k, item.Int("n", a.left[k])); refusal != "" {
				problems = append(problems, o.Refuse("%s", refusal))
			}
		}
	}
	return problems
}

// addUpTo puts as many of n units in a box as may go there.
func (a *draftAllocation) addUpTo(box place, k kind, n int) {
	for range n {
		a.add(box, k, 1)
	}
}

func className(nato bool) string {
	if nato {
		return "NATO"
	}
	return "non-NATO"
}

// settle returns the units that go to Reserve, and how many of them are over the
// scenario's limit. Grounded units, and those with no box open to them, stay in Ready.
func (a *draftAllocation) settle() (toReserve force, over int) {
	for _, nato := range []bool{false, true} {
		unordered := a.left.ofClass(nato)
		toGround := a.grounded(nato)
		flyers := unordered.only(a.canFly)
		for _, units := range []force{flyers, unordered.minus(flyers), a.boxes[reserve].ofClass(nato)} {
			down := units.first(toGround)
			toReserve = toReserve.plus(units).minus(down)
			toGround -= down.size()
		}
	}
	limit := a.config.Sides[a.seat].ReserveLimit
	barred := toReserve.only(func(k kind) bool { return a.config.Matrix[reserve][k.Type] == 0 })
	toReserve = toReserve.minus(barred)
	over = barred.only(a.canFly).size()
	if limit != nil && toReserve.size() > *limit {
		idle := toReserve.only(func(k kind) bool { return !a.canFly(k) })
		toReserve = toReserve.minus(idle.first(toReserve.size() - *limit))
		over += max(0, toReserve.size()-*limit)
	}
	return toReserve, over
}

// plainBoxes returns the missions that a kind may fly, other than Reserve and Special Weapons.
func (v view) plainBoxes(k kind) []place {
	return slices.DeleteFunc(v.config.boxesFor(k.Type), func(box place) bool {
		return box == reserve || box == specialWeapons
	})
}

func (v view) canFly(k kind) bool { return len(v.plainBoxes(k)) > 0 }

// orders completes the allocation so that it is legal, and writes it out.
func (a *draftAllocation) orders() []string {
	for _, k := range a.left.only(a.canFly).kinds() {
		for range a.left[k] {
			toReserve, over := a.settle()
			if over > 0 && (toReserve[k] > 0 || a.config.Matrix[reserve][k.Type] == 0) {
				a.add(a.plainBoxes(k)[0], k, 1)
			}
		}
	}
	a.boxes[reserve], _ = a.settle()
	var texts []string
	for _, box := range missions {
		for _, k := range a.boxes[box].kinds() {
			texts = append(texts, fmt.Sprintf("allocate %s %s", k.words(a.boxes[box][k]), box))
		}
	}
	if texts == nil {
		return pass
	}
	return texts
}
