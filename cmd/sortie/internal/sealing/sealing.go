// Package sealing checks orders before a player seals them, as far as that can be done without the game.
//
// The sealing page makes the same checks in files/draft.js, with the data of [Describe].
package sealing

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

// A Seal is orders for one seat in one step.
type Seal struct {
	Game string
	Step int
	Seat engine.Seat
	// Ruleset is empty unless the player has named it. One that was guessed
	// from the orders would tell the host something about them.
	Ruleset string
	Salt    string
	Orders  []string // in normal form
}

// Commitment returns the hash that binds the seat to the orders.
func (s Seal) Commitment() string {
	return orders.Commitment(s.Game, s.Step, string(s.Seat), s.Salt, s.Orders)
}

// Commit returns the line to mail now. Its tags let the host refuse one that could never open.
func (s Seal) Commit() string {
	line := fmt.Sprintf("COMMIT %s #game:%s #step:%d #seat:%s", s.Commitment(), s.Game, s.Step, s.Seat)
	if s.Ruleset != "" {
		line += " #ruleset:" + s.Ruleset
	}
	return line
}

// Reveal returns the text to mail when the host asks for it.
func (s Seal) Reveal() string {
	return fmt.Sprintf("ORDERS\nREVEAL %s\n%s\nEND\n", s.Salt, strings.Join(s.Orders, "\n"))
}
