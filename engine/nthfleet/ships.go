package nthfleet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file records where the ships on the players' own board go, and what becomes of them.
// Sortie takes each owner's word, and nobody else's.

const (
	mostShips     = 100 // of one side, with its bases
	mostWaypoints = 30
)

// A ship is what is on record of a ship, a group of them or a base.
type ship struct {
	Side      seat      `json:"side"`
	Hex       place     `json:"hex,omitempty"`
	Condition condition `json:"condition,omitempty"`
}

type condition string

const sunk condition = "sunk"

// ships returns the scenario's bases and ships, with all that has been declared since.
func (v view) ships() map[place]ship {
	all := map[place]ship{}
	for _, sites := range []map[place]site{v.Bases, v.Ships} {
		for name, s := range sites {
			all[name] = ship{Side: s.Side, Hex: s.Hex}
		}
	}
	maps.Copy(all, v.Logged)
	return all
}

func (v view) shipsOf(side seat) []place {
	all := v.ships()
	return rules.Where(rules.Keys(all), func(name place) bool { return all[name].Side == side })
}

// A logbook reads one mail's orders for the seat's ships, each on top of those before it.
type logbook struct {
	view
	known    map[place]ship
	problems []orders.Problem
}

func newLogbook(v view) *logbook { return &logbook{view: v, known: v.ships()} }

// ownShip returns the ship that an order names. A name that is not on record adds a ship to the seat's own.
func (l *logbook) ownShip(o orders.Order) (name place, refusal string) {
	if refusal := l.board().refuseDeclarations(); refusal != "" {
		return "", refusal
	}
	word := o.Word("ship")
	name = spelledAmong(word, rules.Keys(l.known))
	s, isKnown := l.known[name]
	own := rules.Where(rules.Keys(l.known), func(name place) bool { return l.known[name].Side == l.seat })
	switch {
	case isKnown && s.Side != l.seat:
		return "", fmt.Sprintf("%s belongs to %s, and only its owner speaks for it. Ask for that with PRESS.",
			name, l.name(s.Side))
	case isKnown:
		return name, ""
	case slices.Contains(keywords, word):
		return "", "Name the ship straight after the verb."
	case len(own) >= mostShips:
		return "", fmt.Sprintf("A side may have %d ships and bases on record. Use a name that is there.", mostShips)
	}
	l.known[name] = ship{Side: l.seat}
	l.problems = append(l.problems, o.Query("%s was not on record, so it is added to your ships.", name))
	return name, ""
}

// spelledAmong returns the name that a word spells but for its hyphens and capitals, or else the word itself.
func spelledAmong(word string, names []place) place {
	if i := slices.IndexFunc(names, func(name place) bool { return bare(name) == bare(word) }); i >= 0 {
		return names[i]
	}
	return place(word)
}

// planVoyages reads a plot's SAIL orders. They are sealed with it, as movement is simultaneous (1.1).
func (v view) planVoyages(answer []orders.Order) (tasks []task, problems []orders.Problem) {
	sailings := rules.WithVerb(answer, "sail")
	if len(sailings) == 0 {
		return nil, nil
	}
	l := newLogbook(v)
	for _, o := range sailings {
		t, refusal := l.readVoyage(o)
		if refusal != "" {
			l.problems = append(l.problems, o.Refuse("%s", refusal))
			continue
		}
		tasks = append(tasks, t)
	}
	return tasks, l.problems
}

func (l *logbook) readVoyage(o orders.Order) (t voyage, refusal string) {
	name, refusal := l.ownShip(o)
	if refusal != "" {
		return t, refusal
	}
	s := l.known[name]
	t = voyage{Side: l.seat, Ship: name, From: cmp.Or(place(o.Word("start")), s.Hex), To: place(o.Word("goal"))}
	for _, word := range o.Words("waypoint") {
		t.Via = append(t.Via, place(word))
	}
	switch {
	case s.Condition == sunk:
		return t, fmt.Sprintf("%s is on record as sunk. If that is wrong, first send: DECLARE %s intact.", name, name)
	case len(t.Via) > mostWaypoints:
		return t, fmt.Sprintf("A path may have %d hexes. Name only those where it turns.", mostWaypoints)
	case s.Hex != "" && bare(t.From) != bare(s.Hex):
		l.problems = append(l.problems, o.Query("%s was last on record at %s, not %s.", name, s.Hex, t.From))
	}
	s.Hex = t.To
	l.known[name] = s
	return t, ""
}

