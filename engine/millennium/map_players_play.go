package millennium

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// This file is how play goes when the players keep the map: facts come from their orders,
// and results go back to them as instructions.

// mayActByLand cannot know, so it asks only a side that has some reason to want it.
func (playersMap) mayActByLand(_ field, t offerStep) bool {
	return t.Live || t.Again || t.Moved
}

func (playersMap) mayMeetInfowar(view) bool { return true }

// mayShift cannot rule it out, as a challenge may yet change the column.
func (playersMap) mayShift(view, askResistance) bool { return true }

func (playersMap) judgeAir(s *state, a airAttack) (skip, pause string) {
	known := s.Hexes[a.Hex]
	_, agree := a.appliedTo(known)
	switch {
	case a.Mission == airToNaval && !a.Fleet:
		return "The fleet has gone.", ""
	case a.IfEffective && s.Impulse.Changes[a.Hex] != nil:
		return "The hex has been hit already.", ""
	case !agree && !a.Corrected: // the enemy's reaction has said otherwise
		return "", contradiction(a.Hex, known)
	}
	return "", ""
}

func (playersMap) judgeLand(s *state, t battle) (_ battle, skip, pause string) {
	if _, agree := t.appliedTo(s.Hexes[t.Hex]); !agree && !t.Corrected {
		return t, "", contradiction(t.Hex, s.Hexes[t.Hex])
	}
	hits := s.Impulse.Changes[t.Hex]
	switch {
	case s.Impulse.Changes[anywhere] != nil:
		return t, "", "The enemy's reaction may have changed the strengths."
	case hits == nil:
		return t, "", ""
	}

	// The order may have said what the defense would be after an air attack.
	defense, given := t.Instead[hits[0]]
	if !given && !strings.HasPrefix(string(hits[0]), "sw-") {
		defense, given = t.Instead[""]
	}
	t.Defense = defense
	switch {
	case !given || len(hits) > 1:
		return t, "", fmt.Sprintf("The air attack has changed the defense of %s.", t.Hex)
	case defense == 0:
		return t, "No defense is left.", ""
	}
	return t, "", ""
}

func (playersMap) withTerrain(_ hex, g ground) ground { return g }

func (playersMap) observe(c ctx, a *airAttack) string {
	facts := []string{"no-hq"}
	if a.HQ {
		facts = []string{"hq"}
	}
	if a.Fort {
		facts = append(facts, "fort")
	}
	if a.Occupied {
		facts = append(facts, "occupied")
	}
	if a.Fleets > 1 {
		facts = append(facts, prose.Count(a.Fleets, "fleet"))
	} else if a.Fleet {
		facts = append(facts, "fleet")
	}
	if found, isNew := c.State().field().newFacility(*a); isNew {
		c.Emit(facilityChanged{Index: len(c.State().Facilities), To: found})
		facts = append(facts, "identified")
	}
	return a.record(c, a.Hex, facts)
}

func (m playersMap) joinBattle(c ctx, t *battle, l *narration) {
	if t.Names != nil {
		l.Text += " by " + prose.Spell(t.Names)
	}
	l.Text += ". " + t.record(c, t.Hex, nil)
	if t.Intensive {
		l.instruct(c, disruptHeadquarters{Hex: t.Hex, Seat: t.Seat})
		m.noteDisruption(c, t.Seat, true)
	}
}

func (m playersMap) harm(c ctx, victims combatants, h harm, picker seat, l *narration) {
	i := harmLandUnits{Hex: victims.Hex, Seat: victims.Seat, Role: victims.role, Harm: h}
	if h.fallsOnOne() {
		i.Picker = picker
	}
	l.instruct(c, i)
	m.noteDisruption(c, victims.Seat, true)
}

func (m playersMap) retreatAndAdvance(c ctx, r retreat, a advance, l *narration) {
	loser := r.Party
	winner := a.Party
	if r.Hexes > 0 {
		m.noteDisruption(c, loser.Seat, true) // an enemy zone on the way would disrupt
		l.instruct(c, retreatUnits{Hex: loser.Hex, Seat: loser.Seat, Role: loser.role, Distance: r.Hexes})
	}
	l.instruct(c, allowAdvance{Hex: winner.Hex, Seat: winner.Seat, Role: winner.role})
}

// scoreDestruction does nothing: the players score their targets with DECLARE.
func (playersMap) scoreDestruction(ctx, hex, *narration) {}

func (m playersMap) disruptByInfowar(c ctx, t infowarEffect, l *narration) {
	enemy := c.State().enemy(t.Seat)
	l.instruct(c, disruptPicked{Hexes: t.Hexes, Names: t.Names, Seat: enemy, N: t.Number})
	m.noteDisruption(c, enemy, true)
}

// recoverUnits asks a side only if some result may have left it a disrupted unit.
func (playersMap) recoverUnits(c ctx, who seat) {
	if c.State().Sides[who].MayBeDisrupted {
		c.Ask(ask{Seat: who, Question: askRecovery{}})
	}
}

func (playersMap) raiseGuerrillas(c ctx, who seat, die int, l *narration) {
	l.instruct(c, placeGuerrillas{Seat: who, N: die})
}

func (playersMap) askLastDeclarations(c ctx) {
	askEach(c, c.State().seats(), func(seat) question { return askLastDeclarations{} })
}

func (playersMap) instruct(s *state, l *narration, i instruction) {
	l.record(i)
	l.Map = append(l.Map, i.text(s))
}

func (playersMap) noteResult(c ctx, h hex, r result) { noteChange(c, h, r) }

func (playersMap) noteDisruption(c ctx, who seat, disrupted bool) {
	c.Emit(disruptionNoted{Seat: who, MayBeDisrupted: disrupted})
}

func (playersMap) announceBattle(c ctx, t battle, l *narration) {
	if !c.State().config.settlesChallenges {
		l.announce(c)
		return
	}
	l.Text += fmt.Sprintf(" It is %d v %d.", t.Attack, t.Defense)
	l.record(attackDeclared{Hex: t.Hex, Table: t.Table, Attack: t.Attack, Defense: t.Defense})
	c.Emit(declaredResultChanged{Ref: l.announce(c), To: &declaredResult{Land: &t}})
}

func (playersMap) keepResult(c ctx, ref string, r declaredResult) {
	c.Emit(declaredResultChanged{Ref: ref, To: &r})
}
