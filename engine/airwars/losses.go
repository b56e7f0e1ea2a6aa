package airwars

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// hits are results that one side must take (18.2).
type hits struct {
	Kills  int `json:"kills,omitempty"`
	Aborts int `json:"aborts,omitempty"`
}

func (h hits) String() string {
	var parts []string
	if h.Kills > 0 {
		parts = append(parts, prose.Count(h.Kills, "kill"))
	}
	if h.Aborts > 0 {
		parts = append(parts, prose.Count(h.Aborts, "abort"))
	}
	return cmp.Or(strings.Join(parts, " and "), "no effect")
}

func (h hits) plus(more hits) hits {
	return hits{Kills: h.Kills + more.Kills, Aborts: h.Aborts + more.Aborts}
}

// on returns the hits that count against so many units: kills first, and one to a unit (18.3).
func (h hits) on(units int) hits {
	kills := min(h.Kills, units)
	return hits{Kills: kills, Aborts: min(h.Aborts, units-kills)}
}

// takeLosses has each side choose its losses in a square, unless all its units share one fate.
func takeLosses(c ctx, at square, suffered map[seat]hits) {
	var asks []ask
	for _, who := range seats {
		units := c.State().force().of(who).in(airborne).at(at)
		switch h := suffered[who].on(len(units)); {
		case h == hits{}:
		case h.Kills == len(units):
			c.Then(lose{Seat: who, Killed: units.names()})
		case h.Aborts == len(units):
			c.Then(lose{Seat: who, Aborted: units.names()})
		default:
			asks = append(asks, ask{Seat: who, Question: askLosses{At: at, Hits: h}})
		}
	}
	// Two answers are sealed, and so made public. That is only in air combat, where every unit is face up.
	c.Ask(asks...)
}

type askLosses struct {
	At   square `json:"at"`
	Hits hits   `json:"hits"`
}

// exposed returns the units that can take the hits, the least valuable first.
func (q askLosses) exposed(v view) force {
	units := v.own.in(airborne).at(q.At)
	if v.config.rulebook.losesLowOnFuel {
		units = units.sorted(func(a, b unit) int { return cmp.Compare(v.deadline(a), v.deadline(b)) })
	}
	return units.sorted(v.config.compareValue)
}

// lookAlike reports whether both sides can see that the units differ only in their names.
func (c *config) lookAlike(units force) bool {
	return !units.has(func(u unit) bool {
		top := units[0]
		sameCounter := u.values() == top.values() && u.model == top.model && c.worth(u) == c.worth(top)
		return u.faceDown() || !sameCounter || u.Dropped != top.Dropped
	})
}

// choose takes the losses from the preferred units, and then the least valuable.
func (q askLosses) choose(v view, toKill, toAbort force) lose {
	exposed := q.exposed(v)
	var taken force
	take := func(n int, preferences ...force) []unitName {
		from := len(taken)
		for _, u := range slices.Concat(preferences...) {
			if len(taken) < from+n && !taken.holds(u) {
				taken = append(taken, u)
			}
		}
		return taken[from:].names()
	}
	killed := take(q.Hits.Kills, toKill, exposed.except(toAbort.holds), exposed)
	return lose{Seat: v.seat, Killed: killed, Aborted: take(q.Hits.Aborts, toAbort, exposed)}
}

func (q askLosses) Form(v view) rules.Form {
	f := v.form("losses", fmt.Sprintf("Choose the aircraft at %s that take %s.", q.At, q.Hits))
	f.Choices = []string{
		"Choose from: " + q.exposed(v).faces() + ".",
		"A kill scores for the enemy. An aborted unit comes back tomorrow.",
	}
	usual := q.choose(v, nil, nil)
	add := func(verb string, names []unitName) {
		if len(names) > 0 {
			f.Examples = append(f.Examples, verb+" "+prose.Join(names))
			f.Default = append(f.Default, normal("%s %s", verb, prose.Join(names)))
		}
	}
	add("LOSE", usual.Killed)
	add("ABORT", usual.Aborted)
	f.Facts["kills"] = q.Hits.Kills
	f.Facts["aborts"] = q.Hits.Aborts
	f.Waived = v.config.rulebook.waivesLikeLosses && v.config.lookAlike(q.exposed(v))
	f.Narrow = func(o orders.Order) string { return q.narrow(v, o) }
	return f
}

func (q askLosses) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	d := v.draft()
	exposed := q.exposed(v)
	ranked := map[string]force{}
	for _, o := range list {
		names := slices.DeleteFunc(o.Words("unit"), func(word string) bool { return v.own.ofModel(word) != nil })
		if absent := d.unitsCalled(o, names).except(exposed.holds); absent != nil {
			d.refuse(o, "%s is not in the air at %s. Choose from: %s.", absent[0], q.At, exposed)
		}
		ranked[o.Verb] = append(ranked[o.Verb], preferred(o, exposed)...)
	}
	return []task{q.choose(v, ranked["lose"], ranked["abort"])}, d.problems
}

// preferred returns the exposed units that an order names, by name or by type, in its order.
func preferred(o orders.Order, exposed force) force {
	var ranked force
	for _, item := range o.Each("unit", "type") {
		ofModel := exposed.ofModel(item.Word("unit"))
		ranked = append(ranked, exposed.except(ranked.holds).where(func(u unit) bool {
			return sameName(u.name, item.Word("unit")) || string(u.Type) == item.Word("type") || ofModel.holds(u)
		})...)
	}
	return ranked
}

// lose takes one side's aircraft off the map (18.2).
type lose struct {
	Seat    seat       `json:"seat"`
	Killed  []unitName `json:"killed,omitempty"`
	Aborted []unitName `json:"aborted,omitempty"`
}

func (t lose) Run(c ctx) {
	all := c.State().force()
	if killed := all.named(t.Killed...); killed != nil {
		destroy(c, killed, prose.Line("%s %s shot down.", killed, killed.agree("is", "are")))
	}
	if units := all.named(t.Aborted...); units != nil {
		c.Emit(boxed{Units: t.Aborted, Box: aborted})
		c.Announce(prose.Line("%s %s.", units, units.agree("aborts", "abort")))
	}
	raiseAlarm(c, t.Seat, lossAlarm)
}
