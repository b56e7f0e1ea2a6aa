package millennium

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// allocation is the Air Allocation Step.
type allocation struct{}

func (allocation) Run(c ctx) {
	s := c.State()
	askEach(c, s.seats(), func(who seat) question {
		if len(s.Sides[who].Units[ready]) == 0 {
			return nil
		}
		return askAllocation{}
	})
}

// allocate is one side's part of the Reveal Air Step.
type allocate struct {
	Seat  seat            `json:"seat"`
	Boxes map[place]force `json:"boxes"`
}

func (t allocate) Run(c ctx) {
	c.Emit(allocated(t))
	var parts []string
	for _, box := range missions {
		if len(t.Boxes[box]) > 0 {
			parts = append(parts, fmt.Sprintf("%s: %s", box, t.Boxes[box]))
		}
	}
	if left := c.State().Sides[t.Seat].Units[ready]; len(left) > 0 {
		parts = append(parts, "on the ground: "+left.String())
	}
	c.Announce(line("%s allocates. %s.", c.State().name(t.Seat), capital(strings.Join(parts, "; "))))
}

// grounded returns how many ready units of a class the weather keeps down.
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

// An allotment is an allocation being made.
type allotment struct {
	view
	boxes map[place]force
	left  force
}

func (v view) allotment() *allotment {
	return &allotment{view: v, boxes: map[place]force{}, left: v.own().Units[ready]}
}

// add puts units in a box, or says why not.
func (a *allotment) add(box place, k kind, n int) (refusal string) {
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
	a.boxes[box], a.left = a.boxes[box].plus(force{k: n}), a.left.minus(force{k: n})
	return ""
}

func className(nato bool) string {
	if nato {
		return "NATO"
	}
	return "non-NATO"
}

// settle returns the units that go to Reserve, and how many of them are over the
// scenario's limit. Grounded units, and those with no box open to them, stay in Ready.
func (a *allotment) settle() (toReserve force, over int) {
	for _, nato := range []bool{false, true} {
		unordered := a.left.ofClass(nato)
		toGround := a.grounded(nato)
		flyers := unordered.only(a.canFly)
		for _, units := range []force{flyers, unordered.minus(flyers), a.boxes[reserve].ofClass(nato)} {
			down := units.first(toGround)
			toReserve = toReserve.plus(units).minus(down)
			toGround = toGround - down.size()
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

// plainBoxes returns the missions that a kind may fly with no more ado.
func (v view) plainBoxes(k kind) []place {
	return slices.DeleteFunc(v.config.boxesFor(k.Type), func(box place) bool { return box == reserve || box == specialWeapons })
}

func (v view) canFly(k kind) bool { return len(v.plainBoxes(k)) > 0 }

// orders completes the allotment so that it is legal, and writes it out.
func (a *allotment) orders() []string {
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

type askAllocation struct{}

func (askAllocation) Form(v view) rules.Form {
	f := v.form("allocation", "Give your air units their missions for this turn.")
	units := v.own().Units[ready]
	example := v.allotment()
	repeat := v.allotment()
	for _, k := range units.kinds() {
		var boxes []string
		for _, box := range v.config.boxesFor(k.Type) {
			if factor := v.config.Matrix[box][k.Type]; factor > 1 {
				boxes = append(boxes, fmt.Sprintf("%s (x%d)", box, factor))
			} else {
				boxes = append(boxes, string(box))
			}
		}
		f.Choices = append(f.Choices, fmt.Sprintf("%d %s: %s.", units[k], k, strings.Join(boxes, ", ")))
		if v.canFly(k) {
			example.addUpTo(v.plainBoxes(k)[0], k, units[k])
		}
		for _, box := range v.plainBoxes(k) {
			repeat.addUpTo(box, k, v.own().LastAllocation[box][k])
		}
	}
	for _, nato := range []bool{false, true} {
		if n := v.grounded(nato); n > 0 {
			f.Choices = append(f.Choices, fmt.Sprintf("Bad weather: leave out %s.", prose.Count(n, className(nato)+" unit")))
		}
	}
	if limit := v.config.Sides[v.seat].ReserveLimit; limit != nil {
		f.Choices = append(f.Choices, fmt.Sprintf("Reserve holds at most %s.", prose.Count(*limit, "unit")))
	}
	f.Choices = append(f.Choices, "Units that you leave out go to Reserve.")
	for _, text := range example.orders() {
		f.Examples = append(f.Examples, orders.Display(text))
	}
	f.Default = repeat.orders()
	f.Facts["ready"] = units.size()
	f.Facts["grounded"] = v.grounded(false) + v.grounded(true)
	return f
}

func (a *allotment) addUpTo(box place, k kind, n int) {
	for range n {
		a.add(box, k, 1)
	}
}

func (askAllocation) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	if len(rules.WithVerb(list, "allocate", "pass")) == 0 {
		return nil, []orders.Problem{notAllowed(
			"DECLARE goes with your allocation. Add ALLOCATE orders, or PASS to put everything in Reserve.")}
	}
	a := v.allotment()
	var problems []orders.Problem
	for _, o := range rules.WithVerb(list, "allocate") {
		for _, item := range o.Each("type") {
			k := v.own().Units[ready].meant(item, unitType(item.Word("type")))
			if refusal := a.add(place(item.Word("mission")), k, item.Int("n", a.left[k])); refusal != "" {
				problems = append(problems, o.Refuse("%s", refusal))
			}
		}
	}
	if problems != nil {
		return nil, problems
	}
	toReserve, over := a.settle()
	if over > 0 {
		return nil, []orders.Problem{notAllowed(fmt.Sprintf(
			"Reserve has no room for %d of your units. Give that many more a mission.",
			over))}
	}
	if unordered := toReserve.minus(a.boxes[reserve]).only(func(k kind) bool { return toReserve[k] > a.boxes[reserve][k] }); len(unordered) > 0 {
		problems = append(problems, orders.Problem{
			Kind:  orders.Slip,
			Cause: fmt.Sprintf("You gave no mission to %s, so Reserve it is.", unordered),
		})
	}
	a.boxes[reserve] = toReserve
	tasks, more := v.declarations(list)
	return append(tasks, allocate{Seat: v.seat, Boxes: a.boxes}), append(problems, more...)
}

// Bot contests the air with about half of its fighters and attacks with the rest.
func (askAllocation) Bot(v view, r *rand.Rand) []string {
	a := v.allotment()
	for _, k := range a.left.only(v.canFly).kinds() {
		for range a.left[k] {
			boxes := v.plainBoxes(k)
			box := boxes[r.IntN(len(boxes))]
			switch chance := r.IntN(40); {
			case chance == 0 && !v.mapped():
				box = specialWeapons
			case chance < 20 && k.Type.missile():
				continue
			case chance < 16:
				box = boxes[0]
			case v.mapped() && (chance < 28 || box == airToNaval && v.fleets(v.enemy(v.seat), "0101", 99) == nil):
				box = airToGround
			}
			a.add(box, k, 1)
		}
	}
	return a.orders()
}