// voyage records a move. It is also the result that the players carry out on their board.
type voyage struct {
	sinceWording2
	Side seat    `json:"side"`
	Ship place   `json:"ship"`
	From place   `json:"from,omitempty"`
	Via  []place `json:"via,omitempty"`
	To   place   `json:"to"`
}

func (t voyage) Run(c ctx) {
	s := c.State()
	entry, isOwn := s.entryFor(t.Side, t.Ship)
	if !isOwn {
		c.Announce(nameTaken(s, t.Side, t.Ship))
		return
	}
	entry.Hex = t.To
	c.Emit(logged{Name: t.Ship, Ship: entry})
	course := fmt.Sprint("to ", t.To)
	if t.From != "" {
		course = fmt.Sprint("from ", t.From, " ", course)
	}
	if len(t.Via) > 0 {
		course += " via " + prose.Join(t.Via)
	}
	l := prose.Line("%s sails %s %s.", s.name(t.Side), t.Ship, course)
	l.Map = []string{fmt.Sprintf("%s: move %s here", t.To, t.Ship)}
	c.AnnounceResults(l, t)
}

// entryFor returns the record of a side's ship. It fails if both sides have brought in one name at once.
func (s *state) entryFor(side seat, name place) (entry ship, isOwn bool) {
	entry = s.view(side).ships()[name]
	entry.Side = cmp.Or(entry.Side, side)
	return entry, entry.Side == side
}

func nameTaken(s *state, side seat, name place) report.Line {
	return prose.Line("The order of %s for %s is not recorded, as the enemy has just taken that name.",
		s.name(side), name)
}

// readFate reads a DECLARE.
func (l *logbook) readFate(o orders.Order) (t fate, refusal string) {
	name, refusal := l.ownShip(o)
	return fate{Side: l.seat, Ship: name, Condition: condition(o.Word("condition")), Note: o.Word("text")}, refusal
}

// fate records what the base game has done to a ship or a base.
type fate struct {
	Side      seat      `json:"side"`
	Ship      place     `json:"ship"`
	Condition condition `json:"condition,omitempty"` // with none, there is only the note
	Note      string    `json:"note,omitempty"`
}

func (t fate) Run(c ctx) {
	s := c.State()
	entry, isOwn := s.entryFor(t.Side, t.Ship)
	if !isOwn {
		c.Announce(nameTaken(s, t.Side, t.Ship))
		return
	}
	entry.Condition = cmp.Or(t.Condition, entry.Condition)
	c.Emit(logged{Name: t.Ship, Ship: entry})
	l := prose.Line("%s declares %s %s.", s.name(t.Side), t.Ship, t.Condition)
	if t.Condition == "" {
		l = prose.Line("%s declares of %s:", s.name(t.Side), t.Ship)
	}
	l.Quote = t.Note
	c.Announce(l)
}

// shipsTable lists the ships and bases of which anything is on record.
func (v view) shipsTable() report.Table {
	t := report.Table{Title: "On your board, as last declared", Reference: true}
	all := v.ships()
	for _, side := range v.readingOrder() {
		for _, name := range v.shipsOf(side) {
			s := all[name]
			if _, isBase := v.Bases[name]; isBase && s == (ship{Side: side}) {
				continue
			}
			text := cmp.Or(s.Hex.String(), "no hex given")
			if s.Condition != "" {
				text += fmt.Sprint(", ", s.Condition)
			}
			t.Add(fmt.Sprintf("%s (%s)", name, v.name(side)), text)
		}
	}
	return t
}
