package supremacy

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is the player aid for RULES and the invitation. Every figure in it is the game's own.

func (v view) victory() []string {
	c := v.config
	rivals := v.seatNames(rules.Where(c.Seats, func(who seat) bool { return who != v.seat }))
	you := "The powers are " + rivals + "."
	if v.plays() {
		you = fmt.Sprintf("You lead the power %s, against %s.", v.name(v.seat), rivals)
	}
	length := fmt.Sprintf("The game lasts %s, or ends sooner if every power sends DETENTE in the same turn.",
		prose.Count(c.Turns, "turn"))
	if c.DecisiveLead > 0 {
		length += fmt.Sprintf(" It also ends when a turn leaves one power worth %d%% of any other.", c.DecisiveLead)
	}
	return []string{
		you + " " + c.board.introduction(v),
		"The power that is worth most at the end wins. " + c.valuation() + " SCORE shows how everyone stands.",
		"A power whose last home territory is taken is out, and the last one left wins at once.",
		length,
	}
}

// valuation says what counts at détente.
func (c *config) valuation() string {
	counted := []string{"your money"}
	if c.TerritoryWorth > 0 {
		counted = append(counted, money.count(c.TerritoryWorth)+" for each land territory")
	}
	if c.Market.Sell > 0 {
		counted = append(counted, money.count(c.Market.Sell)+" for each supply")
	}
	return fmt.Sprintf("Worth is %s, and %s.", prose.Join(counted), c.board.otherWorth(c))
}

func (v view) aid() []report.Table {
	c := v.config
	return prose.Filled(
		c.turnAid(),
		c.unitAid(),
		c.buildingAid(),
		c.battleAid(),
		c.airWarAid(),
		c.installationAid(),
		c.movementAid(),
		c.techAid(),
		c.board.aid(c),
		askingAid(),
	)
}

// marked writes a figure, with a star if any of its keys holds a house value.
func (c *config) marked(figure any, keys ...string) string {
	if c.anyHouse(keys...) {
		return fmt.Sprint(figure, "*")
	}
	return fmt.Sprint(figure)
}

// markedOrDash is for a cell of a table, where 0 means that the scenario has no such figure.
func (c *config) markedOrDash(figure int, key string) string {
	if figure == 0 {
		return "-"
	}
	return c.marked(figure, key)
}

func (c *config) turnAid() report.Table {
	t := report.Table{Title: "A turn (* marks a house value)"}
	if c.Options.OneByOne {
		t.Add("Orders", "Each power in turn sends all its orders in one mail, and goes through these stages.")
	} else {
		t.Add("Orders", "Every power sends all its orders in one mail, unseen by the others. They are carried out in "+
			"these stages, one power after another. The lead passes on each turn.")
	}
	t.Add("Pay", c.board.incomeAid()+" Then you pay salaries, and lose the units that you cannot pay. "+
		"DISBAND removes units first.")
	market := "Trade on your own board, and DECLARE what you then have."
	if c.Market.Buy > 0 {
		market = fmt.Sprintf("BUY grain, oil or minerals at %s each, or SELL them at %s.",
			c.marked(money.count(c.Market.Buy), "market.buy"), c.marked(money.count(c.Market.Sell), "market.sell"))
	}
	t.Add("Market", market)
	t.Add("Battles", fmt.Sprintf("ATTACK or BOMB, up to %s in all. Each costs a set, which is %s. "+
		"First, those who have a choice are asked for targets and defense, unless a WISH has answered.",
		c.marked(c.Attacks, "attacks"), c.marked(c.Drill.Supplies, "drill.supplies")))
	t.Add("Movement", "MOVE, AIRLIFT or SHIP, even into land that you have just taken. Units may fight and then move.")
	t.Add("Building", "BUILD, REBUILD, RESEARCH, and buy or sell air units. New units can attack next turn.")
	t.Add("An order that has become impossible is skipped, at no cost. After losses, it goes with the units left.")
	return t
}

