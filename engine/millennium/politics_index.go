package millennium

import (
	"fmt"
)

// A cause is why the index moved. It is stored as a fact, so never reworded.
type cause string

const (
	forLandUnits  cause = "land-units"
	forAirUnits   cause = "air-units"
	forFleets     cause = "fleets"
	forCities     cause = "cities"
	forPlaces     cause = "places"
	forTowns      cause = "towns"
	forPurchases  cause = "purchases"
	forColumns    cause = "columns"
	forInfowar    cause = "infowar"
	forWeapons    cause = "weapons"
	forEvents     cause = "events"
	forCeasefire  cause = "ceasefire"
	forExtension  cause = "extension"
	forOtherRules cause = "other-rules"
	forChallenges cause = "challenges"
)

// An indexMove is one change of the index.
type indexMove struct {
	Turn  int   `json:"turn"`
	By    int   `json:"by"`              // toward the first player, as far as the track allowed
	Cause cause `json:"cause,omitempty"` // unknown in revision 1
}

// shifted returns where the index would stand after moving n in the seat's favour,
// were there no ends to the track.
func (o openState) shifted(toward seat, n int) int {
	if toward == o.config.First {
		return o.Index + n
	}
	return o.Index - n
}

func (r rulebook) onTrack(index int) int { return min(max(index, r.lowestIndex), r.highestIndex) }

// shiftIndex moves the index n in the seat's favour, and says so.
func shiftIndex(c ctx, toward seat, n int, why cause) string {
	s := c.State()
	if n < 0 {
		toward = s.enemy(toward)
		n = -n
	}
	if n == 0 {
		return fmt.Sprintf("The index stays at %d.", s.Index)
	}
	if !s.config.storesCauses {
		why = ""
	}
	c.Emit(indexMoved{To: s.config.onTrack(s.shifted(toward, n)), Cause: why})
	return fmt.Sprintf("Index %d toward %s, to %d.", n, s.name(toward), s.Index)
}

// lead returns how far the index is beyond par in the seat's favour.
func (o openState) lead(s seat) int {
	if s == o.config.First {
		return o.Index - o.config.Par
	}
	return o.config.Par - o.Index
}

// leader returns the side that is ahead, if any.
func (o openState) leader() seat {
	for _, s := range o.seats() {
		if o.lead(s) > 0 {
			return s
		}
	}
	return ""
}

// occupiers counts a side's land units in enemy cities, which score at the end of each turn.
func (f field) occupiers(who seat) int {
	return f.Sides[who].Cities + len(f.army(who).where(f.occupies))
}

// occupies reports whether a unit is in an enemy city.
func (f field) occupies(p piece) bool {
	return f.cell(p.hex()).Kind == city && f.cell(p.hex()).country != p.owner
}
