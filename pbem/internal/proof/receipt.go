package proof

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
)

// A Receipt is the host's signed word that a seat's mail arrived, and what it held.
// Unlike a [Proof], it is private.
type Receipt struct {
	Game         string
	Seat         engine.Seat
	Step         int
	Outcome      string // accepted or refused
	Entry        int    // the seat's entry that holds the orders, or 0
	Arrived, Due engine.Time
	Orders       []string // in normal form
	Key          string

	signed string // the note, once it is signed or opened
}

const (
	receiptTitle  = "sortie/1 receipt"
	receiptFormat = receiptTitle + "\ngame %s\nseat %s\nstep %d\noutcome %s\nentry %d\narrived %s\ndue %s\norders %s\n"
	noDeadline    = "none"
)

// IsHostVerb reports whether the host carries out such an order itself, so that no entry holds it.
// Those orders deal with addresses and times.
func IsHostVerb(verb string) bool {
	return slices.Contains([]string{"absent", "timezone", "address", "claim"}, verb)
}

// IsReceipt reports whether the text is a receipt.
func IsReceipt(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), receiptTitle) }

// statement returns the text that is signed. It holds only a hash of the orders.
func (r Receipt) statement() string {
	due := cmp.Or(r.Due, noDeadline)
	ordersHash := dice.Hash(strings.Join(r.Orders, "\n"))
	return fmt.Sprintf(receiptFormat, r.Game, r.Seat, r.Step, r.Outcome, r.Entry, r.Arrived, due, ordersHash)
}

// Deadline returns the one that was running, or "".
func (r Receipt) Deadline() engine.Time {
	if r.Due == noDeadline {
		return ""
	}
	return r.Due
}

// Hash names a receipt that has been signed or opened. Only the host could work it out from a guess at the orders.
func (r Receipt) Hash() string { return dice.Hash(r.signed) }

// Sign returns the text of receipt.txt.
func (r *Receipt) Sign(privateKey string) (text string, err error) {
	r.signed, err = chain.Sign(r.statement(), privateKey)
	if err != nil {
		return "", fmt.Errorf("signing a receipt: %w", err)
	}
	const advice = "Keep this mail. This file holds your orders, so show it to nobody but a referee."
	return signedFile(r.statement(), advice, r.Orders, r.Key, r.signed), nil
}

// signedFile lays out a signed statement, with the lines whose hash it holds.
func signedFile(statement, advice string, lines []string, key, signed string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n# %s\n", statement, advice)
	for _, line := range lines {
		fmt.Fprintf(&b, "> %s\n", line)
	}
	fmt.Fprintf(&b, "\nkey %s\nsigned %s\n", key, signed)
	return b.String()
}

// OpenReceipt reads a receipt, and checks that its key has signed all of it.
func OpenReceipt(text string) (r Receipt, err error) {
	var hash string
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r", ""))
	for line := range strings.Lines(text) {
		switch keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " "); keyword {
		case ">":
			r.Orders = append(r.Orders, rest)
		case "key":
			r.Key = rest
		case "signed":
			r.signed = rest
		}
	}
	_, err = fmt.Sscanf(text, receiptFormat, &r.Game, &r.Seat, &r.Step, &r.Outcome, &r.Entry, &r.Arrived, &r.Due, &hash)
	if err != nil {
		return r, errors.New("the receipt is damaged")
	}
	statement, err := chain.Open(r.signed, r.Key)
	if err != nil {
		return r, fmt.Errorf("the receipt %w", err)
	}
	if statement != r.statement() || !strings.HasPrefix(text, statement) {
		return r, errors.New("the receipt does not say what was signed")
	}
	return r, nil
}
