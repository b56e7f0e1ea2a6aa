package millennium

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

// This file is how facts are found on the map that Sortie keeps, and results applied to it.

func (m sortieMap) movementStep(c ctx, t movement) {
	if t.Step.Impulse == 1 {
		c.Emit(arrowsCleared{})
	}
	m.move(c, t)
	eliminateContaminated(c, t.Step.Seat)
}

func (sortieMap) move(c ctx, t movement) { t.movePieces(c) }

func (sortieMap) mayActByLand(f field, t offerStep) bool {
	who := t.Step.Seat
	if t.Step.Kind == reactionStep {
		return f.army(who).where(effective).any(func(p piece) bool { return !f.inZOC(who, p.hex()) })
	}
	enemies := f.army(f.enemy(who))
	return f.army(who).where(f.config.mayAttack).any(func(p piece) bool {
		yetToFight := p.hidden() || !f.hasFought(p)
		return yetToFight && enemies.any(func(e piece) bool { return e.hex().Distance(p.hex()) == 1 })
	})
}

// mayMeetInfowar counts a hidden unit as able, as any of them could be the one.
func (sortieMap) mayMeetInfowar(v view) bool {
	for _, unit := range v.config.counters {
		plainlyUnable := func(p piece) bool { return !p.ashore() || p.Disrupted }
		if unit.side == v.seat && unit.cyber && !v.named([]unitID{unit.id}).any(plainlyUnable) {
			return true
		}
	}
	return false
}

func (sortieMap) mayShift(v view, q askResistance) bool {
	t := q.Battle
	g := v.groundAt(t.Hex, t.statedGround)
	unresisted, _, _ := v.column(t, g)
	t.Resistance = q.offered(v)
	if price := len(v.stack(v.seat, t.Hex)); price <= v.mostPayable(v.seat) {
		t.Resistance.Pay = price
	}
	resisted, _, _ := v.column(t, g)
	return resisted != unresisted
}

func (m sortieMap) judgeAir(s *state, a airAttack) (skip, pause string) {
	v := s.view(a.Seat)
	if a.IfEffective && !v.stack(v.enemy(a.Seat), a.Hex).any(effective) {
		return "No effective enemy unit is left there.", ""
	}
	return m.refuseTarget(v.field, a), ""
}

func (sortieMap) judgeLand(s *state, t battle) (_ battle, skip, pause string) {
	if why := s.view(t.Seat).whyNoBattle(t); why != "" {
		return t, why, ""
	}
	t, _ = s.field().findFacts(t)
	return t, "", ""
}

// whyNoBattle says why a land attack would now be skipped, or returns "". Its condition
// sees only what its side knows: no hidden defender, and not their supply.
func (v view) whyNoBattle(t battle) string {
	known, obstacle := v.findFacts(t)
	if known.Aid.Pay > v.mostPayable(t.Seat) {
		known.Aid.Pay = 0
	}
	column, sum, _ := v.column(known, v.groundAt(t.Hex, t.statedGround))
	switch {
	case obstacle != "":
		return obstacle
	case t.Least > 0 && v.stack(v.enemy(t.Seat), t.Hex).any(piece.hidden):
		return "You have not seen the defenders, so its odds cannot be judged."
	case column < t.Least:
		return fmt.Sprintf("The odds are too low: %s.", sum)
	}
	return ""
}

func (m sortieMap) withTerrain(h hex, g ground) ground {
	printed := m.byHex[h].ground()
	g.Terrain = printed.Terrain
	g.Settlement = printed.Settlement
	g.NearTown = printed.NearTown
	return g
}

// findTargetFacts fills in an air attack's facts from the field, as far as it names the units.
func (f field) findTargetFacts(a *airAttack) {
	enemy := f.enemy(a.Seat)
	at := f.cell(a.Hex)
	a.Fort = at.Fort
	a.Fleet = f.fleets(enemy, a.Hex, 0) != nil
	a.Occupied = f.stack(enemy, a.Hex) != nil && (at.Airfield || at.Kind != "")
	a.HQ = f.army(enemy).any(func(p piece) bool {
		return !p.hidden() && p.effectiveHQ() && p.hex().Distance(a.Hex) <= 1
	})
}

// observe looks at the hex, which turns the units there face up.
func (sortieMap) observe(c ctx, a *airAttack) string {
	f := c.State().field()
	f.findTargetFacts(a)
	stack := f.stack(f.enemy(a.Seat), a.Hex)
	reveal(c, stack)
	c.Emit(arrowDrawn{Seat: a.Seat, Kind: report.Strike, Path: []hex{a.Hex}})
	if stack == nil {
		return ""
	}
	return fmt.Sprintf("It finds %s.", stack)
}

