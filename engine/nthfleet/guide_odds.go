package nthfleet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// odds answers ODDS. A ship that has not been found is supposed to be in the first
// of its zones that the flights can reach, so that a seat can plan its day.
func (v view) odds(o orders.Order) (answer []report.Table, refusal string) {
	ship, _ := lookUp(o.Word("target"), "a ship", v.hiddenOf(v.sitesOf(v.enemy(v.seat))))
	if ship == "" || v.stations[ship] != "" {
		return v.oddsAsKnown(o)
	}
	v.stations = maps.Clone(v.stations)
	for _, zone := range v.site(ship).Zones {
		v.stations[ship] = zone
		answer, refusal = v.oddsAsKnown(o)
		if refusal == "" {
			answer[0].Add("Unknown", fmt.Sprintf("where %s is. This supposes that you find it in %s.", ship, zone))
			break
		}
	}
	return answer, refusal
}

func (v view) oddsAsKnown(o orders.Order) (answer []report.Table, refusal string) {
	own, refusal := v.supposedFlights(o)
	if refusal != "" {
		return nil, refusal
	}
	d := own[0].duty
	supposed := v.outlookFor(d, v.fightingWith(d, own))
	if o.Has("enemy") {
		supposed.premise = "If it meets"
		supposed.enemies, refusal = v.supposedEnemies(o, d)
		if refusal != "" {
			return nil, refusal
		}
	}
	return []report.Table{supposed.table()}, ""
}

// supposedFlights reads the seat's side of an inquiry as its order would be read.
func (v view) supposedFlights(o orders.Order) (own force, refusal string) {
	head := orderHead{mission: mission(o.Word("mission")), target: o.Word("target"), origin: o.Word("origin")}
	head.mission = cmp.Or(head.mission, v.likelyMission(o))
	if head.mission == onCAP {
		head.origin = head.target
	}
	if !o.Has("aircraft") {
		return v.allFor(head)
	}
	p := plot{view: v}
	for _, item := range o.Each("aircraft") {
		f, refusal := p.read(head, item)
		if refusal != "" {
			return nil, refusal
		}
		p.flights = p.flights.plus(f)
	}
	if len(p.flights.duties()) > 1 {
		return nil, "CAP flies over its own base. Name only the aircraft of that one."
	}
	return p.flights, v.lacks(p.flights)
}

// likelyMission goes by the kind of target and, in a zone, by the role of the first aircraft named.
func (v view) likelyMission(o orders.Order) mission {
	isAmong := func(places []place) bool {
		_, refusal := lookUp(o.Word("target"), "a place", places)
		return refusal == ""
	}
	switch {
	case isAmong(v.basesOf(v.seat)):
		return onCAP
	case isAmong(v.submarinesOf(v.enemy(v.seat))):
		return hunt
	case !isAmong(v.Zones):
		return strike
	}
	first, _ := lookUp(o.Word("aircraft"), "a type of aircraft", v.readyForce().types())
	for _, m := range strategicMissions {
		if v.suits(flight{duty: duty{Mission: m}, Type: first}) {
			return m
		}
	}
	return recon
}

// allFor returns all that could fly a mission. Fighters bomb only if nothing else can.
func (v view) allFor(head orderHead) (all force, refusal string) {
	f := flight{duty: duty{Side: v.seat, Mission: head.mission}}
	if head.origin != "" {
		f.Base, refusal = v.ownBase(head.origin)
		if refusal != "" {
			return nil, refusal
		}
	}
	f.Target, refusal = v.targetOf(f, head.target)
	if refusal != "" {
		return nil, refusal
	}
	for _, bombing := range []bool{false, true} {
		all = plot{view: v}.able(f.duty, bombing)
		if len(all) > 0 && v.lacks(all) == "" {
			return all, ""
		}
	}
	return nil, fmt.Sprintf("Nothing that you have unused can fly this %s. Choose another mission or target.", f.duty)
}

// supposedEnemies reads the force after AGAINST, and gives it the mission on which it would meet the duty.
func (v view) supposedEnemies(o orders.Order, d duty) (enemies force, refusal string) {
	meeting := []mission{onCAP}
	switch {
	case d.Mission.strategic():
		meeting = strategicMissions
	case d.Mission == onCAP:
		meeting = []mission{strike}
	}
	for _, item := range o.Each("enemy") {
		f := flight{duty: duty{Side: v.enemy(v.seat), Target: d.Target}, Points: item.Int("n", 0)}
		f.Type, refusal = lookUp(item.Word("enemy"), "a type of aircraft", rules.Keys(v.Aircraft))
		if refusal != "" {
			return nil, refusal
		}
		f.Bombing = item.Word("mode") == "bombing" && v.Aircraft[f.Type].Role == fighter
		suited := slices.IndexFunc(meeting, func(m mission) bool {
			f.Mission = m
			return v.suits(f)
		})
		if suited < 0 {
			return nil, fmt.Sprintf("The %s could not meet your %s. Leave it out.", f.typeAndMode(), d)
		}
		f.Mission = meeting[suited]
		if f.Points < 1 || f.Points > mostPoints-enemies.points() {
			return nil, fmt.Sprintf("Suppose at least 1 air point of each type, and at most %d in all.", mostPoints)
		}
		enemies = enemies.plus(f)
	}
	return enemies, ""
}
