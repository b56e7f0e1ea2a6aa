package supremacy

import (
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file has the parts of the guide that depend on who keeps the map.

func (*territoryMap) introduction(v view) string {
	homes := rules.Where(v.places(), func(p place) bool { return v.Territories[p].Home == v.seat })
	if !v.plays() {
		return "Sortie keeps the map."
	}
	return "Sortie keeps the map, on which your home is " + prose.Join(homes) + "."
}

func (*territoryMap) otherWorth(*config) string {
	return "the value of your units and installations"
}

func (*territoryMap) incomeAid() string { return "You collect the yield of your territories." }

func (*territoryMap) aid(c *config) report.Table {
	t := report.Table{Title: "The map"}
	t.Add("Reports show your territories and those beside them. STATUS has them all, with their borders and yields.")
	t.Add("Land stays yours when your units leave it, but any ground unit that attacks then takes it.")
	if c.TerritoryWorth > 0 {
		worth := c.marked(money.count(c.TerritoryWorth), "territory-worth")
		t.Add("Each land territory is worth " + worth + " at the end. A sea is worth nothing.")
	}
	return t
}

func (*territoryMap) caveat() string { return "Another seat's orders may change a territory first." }

func (*territoryMap) adviceIfUnknown() string {
	return "Name the territory that a player's units would start from."
}

func (*territoryMap) addReach(t *report.Table, a actor, from place) {
	a.addTargets(t, from)
	a.addRaids(t, from)
	a.addDestinations(t, from)
	t.Add("Battles come before moves, so land that is taken this turn can be entered too. CHECK tries that.")
}

func (playersBoard) introduction(view) string {
	return "The players keep their own Supremacy board and DECLARE what is on it. Sortie runs the air units."
}

func (playersBoard) otherWorth(c *config) string {
	return money.count(c.Units[air].Worth) + " for each air unit, with whatever you DECLARE as assets"
}

func (playersBoard) incomeAid() string { return "Your declarations count first." }

func (playersBoard) aid(c *config) report.Table {
	t := report.Table{Title: "Your own board"}
	t.Add("You start with nothing. Each DECLARE sets the numbers that it names, and leaves the others.")
	t.Add("DECLARE home kenya, east-africa", "All your home territories. Write a name's spaces as hyphens.")
	t.Add("DECLARE money 2500, 4 oil, tech 2", "What you have, after your production, trade and other salaries.")
	t.Add("DECLARE 3 armies in kenya", "What is there. Add for warlord, or for another seat, if it is not yours.")
	t.Add("DECLARE assets 4000", "All else that the base game counts at détente.")
	if c.hearsClaims() {
		t.Add("Claims", "What you declare of another seat's pieces, or of your own in a battle with it, is put to "+
			"that seat first. So is the winner's worth. It answers ACCEPT or CHALLENGE, and silence accepts.")
	}
	if c.takesStatedPrices() {
		t.Add("BUILD 3 armies in kenya for $300M", "Records what the base game sells. So do BUY, SELL and RESEARCH "+
			"with a price.")
	}
	t.Add("Borders", "Sortie takes two territories to be adjacent, unless you name those between after the word via.")
	kill := c.AirKillPoints
	t.Add("EVENT envirowar in kenya 13 points", "Applies another expansion's attack or disaster to air units.")
	neutronPoints := c.marked(prose.Count(kill.Neutron, "point"), "air-kill-points.neutron")
	envirowarPoints := c.marked(prose.Count(kill.Envirowar, "point"), "air-kill-points.envirowar")
	t.Add("Neutron", "One is lost for each "+neutronPoints+".")
	t.Add("Envirowar", "One for each "+envirowarPoints+".")
	t.Add("Saboteur", "One, on a roll of "+c.marked(kill.Saboteur, "air-kill-points.saboteur")+" or more.")
	t.Add("Earthquake", "All, unless the damage is paid for.")
	t.Add("Revolt", "The warlord takes those that were there when it began.")
	t.Add("Biowar, chemwar, disease", "None.")
	return t
}

func (playersBoard) caveat() string {
	return "Units, oil and tech levels are as Sortie last knew them. Another seat may declare or order a change first."
}

func (playersBoard) adviceIfUnknown() string {
	return "Sortie knows only what earlier turns declared. For odds now, send CHECK with your DECLARE and ATTACK lines."
}

// addReach can give only the rates, as the players have the borders.
func (playersBoard) addReach(t *report.Table, a actor, _ place) {
	const farthestShown = 4
	t.Add("Sortie cannot see your borders. Count the territories entered, and name those between after the word via.")
	for distance := 1; distance <= farthestShown; distance++ {
		t.Add("To fly "+territories.count(distance), a.fuel(distance).String()+" for each air unit.")
	}
	fare := a.config.transportCost(1, 1)
	t.Add("AIRLIFT or SHIP", fare.String()+" for each carrier and territory entered.")
	t.Add("Held now", oil.count(a.stock()[oil])+".")
}
