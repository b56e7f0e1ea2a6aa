package millennium

import (
	"fmt"
	"strings"
)

// A randomResult is a line of the Random Events Table.
type randomResult string

const (
	ceasefireDemand  randomResult = "ceasefire"
	firstRally       randomResult = "first-rally"
	firstProtests    randomResult = "first-protests"
	secondRally      randomResult = "second-rally"
	secondProtests   randomResult = "second-protests"
	firstGuerrillas  randomResult = "first-guerrillas"
	secondGuerrillas randomResult = "second-guerrillas"
	variablePolitics randomResult = "variable-politics"
	underdog         randomResult = "underdog"
	badWeather       randomResult = "bad-weather"
)

var randomResults = []randomResult{
	ceasefireDemand, firstRally, firstProtests, secondRally, secondProtests, firstGuerrillas, secondGuerrillas,
	variablePolitics, underdog, badWeather, "special-1", "special-2", "special-3",
}

func (r *randomResult) UnmarshalText(text []byte) error { return oneOf(r, text, randomResults) }

func (r randomResult) special() bool { return strings.HasPrefix(string(r), "special-") }

func (c *config) randomResult(roll int) randomResult {
	for _, r := range randomResults {
		if rolls := c.RandomEvents[r]; rolls[0] <= roll && roll <= rolls[1] {
			return r
		}
	}
	return ""
}

// randomEvent is the Random Events Segment.
type randomEvent struct{}

func (randomEvent) Run(c ctx) {
	s := c.State()
	roll := 10*c.Roll("", 6, "random event, tens") + c.Roll("", 6, "random event, units")
	result := s.config.randomResult(roll)
	who := s.seats()[0]
	if strings.HasPrefix(string(result), "second-") {
		who = s.enemy(who)
	}
	l := narrate("Turn %d begins. Event roll %d: ", s.Turn, roll)
	l.House = s.config.source.House("random-events." + string(result))
	switch result {
	case "":
		l.Text += "no event."
	case ceasefireDemand:
		l.Text += "the UN demands a ceasefire."
		askEach(c, s.seats(), func(seat) question { return askCeasefire{} })
		c.Then(ceasefire{})
	case firstRally, secondRally:
		l.Text += fmt.Sprintf("a rally in %s. %s", s.name(who), changePrices(c, who, -1, s.wellAhead(who)))
	case firstProtests, secondProtests:
		effect := changePrices(c, who, 1, s.wellAhead(s.enemy(who)))
		l.Text += fmt.Sprintf("antiwar protests in %s. %s", s.name(who), effect)
	case firstGuerrillas, secondGuerrillas:
		die := c.Roll(who, 6, s.name(who)+": guerrillas")
		l.Text += fmt.Sprintf("guerrillas rise for %s. Die %d.", s.name(who), die)
		s.board().raiseGuerrillas(c, who, die, l)
	case variablePolitics:
		first := c.Roll(who, 6, s.name(who)+": political situation")
		second := c.Roll(s.enemy(who), 6, s.name(s.enemy(who))+": political situation")
		l.Text += fmt.Sprintf("the political situation changes. %s rolls %d and %s %d. %s",
			s.name(who), first, s.name(s.enemy(who)), second, shiftIndex(c, who, first-second, forEvents))
	case underdog:
		l.Text += "world opinion favours the underdog. " + favourUnderdog(c)
		l.restsOn(c, "points.underdog")
	case badWeather:
		c.Emit(weatherBroke{})
		l.Text += "bad weather. Two thirds of each side's air units are grounded, or one third of NATO's."
		l.Text += " Land units are 1 slower, support radii are 1, " +
			"and there is no airmobile or amphibious movement and no air supply."
	default:
		special, described := s.config.SpecialEvents[result]
		l.Text += "special event " + strings.TrimPrefix(string(result), "special-") + "."
		l.record(specialEventRolled{Roll: roll, Event: result})
		if !described {
			l.instruct(c, applySpecialEvent{})
			break
		}
		l.Text = strings.TrimSpace(l.Text+" "+special.Text) + " " + shiftIndex(c, who, special.Index, forEvents)
		l.House = s.config.source.House("events."+string(result)+".text", "events."+string(result)+".index")
	}
	l.announce(c)
}

// wellAhead reports whether the index is in the seat's own third of the track.
func (o openState) wellAhead(s seat) bool {
	if s == o.config.First {
		return o.Index >= o.config.highThird
	}
	return o.Index <= o.config.lowThird
}

func changePrices(c ctx, who seat, surcharge int, applies bool) string {
	if !applies {
		return fmt.Sprintf("With the index at %d, nothing changes.", c.State().Index)
	}
	c.Emit(pricesChanged{Seat: who, Surcharge: surcharge})
	return fmt.Sprintf("This turn the price of each of its units changes by %+d.", surcharge)
}

func favourUnderdog(c ctx) string {
	s := c.State()
	for _, who := range s.seats() {
		if s.wellAhead(who) {
			return shiftIndex(c, s.enemy(who), s.config.Points.Underdog, forEvents)
		}
	}
	return "Neither side is one."
}
