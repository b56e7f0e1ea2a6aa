package airwars

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

func (v view) page() report.Page {
	tables := []report.Table{v.tracks(), v.letterMap(), v.key(), v.inTheAirTable()}
	if v.seat != "" {
		tables = append(tables, v.roster(), v.hand())
	}
	for _, who := range seats {
		tables = append(tables, v.display(who))
	}
	for _, who := range seats {
		tables = append(tables, v.installations(who))
	}
	return report.Page{Title: v.time(), Tables: prose.Filled(tables...), Diagram: v.picture()}
}

func (v view) time() string {
	switch {
	case v.Day == 0:
		return "before day 1"
	case v.Hour == 0:
		return fmt.Sprintf("day %d of %d, planning", v.Day, v.config.Days)
	}
	return fmt.Sprintf("day %d of %d, hour %d of %d", v.Day, v.config.Days, v.Hour, v.config.Hours)
}

func (v view) tracks() report.Table {
	t := report.Table{Title: "Tracks"}
	if v.Winner != "" {
		t.Add("Result", v.name(v.Winner)+" wins")
	}
	t.Add("Points", fmt.Sprintf("%s. %s needs a lead of %d after day %d",
		v.score(), v.name(intruder), v.config.Victory.Margin, v.config.Days))
	for _, who := range seats {
		if lead, given := v.config.Victory.Decisive[who]; given && v.Winner == "" {
			t.Add(v.name(who)+" wins at once", fmt.Sprint("with a lead of ", lead))
		}
	}
	return t
}

// terrainMarks tell whose ground is whose, as PLACE needs. Digits would look like stacks.
var terrainMarks = map[terrain]string{water: "~", intruderGround: ".", interceptorGround: ":", neutralGround: "-"}

// letterMap is the map in letters, for a reader who has no pictures.
func (v view) letterMap() report.Table {
	marks := map[square]string{}
	for i, who := range seats {
		for _, p := range v.standing(who) {
			marks[p.At] = "#" + strings.TrimPrefix(marks[p.At], "#")
		}
		aloft := v.force(who).in(airborne)
		for _, q := range aloft.squares() {
			marks[q] += fmt.Sprintf("%c%d", "><"[i], len(aloft.at(q)))
		}
	}
	g := v.config.grid
	title := fmt.Sprintf("Map (in the air: > %s, < %s)", v.name(intruder), v.name(interceptor))
	t := g.table(title, func(q square) string { return cmp.Or(marks[q], terrainMarks[g.terrain(q)]) })
	t.Reference = slices.Concat(v.own, v.others).in(airborne) == nil
	return t
}

// table lays the grid out in text, with a mark for each square.
func (g grid) table(title string, mark func(square) string) report.Table {
	t := report.Table{Title: title, Head: []string{""}}
	for column := range g[0] {
		t.Head = append(t.Head, squareAt(column, 0).String()[:1])
	}
	for row := range g {
		cells := []string{fmt.Sprint(row + 1)}
		for column := range g[row] {
			cells = append(cells, mark(squareAt(column, row)))
		}
		t.Add(cells...)
	}
	return t
}

func (v view) key() report.Table {
	t := report.Table{Title: "Key", Reference: true}
	t.Add("Map", fmt.Sprintf("(~) water, (.) %s's ground, (:) %s's, (-) neutral, (#) installation",
		v.name(intruder), v.name(interceptor)))
	t.Add("In the air", fmt.Sprintf(">2 is two aircraft of %s, and <2 of %s", v.name(intruder), v.name(interceptor)))
	t.Add("Counters", "[type combat-bombs-speed], with (speed) for short range")
	return t
}

func (v view) inTheAirTable() report.Table {
	t := report.Table{Title: "In the air, top unit first"}
	for _, who := range seats {
		aloft := v.force(who).in(airborne)
		for _, q := range aloft.squares() {
			t.Add(fmt.Sprint(q, ", ", v.name(who)), aloft.at(q).topFirst().faces())
		}
	}
	return t
}

// roster lists the seat's units on the map, with a row for each group that is alike.
func (v view) roster() report.Table {
	t := report.Table{Title: "Your units"}
	var rows []string
	alike := map[string]force{}
	for _, q := range v.own.squares() {
		for _, u := range v.own.at(q) {
			row := fmt.Sprintf("[%s] %s", u.face(), v.condition(u))
			if alike[row] == nil {
				rows = append(rows, row)
			}
			alike[row] = append(alike[row], u)
		}
	}
	for _, row := range rows {
		t.Add(alike[row].String(), row)
	}
	return t
}

func (v view) condition(u unit) string {
	parts := []string{whereIs(u)}
	switch {
	case u.Where == airborne:
		parts = append(parts, fmt.Sprint("must land by hour ", v.deadline(u)))
	case u.Where == based && !u.canFly():
		parts = append(parts, "done for today")
	}
	if u.Dropped {
		parts = append(parts, "no bombs")
	}
	if u.Revealed {
		parts = append(parts, "revealed")
	}
	if u.Plan.leg(v.Hour) != idle {
		parts = append(parts, u.Plan.describe(v.Hour))
	}
	if u.Intercept != nil {
		parts = append(parts, u.Intercept.String())
	}
	return strings.Join(without(parts, ""), "; ")
}

