package audit

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// checkPublicEntries checks all that can be checked without the rules or any secret.
func (a *auditor) checkPublicEntries() error {
	c := newPublicChecker(a.Setup, a.Seats)
	var rulings, anchors []string
	for _, m := range a.Moments {
		seq := m.Entries[0].Seq
		stepBefore := c.before.Step
		if err := c.follow(m); err != nil {
			return faultAt(seq, err)
		}
		if r := m.Public.Roll; r != nil {
			a.rolls[r.Seed] = storedRoll{Roll: r, moment: a.momentOf(seq)}
		}
		for _, o := range m.Public.Openings {
			a.openings[sealKey{step: o.Step, seat: o.Seat}] = o
		}
		if r := m.Public.Ruling; r != nil {
			rulings = append(rulings, fmt.Sprintf("%s (entry %d)", r.Action, seq))
		}
		if m.Public.Lost > 0 {
			a.find(Restored, seq, "the host went back to a copy that ends at step %d, and began a new dice chain",
				stepBefore)
		} else if m.Public.Anchor != "" && seq > 1 {
			anchors = append(anchors, fmt.Sprint("entry ", seq))
		}
	}

	a.checked("%d dice follow from the anchor and the players' words", c.dice.count)
	a.checked("%d sealed orders match their commitments", c.openings)
	if c.before.Phase == engine.Ended {
		a.checked("the hidden secret is the one promised")
	}
	if anchors != nil {
		a.unchecked("that the host had cause to begin a new dice chain, which replaces the dice to come: %s",
			strings.Join(anchors, ", "))
	}
	if rulings != nil {
		a.unchecked("that the referee's acts were just, though each is on the record: %s", strings.Join(rulings, ", "))
	}
	return nil
}

// A publicChecker follows a game by its public entries, and knows no rules.
type publicChecker struct {
	setup    engine.Setup
	before   engine.Public // the decision before the one being checked
	dice     *diceChecker
	refs     map[string]bool // the numbers of all narration so far
	openings int
}

func newPublicChecker(setup engine.Setup, seats []engine.Seat) *publicChecker {
	return &publicChecker{setup: setup, dice: newDiceChecker(setup, seats), refs: map[string]bool{}}
}

// follow checks the next moment of the game.
func (c *publicChecker) follow(m history.Moment) error {
	err := cmp.Or(
		c.checkSequence(m.Public),
		c.checkLineNumbers(m.Public),
		c.checkSeals(m.Public),
		c.dice.follow(m.Public),
	)
	c.before = m.Public
	return err
}

func (c *publicChecker) checkSequence(p engine.Public) error {
	switch {
	case c.before.Phase == engine.Ended:
		return errors.New("it follows the end of the game")
	case p.Step < c.before.Step || p.Revision < c.before.Revision:
		return errors.New("its step or its wording has fallen")
	case p.Phase == engine.Ended && dice.Hash(p.Secret) != c.setup.SecretHash:
		return mismatch(c.setup.SecretHash, dice.Hash(p.Secret), "the hidden secret does not have the promised hash")
	}
	return nil
}

// checkLineNumbers checks that no two lines have one number, as players name a result by it.
func (c *publicChecker) checkLineNumbers(p engine.Public) error {
	for _, line := range p.Lines {
		if c.refs[line.Ref] {
			return fmt.Errorf("it gives the number %q to a second line", line.Ref)
		}
		c.refs[line.Ref] = true
	}
	return nil
}

// checkSeals checks that opened orders match their commitments, and that no commitment changed too late.
func (c *publicChecker) checkSeals(p engine.Public) error {
	changed := 0
	for _, opening := range p.Openings {
		if err := c.checkOpening(opening); err != nil {
			return err
		}
		if shown, ok := c.before.Commitments[opening.Seat]; ok && shown != opening.Commitment {
			changed++
		}
	}
	for seat, commitment := range c.before.Commitments {
		if p.Step != c.before.Step || p.Commitments[seat] == commitment {
			continue
		}
		if seat == c.setup.HostPlays || c.setup.SharedDice {
			return mismatch(commitment, p.Commitments[seat], "%s changed a commitment that was for good", seat)
		}
		changed++
	}
	// A seat may replace its own commitment, but such a mail opens nothing.
	locked := len(p.Openings) > 0 || c.before.Phase == engine.Revealing
	if changed > 1 || changed > 0 && locked {
		return errors.New("a commitment changed after it was locked")
	}
	return nil
}

func (c *publicChecker) checkOpening(o engine.Opening) error {
	if err := proof.VerifyOpening(c.setup.Game, o); err != nil {
		found := orders.Commitment(c.setup.Game, o.Step, string(o.Seat), o.Salt, o.Orders)
		return mismatch(o.Commitment, found, "%v", err)
	}
	if o.Step != c.before.Step {
		return fmt.Errorf("it opens orders of step %d in step %d", o.Step, c.before.Step)
	}
	if o.Salt != "" {
		c.openings++
	}
	return nil
}
