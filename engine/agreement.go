package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// agreements carries out what players may settle among themselves under any
// rules: a resignation, a draw, an amended value, and consent to a rewind.
type agreements struct {
	game     *Game
	narrator *narrator
	record   *Record
}

func (d *decider) agreements() agreements {
	return agreements{game: d.game, narrator: d.narrator, record: &d.decision.Record}
}

func (a agreements) take(seat Seat, o orders.Order) error {
	switch o.Verb {
	case "resign":
		a.resign(seat)
	case "draw":
		if a.vote(seat, "draw") {
			endEarly(&a.game.state, a.narrator, Outcome{}, "a draw, by agreement")
		}
	case "amend":
		key := o.Word("key")
		value := o.Word("text")
		if a.vote(seat, fmt.Sprintf(`amend %s "%s"`, key, value)) {
			return a.game.amend(key, value, a.record)
		}
	case "rewind":
		return rewinder(a).consent(seat)
	}
	return nil
}

func (a agreements) resign(seat Seat) {
	state := &a.game.state
	state.Out = append(state.Out, seat)
	a.narrator.announcef("The seat %s resigns.", seat)
	if left := a.game.playing(); len(left) == 1 {
		endEarly(state, a.narrator, Outcome{Winners: left}, fmt.Sprintf("%s wins by resignation", left[0]))
	}
}

// vote counts a seat's vote for an order, and reports whether every seat has now sent it.
func (a agreements) vote(seat Seat, order string) (agreed bool) {
	open := &a.game.state.Proposals
	ayes := open.addVote(order, seat, a.game.Turn())
	if missing := without(a.game.playing(), ayes); len(missing) > 0 {
		a.narrator.Announce(report.Line{
			Text:  fmt.Sprintf("The seat %s proposes this. It is done once every seat has sent the same:", seat),
			Quote: orders.Display(order),
		})
		return false
	}
	delete(*open, order)
	a.narrator.Announce(report.Line{Text: "Every seat has agreed to this:", Quote: orders.Display(order)})
	return true
}

// proposals are the orders that wait for every seat to send them, by their normal form.
type proposals map[string]proposal

type proposal struct {
	Turn int    `json:"turn"` // of the latest vote
	Ayes []Seat `json:"ayes"`
}

// addVote returns the seats that have now voted for the order. A proposal lapses
// at the end of the turn after its latest vote.
func (p *proposals) addVote(order string, seat Seat, turn int) (ayes []Seat) {
	if *p == nil {
		*p = proposals{}
	}
	maps.DeleteFunc(*p, func(_ string, old proposal) bool { return old.Turn < turn-1 })
	ayes = append(slices.Clip((*p)[order].Ayes), seat)
	(*p)[order] = proposal{Turn: turn, Ayes: ayes}
	return ayes
}

// endEarly ends the game for a reason that is not in its rules.
func endEarly(state *refereeState, n *narrator, outcome Outcome, result string) {
	n.announcef("The game is over: %s.", result)
	state.Outcome = &outcome
	state.Result = result
	state.Asks = nil
}