func (c *config) unitAid() report.Table {
	t := report.Table{
		Title: "Units (pay and worth in $M)",
		Head:  []string{"Unit", "Fire", "To kill", "Pay", "Worth"},
	}
	for _, u := range air.all() {
		if !c.uses(u) {
			continue
		}
		key := "units." + string(u)
		piece := "units." + string(u.piece())
		fire := key + ".fire-power"
		kill := key + ".kill-points"
		if u == air && c.Options.TableFirePower {
			fire = "readings.table-fire-power"
		}
		if u == air && c.Options.ExampleKillPoints {
			kill = "readings.example-kill-points"
		}
		t.Add(string(u),
			c.marked(c.firePower(u), fire),
			c.marked(c.killPoints(u), kill),
			c.markedOrDash(c.Units[u.piece()].Salary, piece+".salary"),
			c.markedOrDash(c.Units[u.piece()].Worth, piece+".worth"))
	}
	return t
}

// uses reports whether the unit can come into the game.
func (c *config) uses(u unit) bool {
	if u == laden {
		return c.Options.LateUnloading
	}
	_, priced := c.Builds[u]
	for _, r := range c.Map {
		priced = priced || r.Force[u] > 0
	}
	return priced || !c.board.isSorties()
}

func (c *config) buildingAid() report.Table {
	t := report.Table{Title: "Building"}
	for _, u := range air.all() {
		if l, priced := c.Builds[u]; priced {
			t.Add(u.count(l.Size), c.marked(l.Price, "builds."+string(u)))
		}
	}
	where := "In a home territory, or where you have a ground unit."
	if _, priced := c.Builds[navy]; priced {
		where += " Navies are built in a sea beside your home."
	}
	t.Add("Where", fmt.Sprintf("%s You may own %s air units.", where, c.marked(c.AirLimit, "air-limit")))
	if c.Research > 0 {
		t.Add("RESEARCH", c.marked(money.count(c.Research), "research")+" for the next tech level, once a turn.")
	}
	sales := "Players agree on their own price. HELP sell has the forms."
	if c.mayHaveWarlords() {
		sales = fmt.Sprintf("A warlord pays %s for one, and charges %s. %s",
			c.marked(money.count(c.Warlords.Pay), "warlords.pay"),
			c.marked(money.count(c.Warlords.Charge), "warlords.charge"), sales)
	}
	t.Add("Air units for sale", sales)
	return t
}

func (c *config) mayHaveWarlords() bool {
	isWarlords := func(key string) bool { return c.Map[key].Owner == warlord }
	return !c.board.isSorties() || slices.ContainsFunc(rules.Keys(c.Map), isWarlords)
}

func (c *config) battleAid() report.Table {
	drill := c.Drill
	t := report.Table{Title: "A battle"}
	t.Add("Range", "The next territory, or a coast beyond seas in which you have navies enough to carry the attack.")
	t.Add("Fire power", "Each side adds up its units' fire. A side with no air unit is halved if the other has one.")
	t.Add("Dice", fmt.Sprintf(
		"The attacker rolls %s. The defender rolls %s if it spends a set to DEFEND, or %s if it chooses to RESIST or "+
			"cannot pay. The side with more fire power rolls one more, and adds an edge of 1 for each %s of its lead.",
		c.marked(dice.count(drill.AttackDice), "drill.attack-dice"),
		c.marked(dice.count(drill.DefenseDice), "drill.defense-dice"),
		c.marked(dice.count(drill.ResistDice), "drill.resist-dice"),
		c.marked(c.EdgeStep, "edge-step")))
	t.Add("High-Tech", fmt.Sprintf(
		"A side with air units and the higher tech level rolls %s more, and adds %s for each level of its lead.",
		c.marked(dice.count(c.HighTech.Dice), "high-tech.dice"), c.marked(c.HighTech.Edge, "high-tech.edge")))
	t.Add("Losses", "Both sides fire at once. Each total is kill points, spent on the type that the side names with "+
		"TARGET. They pass to the next type only when that one is wiped out, and the rest are wasted.")
	t.Add("Result", "If no defender is left, the surviving ground units all move in, or navies into a sea. Air units "+
		"stay at their base. Nobody retreats. To fight on, write the attack again: it is skipped once you have won.")
	t.Add("No oil", "A defender with no oil gets nothing from its air units. Without a ground unit they are captured.")
	if c.mayHaveWarlords() {
		t.Add("Warlords", fmt.Sprintf(
			"They never attack, always defend, and aim at the unit with most fire power. Their tech level is %s.",
			c.marked(c.Warlords.Tech, "warlords.tech")))
	}
	return t
}

