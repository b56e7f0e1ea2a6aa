package nthfleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// askToPlot puts a question to both sides at once, which seals it (1.1).
func askToPlot(c ctx, q question) {
	s := c.State()
	var asks []ask
	for _, side := range s.seats() {
		if s.board().asksToPlot(s.view(side)) {
			asks = append(asks, ask{Seat: side, Question: q})
		}
	}
	c.Ask(asks...)
}

// A plot is one mail's missions, as far as they have been read.
type plot struct {
	view
	flights force
}

// planFlights reads the orders that are missions, and returns the task that launches them.
func (v view) planFlights(answer []orders.Order) ([]task, []orders.Problem) {
	p, problems := v.readPlot(answer)
	if len(problems) > 0 {
		return nil, problems
	}
	return []task{launch{Side: v.seat, Flights: p.flights}}, nil
}

func (v view) readPlot(answer []orders.Order) (plot, []orders.Problem) {
	p := plot{view: v}
	var problems []orders.Problem
	orderFor := map[duty]orders.Order{}
	for _, o := range answer {
		if m := mission(o.Verb); !m.strategic() && !m.raid() && m != onCAP {
			continue
		}
		head := orderHead{
			mission: mission(o.Verb),
			target:  cmp.Or(o.Word("area"), o.Word("target")),
			origin:  o.Word("origin"),
		}
		for _, item := range o.Each("aircraft") {
			f, refusal := p.read(head, item)
			if refusal != "" {
				problems = append(problems, o.Refuse("%s", refusal))
				break
			}
			p.flights = p.flights.plus(f)
			orderFor[f.duty] = o
		}
	}
	if len(problems) > 0 {
		return p, problems
	}
	// Orders for one target make one mission, so its escorts may have a line of their own.
	for _, d := range p.flights.duties() {
		if refusal := v.lacks(p.flights.on(d)); refusal != "" {
			problems = append(problems, orderFor[d].Refuse("%s", refusal))
		}
	}
	return p, problems
}

// idle returns the unused air points that have no mission yet.
func (p plot) idle() force {
	idle := p.readyForce()
	for _, f := range p.flights {
		idle = idle.minus(flight{duty: duty{Side: p.seat}, Base: f.Base, Type: f.Type, Points: f.Points})
	}
	return idle
}

// able returns the idle air points that could fly a duty. Fighters that could either
// bomb or escort do as bombing says.
func (p plot) able(d duty, bombing bool) force {
	var able force
	for _, f := range p.idle() {
		f.duty = d
		unit := p.Aircraft[f.Type]
		f.Bombing = bombing && unit.Role == fighter && unit.against(d.Mission) > 0
		guardsAnotherBase := d.Mission == onCAP && f.Base != d.Target
		if !guardsAnotherBase && p.forbids(f) == "" {
			able = append(able, f)
		}
	}
	return able
}

// send plots a flight to the first of the targets that it can fly to, and reports whether there was one.
func (p *plot) send(f flight, m mission, targets ...place) bool {
	f.Mission = m
	for _, target := range targets {
		f.Target = target
		if f.Points > 0 && p.forbids(f) == "" {
			p.flights = p.flights.plus(f)
			return true
		}
	}
	return false
}

// An orderHead is what an order says of all its flights, in the player's words.
type orderHead struct {
	mission mission
	target  string
	origin  string
}

// read turns one item of an order, such as "4 F-18 bombing", into a flight.
func (p plot) read(head orderHead, item orders.Args) (f flight, refusal string) {
	f = flight{duty: duty{Side: p.seat, Mission: head.mission}, Bombing: item.Word("mode") == "bombing"}
	f.Type, refusal = lookUp(item.Word("aircraft"), "a type that you have unused", p.readyForce().types())
	if refusal != "" {
		return f, refusal
	}
	f.Base, refusal = p.baseFor(f.Type, cmp.Or(item.Word("base"), head.origin))
	if refusal != "" {
		return f, refusal
	}
	f.Target, refusal = p.targetOf(f, head.target)
	if refusal != "" {
		return f, refusal
	}
	// Only a fighter has modes, so the word is harmless on a bomber.
	f.Bombing = f.Bombing && p.Aircraft[f.Type].Role == fighter
	ready := p.Displays[f.Base][f.Type][unused]
	left := ready - p.flights.from(f.Base, f.Type).points()
	f.Points = item.Int("n", max(left, 1))
	switch {
	case f.Points < 1:
		return f, fmt.Sprintf("A mission takes at least 1 air point. Leave out the %s.", f.Type)
	case f.Points > ready:
		return f, fmt.Sprintf("%s has %d %s unused. Send no more than that.", f.Base, ready, f.Type)
	case f.Points > left:
		return f, fmt.Sprintf("%s has %d %s unused, and your other orders leave %d. Send fewer here or there.",
			f.Base, ready, f.Type, left)
	}
	return f, p.forbids(f)
}

