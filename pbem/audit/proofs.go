package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// matchProof checks that all which a proof gives is the ledger's, as that stood at the proof's head.
func (a *auditor) matchProof(head mailedHead) error {
	p := head.proof
	moment := a.momentOf(head.Seq)
	err := cmp.Or(a.matchSetup(p, moment), a.matchSeals(p, moment), a.matchRolls(p, moment))
	if err == nil {
		_, err = p.Verify()
	}
	if err != nil {
		return chain.Faultf(head.Seq, "%s: %v", head.mail.name, err)
	}
	return nil
}

func (a *auditor) matchSetup(p proof.Proof, moment int) error {
	anchor := ""
	for _, m := range a.Moments[:moment+1] {
		anchor = cmp.Or(m.Public.Anchor, anchor)
	}
	switch {
	case p.Key != a.Result.Key:
		return errors.New("its key is not this ledger's")
	case p.Anchor != anchor:
		return errors.New("its anchor is not this ledger's")
	case p.SecretHash != a.Setup.SecretHash:
		return errors.New("the hash of its hidden secret is not this ledger's")
	case engine.Seat(p.HostPlays) != a.Setup.HostPlays || p.SharedDice != a.Setup.SharedDice:
		return errors.New("its kind of dice is not this ledger's")
	}
	return nil
}

// A sealKey names one seat's sealed orders.
type sealKey struct {
	step int
	seat engine.Seat
}

func (a *auditor) matchSeals(p proof.Proof, moment int) error {
	now := a.Moments[moment].Public
	for _, seal := range p.Seals {
		isOpen := seal.Salt == "" && seal.Step == now.Step && now.Commitments[seal.Seat] == seal.Commitment
		opened, wasOpened := a.openings[sealKey{step: seal.Step, seat: seal.Seat}]
		isSame := opened.Commitment == seal.Commitment && opened.Salt == seal.Salt
		if !isOpen && (!wasOpened || !isSame) {
			return fmt.Errorf("its commitment of %s in step %d is not in this ledger", seal.Seat, seal.Step)
		}
	}
	return nil
}

// A storedRoll is a roll of the ledger. A mail that has it before its moment has given dice away.
type storedRoll struct {
	*dice.Roll
	moment int
}

func (a *auditor) matchRolls(p proof.Proof, moment int) error {
	same := func(stored, mailed dice.Die) bool {
		purpose := strings.Join(strings.Fields(stored.For), " ")
		return stored.Sides == mailed.Sides && stored.Value == mailed.Value && purpose == mailed.For
	}
	for _, mailed := range p.Rolls {
		r, isStored := a.rolls[mailed.Seed]
		if !isStored || r.moment > moment || !slices.EqualFunc(r.Dice, mailed.Dice, same) {
			return fmt.Errorf("its roll %d is not in this ledger", mailed.N)
		}
	}
	return nil
}
