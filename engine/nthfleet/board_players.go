package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A playersBoard is the base game on the players' own table. Sortie takes their
// word for all that happens there, and tells them what to resolve on it.
type playersBoard struct{ *config }

func (playersBoard) checkLayout(k checker) {
	for _, name := range rules.Keys(k.Submarines) {
		k.Add("submarines."+string(name), "submarines stay on your own board; list this one under [ships], "+
			"or give map.width")
	}
}

func (playersBoard) tracksSites() bool { return false }

// asksToPlot always asks, as even a seat with nothing to fly may want to go on or to finish.
func (playersBoard) asksToPlot(view) bool { return true }

// raidTarget takes any word. One that names a ship or a base gets its capitals.
func (playersBoard) raidTarget(v view, _ mission, word string) (place, string) {
	for _, name := range rules.Keys(v.ships()) {
		if inOrders(name) == word {
			return name, ""
		}
	}
	return place(word), ""
}

func (playersBoard) raidTargets(view, mission) ([]place, bool) { return nil, true }

func (playersBoard) refuseFlight(view, flight) string { return "" }

func (playersBoard) refuseRequest(v view, kind requestKind) string {
	if kind == activateAgain && v.Activation >= v.Activations {
		return fmt.Sprintf("A turn has at most %s. Remove the order.", prose.Count(v.Activations, "activation"))
	}
	return ""
}

func (playersBoard) refuseDeclarations() string { return "" }

func (playersBoard) search(c ctx, d duty, die int) {
	s := c.State()
	l := prose.Line("%s submarine detection in %s: d10 of %d.", s.name(d.Side), d.Target, die)
	searched := zoneSearched{Duty: d, Die: die}
	l.Map = []string{searched.instruction(s)}
	c.AnnounceResults(l, searched)
}

// assignCAP asks each defender, as the base game decides which CAP can reach a raid.
func (playersBoard) assignCAP(c ctx) {
	s := c.State()
	var asks []ask
	for _, side := range s.seats() {
		v := s.view(side)
		if len(v.raidsOn()) > 0 && len(v.capBases()) > 0 {
			asks = append(asks, ask{Seat: side, Question: askDefense{}})
		}
	}
	c.Ask(asks...)
}

func (b playersBoard) beginCombat(c ctx, fight combat, opening report.Line) (ref string) {
	if !b.recordsCombats {
		c.Announce(opening)
		return ""
	}
	ref = c.AnnounceResults(opening, combatBegins{Place: fight.Place})
	raiders := fight.Flights.flying(strike, hunt)
	c.Emit(fought{Combat: pastCombat{Ref: ref, Place: fight.Place, Turn: c.State().Turn, Raiders: raiders}})
	return ref
}

func (playersBoard) attack(c ctx, raid raidArrives, arrival report.Line) {
	arrival.Map = []string{raid.instruction(c.State())}
	c.AnnounceResults(arrival, raid)
}

func (b playersBoard) ending(v view) task {
	switch {
	case v.agreesOnResult():
		return victory{}
	case v.Turn < b.Turns:
		return nil
	case b.asksForResult:
		return closing{}
	default:
		return victory{}
	}
}

func (b playersBoard) winner(v view) seat {
	if !v.agreesOnResult() {
		return ""
	}
	return v.Claims[b.seats()[0]]
}

func (b playersBoard) result(v view) (string, bool) {
	if v.Winner == "" {
		return "your board tells who has won", false
	}
	return b.name(v.Winner) + " wins, as both seats agree", false
}

func (playersBoard) strategicChoices() []string { return nil }

func (playersBoard) tacticalChoices(v view) []string {
	choices := []string{"STRIKE or HUNT any hex or name that your board allows.", fighterModes}
	if v.Activation < v.Activations {
		choices = append(choices, "The turn ends after this activation, unless a seat adds ACTIVATE again.")
	}
	return append(choices,
		"SAIL records a ship's move. FINISH, from both seats, ends the game.",
		"At any time: LOSE, REINFORCE, TRANSFER, DECLARE and ROLL 2d6-2.")
}

func (playersBoard) defenseWishes(v view) (wishes []string) {
	for _, base := range v.basesOf(v.seat) {
		wishes = append(wishes, "wish "+defendOrder(base, base))
	}
	return wishes
}

func (playersBoard) addToPage(v view, page *report.Page) {
	page.Tables = append(page.Tables, v.challengesTable(), v.shipsTable())
}

func (playersBoard) score(view, seat) string { return "" }

func (b playersBoard) likelyZones([]place) []place { return b.Zones }

// meanScore supposes hits as on Sortie's map, since a bot has no board.
func (b playersBoard) meanScore(_ view, raid raidArrives) float64 {
	return float64(raid.Value*averageRoll) / float64(b.Strikes.PerHit)
}

// raidArrives is a strike or a hunt that has come through to its target.
type raidArrives struct {
	Duty   duty `json:"duty"`
	Value  int  `json:"value"`
	Warned bool `json:"warned,omitempty"` // the defender's AEW is effective
}

func (r raidArrives) instruction(s *state) string {
	d := r.Duty
	text := fmt.Sprintf("%s: resolve the %s %s, with a value of %d", d.Target, s.name(d.Side), d.Mission, r.Value)
	if r.Warned {
		text += ", against effective AEW"
	}
	return text
}

// zoneSearched is an effective reconnaissance, with its die for submarine detection.
type zoneSearched struct {
	Duty duty `json:"duty"`
	Die  int  `json:"die"`
}

func (r zoneSearched) instruction(s *state) string {
	return fmt.Sprintf("%s: %s searches, with %d for submarine detection", r.Duty.Target, s.name(r.Duty.Side), r.Die)
}
