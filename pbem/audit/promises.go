package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// promises holds what the host has said of each thing that must never change.
type promises struct {
	values map[string]string
	heads  []mailedHead
}

func (said *promises) check(s *savedMail) error {
	if s.fault != nil {
		return s.fault
	}
	for _, p := range s.proofs {
		head, err := p.Verify()
		if err != nil {
			return err
		}
		said.heads = append(said.heads, mailedHead{Head: head, mail: s, proof: p})
		if err := said.keepProof(p, head); err != nil {
			return err
		}
	}
	for _, r := range s.receipts {
		if err := said.keep(r.Game, "the host's key", r.Key); err != nil {
			return err
		}
	}
	return nil
}

// checkStatements catches a mail that poses as the first release's, once every mail has been through check.
func (said *promises) checkStatements(s *savedMail) error {
	for _, own := range said.heads {
		if own.mail != s || own.proof.Statement != nil {
			continue
		}
		isSignedEarlier := func(other mailedHead) bool {
			return other.proof.Statement != nil && other.Game == own.Game && other.Seq < own.Seq
		}
		if slices.ContainsFunc(said.heads, isSignedEarlier) {
			return errors.New("its proof has no statement, though the host was already signing every mail of this game")
		}
	}
	return nil
}

// keep notes what the host says of a thing, unless it has said otherwise before.
func (said *promises) keep(game, thing, value string) error {
	if earlier, ok := said.values[game+": "+thing]; ok && earlier != value {
		return fmt.Errorf("it disagrees with another of these files on %s", thing)
	}
	said.values[game+": "+thing] = value
	return nil
}

func (said *promises) keepProof(p proof.Proof, head chain.Head) (err error) {
	keep := func(thing, value string) {
		if err == nil {
			err = said.keep(p.Game, thing, value)
		}
	}
	keep("the host's key", p.Key)
	keep("the secret's hash", p.SecretHash)
	keep(fmt.Sprint("entry ", head.Seq), head.Hash)
	for _, r := range p.Rolls {
		keep(fmt.Sprintf("roll %d after the anchor %s", r.N, r.Anchor), r.Seed)
		if p.HostPlays != "" || p.SharedDice {
			continue // the words change with every roll
		}
		for _, share := range r.Shares {
			keep(fmt.Sprintf("the words of %s after the anchor %s", share.Seat, r.Anchor), share.Words)
		}
	}
	for _, s := range p.Seals {
		if s.Salt != "" {
			keep(fmt.Sprintf("the orders of %s in step %d", s.Seat, s.Step), s.Commitment)
		}
	}
	return err
}
