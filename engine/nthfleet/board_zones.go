package nthfleet

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/engine/report"
)

// A zoneMap is Sortie's own map of zones. Its ranges, detection and scoring are
// house rules, which stand in for the base game.
type zoneMap struct{ *config }

func (zoneMap) checkLayout(k checker) {
	if len(k.Zones) > k.Map.Width*mostMapSide {
		k.Add("map.width", "a map has at most %d rows; make it wider", mostMapSide)
	}
	checkSites := func(table string, sites map[place]site) {
		for _, name := range rules.Keys(sites) {
			key := table + "." + string(name)
			s := sites[name]
			if len(s.Zones) == 0 || len(s.Zones) > 10 {
				k.Add(key+".zones", "list the 1 to 10 zones where it may be")
			}
			k.Between(key+".worth", s.Worth, 1, 100)
			k.Between(key+".most-hits", s.MostHits, 0, values.Limit)
		}
	}
	for _, name := range rules.Keys(k.Ships) {
		k.Add("ships."+string(name), "these are for your own board; on Sortie's map, list it under [bases]")
	}
	checkSites("bases", k.Bases)
	checkSites("submarines", k.Submarines)
}

func (zoneMap) tracksSites() bool { return true }

// asksToPlot spares the mail to a side that has nothing left to fly.
func (zoneMap) asksToPlot(v view) bool { return len(v.readyForce()) > 0 }

func (zoneMap) raidTarget(v view, m mission, word string) (place, string) {
	enemy := v.enemy(v.seat)
	if m == hunt {
		return lookUp(word, "an enemy submarine", v.submarinesOf(enemy))
	}
	return lookUp(word, "an enemy base", v.basesOf(enemy))
}

func (zoneMap) raidTargets(v view, m mission) ([]place, bool) {
	if m == hunt {
		return v.submarinesOf(v.enemy(v.seat)), false
	}
	return v.basesOf(v.enemy(v.seat)), false
}

func (m zoneMap) refuseFlight(v view, f flight) string {
	if f.Mission == onCAP {
		return ""
	}
	zone := f.Target
	if f.Mission.raid() {
		zone = v.stations[f.Target]
	}
	if zone == "" {
		return fmt.Sprintf(
			"You have not found %s today. Choose another target, "+
				"and look for it with RECON in the next strategic air phase.",
			f.Target)
	}
	if from := v.stations[f.Base]; !m.reaches(f.Type, from, zone) {
		return fmt.Sprintf("%s is %s from %s, and the %s reaches %d. Leave it out, or send it somewhere nearer.",
			f.Target, prose.Count(m.distance(from, zone), "zone"), f.Base, f.Type, m.Aircraft[f.Type].Range)
	}
	return ""
}

func (m zoneMap) reaches(t aircraftType, from, to place) bool {
	return m.distance(from, to) <= m.Aircraft[t].Range
}

func (m zoneMap) refuseRequest(view, requestKind) string {
	return fmt.Sprintf("This scenario has one activation a turn, and ends after turn %d. Remove the order.", m.Turns)
}

func (zoneMap) refuseDeclarations() string {
	return "Sortie keeps the whole of this scenario, so there is nothing to declare. Remove the order."
}

// search finds the enemy's carriers in the zone and, on a low die, its submarines.
func (m zoneMap) search(c ctx, d duty, die int) {
	s := c.State()
	isThere := func(name place) bool { return s.Stations[name] == d.Target }
	sighted := rules.Where(m.detectable(s.enemy(d.Side), die), isThere)
	for _, name := range sighted {
		c.Emit(found{Site: name})
	}
	what := "nothing"
	if len(sighted) > 0 {
		what = prose.Join(sighted)
	}
	needed := s.Strikes.Detection
	c.Announce(prose.HouseLine("It finds %s (d10 of %d; a submarine needs %d or less).", what, die, needed))
}

// detectable returns those ships of a side that a search with this die finds, if they are in its zone.
func (m zoneMap) detectable(side seat, die int) []place {
	if die <= m.Strikes.Detection {
		return m.hiddenOf(m.sitesOf(side))
	}
	return m.hiddenOf(m.basesOf(side))
}

// assignCAP has each CAP guard its own base.
func (zoneMap) assignCAP(c ctx) {
	s := c.State()
	for _, side := range s.seats() {
		for _, base := range s.view(side).raidedCAP() {
			c.Emit(guarded{Base: base, Target: base})
		}
	}
}

func (zoneMap) beginCombat(c ctx, _ combat, opening report.Line) (ref string) {
	c.Announce(opening)
	return ""
}

