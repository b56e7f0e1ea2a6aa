package millennium

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// A preview is CHECK's account of a draft. Its view follows the tasks, as far as they need no dice.
type preview struct {
	view
	*forecast
	airMoves int // the markers left
}

// A foreteller is a task that can say what it would do.
type foreteller interface {
	foretell(*preview)
}

func (v view) preview(q question, tasks []task) []report.Table {
	p := &preview{view: v, forecast: newForecast(), airMoves: v.airMovesLeft()}
	for _, t := range tasks {
		switch t := t.(type) {
		case vote:
			p.foretellVote(q, t)
		case foreteller:
			t.foretell(p)
		}
	}
	if p.Index != v.Index {
		p.say("The index", fmt.Sprintf("Before any die, it goes from %d to %d. %s It could pay %d more.",
			v.Index, p.Index, p.leadText(), p.mostPayable(p.seat)))
	}
	return p.finish()
}

// say adds sentences under a title, which the last table may have already.
func (p *preview) say(title string, texts ...string) {
	if len(p.tables) == 0 || p.tables[len(p.tables)-1].Title != title {
		p.add(report.Table{Title: title})
	}
	for _, text := range texts {
		p.tables[len(p.tables)-1].Add(text)
	}
}

// gain moves the index in the seat's favour.
func (p *preview) gain(n int) { p.Index = p.config.onTrack(p.shifted(p.seat, n)) }

func (t declare) foretell(p *preview) {
	p.gain(t.Gain)
	effect := fmt.Sprintf("%+d for you", t.Gain)
	if t.Cities != nil {
		effect = fmt.Sprintf("%+d for you at the end of each turn", *t.Cities*p.config.Points.CityOccupied)
	}
	p.say("Declarations", fmt.Sprintf("You declare %s: %s.", t.What, effect))
}

func (t intervene) foretell(p *preview) {
	ally := p.config.Powers[t.Power]
	joined := powerJoins(t.Seat, t.Power, ally)
	p.say("Reinforcements", fmt.Sprintf("%s joins you. Ready: %s. To buy: %s.", ally.Name, joined.Ready, joined.Pool))
	for _, unit := range p.deploy(t.Power) {
		if unit.hex() != "" {
			p.say("Reinforcements", fmt.Sprintf("%s arrives at %s.", unit.name, unit.hex()))
		}
	}
}

func (t purchase) foretell(p *preview) {
	for _, m := range t.Placed {
		p.stand(m.Unit, m.To)
	}
	p.airMoves += t.AirMoves
	p.gain(-t.Cost)
	text := fmt.Sprintf("You pay %s for %s.", prose.Count(t.Cost, "point"), prose.Spell(t.items()))
	p.say("Reinforcements", withHouseMark(text, t.House))
	if levels := t.Repairs + t.Upgrades + t.FromHQs; levels > 0 {
		p.say("Reinforcements", fmt.Sprintf("Your Air Defense rises to %d.", p.defense(t.Seat)+levels))
	}
}

// stand puts one of the seat's units in a hex, in a view that is being planned on, and returns it.
func (v *view) stand(id unitID, h hex) piece {
	unit := v.named([]unitID{id})[0]
	unit.At = h
	unit.Off = ""
	v.put(unit)
	return unit
}

func (t infowar) foretell(p *preview) {
	table := report.Table{Title: "Information warfare with " + prose.Count(t.size(), "unit")}
	// With one more than the attack, the table is at its last column.
	most := min(t.size()+1, p.board().mostInfowarDefenders(p.view))
	chancesAgainst := func(defenders int) string { return p.infowarChances(t.size() - defenders) }
	for defenders, text := range runs(0, most, chancesAgainst) {
		table.Add("Against "+defenders, text)
	}
	addIf(&table, most > 0, "The enemy chooses how many defend.")
	p.add(table)
}

func (t resolveInfowar) foretell(p *preview) {
	table := report.Table{Title: "The enemy's information warfare"}
	differential := t.Attack.size() - t.Defenders
	table.Add("Column", fmt.Sprintf("%d against %d is %+d", t.Attack.size(), t.Defenders, differential))
	table.Add("Chances", p.infowarChances(differential))
	addIf(&table, len(t.Units) > 0, "Turned face up", p.named(t.Units).String())
	p.add(table)
}

func (p *preview) infowarChances(differential int) string {
	return chances(func(die int) (result, bool) {
		cell, house := p.config.read(infowarTable, die, differential)
		p.explain("Infowar", cell, p.config.infowarMeaning(cell))
		return cell, house
	})
}

func (t infowarEffect) foretell(p *preview) {
	var text string
	switch t.Effect {
	case "index":
		text = fmt.Sprintf("You gain a die x%d: from %[1]d to %d points.", t.Number, slices.Max(faces)*t.Number)
	case "look":
		text = "You see all the enemy's units for the rest of the turn."
	case "disrupt":
		text = fmt.Sprintf("You disrupt %s.", prose.Count(t.Number, "effective unit"))
		if victims := t.describeVictims(p.field); victims != nil {
			text = fmt.Sprintf("You disrupt %s.", prose.Spell(victims))
		}
	case "defenders":
		text = "The land units that defended, if any did, are disrupted."
	case "c4i":
		text = fmt.Sprintf("The enemy's C4I falls to %d.", max(0, p.Sides[p.enemy(t.Seat)].C4I-1))
	}
	p.say("Information warfare", text)
}

func (t infowarEffect) describeVictims(f field) (victims []string) {
	victims = slices.Clone(t.Names)
	for _, unit := range f.named(t.Victims) {
		victims = append(victims, unit.name)
	}
	for _, h := range t.Hexes {
		victims = append(victims, "an effective unit in "+string(h))
	}
	return victims
}

// foretellVote says what a vote comes to, for each way that the enemy could vote.
func (p *preview) foretellVote(q question, t vote) {
	ends := fmt.Sprintf("The game ends, with the index at %d. %s", p.Index, p.leadText())
	goesOn := func(gain int) string {
		after := *p
		after.gain(gain)
		return fmt.Sprintf("The game goes on, with the index at %d. %s", after.Index, after.leadText())
	}
	// The outcomes if neither or both say yes, and what a side gains by saying it alone.
	neither, both, alone := goesOn(0), ends, p.config.Points.CeasefireRefused
	if _, extending := q.(askExtension); extending {
		neither, both, alone = ends, goesOn(0), -p.config.Points.Extension
	}
	ifYes, ifNo := goesOn(-alone), neither
	if t.Yes {
		ifYes, ifNo = both, goesOn(alone)
	}
	table := report.Table{Title: "The vote"}
	table.Add("If the enemy says yes", ifYes)
	table.Add("If it says no", ifNo)
	p.add(table)
}
