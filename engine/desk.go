package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	strict "github.com/go-json-experiment/json"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A desk is the referee's own state. Each decision stores it whole.
type desk struct {
	Step int `json:"step"`

	Anchor      string          `json:"anchor"`
	Words       map[Seat]string `json:"words"`       // of the seats that have joined
	Rolls       int             `json:"rolls"`       // since the anchor
	Disclosures int             `json:"disclosures"` // all rolls and openings

	Asks     map[Seat]ask        `json:"asks,omitempty"`
	Agenda   []rules.Job         `json:"agenda,omitempty"`
	Standing map[Seat][]standing `json:"standing,omitempty"`
	Auto     []Seat              `json:"auto,omitempty"`

	NeedsLuck bool   `json:"needs_luck,omitempty"`
	Lucky     []Seat `json:"lucky,omitempty"` // they have given it
	// Interposed is work that no question set. It waits for LUCK, and the questions stay open.
	Interposed []rules.Job `json:"interposed,omitempty"`

	Out       []Seat              `json:"out,omitempty"` // they have resigned, or been retired
	Retired   []Seat              `json:"retired,omitempty"`
	Proposals map[string]proposal `json:"proposals,omitempty"`
	Rewind    *consent            `json:"rewind,omitempty"`
	Outcome   *Outcome            `json:"outcome,omitempty"`
	Result    string              `json:"result,omitempty"` // in words, if not the ruleset's

	Lines lineCount `json:"lines"`
}

// adoptTelling takes the parts of a stored desk that depend on the wording.
func (d *desk) adoptTelling(stored json.RawMessage) error {
	var telling struct {
		Lines  lineCount `json:"lines"`
		Result string    `json:"result"`
	}
	if err := strict.Unmarshal(stored, &telling); err != nil {
		return fmt.Errorf("reading the stored count of lines: %w", err)
	}
	d.Lines = telling.Lines
	d.Result = telling.Result
	return nil
}

// An ask is an open question and, in a sealed step, the answer so far.
type ask struct {
	Question   rules.Item `json:"question"`
	Commitment string     `json:"commitment,omitempty"`
	Salt       string     `json:"salt,omitempty"` // set once the referee has the orders
	Orders     []string   `json:"orders,omitempty"`
	Standing   bool       `json:"standing,omitempty"` // the orders were stored ahead, so they are no move of the seat's
	Orphaned   bool       `json:"orphaned,omitempty"` // the player who sealed them has left
}

// unrevealed reports whether the seat has yet to open orders that it sealed itself.
func (a ask) unrevealed() bool { return a.Commitment != "" && a.Salt == "" && !a.Orphaned }

// A Phase says what kind of answer the open step wants.
type Phase string

// The phases of a step.
const (
	Joining   Phase = "joining"   // JOIN
	Answering Phase = "answering" // one seat's orders, carried out at once
	Sealing   Phase = "sealing"   // orders or COMMIT, replaceable until the last arrives
	Revealing Phase = "revealing" // REVEAL, from the seats that sealed their own orders
	Lucking   Phase = "lucking"   // LUCK, in a strict game
	Ended     Phase = "ended"
)

// Phase returns the phase of the open step.
func (g *Game) Phase() Phase {
	switch {
	case g.Over():
		return Ended
	case len(g.desk.Words) < len(g.position.Seats()):
		return Joining
	case g.desk.NeedsLuck:
		return Lucking
	case len(g.desk.Asks) < 2:
		return Answering
	}
	for _, a := range g.desk.Asks {
		if a.Commitment == "" {
			return Sealing
		}
	}
	return Revealing
}

// Waiting returns the seats that the game waits for.
func (g *Game) Waiting() []Seat {
	phase := g.Phase()
	return slices.DeleteFunc(g.Seats(), func(seat Seat) bool {
		_, joined := g.desk.Words[seat]
		a, asked := g.desk.Asks[seat]
		switch phase {
		case Ended:
			return true
		case Joining:
			return joined
		case Lucking:
			return !slices.Contains(g.owingLuck(), seat)
		case Revealing:
			return !a.unrevealed()
		default:
			return !asked || a.Commitment != "" || g.afterHost(seat)
		}
	})
}
