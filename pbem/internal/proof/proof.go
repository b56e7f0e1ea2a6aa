// Package proof writes and checks the evidence attached to mail: proof.txt and receipt.txt.
package proof

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/orders"
)

const title = "sortie/1 proof"

// A Proof holds no ticket and nothing private, so a player can pass it on.
type Proof struct {
	Game, Key  string
	Anchor     string // of the dice chain in use
	Invitation bool   // the anchor is given before the seats have joined it
	HostPlays  string
	SharedDice bool
	SecretHash string
	Secret     string // once the game is over
	Rolls      []Roll
	Seals      []engine.Opening // with no salt if still sealed
	Head       string
	// Statement is set by [Parse]. The first release's mail has none.
	Statement *Statement
}

// A Roll is a roll with the anchor that its link leads back to.
type Roll struct {
	dice.Roll
	Anchor string
}

// Is reports whether the text is a proof.
func Is(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), title) }

func (p Proof) String() string {
	var b strings.Builder
	write := func(format string, a ...any) { fmt.Fprintf(&b, format+"\n", a...) }
	write("%s\n# Keep this mail. \"sortie verify FILE\" checks all that is below.", title)
	write("game %s\nkey %s\nanchor %s\nsecret-hash %s", p.Game, p.Key, p.Anchor, p.SecretHash)
	if p.HostPlays != "" {
		write("host-plays %s", p.HostPlays)
	}
	if p.SharedDice {
		write("shared-dice")
	}
	if p.Invitation {
		write("invitation")
	}
	if p.Secret != "" {
		write("secret %s", p.Secret)
	}
	for _, s := range p.Seals {
		write("\ncommitment %d %s %s", s.Step, s.Seat, s.Commitment)
		if s.Salt != "" {
			write("salt %s", s.Salt)
		}
		for _, order := range s.Orders {
			write("> %s", order)
		}
	}
	for _, r := range p.Rolls {
		write("\nroll %d %s\nlink %s", r.N, r.Anchor, r.Link)
		for _, share := range r.Shares {
			write("words %s\n> %s", share.Seat, share.Words)
		}
		write("seed %s", r.Seed)
		for _, d := range r.Dice {
			write("die d%d %d %s", d.Sides, d.Value, strings.Join(strings.Fields(d.For), " "))
		}
		if len(r.Dice) > 0 {
			// Only hashes go in these lines, so no player's words reach a shell.
			write("# In a shell, these give the seed and die 1. For another die, change the |1.")
			write("printf %%s '%s' | sha256sum", r.SeedText(p.Game))
			write("echo $((1 + 0x$(printf %%s 'sortie/1 die|%s|1' | sha256sum | cut -c1-12) %% %d))",
				r.Seed, r.Dice[0].Sides)
		}
	}
	write("\nhead %s", p.Head)
	return b.String()
}

// longestChain bounds the work of checking a link.
const longestChain = 1_000_000

// Verify checks the proof against itself, and returns its head.
func (p Proof) Verify() (chain.Head, error) {
	head, err := chain.OpenHead(p.Head, p.Key)
	switch {
	case err != nil:
		return head, err
	case head.Game != p.Game:
		return head, errors.New("the head is of another game")
	case p.Secret != "" && dice.Hash(p.Secret) != p.SecretHash:
		return head, errors.New("the hidden secret does not have the promised hash")
	}
	for _, s := range p.Seals {
		if err := VerifyOpening(p.Game, s); err != nil {
			return head, err
		}
	}
	for _, r := range p.Rolls {
		if r.N < 1 || r.N > longestChain || dice.Back(r.Link, r.N) != r.Anchor {
			return head, fmt.Errorf("roll %d: its link does not lead back to the anchor", r.N)
		}
		if err := r.Verify(p.Game); err != nil {
			return head, err
		}
	}
	return head, nil
}

// VerifyOpening checks that opened orders are the ones committed to.
func VerifyOpening(game string, o engine.Opening) error {
	if o.Salt == "" && len(o.Orders) == 0 {
		return nil // they were never revealed
	}
	if orders.Commitment(game, o.Step, string(o.Seat), o.Salt, o.Orders) != o.Commitment {
		return fmt.Errorf("step %d: the orders of %s do not match its commitment", o.Step, o.Seat)
	}
	return nil
}
