package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file answers ODDS. It may be asked at any time, so it supposes a fresh impulse.

const defenderMayShift = "The defender may still add shifts of its own."

func (v view) odds(o orders.Order) (answer []report.Table, refusal string) {
	v.Impulse = impulseState{}
	if o.Has("type") {
		return v.airOdds(o)
	}
	suppose := v.board().supposeBattle
	if o.Has("attack-strength") {
		suppose = view.supposeStrengths
	}

	tables := combatTables
	if o.Has("combat") {
		tables = []tableName{tableName(o.Word("combat"))}
	}
	f := newForecast()
	for _, table := range tables {
		p, obstacle := suppose(v, o, table)
		switch {
		case obstacle != "" && f.tables == nil:
			return nil, obstacle
		case obstacle != "": // these units cannot fight an air-land battle
			continue
		case f.tables == nil:
			f.add(sentences("The attack", append(p.notes, defenderMayShift)...))
		}
		p.notes = nil
		f.add(f.foretellBattle(v, capital(string(table)), p))
	}
	return f.finish(), ""
}

// supposedBattle returns the battle that ODDS asks about, with every shift that it claims.
func (v view) supposedBattle(o orders.Order, table tableName) battle {
	t := battle{Seat: v.seat, Hex: hex(o.Word("hex")), Table: table, Intensive: says(o, "intensive")}
	t.Aid = aid{Fleet: says(o, "fleet"), Pay: boolInt(o.Has("pay"))}
	if says(o, "support") {
		t.Aid.Support = force{{Type: tac}: 1, {Type: tac, NATO: true}: 1} // whichever suits the attackers
	}
	return t
}

// supposeStrengths takes the player's word for the strengths and facts, on either board.
func (v view) supposeStrengths(o orders.Order, table tableName) (p prospect, refusal string) {
	t := v.supposedBattle(o, table)
	t.Attack = o.Int("attack-strength", 0)
	t.Defense = o.Int("defense-strength", 0)
	t.readFactors(o)
	t.statedGround, refusal = readGround(o)
	if refusal == "" && t.Hex != "" {
		refusal = v.board().refuseHex(t.Hex)
	}
	switch {
	case refusal != "":
		return p, refusal
	case table == airLandTable && !o.Has("combat") && !v.board().mayHaveUnit(v.config, isHighTech):
		return p, "No unit can fight one."
	case t.Hex == "" || t.Stated.hasTerrain():
		p = prospect{battle: t, mostDefense: t.Defense, ground: t.Stated}
	default:
		p = v.declaredProspect(t)
	}
	if !p.ground.hasTerrain() {
		p.notes = []string{`No terrain is counted. Add it, as in "on rough".`}
	}
	return p, ""
}

func isHighTech(u *counter) bool { return u.highTech }

// airOdds answers for any of the seat's air units, whatever mission they have now.
func (v view) airOdds(o orders.Order) (answer []report.Table, refusal string) {
	var owned force
	for _, box := range append([]place{ready}, missions...) {
		owned = owned.plus(v.own().Units[box])
	}
	if _, short := takeUnits(owned, ready, o.Each("type")); short != "" {
		return nil, fmt.Sprintf("Your air units are: %s. Ask about no more than that.", owned)
	}
	o.Verb = "strike"
	if o.Has("target") {
		o.Verb = "bombard"
	}
	a, refusal := v.readAttack(o, map[place]force{airToGround: owned, airToNaval: owned, bombardment: owned})
	if refusal != "" {
		return nil, refusal
	}
	if barred := a.Units.only(func(k kind) bool { return v.config.Matrix[a.Mission][k.Type] == 0 }); len(barred) > 0 {
		return nil, fmt.Sprintf("%s cannot fly %s. Leave it out.", barred.kinds()[0], a.Mission)
	}
	f := newForecast()
	f.add(f.foretellAirAttack(v, fmt.Sprintf("%s at %s with %s", missionNames[a.Mission], a.Hex, a.Units), a))
	return f.finish(), ""
}

// sentences returns a table that is only text.
func sentences(title string, texts ...string) report.Table {
	t := report.Table{Title: title}
	for _, text := range texts {
		t.Add(text)
	}
	return t
}
