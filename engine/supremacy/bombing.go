package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// readBombers returns how many air units an order sends against each kind of installation.
func (a actor) readBombers(o orders.Order, t trip) (buildings, *refusal) {
	if slices.ContainsFunc(o.Words("unit"), func(word string) bool { return unit(word) != air }) {
		return nil, refuse("Only air units bomb.").advise("Leave the others out.")
	}
	wanted := listed[installation](o, "installation")
	standing := a.Territories[t.to].Installations
	present, refused := a.available(force{air: wanted.size()}, t.from)
	if refused != nil {
		return nil, refused
	}
	bombers := buildings{}
	for _, i := range wanted.kinds() {
		if standing[i] > 0 {
			bombers[i] = min(wanted[i], present[air]-bombers.size())
		}
	}
	if bombers.size() == 0 || a.exact && !bombers.covers(wanted) {
		return nil, refuse("%s has %s to bomb.", t.to, standing).advise("Name only what stands there.")
	}
	return bombers, nil
}

// bomb resolves "High Altitude Bombing". Targets were fixed before the dice, so spare hits are wasted.
func (c combat) bomb(at attack) {
	guarded := c.hasSAM(at.to)
	returning := 0
	for _, i := range at.bombers.kinds() {
		n := at.bombers[i]
		if guarded {
			n -= c.fireSAM(at, n, fmt.Sprintf("bound for the %s", i))
		}
		if n > 0 {
			c.dropBombs(at.to, i, n)
		}
		returning += n
	}
	if guarded && c.config.Options.SecondSAMRoll && returning > 0 {
		c.fireSAM(at, returning, "on the way home")
	}
}

func (c combat) dropBombs(at place, target installation, bombers int) {
	need := c.bombingRoll(target)
	faces, hits := c.rollFor(c.seat, bombers, need, "bombs on a "+string(target))
	destroyed := buildings{target: hits}.within(c.Territories[at].Installations)
	c.Emit(installationsChanged{At: at, By: destroyed.times(-1)})
	l := line("Against the %s, needing %d at tech level %d: %s. That destroys %s.",
		target, need, c.tech(c.seat), prose.Join(faces), destroyed)
	l.House = c.config.anyHouse("tech", "installations."+string(target)+".hit")
	c.say(l, at)
}

// bombingRoll returns the least die with which the seat's bombers destroy the installation.
func (a actor) bombingRoll(target installation) int {
	return max(1, a.config.Installations[target].Hit-a.config.benefits(a.tech(a.seat)).Bombing)
}

// hasSAM reports whether the optional rule "SAM Anti-Air Defense" applies.
func (w *world) hasSAM(at place) bool {
	t := w.Territories[at]
	options := w.config.Options
	return (options.SAM || options.SecondSAMRoll) && w.tech(t.Owner) >= w.config.SAM.Tech && t.troops() > 0
}

// fireSAM rolls against each of n air units, and returns how many are shot down.
func (c combat) fireSAM(at attack, n int, when string) int {
	defender := c.Territories[at.to].Owner
	faces, hits := c.rollFor(defender, n, c.config.SAM.Hit, "SAM of "+c.name(defender))
	downed := force{air: hits}
	c.remove(at.from, downed)
	l := line("%s fires SAMs at %s %s, needing %d: %s. That destroys %s.",
		c.name(defender), air.count(n), when, c.config.SAM.Hit, prose.Join(faces), downed)
	l.House = c.config.anyHouse("sam")
	c.say(l, at.from)
	return hits
}

// rollFor rolls n dice, and counts those that reach the least.
func (c combat) rollFor(who seat, n, least int, purpose string) (faces []int, hits int) {
	for range n {
		die := c.roll(who, purpose)
		faces = append(faces, die)
		if die >= least {
			hits++
		}
	}
	return faces, hits
}
