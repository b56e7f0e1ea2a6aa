package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	strict "github.com/go-json-experiment/json"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A refereeState is what the referee keeps beside the ruleset's position. Each
// decision stores it whole, so its keys and their order are part of the format.
type refereeState struct {
	Step int `json:"step"`

	diceState

	Asks   openQuestions `json:"asks,omitempty"`
	Agenda agenda        `json:"agenda,omitempty"`

	standingOrders
	luckState

	// Interposed is the work of orders that may come at any time, such as ROLL. It is
	// done at once, unless it has to wait for LUCK, and the questions stay open.
	Interposed []rules.Job `json:"interposed,omitempty"`

	Out       []Seat      `json:"out,omitempty"`     // seats that have resigned or been retired
	Retired   []Seat      `json:"retired,omitempty"` // seats that the rules have put out
	Proposals proposals   `json:"proposals,omitempty"`
	Rewind    *rewindCall `json:"rewind,omitempty"`
	Outcome   *Outcome    `json:"outcome,omitempty"`
	// Result says how the game ended, if it did not end by the rules.
	Result string `json:"result,omitempty"`

	Lines lineCount `json:"lines"`
}

func (s *refereeState) isOut(seat Seat) bool { return slices.Contains(s.Out, seat) }

// askAgain puts the open questions back on the agenda, without their answers.
func (s *refereeState) askAgain() {
	if len(s.Asks) > 0 {
		again := rules.Job{Asks: map[Seat]rules.Item{}}
		for seat, a := range s.Asks {
			again.Asks[seat] = a.Question
		}
		s.Agenda.push(again)
	}
	s.Asks = nil
}

// adoptTelling takes the parts of a stored state that depend on the wording.
func (s *refereeState) adoptTelling(stored json.RawMessage) error {
	var telling struct {
		Lines  lineCount `json:"lines"`
		Result string    `json:"result"`
	}
	if err := strict.Unmarshal(stored, &telling); err != nil {
		return fmt.Errorf("reading the stored count of lines: %w", err)
	}
	s.Lines = telling.Lines
	s.Result = telling.Result
	return nil
}

// An agenda is the work that remains, with the next job first.
type agenda []rules.Job

// push puts jobs ahead of all older work.
func (a *agenda) push(jobs ...rules.Job) { *a = slices.Concat(jobs, *a) }

// pop removes the next job and returns it.
func (a *agenda) pop() rules.Job {
	next := (*a)[0]
	*a = (*a)[1:]
	return next
}

// without returns the seats that are not among those left out.
func without(seats, leftOut []Seat) []Seat {
	return slices.DeleteFunc(slices.Clone(seats), func(seat Seat) bool {
		return slices.Contains(leftOut, seat)
	})
}
