package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// aid is the player aid. The map and the target sheets are on the page, which comes with it.
func (v view) aid() []report.Table {
	return prose.Filled(
		v.dayAid(),
		v.flyingAid(),
		v.combatAid(),
		v.config.tablesAid(),
		v.config.resultsAid(),
		fogAid(),
		v.config.deckAid(intruder),
		v.config.deckAid(interceptor),
	)
}

func (v view) dayAid() report.Table {
	t := report.Table{Title: "A day"}
	t.Add("1. Cards", "Each side picks as many as its Command Level, or fewer.")
	t.Add("2. Planning", fmt.Sprintf("%s, then %s: aborted units and reinforcements come on. "+
		"PLAY cards, REFIT, PLACE units, and file flight plans.", v.name(intruder), v.name(interceptor)))
	hours := fmt.Sprintf(
		"In each of %d hours, %s flies, fights in the air, is fired on by AA, and bombs. Then %s does.",
		v.config.Hours, v.name(intruder), v.name(interceptor))
	t.Add("3. Flying", marked(hours, v.config.source.House("hours")))
	t.Add("One mail can do", "FLY files a plan for the day, INTERCEPT lets fighters go up by themselves, "+
		"and WAIT lets both run until you are needed.")
	return t
}

func (v view) flyingAid() report.Table {
	c := v.config
	t := report.Table{Title: "Flying"}
	t.Add("Counters", "[B 1-4-3] is a bomber with 1 die in air combat, 4 bomb dice and a speed of 3. "+
		"F is a fighter, FB a fighter-bomber and D a decoy.")
	t.Add("Speed", "Squares in an hour, never diagonally. Land and water are alike. "+
		"Enemy aircraft in the air stop a flight, unless all are decoys.")
	t.Add("Long range", fmt.Sprintf("One flight a day, landing by hour %d.", c.Hours))
	t.Add("Short range", "Its speed is in brackets. It must land in the hour after take-off, and may fly again.")
	t.Add("Landing", "On any airbase of yours that has room. An aircraft that is late crashes, and is destroyed.")
	if c.fightsToLand() {
		t.Add("Under the enemy",
			"A flight that finds enemy aircraft over its base must fight, and cannot land in that hour.")
	}
	levels := fmt.Sprintf(
		"The most aircraft that a side may have in the air in a square. It starts from %d for %s and %d for %s.",
		c.Sides[intruder].Command, v.name(intruder), c.Sides[interceptor].Command, v.name(interceptor))
	t.Add("Command Level", marked(levels, c.source.House("sides.intruder.command")))
	if c.Headquarters != (headquartersEffects{}) {
		gives := fmt.Sprintf("Each on the map adds %d to the Command Level, and refits %s a day.",
			c.Headquarters.Command, prose.Count(c.Headquarters.Refits, "unit"))
		t.Add("HQ", marked(gives, c.source.House("headquarters.command")))
	}
	return t
}

func (v view) combatAid() report.Table {
	t := report.Table{Title: "Combat"}
	t.Add("In the air", "Where both sides end a move, both fire at once, with a die for each point of combat. "+
		"Bombers alone do not fight.")
	t.Add("Fighter-bombers", fmt.Sprintf("They fire on the %s table, and may bomb or strafe.",
		v.config.airTable(unit{counter: &counter{Type: fighterBomber}})))
	t.Add("AA", "A die for each point, at aircraft that end a move in its square. It fires before they bomb.")
	t.Add("Bombing", "A die for each bomb, at one target in the square: an installation, a ground unit, "+
		"or an aircraft on its base. Each bomber bombs once a day.")
	t.Add("Cards", "Whatever dice a card takes away, each aircraft, gun or installation still rolls one.")
	t.Add("Strafing", "One die for each fighter, on the bombing table, and only at aircraft on their base.")
	if v.config.rulebook.attackerSetsOrder {
		t.Add("Order", "The largest air combat comes first, and the bombing of the most valuable installation. "+
			"RESOLVE sets your own order.")
	}
	return t
}

// tablesAid has the common tables, and then any that a side or a target has for itself.
func (c *config) tablesAid() report.Table {
	t := report.Table{Title: "What each die does", Head: []string{"Table"}}
	for face := 1; face <= dieSides; face++ {
		t.Head = append(t.Head, fmt.Sprint(face))
	}
	add := func(label string, ch chart) {
		t.Add(slices.Concat([]string{marked(label, ch.house)}, prose.Texts(ch.table))...)
	}
	for _, name := range tableNames {
		add(string(name), c.chart("", name))
	}
	for _, who := range seats {
		for _, name := range rules.Keys(c.Sides[who].Tables) {
			add(fmt.Sprintf("%s's %s", c.name(who), name), c.chart(who, name))
		}
	}
	for _, p := range c.installations {
		if p.Table != nil {
			add("bombing "+p.String(), c.chartOf(p))
		}
	}
	return t
}

func (c *config) resultsAid() report.Table {
	t := report.Table{Title: "Results and points"}
	t.Add("K, a kill", "An aircraft is destroyed, and stays in the Damage Box until a refit. Its owner chooses which.")
	t.Add("A, an abort", "An aircraft is out until tomorrow, and scores nothing. Kills are taken first.")
	t.Add("B, bombed", "The target is destroyed. More hits on it do nothing.")
	t.Add("An installation", "It scores what the target sheet says, and loses its airbase, AA and radar for good.")
	if c.wrecksWithBase() {
		t.Add("An airbase", marked("The aircraft on it are destroyed with it, and score too.", true))
	}
	usual := fmt.Sprintf("It scores %d, however it is destroyed. A decoy scores nothing.", c.Victory.Unit)
	t.Add("A unit", marked(usual, c.source.House("victory.unit")))
	var special force
	for _, u := range c.roster {
		if u.Worth != nil {
			special = append(special, unit{counter: u})
		}
	}
	worths := special.list(func(u unit) string { return fmt.Sprint(u, " scores ", c.worth(u)) })
	addFilled(&t, "Exceptions", marked(worths, c.houseUnits(special, "worth")))
	return t
}

func fogAid() report.Table {
	t := report.Table{Title: "What the enemy sees"}
	t.Add("In the air", "A stack's path, its size and its top unit. Radar shows all of it.")
	t.Add("On the ground", "Only how many units are in each square.")
	t.Add("Revealed", "A stack is face up for the day once it enters a square with anything of the enemy's. "+
		"So are guns that fire, and all units in a square that is attacked.")
	t.Add("Decoys", "One that is revealed is out until tomorrow. It reveals all that is in the square that it met.")
	return t
}

func (c *config) deckAid(who seat) report.Table {
	t := report.Table{Title: c.name(who) + "'s cards"}
	house := false
	for _, name := range rules.Keys(c.Cards[who]) {
		t.Add(string(name), c.cardText(who, name))
		house = house || c.houseCard(who, name)
	}
	t.Title = marked(t.Title, house)
	return t
}