func (sortieMap) joinBattle(c ctx, t *battle, l *narration) {
	f := c.State().field()
	attackers := f.named(t.Attackers)
	defenders := f.stack(f.enemy(t.Seat), t.Hex)
	t.EnemySupply = f.worstSupply(defenders)
	reveal(c, slices.Concat(attackers, defenders))
	l.Text += fmt.Sprintf(" by %s on %s.", attackers, defenders)
	if t.Intensive {
		hq := f.intensiveHQ(attackers)
		changeUnits(c, hq, func(now *status) {
			now.Disrupted = true
			now.Seen = true
		})
		l.Text += fmt.Sprintf(" It is intensive, which disrupts %s.", hq)
	}
	for _, from := range attackers.hexes() {
		c.Emit(arrowDrawn{Seat: t.Seat, Kind: report.Attack, Path: []hex{from, t.Hex}})
	}
}

func (sortieMap) harm(c ctx, victims combatants, h harm, picker seat, l *narration) {
	units := c.State().field().named(victims.Units).where(piece.ashore)
	reveal(c, units)
	if h.fallsOnOne() && len(units) > 1 {
		c.Ask(ask{Seat: picker, Question: askCasualty{Units: victims.Units, Eliminate: h == eliminateOne}})
		return
	}
	var disrupted, eliminated pieces
	for _, u := range units {
		switch {
		case h == eliminateOne || h == eliminateAll || u.Disrupted && (h == reduceOne || h == reduceAll):
			eliminated = append(eliminated, u)
		case !u.Disrupted && (h != disruptRegulars || !u.irregular):
			disrupted = append(disrupted, u)
		}
	}
	harmUnits(c, disrupted, eliminated, l)
}

func (sortieMap) retreatAndAdvance(c ctx, r retreat, a advance, _ *narration) { c.Then(r, a) }

func (m sortieMap) scoreDestruction(c ctx, h hex, l *narration) {
	at := m.byHex[h]
	if at.Worth != 0 {
		l.Text += fmt.Sprintf(" %s is lost. %s", at.Name, shiftIndex(c, at.country, -at.Worth, forPlaces))
		l.restsOn(c, fmt.Sprintf("map.places.%s.worth", h))
	}
}

func (sortieMap) disruptByInfowar(c ctx, t infowarEffect, l *narration) {
	s := c.State()
	harmUnits(c, s.field().named(t.Victims), nil, l)
	for _, h := range t.Hexes {
		harmUnits(c, pieces{victimIn(c, s.enemy(t.Seat), h)}, nil, l)
	}
}

// victimIn returns the effective unit that is meant by its hex alone: a hidden one, by a
// hidden draw, or with none of those the strongest.
func victimIn(c ctx, owner seat, h hex) piece {
	s := c.State()
	stack := s.field().stack(owner, h).where(effective)
	candidates := stack.where(func(p piece) bool { return !p.Seen || s.config.infowarDrawsVictims })
	if candidates == nil {
		return stack.strongestFirst()[0]
	}
	return candidates[c.Draw(len(candidates))-1]
}

func (sortieMap) recoverUnits(c ctx, who seat) {
	f := c.State().field()
	r := recoveryRolls{Seat: who}
	for _, p := range f.army(who) {
		if p.Disrupted {
			r.Tries = append(r.Tries, recoveryAttempt{
				Unit:    p.id,
				Hex:     p.hex(),
				InZOC:   f.inZOC(who, p.hex()),
				Terrain: f.cell(p.hex()).terrain,
			})
		}
	}
	// In order of name, the dice would tell which hidden unit is where.
	slices.SortStableFunc(r.Tries, func(a, b recoveryAttempt) int { return cmp.Compare(a.Hex, b.Hex) })
	c.Then(r)
}

func (sortieMap) raiseGuerrillas(c ctx, who seat, die int, l *narration) {
	f := c.State().field()
	n := min(die, len(f.unplacedGuerrillas(who)), len(f.guerrillaHexes(who)))
	if n == 0 {
		l.Text += " It has none to place."
		return
	}
	c.Ask(ask{Seat: who, Question: askGuerrillas{N: n}})
}

func (sortieMap) announceBattle(c ctx, _ battle, l *narration) { l.announce(c) }

// Sortie sees its own map, so there is nothing to declare, to tell or to keep track of.

func (sortieMap) askLastDeclarations(ctx)                  {}
func (sortieMap) instruct(*state, *narration, instruction) {}
func (sortieMap) noteResult(ctx, hex, result)              {}
func (sortieMap) noteDisruption(ctx, seat, bool)           {}
func (sortieMap) keepResult(ctx, string, declaredResult)   {}
