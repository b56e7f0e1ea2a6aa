package airwars

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A deed is something that ENACT can do.
type deed string

const (
	moveDeed    deed = "move"
	destroyDeed deed = "destroy"
	abortDeed   deed = "abort"
	revealDeed  deed = "reveal"
	hideDeed    deed = "hide"
	rearmDeed   deed = "rearm"
	disarmDeed  deed = "disarm"
	refuelDeed  deed = "refuel"
	repairDeed  deed = "repair"
	gainDeed    deed = "gain"
	loseDeed    deed = "lose"
	pickDeed    deed = "pick"
)

// unitDeeds are done to units where they stand.
var unitDeeds = []deed{destroyDeed, abortDeed, revealDeed, hideDeed, rearmDeed, disarmDeed, refuelDeed}

// A change is one ENACT order.
type change struct {
	Deed    deed               `json:"deed"`
	Seat    seat               `json:"seat"` // whose points or cards, or whose units in the squares
	Units   []unitName         `json:"units,omitempty"`
	Places  []installationName `json:"places,omitempty"`
	Squares []square           `json:"squares,omitempty"`
	To      square             `json:"to,omitempty"`
	Aloft   bool               `json:"aloft,omitempty"`
	Amount  int                `json:"amount,omitempty"`
}

// enact makes the changes that both seats have agreed to. What the position does not allow is skipped, and told.
type enact propose

func (t enact) Run(c ctx) {
	c.Announce(prose.Line("%s consents.", c.State().name(enemyOf(t.Seat))))
	for _, next := range t.Changes {
		next.carryOut(c)
	}
	c.Then(stacking{Seat: intruder}, stacking{Seat: interceptor})
}

func (ch change) carryOut(c ctx) {
	s := c.State()
	switch ch.Deed {
	case gainDeed:
		c.Emit(scored{Seat: ch.Seat, Points: ch.Amount})
		c.Announce(prose.Line("%s gains %s.", s.name(ch.Seat), prose.Count(ch.Amount, "point")))
	case loseDeed:
		c.Emit(scored{Seat: ch.Seat, Points: -ch.Amount})
		c.Announce(prose.Line("%s loses %s.", s.name(ch.Seat), prose.Count(ch.Amount, "point")))
	case pickDeed:
		c.Then(pick{Seat: ch.Seat, Cards: ch.Amount})
	case moveDeed:
		for _, name := range ch.Units {
			ch.move(c, s.force().named(name)[0])
		}
	default:
		ch.changeUnits(c)
		ch.changePlaces(c)
	}
}

func (ch change) changeUnits(c ctx) {
	units := c.State().force().where(func(u unit) bool {
		return slices.Contains(ch.Units, u.name) || u.side == ch.Seat && slices.Contains(ch.Squares, u.At)
	})
	if absent := units.except(unit.onMap); absent != nil {
		c.Announce(prose.Line("Skipped, as not on the map: %s.", absent))
	}
	for _, who := range seats {
		if own := units.of(who).where(unit.onMap); own != nil {
			ch.Deed.do(c, own)
		}
	}
}

// do does a deed to one side's units. It names only those that leave the map or are revealed.
func (d deed) do(c ctx, units force) {
	switch d {
	case destroyDeed:
		destroyAll(c, units)
	case abortDeed:
		abortAll(c, units)
	case revealDeed:
		revealAll(c, units)
	case hideDeed:
		c.Emit(concealed{Units: units.names()})
	case rearmDeed:
		c.Emit(rearmed{Units: units.names()})
	case disarmDeed:
		c.Emit(dropped{Units: units.where(unit.hasBombs).names()})
	default:
		c.Emit(refuelled{Units: units.in(based).names()})
		c.Emit(refuelled{Units: units.in(airborne).names(), Hour: c.State().Hour})
	}
}

func (ch change) changePlaces(c ctx) {
	s := c.State()
	for _, p := range rules.Where(s.config.installations, func(p *installation) bool {
		return slices.Contains(ch.Places, p.name)
	}) {
		switch stands := s.stands(p.Side, p); {
		case stands && ch.Deed == destroyDeed:
			bombAll(c, []*installation{p})
		case !stands && ch.Deed == repairDeed:
			repairAll(c, []*installation{p})
		default:
			c.Announce(prose.Line("Skipped, as there is no need to %s it: %s.", ch.Deed, p))
		}
	}
}

// move puts a unit in a square, from the map or from any box. It loses its plan.
func (ch change) move(c ctx, u unit) {
	s := c.State()
	if !ch.Aloft && s.obstacle(u, ch.To, s.force().of(u.side)) != "" {
		c.Announce(prose.Line("Skipped, as there is no room at %s: %s.", ch.To, u))
		return
	}
	names := []unitName{u.name}
	c.Emit(planned{Units: names})
	if !ch.Aloft {
		c.Emit(placed{Unit: u.name, Where: u.whereWhenDown(), At: ch.To})
		return
	}
	c.Emit(placed{Unit: u.name, Where: airborne, At: ch.To})
	c.Emit(stacked{Units: names})
	if u.Where != airborne {
		c.Emit(tookOff{Units: names})
	}
}
