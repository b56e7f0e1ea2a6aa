package supremacy

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// reach answers REACH: where the units in a territory could go, and whom they could attack.
func (v view) reach(o orders.Order) ([]report.Table, *refusal) {
	who, refused := v.holder(o.Word("origin"))
	if refused != nil {
		return nil, refused
	}
	from := v.placeCalled(o.Word("origin"))
	here := v.Territories[from]
	t := report.Table{Title: fmt.Sprint("Reach from ", from)}
	t.Add("Now there", v.describe(here)+".")
	v.config.board.addReach(&t, v.understudy(who), from)
	return []report.Table{t}, nil
}

// A conveyance is one way of moving, and the unit to try it with.
type conveyance struct {
	about string
	verb  string
	unit  unit
}

// conveyances returns the ways in which some of the units could move.
func conveyances(present force) []conveyance {
	all := []conveyance{
		{about: "Fly, for each air unit", verb: "move", unit: air},
		{about: "Sail, for any number of navies", verb: "move", unit: navy},
	}
	if ground := present.only(unit.isGround).kinds(); len(ground) > 0 {
		all = append(all,
			conveyance{about: "March, for any number of ground units", verb: "move", unit: ground[0]},
			conveyance{about: "AIRLIFT, for each air unit that carries", verb: "airlift", unit: ground[0]},
		)
	}
	if cargo := present.only(func(u unit) bool { return u == air || u.isGround() }).kinds(); len(cargo) > 0 {
		all = append(all, conveyance{about: "SHIP, for each navy that carries", verb: "ship", unit: cargo[0]})
	}
	return rules.Where(all, func(c conveyance) bool { return present[c.unit] > 0 })
}

// addDestinations tries each kind of order on each territory, as if cost were no object.
func (a actor) addDestinations(t *report.Table, from place) {
	const plenty = 1_000_000
	a.Emit(stockChanged{Seat: a.seat, By: stock{money: plenty, grain: plenty, oil: plenty, minerals: plenty}})
	a.unload()
	for _, c := range conveyances(a.Territories[from].Force) {
		var ends []string
		for _, to := range a.places() {
			o := grammar.Parse(fmt.Sprintf("%s 1 %s from %s to %s", c.verb, c.unit, from.word(), to.word()))[0]
			_, carryOut := ruleFor(o)
			trial := a.understudy(a.seat)
			if refused := carryOut(trial, o); refused == nil {
				ends = append(ends, fmt.Sprint(to, forCost(a.stock().minus(trial.stock()))))
			}
		}
		if ends != nil {
			t.Add(c.about, strings.Join(ends, "; ")+".")
		}
	}
}

// addTargets lists the territories that at least one of the units could attack.
func (a actor) addTargets(t *report.Table, from place) {
	var targets []string
	for _, to := range a.places() {
		for _, u := range a.Territories[from].Force.kinds() {
			o := grammar.Parse(fmt.Sprintf("attack %s from %s with 1 %s", to.word(), from.word(), u))[0]
			at, refused := a.readAttack(o)
			if refused != nil {
				continue
			}
			if at.convoyed() {
				targets = append(targets, fmt.Sprintf("%s (by convoy%s)", to, byWayOf(at.entered)))
			} else {
				targets = append(targets, to.String())
			}
			break
		}
	}
	t.Add("ATTACK", prose.OrNone(strings.Join(targets, "; "))+".")
}

// addRaids lists the territories that an air unit could bomb, now or once their sky is clear.
func (a actor) addRaids(t *report.Table, from place) {
	var targets []string
	for _, to := range a.places() {
		standing := a.Territories[to].Installations
		if standing.size() == 0 {
			continue
		}
		text := fmt.Sprintf("bomb %s from %s with 1 air on %s", to.word(), from.word(), standing.kinds()[0])
		at, refused := a.readAttack(grammar.Parse(text)[0])
		if refused != nil {
			continue
		}
		target := fmt.Sprintf("%s (%s)", to, standing)
		if a.checkNoEnemyAir(at) != nil {
			target += ", once its air units are gone"
		}
		targets = append(targets, target)
	}
	if targets != nil {
		t.Add("BOMB", strings.Join(targets, "; ")+".")
	}
}
