package nthfleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is the guide's part where Sortie keeps the map.

func (m zoneMap) victory(v view) []string {
	scoring := "The side with more points wins, and equal points draw. Only hits on the enemy's bases and ships score"
	if v.seat != "" {
		var worths []string
		for _, name := range m.sitesOf(m.enemy(v.seat)) {
			worth := fmt.Sprint(m.site(name).Worth, " on ", name)
			if most := m.site(name).MostHits; most > 0 {
				worth += fmt.Sprintf(" (up to %d hits a turn)", most)
			}
			worths = append(worths, worth)
		}
		scoring += ": " + strings.Join(worths, ", ")
	}
	length := fmt.Sprintf("The game lasts %s.", prose.Count(m.Turns, "turn"))
	if m.WinningLead > 0 {
		length += fmt.Sprintf(" It ends sooner if a side leads by %d for each turn that is left.", m.WinningLead)
	}
	return []string{
		scoring + ". Shooting down aircraft scores nothing, but weakens the enemy's raids.",
		length,
	}
}

func (m zoneMap) aid(v view) []report.Table {
	t := report.Table{Title: "Finding and hitting" + houseMark}
	t.Add("Ships", "Each day a hidden die puts every carrier and submarine in one of its zones. "+
		"Only its owner is told, and it can be attacked only on a day when it is found.")
	t.Add("Search", fmt.Sprintf("Effective RECON finds every carrier in its zone, and the submarines on %d or less "+
		"on a ten-sided die.", m.Strikes.Detection))
	t.Add("Range", "Counted in zones from the base, with no diagonal steps. CAP guards only its own base.")
	t.Add("Value", fmt.Sprintf("A raid's strike or ASW values, added up. %d air points have the value that is listed.",
		m.twoSidedPoints))
	t.Add("Hits", fmt.Sprintf("Value x roll / %d, rounded down. The roll is 2d6-2, %+d with effective coordination "+
		"in the zone and %+d against effective AEW on CAP, held to 0 to %d.",
		m.Strikes.PerHit, m.Strikes.Coordination, m.Strikes.AEW, highestRoll))
	t.Add("Harm", "A hit only scores, and a target may have a limit on the hits that count in a turn. "+
		"Nothing sinks, and no aircraft is lost on the ground.")
	return []report.Table{t, v.mapTable()}
}

func (m zoneMap) scoreTables(v view) (tables []report.Table) {
	for _, side := range v.readingOrder() {
		t := report.Table{Title: fmt.Sprintf("%s: %s%s", m.name(side), prose.Count(v.Score[side], "point"), houseMark)}
		for _, raid := range v.raidsOf(side) {
			t.Add(fmt.Sprint("Turn ", raid.Turn), m.describePoints(raid.Points, raid.Target))
		}
		if len(t.Rows) == 0 {
			t.Add("No raid has reached its target.")
		}
		tables = append(tables, t)
	}
	return append(tables, v.lossesTable())
}

func (o openState) raidsOf(side seat) []pastRaid {
	return rules.Where(o.Raids, func(raid pastRaid) bool { return raid.Side == side })
}

// describePoints says what points were scored for, if the target is on record.
func (m zoneMap) describePoints(points int, target place) string {
	if target == "" {
		return prose.Count(points, "point")
	}
	return fmt.Sprintf("%d for %s on %s", points, prose.Count(points/m.site(target).Worth, "hit"), target)
}

func (m zoneMap) verdict(v view, side seat) string {
	outcome := "Lost"
	switch v.Winner {
	case side:
		outcome = "Won"
	case "":
		outcome = "Drew"
	}
	raids := v.raidsOf(side)
	if len(raids) == 0 {
		return outcome + " with no points, as none of its raids reached a target."
	}
	byTarget := map[place]int{}
	for _, raid := range raids {
		byTarget[raid.Target] += raid.Points
	}
	text := fmt.Sprintf("%s with %s from %s",
		outcome, prose.Count(v.Score[side], "point"), prose.Count(len(raids), "raid"))
	if !m.recordsTargets {
		return text + "."
	}
	var sources []string
	for _, target := range rules.Keys(byTarget) {
		sources = append(sources, m.describePoints(byTarget[target], target))
	}
	text += ": " + strings.Join(sources, ", ") + "."
	for _, ship := range m.hiddenOf(m.sitesOf(m.enemy(side))) {
		if _, raided := byTarget[ship]; !raided {
			text += fmt.Sprintf(" No raid reached %s, worth %d a hit.", ship, m.site(ship).Worth)
		}
	}
	return text
}