// baseFor returns the base that is named or else the only one that has the type.
func (v view) baseFor(t aircraftType, word string) (base place, refusal string) {
	if word != "" {
		return v.ownBase(word)
	}
	bases := v.readyForce().where(func(f flight) bool { return f.Type == t }).bases()
	if len(bases) > 1 {
		return "", fmt.Sprintf("You have %s at %s. Say which, as in: 1 %s from %s.", t, prose.Join(bases), t, bases[0])
	}
	return bases[0], ""
}

func (v view) ownBase(word string) (base place, refusal string) {
	return lookUp(word, "a base of yours", v.basesOf(v.seat))
}

func (v view) targetOf(f flight, word string) (target place, refusal string) {
	switch {
	case f.Mission == onCAP:
		return f.Base, ""
	case f.Mission.strategic():
		return lookUp(word, "a zone", v.Zones)
	case slices.Contains(keywords, word):
		return "", fmt.Sprintf("Name the target straight after %s.", f.Mission.verb())
	default:
		return v.board().raidTarget(v, f.Mission, word)
	}
}

// rolesFor lists the roles that may fly each mission. On a raid, weapons decide instead.
var rolesFor = map[mission][]role{
	intercept:  {fighter, ew},
	recon:      {scout},
	coordinate: {attacker, scout, aew},
	onCAP:      {fighter, aew, ew},
}

// suits reports whether a flight's aircraft can take part in its mission.
func (c *config) suits(f flight) bool {
	unit := c.Aircraft[f.Type]
	if f.Mission.raid() {
		return c.strikes(f) || c.intercepts(f) || unit.Role == ew
	}
	return !f.Bombing && (slices.Contains(rolesFor[f.Mission], unit.Role) || slices.Contains(unit.AlsoFlies, f.Mission))
}

// forbids says why a flight cannot be made, or returns "".
func (v view) forbids(f flight) string {
	verb := f.Mission.verb()
	switch {
	case !v.suits(f) && f.Bombing:
		return fmt.Sprintf("The %s has nothing to bomb with on %s. Leave out the word bombing.", f.Type, verb)
	case !v.suits(f) && f.Mission.raid():
		return fmt.Sprintf("The %s has no weapons for %s, and is no escort. Leave it out.", f.Type, verb)
	case !v.suits(f):
		return fmt.Sprintf("The %s cannot fly %s, which takes these roles: %s. Leave it out.",
			f.Type, verb, strings.ToUpper(prose.Spell(rolesFor[f.Mission])))
	}
	return v.board().refuseFlight(v, f)
}

// lacks says what the flights of one duty need in order to do it, or returns "".
func (c *config) lacks(flights force) string {
	switch m := flights[0].Mission; {
	case m.raid() && !slices.ContainsFunc(flights, c.strikes):
		return "This raid has only escorts. " +
			"Add aircraft that can attack the target, or write bombing after a fighter that can."
	case m == intercept && !slices.ContainsFunc(flights, c.intercepts):
		return "An interception needs fighters. Add some, or remove the order."
	}
	return ""
}

// launch opens one side's plot.
type launch struct {
	Side    seat  `json:"side"`
	Flights force `json:"flights,omitempty"`
}

func (t launch) Run(c ctx) {
	name := c.State().name(t.Side)
	if len(t.Flights) == 0 {
		c.Announce(prose.Line("%s sends nothing up.", name))
		return
	}
	c.Emit(launched{Flights: t.Flights})
	for _, d := range t.Flights.duties() {
		if d.Mission == onCAP {
			c.Announce(prose.Line("%s %s: %s.", name, d, prose.Join(t.Flights.on(d))))
		} else {
			c.Announce(prose.Line("%s %s: %s.", name, d, t.Flights.on(d)))
		}
	}
}