func (v view) hand() report.Table {
	t := report.Table{Title: "Your cards"}
	names := slices.Clone(v.secrets.Hand)
	if slices.ContainsFunc(names, func(name cardName) bool { return v.config.Cards[v.seat][name].Wild }) {
		names = append(names, wildEffect)
	}
	for _, name := range names {
		text := v.config.cardText(v.seat, name)
		if at, readied := v.secrets.Readied[name]; readied && at != "" {
			text += "; waiting at " + at.String()
		} else if readied {
			text += "; waiting for its combat"
		}
		t.Add(string(name), text)
	}
	return t
}

// display is what the reader knows of a side, apart from its aircraft in the air.
func (v view) display(who seat) report.Table {
	t := report.Table{Title: fmt.Sprintf("%s, the %s", v.name(who), who)}
	add := func(label, text string) { addFilled(&t, label, text) }
	side := v.Sides[who]
	units := v.force(who)
	add("Command Level", fmt.Sprint(v.command(who)))
	add("Radar", v.radar(who).String())
	add("Cards", fmt.Sprintf("%d in hand, %d in the deck", v.handSizes[who], v.deckSize(who)))
	for _, p := range v.onTheTable(who) {
		add(p.label(v.config.Cards[who][p.Card]), v.whatIsLeft(who, p).String())
	}
	if who == v.seat {
		add("Resolved first", prose.Join(v.secrets.Priorities))
	} else {
		add("Aircraft on bases", bySquare(units.in(based)))
		add("Ground units", bySquare(units.in(onGround)))
	}
	add(boxNames[aborted], units.in(aborted).String())
	add(boxNames[damaged], units.in(damaged).String())
	t.Digest = slices.Clone(t.Rows)
	add(boxNames[scheduled], units.in(due, scheduled).list(arrival))
	add("Discards", prose.Join(without(side.Spent, side.Permanent...)))
	return t
}

// label names a played card, with when and where it was played if its effects count from that.
func (p playedCard) label(c card) string {
	if c.isSimple() {
		return string(p.Card)
	}
	text := fmt.Sprintf("%s, from day %d", p.Card, p.Day)
	if p.Hour > 0 {
		text += fmt.Sprint(", hour ", p.Hour)
	}
	if p.At != "" {
		text += ", at " + p.At.String()
	}
	return text
}

func bySquare(units force) string {
	var parts []string
	for _, q := range units.squares() {
		parts = append(parts, fmt.Sprint(q, " ", units.at(q).faces()))
	}
	return strings.Join(parts, "; ")
}

func arrival(u unit) string {
	switch {
	case u.Where == due:
		return fmt.Sprintf("%s (needs room)", u)
	case u.Card != "":
		return fmt.Sprintf("%s (card %s)", u, u.Card)
	}
	return fmt.Sprintf("%s (day %d)", u, u.Day)
}

// installations is a side's part of the Target Sheet (5.0).
func (v view) installations(who seat) report.Table {
	t := report.Table{Title: "Target sheet: " + v.name(who)}
	for _, p := range v.config.installations {
		if p.Side != who {
			continue
		}
		facts := []string{"bombed"}
		if !slices.Contains(v.Bombed, p.name) {
			facts = p.facts()
		}
		t.Add(fmt.Sprint(p.At, " ", p), prose.Join(facts))
	}
	t.Digest = v.installationsInBrief(who)
	return t
}

// installationsInBrief has what orders need: the reader's own airbases, and the enemy's targets.
func (v view) installationsInBrief(who seat) [][]string {
	var brief report.Table
	if who == v.seat {
		var bases []string
		for _, q := range v.bases(who) {
			bases = append(bases, fmt.Sprintf("%s for %d", q, v.capacity(who, q)))
		}
		brief.Add("Airbases", prose.OrNone(prose.Join(bases)))
	} else {
		var targets []string
		for _, p := range v.targetSheet(who) {
			targets = append(targets, fmt.Sprintf("%s %s (%d)", p.At, p, p.Worth))
		}
		brief.Add("Left to bomb (points)", prose.OrNone(prose.Join(targets)))
	}
	isLost := func(p *installation) bool { return p.Side == who && slices.Contains(v.Bombed, p.name) }
	addFilled(&brief, "Bombed", prose.Join(rules.Where(v.config.installations, isLost)))
	return brief.Rows
}

func (p *installation) facts() []string {
	facts := []string{prose.Count(p.Worth, "point")}
	if p.Immune {
		facts = []string{"not a target"}
	}
	if p.Capacity > 0 {
		facts = append(facts, fmt.Sprint("airbase for ", p.Capacity))
	}
	if p.AA > 0 {
		facts = append(facts, fmt.Sprint("AA ", p.AA))
	}
	if p.Radar != nil {
		facts = append(facts, "radar over "+p.Radar.String())
	}
	return facts
}