// whereabouts returns the zones in which the seat knows that a site may be.
func (v view) whereabouts(name place) []place {
	if zone, known := v.stations[name]; known {
		return []place{zone}
	}
	return v.site(name).Zones
}

func (m zoneMap) reachFrom(v view, base place, t aircraftType) report.Table {
	side := m.site(base).Side
	table := report.Table{Title: fmt.Sprintf("%s at %s (%s)%s", t, base, m.name(side), houseMark)}
	table.Add("Range", prose.Count(m.Aircraft[t].Range, "zone"))
	for _, from := range v.whereabouts(base) {
		inRange := func(zone place) bool { return m.reaches(t, from, zone) }
		table.Add(fmt.Sprint("From ", from), prose.Join(rules.Where(m.Zones, inRange)))

		var targets []string
		for _, name := range m.sitesOf(m.enemy(side)) {
			switch zones := rules.Where(v.whereabouts(name), inRange); {
			case len(zones) == len(v.whereabouts(name)):
				targets = append(targets, name.String())
			case len(zones) > 0:
				targets = append(targets, fmt.Sprint(name, " if it is in ", eitherOf(zones)))
			}
		}
		table.Add("Enemies in range", prose.OrNone(strings.Join(targets, ", ")))
	}
	return table
}

func eitherOf(zones []place) string { return strings.Join(prose.Texts(zones), " or ") }

func (m zoneMap) promise(v view, d duty, effective float64) string {
	enemy := m.enemy(d.Side)
	mayBeThere := func(name place) bool { return slices.Contains(v.whereabouts(name), d.Target) }
	if d.Mission == coordinate {
		targets := rules.Where(m.sitesOf(enemy), mayBeThere)
		if len(targets) == 0 {
			return "No target can be in this zone, so it would help nothing."
		}
		return fmt.Sprintf("It then gives %+d to your raids in this zone, on %s.",
			m.Strikes.Coordination, eitherOf(targets))
	}
	var finds []string
	for _, ship := range rules.Where(m.hiddenOf(m.sitesOf(enemy)), mayBeThere) {
		zones := v.whereabouts(ship)
		isThere := chanceOn(choiceDie, func(die int) bool { return chosenBy(die, zones) == d.Target })
		isSeen := chanceOn(choiceDie, func(die int) bool { return slices.Contains(m.detectable(enemy, die), ship) })
		finds = append(finds, fmt.Sprintf("%s to find %s, which is %s to be here",
			prose.Percent(effective*isThere*isSeen), ship, prose.Percent(isThere)))
	}
	if len(finds) == 0 {
		return "No enemy ship can be in this zone, so it would find nothing."
	}
	return strings.Join(finds, "; ") + "."
}

// raidYield foretells [zoneMap.attack].
func (m zoneMap) raidYield(v view, raid raidArrives) chances {
	rolls := chancesOfRow(m.raidModifiers(v, raid), naturalRolls)
	return rolls.of(func(roll int) int { return m.hits(raid, roll) })
}

func (m zoneMap) describeYield(d duty, hits chances) string {
	worth := m.site(d.Target).Worth
	return fmt.Sprintf("scores %.1f on average, at %d a hit. Hits: %s.", hits.mean()*float64(worth), worth, hits)
}

func (m zoneMap) describeRoll(v view, d duty) string {
	text := fmt.Sprintf("Hits are value x roll / %d", m.Strikes.PerHit)
	if modifiers := m.raidModifiers(v, raidArrives{Duty: d}); len(modifiers) > 0 {
		text += ", with " + prose.Join(modifiers)
	}
	if most := m.site(d.Target).MostHits; most > 0 {
		text += fmt.Sprintf(". At most %d count", most)
	}
	return text + "."
}
