package engine

import (
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// openQuestions are the questions of the open step, by seat. A step with more
// than one is sealed: no answer is shown until every seat has committed to one.
type openQuestions map[Seat]ask

// An ask is an open question and, in a sealed step, the answer so far.
type ask struct {
	Question   rules.Item `json:"question"`
	Commitment string     `json:"commitment,omitempty"`
	Salt       string     `json:"salt,omitempty"` // set once the referee has the orders
	Orders     []string   `json:"orders,omitempty"`
	// Standing says that the orders were stored ahead, so they do not count as a move of the seat's.
	Standing bool `json:"standing,omitempty"`
	// Orphaned says that nobody can reveal the orders: the player who sealed them has left, or given them up.
	Orphaned bool `json:"orphaned,omitempty"`
	// GivenUp says that it was the second, which the other seats are yet to be told.
	GivenUp bool `json:"given_up,omitempty"`
}

func (a ask) committed() bool { return a.Commitment != "" }

// unrevealed reports whether the seat has yet to open orders that it sealed itself.
func (a ask) unrevealed() bool { return a.committed() && a.Salt == "" && !a.Orphaned }

func (q openQuestions) sealed() bool { return len(q) > 1 }

func (q openQuestions) allCommitted() bool {
	for _, a := range q {
		if !a.committed() {
			return false
		}
	}
	return true
}

// commit replaces the seat's answer with a commitment whose orders only the player knows.
func (q openQuestions) commit(seat Seat, commitment string) {
	q[seat] = ask{Question: q[seat].Question, Commitment: commitment}
}

// withdraw forgets the seat's answer.
func (q openQuestions) withdraw(seat Seat) { q[seat] = ask{Question: q[seat].Question} }

// reveal gives the referee the orders behind the seat's commitment.
func (q openQuestions) reveal(seat Seat, salt string, normal []string) {
	a := q[seat]
	a.Salt = salt
	a.Orders = normal
	q[seat] = a
}

func (q openQuestions) markStanding(seat Seat) {
	a := q[seat]
	a.Standing = true
	q[seat] = a
}

func (q openQuestions) markOrphaned(seat Seat) {
	a := q[seat]
	a.Orphaned = true
	q[seat] = a
}

func (q openQuestions) markGivenUp(seat Seat) {
	a := q[seat]
	a.Orphaned = true
	a.GivenUp = true
	q[seat] = a
}

// Commitments returns those that have been made in the open step.
func (g *Game) Commitments() map[Seat]string {
	made := map[Seat]string{}
	for seat, a := range g.state.Asks {
		if a.committed() {
			made[seat] = a.Commitment
		}
	}
	return made
}

// Held returns the orders that the referee keeps sealed for the seat, and their salt.
func (g *Game) Held(seat Seat) (normal []string, salt string) {
	a := g.state.Asks[seat]
	return a.Orders, a.Salt
}

// commitment returns the commitment to the seat's orders in the open step.
func (g *Game) commitment(seat Seat, salt string, normal []string) string {
	return orders.Commitment(g.setup.Game, g.state.Step, string(seat), salt, normal)
}
