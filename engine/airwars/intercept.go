package airwars

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/orders"
)

// An interceptOrder is a standing order to intercept. It holds from day to day, whenever the
// fighter has no plan.
type interceptOrder struct {
	Within *int   `json:"within,omitempty"`
	Of     square `json:"of,omitempty"`    // or of the fighter
	Least  int    `json:"least,omitempty"` // the smallest stack to go for
}

func (g *interceptOrder) String() string {
	text := "intercepts"
	if g.Least > 1 {
		text += fmt.Sprintf(" %d or more", g.Least)
	}
	if g.Within != nil {
		text += fmt.Sprint(" within ", *g.Within)
	}
	if g.Of != "" {
		text += " of " + g.Of.String()
	}
	return text
}

func (g *interceptOrder) covers(from square, stack force) bool {
	return len(stack) >= g.Least && (g.Within == nil || cmp.Or(g.Of, from).distance(stack[0].At) <= *g.Within)
}

// setIntercept gives fighters their intercept order, or takes it away.
type setIntercept interceptSet

func (t setIntercept) Run(c ctx) { c.Emit(interceptSet(t)) }

func (d *draft) intercept(o orders.Order) {
	fighters := d.units(o)
	if !o.Has("unit") {
		fighters = d.own.where(unit.isFighter)
	}
	if others := fighters.except(unit.isFighter); others != nil {
		d.refuse(o, "Only fighters and fighter-bombers intercept. Leave out %s.", others)
		return
	}
	if !d.onMap(o, "square") {
		return
	}
	g := &interceptOrder{Of: square(o.Word("square")), Least: o.Int("size", 0)}
	if o.Has("n") {
		g.Within = new(o.Int("n", 0))
	}
	d.update(fighters, func(u *status) { u.Intercept = g })
	d.tasks = append(d.tasks, setIntercept{Units: fighters.names(), Intercept: g})
}

// scramble returns the seat's units, with a plan for each fighter that its intercept
// order sends out now. The nearest go first, as many as may stack.
func (v view) scramble() force {
	threats := v.threats()
	if threats == nil {
		return v.own
	}
	own := slices.Clone(v.own)
	for _, stack := range threats {
		at := stack[0].At
		room := v.command(v.seat) - len(own.where(func(u unit) bool { return v.boundFor(u, at) }))
		able := own.where(func(u unit) bool { return v.canIntercept(u, stack) })
		nearestFirst := able.sorted(func(a, b unit) int { return cmp.Compare(a.At.distance(at), b.At.distance(at)) })
		sent := first(nearestFirst, room)
		for i, u := range own {
			if sent.holds(u) {
				own[i].Plan = v.chase(u, at)
			}
		}
	}
	return own
}

func (v view) chase(u unit, at square) *plan {
	return &plan{Speed: u.Speed, Leaves: v.Hour, Route: []square{at}}
}

// boundFor reports whether an aircraft's plan has it in a square when this hour ends.
func (v view) boundFor(u unit, q square) bool {
	switch u.Plan.leg(v.Hour) {
	case outbound:
		return u.At.end(u.Plan.Route) == q && u.At.distanceVia(u.Plan.Route) <= u.Plan.Speed
	case onStation:
		return u.At == q
	}
	return false
}

func (v view) canIntercept(u unit, stack force) bool {
	at := stack[0].At
	free := u.Intercept != nil && u.Plan.leg(v.Hour) == idle && u.canFly() && !v.heldDown(u)
	if !free || !u.Intercept.covers(u.At, stack) || u.At.distance(at) > u.Speed {
		return false
	}
	return v.Hour < v.deadline(u) && v.canVisit(u, at)
}

// canVisit reports whether an aircraft that sets out for a square now could still land in time.
func (v view) canVisit(u unit, q square) bool {
	u.Plan = v.chase(u, q)
	return slices.ContainsFunc(v.bases(v.seat), func(base square) bool { return v.onPlan(u, base) })
}

// threats returns the enemy's stacks in the air, but for known decoys: first those
// with the most bombs in sight, and then the largest.
func (v view) threats() []force {
	aloft := v.others.in(airborne)
	var stacks []force
	for _, q := range aloft.squares() {
		if stack := aloft.at(q).except(unit.isDecoy); stack != nil {
			stacks = append(stacks, stack)
		}
	}
	bombers := func(stack force) int { return len(stack.where(unit.hasBombs)) }
	slices.SortStableFunc(stacks, func(a, b force) int {
		return cmp.Or(cmp.Compare(bombers(b), bombers(a)), cmp.Compare(len(b), len(a)))
	})
	return stacks
}