// attack rolls for hits on the target, and scores them.
func (m zoneMap) attack(c ctx, raid raidArrives, arrival report.Line) {
	s := c.State()
	d := raid.Duty
	modifiers := m.raidModifiers(s.view(d.Side), raid)
	roll, working := roll2d5(c, d.Side, fmt.Sprint(s.name(d.Side), " ", d), modifiers, naturalRolls)
	hits := m.hits(raid, roll)
	points := hits * s.site(d.Target).Worth
	score := scored{Side: d.Side, Points: points}
	if s.recordsTargets {
		score.Target = d.Target
	}
	c.Emit(score)
	made := prose.Count(hits, "hit")
	if all := m.allHits(raid.Value, roll); all > hits {
		made = fmt.Sprintf("%d hits, of which the limit lets %d count", all, hits)
	}
	c.Announce(prose.HouseLine("%s %s. %d x %d / %d: %s, scoring %d.", arrival.Text, prose.Capital(working),
		raid.Value, roll, s.Strikes.PerHit, made, points))
}

// raidModifiers returns what is added to a raid's roll for hits.
func (m zoneMap) raidModifiers(v view, raid raidArrives) (modifiers []modifier) {
	d := raid.Duty
	if slices.Contains(v.Effective, duty{Side: d.Side, Mission: coordinate, Target: v.stations[d.Target]}) {
		modifiers = append(modifiers, modifier{cause: "coordination", by: m.Strikes.Coordination})
	}
	if raid.Warned {
		modifiers = append(modifiers, modifier{cause: "AEW", by: m.Strikes.AEW})
	}
	return modifiers
}

func (m zoneMap) allHits(value, roll int) int { return value * roll / m.Strikes.PerHit }

// hits returns those of a raid's hits that count.
func (m zoneMap) hits(raid raidArrives, roll int) int {
	hits := m.allHits(raid.Value, roll)
	if most := m.site(raid.Duty.Target).MostHits; most > 0 {
		return min(hits, most)
	}
	return hits
}

func (m zoneMap) strategicChoices() []string {
	return []string{fmt.Sprintf("You can attack a carrier or a submarine only once RECON has found it. "+
		"COORDINATE adds %d to the roll for hits.", m.Strikes.Coordination)}
}

func (zoneMap) tacticalChoices(v view) []string {
	var choices []string
	for _, name := range v.located(v.sitesOf(v.enemy(v.seat))) {
		d := duty{Side: v.seat, Mission: strike, Target: name}
		if v.kind(name) == submarine {
			d.Mission = hunt
		}
		armed := plot{view: v}.able(d, true).where(v.strikes)
		choices = append(choices, fmt.Sprintf("%s %s, in %s: %s. Armed and in range: %s.",
			d.Mission.verb(), name, v.stations[name], v.site(name).prize(),
			prose.OrNone(prose.Join(distinct(armed, flight.typeAndMode)))))
	}
	unfound := rules.Where(v.sitesOf(v.enemy(v.seat)), func(name place) bool { return v.stations[name] == "" })
	if len(unfound) > 0 {
		choices = append(choices, fmt.Sprintf("Not found today, and so safe from you: %s.", prose.Join(unfound)))
	}
	return append(choices, fighterModes, "CAP guards only its own base.")
}

func (zoneMap) defenseWishes(view) []string { return nil }

func (zoneMap) addToPage(v view, page *report.Page) {
	page.Tables = append(page.Tables, v.sitesTables()...)
	page.Tables = append(page.Tables, v.mapTable())
	page.Diagram = v.diagram()
}

func (zoneMap) score(v view, side seat) string { return fmt.Sprintf("score %d; ", v.Score[side]) }

func (m zoneMap) likelyZones(sites []place) []place {
	var zones []place
	for _, name := range sites {
		zones = append(zones, m.site(name).Zones...)
	}
	return zones
}

func (m zoneMap) meanScore(v view, raid raidArrives) float64 {
	return m.raidYield(v, raid).mean() * float64(m.site(raid.Duty.Target).Worth)
}

// square returns a zone's column and row on the map, from 0.
func (c *config) square(zone place) (column, row int) {
	i := slices.Index(c.Zones, zone)
	return i % c.Map.Width, i / c.Map.Width
}

// distance counts the steps between two zones. No step is diagonal.
func (c *config) distance(from, to place) int {
	x1, y1 := c.square(from)
	x2, y2 := c.square(to)
	return max(x1-x2, x2-x1) + max(y1-y2, y2-y1)
}
