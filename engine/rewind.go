package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A pastStep is the game as one of its steps opened.
type pastStep struct {
	state  json.RawMessage
	events []rules.Item
}

// rememberStep keeps the game as it is now, if the record opened a step.
func (g *Game) rememberStep(r Record) {
	if r.Opens > 0 {
		g.pastSteps[r.Opens] = pastStep{state: r.Desk, events: slices.Clip(g.events)}
	}
}

// stateAt returns the referee's state at a step that the game can be rewound to.
func (g *Game) stateAt(step int) (refereeState, error) {
	var state refereeState
	past, ok := g.pastSteps[step]
	if !ok || step == g.state.Step {
		return state, fmt.Errorf("the game has had no step %d before this one, which is %d", step, g.state.Step)
	}
	if err := json.Unmarshal(past.state, &state); err != nil {
		return state, fmt.Errorf("reading the state at step %d: %w", step, err)
	}
	if len(state.Words) < len(g.Seats()) {
		return state, fmt.Errorf("step %d only asked the seats to join; name a later one", step)
	}
	return state, nil
}

// A rewindCall is a rewind that waits for the consent of the seats.
type rewindCall struct {
	Step        int    `json:"step"`
	Disclosures int    `json:"disclosures"` // the game's count when the call was made
	Ayes        []Seat `json:"ayes,omitempty"`
}

// AwaitsConsent reports whether a rewind waits for the seat, and to which step it goes.
func (g *Game) AwaitsConsent(seat Seat) (step int, ok bool) {
	call := g.state.Rewind
	if call == nil || !slices.Contains(without(g.playing(), call.Ayes), seat) {
		return 0, false
	}
	return call.Step, true
}

// A rewinder takes the game back to an earlier step.
type rewinder struct {
	game     *Game
	narrator *narrator
	record   *Record
}

func (d *decider) rewinder() rewinder {
	return rewinder{game: d.game, narrator: d.narrator, record: &d.decision.Record}
}

// call rewinds at once if nobody has learnt anything from a die or an opening since
// the step, and otherwise asks for every seat's consent. A strict game always asks.
func (r rewinder) call(step int) error {
	now := &r.game.state
	then, err := r.game.stateAt(step)
	if err != nil {
		return err
	}
	if then.Disclosures == now.Disclosures && !r.game.setup.Strict() {
		return r.rewind(step)
	}
	now.Rewind = &rewindCall{Step: step, Disclosures: now.Disclosures}
	r.narrator.Announce(report.Line{
		Text: "That would take back what the seats have seen, " +
			"so it is done only if each sends this before the next roll or opening:",
		Quote: fmt.Sprint("REWIND ", step),
	})
	return nil
}

// dropCallIfPlayWentOn drops the call once play has gone on. Otherwise the last seat to
// consent could wait to see how the dice fall.
func (r rewinder) dropCallIfPlayWentOn(luckWasGiven bool) {
	state := &r.game.state
	call := state.Rewind
	if call == nil {
		return
	}
	if call.Disclosures != state.Disclosures || luckWasGiven {
		r.narrator.announcef("Play has gone on, so the call for a rewind to step %d lapses.", call.Step)
		state.Rewind = nil
	}
}

// consent counts the seat's consent, and rewinds if it was the last.
func (r rewinder) consent(seat Seat) error {
	step, awaited := r.game.AwaitsConsent(seat)
	if !awaited {
		return nil // the mail said it twice
	}
	call := r.game.state.Rewind
	call.Ayes = append(call.Ayes, seat)
	r.narrator.announcef("The seat %s consents to the rewind to step %d.", seat, step)
	if missing := without(r.game.playing(), call.Ayes); len(missing) > 0 {
		return nil
	}
	return r.rewind(step)
}

// rewind puts the position and its questions back. The dice go on from where they
// are, so none is rolled twice, and amendments and resignations stand.
func (r rewinder) rewind(step int) error {
	g := r.game
	then, err := g.stateAt(step)
	if err != nil {
		return err
	}
	now := &g.state
	now.Asks = then.Asks
	now.Agenda = then.Agenda
	now.standingOrders = then.standingOrders
	now.luckState = luckState{}
	now.Interposed = nil
	now.Rewind = nil
	now.Proposals = nil
	retiredSince := without(now.Retired, then.Retired)
	now.Out = without(now.Out, retiredSince)
	now.Retired = then.Retired
	now.askAgain()

	r.narrator.announcef("The game is rewound to step %d. "+
		"All play since is void, and standing orders are as they were then.", step)
	now.Lines.skipUsed()

	r.record.Events = nil
	r.record.Rewound = step
	g.events = g.pastSteps[step].events
	return g.rebuild()
}
