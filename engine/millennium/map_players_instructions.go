package millennium

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// An instruction is a change that the players make on their own map. No event
// holds it, so it is stored as a result.
type instruction interface {
	rules.Result[state]
	text(*state) string
}

// inHex words an instruction that is for one hex, for a list of them, or for none.
func inHex(h hex, format string, a ...any) string {
	text := fmt.Sprintf(format, a...)
	switch h {
	case "":
		return capital(text)
	case remote:
		return "An empty hex far from any town: " + text
	}
	return string(h) + ": " + text
}

// A role says which of a side's land units an instruction is for.
type role string

const (
	occupyingUnits   role = "occupants" // all in the hex
	attackingUnits   role = "attackers"
	infowarAttackers role = "infowar-attackers"
	infowarDefenders role = "infowar-defenders"
)

func (r role) text(side string) string {
	switch r {
	case attackingUnits:
		return "the attackers of " + side
	case infowarAttackers:
		return "the land units of " + side + " that attacked"
	case infowarDefenders:
		return "the land units of " + side + " that defended"
	}
	return "the land units of " + side
}

type harmLandUnits struct {
	Hex    hex  `json:"hex,omitempty"`
	Seat   seat `json:"seat"`
	Role   role `json:"role"`
	Harm   harm `json:"harm"`
	Picker seat `json:"picker,omitempty"` // if the harm falls on one unit
}

var harmTexts = map[harm]string{
	disruptRegulars: "disrupt %s, except special operations and paramilitary",
	disruptAll:      "disrupt %s",
	reduceOne:       "of %s, disrupt one that is effective or eliminate one that is disrupted",
	reduceAll:       "of %s, eliminate the disrupted, then disrupt the rest",
	eliminateOne:    "eliminate one of %s",
	eliminateAll:    "eliminate %s",
}

func (i harmLandUnits) text(s *state) string {
	text := fmt.Sprintf(harmTexts[i.Harm], i.Role.text(s.name(i.Seat)))
	if i.Picker != "" {
		text += ", picked by " + s.name(i.Picker)
	}
	if i.Harm != disruptAll && i.Harm != disruptRegulars {
		text += "; DECLARE any loss"
	}
	return inHex(i.Hex, "%s", text)
}

// disruptPicked is the effect of information warfare whose victims the attacker picks.
type disruptPicked struct {
	Hexes []hex    `json:"hexes,omitempty"`
	Names []string `json:"names,omitempty"`
	Seat  seat     `json:"seat"`
	N     int      `json:"n"`
}

func (i disruptPicked) text(s *state) string {
	units := prose.Count(i.N, "effective unit")
	picker := s.name(s.enemy(i.Seat))
	if i.Names != nil {
		picker += ", which names " + prose.Spell(i.Names)
	}
	return inHex(hex(prose.Spell(i.Hexes)), "disrupt %s of %s, picked by %s", units, s.name(i.Seat), picker)
}

type disruptHeadquarters struct {
	Hex  hex  `json:"hex"`
	Seat seat `json:"seat"`
}

func (i disruptHeadquarters) text(s *state) string {
	return inHex(i.Hex, "disrupt the headquarters of %s that made the assault intensive", s.name(i.Seat))
}

type retreatUnits struct {
	Hex      hex  `json:"hex"`
	Seat     seat `json:"seat"`
	Role     role `json:"role"`
	Distance int  `json:"distance"`
}

func (i retreatUnits) text(s *state) string {
	distance := "one hex"
	if i.Distance == 2 {
		distance = "two hexes"
	}
	return inHex(i.Hex, "retreat %s %s, and RECORD it", i.Role.text(s.name(i.Seat)), distance)
}

type allowAdvance struct {
	Hex  hex  `json:"hex"`
	Seat seat `json:"seat"`
	Role role `json:"role"`
}

func (i allowAdvance) text(s *state) string {
	return inHex(i.Hex, "%s may advance into a vacated hex", i.Role.text(s.name(i.Seat)))
}

type recoverUnit struct {
	Name string `json:"name,omitempty"`
	Hex  hex    `json:"hex"`
	Seat seat   `json:"seat"`
}

func (i recoverUnit) text(s *state) string {
	return inHex(i.Hex, "%s of %s recovers", cmp.Or(i.Name, "one disrupted unit"), s.name(i.Seat))
}

type markDestroyed struct {
	Hex      hex  `json:"hex"`
	Facility bool `json:"facility,omitempty"` // a counter, and not what is printed in the hex
}

func (i markDestroyed) text(*state) string {
	if i.Facility {
		return inHex(i.Hex, "put that facility under a Target Destroyed marker")
	}
	return inHex(i.Hex, "place a Target Destroyed marker on all that is printed there")
}