func (c *config) airWarAid() report.Table {
	t := report.Table{Title: "The air war"}
	t.Add("Air-to-air", "End an ATTACK with air-to-air, and only the air units of both sides fight.")
	t.Add("BOMB", "Each air unit rolls a die at one kind of installation. Enemy air units there prevent it, "+
		"so write an air-to-air attack first. A ruin yields nothing and is worth nothing until it is rebuilt.")
	if c.Options.SAM || c.Options.SecondSAMRoll {
		when := "before it bombs"
		if c.Options.SecondSAMRoll {
			when += ", and again after"
		}
		t.Add("SAMs", fmt.Sprintf(
			"At tech level %s, a territory with a ground unit rolls at each bomber %s. A %s kills.",
			c.marked(c.SAM.Tech, "sam.tech"), when, c.marked(c.SAM.Hit, "sam.hit")))
	}
	return t
}

func (c *config) installationAid() report.Table {
	t := report.Table{Title: "Installations"}
	for _, i := range factory.all() {
		own := c.Installations[i]
		key := "installations." + string(i)
		text := fmt.Sprintf("Bombed on %s or more. Rebuilt for %s.",
			c.marked(own.Hit, key+".hit"), c.marked(money.count(own.Rebuild), key+".rebuild"))
		if own.Worth > 0 {
			text += " Worth " + c.marked(money.count(own.Worth), key+".worth") + "."
		}
		if own.Yield.size() > 0 {
			text += " Yields " + c.marked(own.Yield, key+".yield") + " a turn."
		}
		t.Add(prose.Capital(string(i)), text)
	}
	return t
}

func (c *config) movementAid() report.Table {
	t := report.Table{Title: "Movement"}
	t.Add("Air units", "They fly over anybody, each on its own oil, and must end on land that you hold.")
	t.Add("Ground units", "They march over land that no opponent holds, and take any that is empty and unheld. "+
		c.rate(c.March, "march"))
	t.Add("Navies", "They sail over seas that no opponent holds. "+c.rate(c.Sail, "sail"))

	fare := c.marked(oil.count(c.Transport.Oil), "transport.oil")
	lift := fmt.Sprintf("An air unit carries armies or tanks with a bulk of %s, for %s a territory.",
		c.marked(c.Transport.AirLoad, "transport.air-load"), fare)
	if c.Options.LateUnloading {
		lift += " It stays laden through the next turn's battles, and its cargo dies with it."
	}
	t.Add("AIRLIFT", lift)
	t.Add("SHIP", fmt.Sprintf("A navy carries one air unit, or a bulk of %s, from coast to coast, for %s a territory. "+
		"Each sea on the way must hold that many navies of yours.",
		c.marked(c.Transport.NavyLoad, "transport.navy-load"), fare))

	var bulks []string
	for _, u := range rules.Where(air.all(), func(u unit) bool { return u.isGround() && c.uses(u) }) {
		bulks = append(bulks, string(u)+" "+c.marked(c.Units[u].Bulk, "units."+string(u)+".bulk"))
	}
	t.Add("Bulk", prose.OrNone(prose.Join(bulks))+".")
	return t
}

func (c *config) rate(cost stock, key string) string {
	if cost.size() == 0 {
		return "Sortie charges nothing."
	}
	return "An order costs " + c.marked(cost, key) + " a territory, for any number of them."
}

func (c *config) techAid() report.Table {
	t := report.Table{Title: "Tech levels", Head: []string{"Level", "Flies", "On oil", "Bombing"}}
	for level := 1; level <= c.highestTech; level++ {
		row := c.benefits(level)
		key := fmt.Sprint("tech.", level)
		t.Add(strconv.Itoa(level),
			c.marked(territories.count(row.Territories), key+".territories"),
			c.marked(row.Oil, key+".oil"),
			"+"+c.marked(row.Bombing, key+".bombing"))
	}
	return t
}

func askingAid() report.Table {
	t := report.Table{Title: "Ask before you order"}
	t.Add("CHECK", "Add this line to a draft for its costs, its odds and what is left. Nothing is played.")
	t.Add("ODDS", "Write it before an ATTACK or a BOMB, yours or an enemy's, for the chance of each result.")
	t.Add("REACH", "With a territory: where its units can go, and what they can attack.")
	t.Add("SUPPLY", "Your income, salaries and sets.")
	t.Add("SCORE", "Where each power's worth comes from.")
	return t
}
