package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// declare records what the base game has done to a side's aircraft on the ground.
type declare struct {
	Side    seat           `json:"side"`
	Changes []trackChanged `json:"changes"`
}

func (t declare) Run(c ctx) {
	var parts []string
	for _, change := range t.Changes {
		c.Emit(change)
		parts = append(parts, fmt.Sprintf("%+d %s %s at %s", change.By, change.Track, change.Type, change.Base))
	}
	c.Announce(prose.Line("%s declares: %s.", c.State().name(t.Side), prose.Join(parts)))
}

// A declaration is one mail's changes, as far as they have been read.
type declaration struct {
	view
	changes []trackChanged
}

// planDeclarations checks the orders that may come at any time, each on top of those before it.
func planDeclarations(v view, declared []orders.Order) (tasks []task, problems []orders.Problem) {
	d := &declaration{view: v}
	log := newLogbook(v)
	for _, o := range declared {
		var t task
		var refusal string
		switch o.Verb {
		case "challenge", "accept", "reject":
			t, refusal = v.readDispute(o)
		case "declare":
			t, refusal = log.readFate(o)
		default:
			refusal = d.read(o)
		}
		if refusal != "" {
			problems = append(problems, o.Refuse("%s", refusal))
		} else if t != nil {
			tasks = append(tasks, t)
		}
	}
	if len(d.changes) > 0 {
		tasks = append(tasks, declare{Side: v.seat, Changes: d.changes})
	}
	return tasks, append(problems, log.problems...)
}

// read takes a LOSE, a REINFORCE or a TRANSFER.
func (d *declaration) read(o orders.Order) (refusal string) {
	if refusal := d.board().refuseDeclarations(); refusal != "" {
		return refusal
	}
	base, refusal := d.ownBase(o.Word("base"))
	if refusal != "" {
		return refusal
	}
	for _, item := range o.Each("aircraft") {
		t, refusal := lookUp(item.Word("aircraft"), "a type of aircraft", rules.Keys(d.Aircraft))
		if refusal != "" {
			return refusal
		}
		change := trackChanged{Base: base, Type: t, Track: track(item.Word("track")), By: item.Int("n", 0)}
		switch {
		case change.By < 1:
			refusal = fmt.Sprintf("Declare at least 1 air point, or leave out the %s.", t)
		case o.Verb == "lose":
			refusal = d.remove(change, used, unused)
		case o.Verb == "reinforce":
			refusal = d.reinforce(change)
		default:
			refusal = d.transfer(change, o.Word("origin"))
		}
		if refusal != "" {
			return refusal
		}
	}
	return ""
}

// remove takes air points from the track that is named or else from these, in turn.
func (d *declaration) remove(loss trackChanged, tracks ...track) (refusal string) {
	if loss.Track != "" {
		tracks = []track{loss.Track}
	}
	owed := loss.By
	for _, from := range tracks {
		if n := min(owed, d.holds(loss.Base, loss.Type, from)); n > 0 {
			d.changes = append(d.changes, trackChanged{Base: loss.Base, Type: loss.Type, Track: from, By: -n})
			owed -= n
		}
	}
	if owed > 0 {
		return fmt.Sprintf(
			"%s has %d %s on the ground (%s). Declare no more than that; "+
				"aircraft in the air can be declared once they land.",
			loss.Base, loss.By-owed, loss.Type, prose.Spell(tracks))
	}
	return ""
}

func (d *declaration) reinforce(gain trackChanged) (refusal string) {
	if d.strength()+gain.By > mostPoints {
		return fmt.Sprintf("A side may have %d air points, and you have %d. Add fewer.", mostPoints, d.strength())
	}
	if gain.Track == "" {
		gain.Track = unused
	}
	d.changes = append(d.changes, gain)
	return ""
}

func (d *declaration) transfer(move trackChanged, from string) (refusal string) {
	origin, refusal := d.ownBase(from)
	if refusal != "" {
		return refusal
	}
	if origin == move.Base {
		return fmt.Sprintf("They are at %s already. Name another base to fly to.", origin)
	}
	refusal = d.remove(trackChanged{Base: origin, Type: move.Type, Track: move.Track, By: move.By}, unused)
	d.changes = append(d.changes, trackChanged{Base: move.Base, Type: move.Type, Track: used, By: move.By})
	return refusal
}

func (d *declaration) holds(base place, t aircraftType, on track) int {
	points := d.Displays[base][t][on]
	for _, change := range d.changes {
		if change.Base == base && change.Type == t && change.Track == on {
			points += change.By
		}
	}
	return points
}

// strength counts the side's air points, with the changes so far.
func (d *declaration) strength() int {
	points := d.pointsOf(d.seat)
	for _, change := range d.changes {
		points += change.By
	}
	return points
}

// pointsOf counts a side's air points, on the ground and in the air.
func (v view) pointsOf(side seat) int {
	points := v.Airborne.of(side).points()
	for _, base := range v.basesOf(side) {
		for _, tracks := range v.Displays[base] {
			points += tracks[unused] + tracks[used]
		}
	}
	return points
}