type markContaminated struct {
	Hex hex `json:"hex"`
}

func (i markContaminated) text(*state) string {
	return inHex(i.Hex, "place a Contamination marker; units still there after their next movement step are eliminated")
}

type removeFleet struct {
	Hex     hex  `json:"hex"`
	Seat    seat `json:"seat"`
	Returns int  `json:"returns"` // the turn
}

func (i removeFleet) text(s *state) string {
	return inHex(i.Hex, "remove the fleet of %s until turn %d", s.name(i.Seat), i.Returns)
}

type placeFleet struct {
	Seat seat `json:"seat"`
}

func (i placeFleet) text(s *state) string {
	return s.name(i.Seat) + " puts its fleet back on the map"
}

type placeInterdiction struct {
	Hexes []hex `json:"hexes"`
	Seat  seat  `json:"seat"`
}

func (i placeInterdiction) text(s *state) string {
	return inHex(hex(prose.Spell(i.Hexes)), "place the interdiction of %s", s.name(i.Seat))
}

type removeInterdiction placeInterdiction

func (i removeInterdiction) text(s *state) string {
	return inHex(hex(prose.Spell(i.Hexes)), "remove the interdiction of %s", s.name(i.Seat))
}

// showUnits lets a side's enemy examine its units.
type showUnits struct {
	Seat seat `json:"seat"`
}

func (i showUnits) text(s *state) string {
	enemy := s.name(s.enemy(i.Seat))
	return fmt.Sprintf("%s may examine all units of %s for the rest of this turn", enemy, s.name(i.Seat))
}

// sufferDominance is for the side whose enemy has air dominance.
type sufferDominance struct {
	Seat seat `json:"seat"`
}

func (i sufferDominance) text(s *state) string {
	return fmt.Sprintf("This turn %s has no airmobile movement or air supply, and its logistics units a radius of 1",
		s.name(i.Seat))
}

type placeGuerrillas struct {
	Seat seat `json:"seat"`
	N    int  `json:"n"`
}

func (i placeGuerrillas) text(s *state) string {
	units := prose.Count(i.N, "paramilitary unit")
	return fmt.Sprintf("%s, if it has the counters, places %s at home, in hexes free of the enemy; RECORD where",
		s.name(i.Seat), units)
}

type placeReinforcements struct {
	Seat  seat     `json:"seat"`
	Units []string `json:"units"` // as in [purchase]
}

func (i placeReinforcements) text(s *state) string {
	return fmt.Sprintf("%s places %s", s.name(i.Seat), strings.Join(i.Units, ", "))
}

type placeAlly struct {
	Power powerName `json:"power"`
}

func (i placeAlly) text(s *state) string {
	return s.config.Powers[i.Power].Name + " enters the war, as your mission book says"
}

type applySpecialEvent struct{}

func (applySpecialEvent) text(*state) string {
	return "Apply that special event if your mission book has one"
}

type moveUnits struct {
	Seat seat      `json:"seat"`
	Move moveOrder `json:"march"`
}

func (i moveUnits) text(s *state) string {
	return fmt.Sprintf("%s moves %s", s.name(i.Seat), i.Move.trip())
}

// shiftUnits is what a RECORD tells the other side.
type shiftUnits struct {
	Seat seat       `json:"seat"`
	Kind recordKind `json:"kind"`
	Move moveOrder  `json:"move"`
}

func (i shiftUnits) text(s *state) string {
	side := s.name(i.Seat)
	names := prose.Spell(i.Move.Names)
	switch i.Kind {
	case recordGuerrillas:
		return inHex(i.Move.To, "%s places %s", side, cmp.Or(names, "a paramilitary unit"))
	case recordPosition:
		return inHex(i.Move.To, "%s has %s there", side, names)
	}
	return fmt.Sprintf("%s %ss %s", side, i.Kind, i.Move.trip())
}

// trip says what goes where on the players' map.
func (m moveOrder) trip() string {
	text := cmp.Or(prose.Spell(m.Names), strings.ToUpper(string(m.Unit)))
	if m.All {
		text = "its units"
	}
	if m.From != "" {
		text += " from " + string(m.From)
	}
	text += " to " + string(m.To)
	if len(m.Via) > 0 {
		text += " via " + prose.Spell(m.Via)
	}
	if m.By != "" {
		text += " by " + string(m.By)
	}
	return text
}

// takeBack undoes the instructions of a result that is read again.
type takeBack struct {
	Hex hex    `json:"hex"`
	Ref string `json:"ref"`
}

func (i takeBack) text(*state) string { return inHex(i.Hex, "take back the changes of %s", i.Ref) }
