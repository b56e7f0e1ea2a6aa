package nthfleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// orders returns the orders, in normal form, that plot the flights.
func (all force) orders() []string {
	if len(all) == 0 {
		return []string{"pass"}
	}
	var texts []string
	for _, d := range all.duties() {
		for _, base := range all.on(d).bases() {
			head := fmt.Sprint(d.Mission, " ", d.Target, " from ", base)
			if d.Mission == onCAP {
				head = fmt.Sprint(d.Mission, " ", base)
			}
			texts = append(texts, strings.ToLower(head+" with "+prose.Join(all.on(d).basedAt(base))))
		}
	}
	return texts
}

// readyChoices lists the seat's unused air points for an order form.
func (v view) readyChoices() []string {
	var choices []string
	for _, base := range v.readyForce().bases() {
		where := base.String()
		if zone, known := v.stations[base]; known {
			where += fmt.Sprint(", in ", zone)
		}
		choices = append(choices, fmt.Sprintf("Unused at %s: %s.", where, prose.Join(v.ready(v.seat, base))))
	}
	return choices
}

// examples returns an order for each of the missions that the seat could fly.
// They are legal together, so a player may send them as they stand.
func (v view) examples(missions ...mission) []string {
	p := &plot{view: v}
	enemy := v.enemy(v.seat)
	for _, m := range missions {
		candidates := p.idle()
		slices.SortStableFunc(candidates, func(x, y flight) int { return y.Points - x.Points })
		if m == coordinate { // bombers are better kept for a raid
			candidates = slices.Concat(candidates.where(v.hasRole(aew)), candidates)
		}
		for _, f := range candidates {
			var targets []place
			switch {
			case m == recon:
				targets = slices.Concat(v.board().likelyZones(v.hiddenOf(v.sitesOf(enemy))), v.Zones)
			case m.strategic():
				targets = slices.Concat(v.board().likelyZones(v.basesOf(enemy)), v.Zones)
			case m == strike:
				targets = v.basesOf(enemy)
			case m == hunt:
				targets = v.submarinesOf(enemy)
			default:
				targets = []place{f.Base}
			}
			f.Mission = m
			if v.lacks(force{f}) == "" && p.send(f.sized(min(f.Points, v.twoSidedPoints)), m, targets...) {
				break
			}
		}
	}
	var texts []string
	for _, normal := range p.flights.orders() {
		texts = append(texts, orders.Display(normal))
	}
	return texts
}
