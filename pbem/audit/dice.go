package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
)

// A diceChecker follows the dice chain and each seat's words through a game, and checks every roll against them.
type diceChecker struct {
	setup engine.Setup
	seats []engine.Seat

	lastLink string            // the last one disclosed, or the anchor
	lastRoll int               // the number of the last roll since the anchor
	words    map[string]string // of each seat that has joined the chain
	lucky    []engine.Seat     // the seats that have given LUCK for the next roll

	usedLinks map[string]bool // every anchor and link so far
	usedLuck  map[string]bool
	count     int // of the dice that have been checked
}

func newDiceChecker(setup engine.Setup, seats []engine.Seat) *diceChecker {
	return &diceChecker{setup: setup, seats: seats, usedLinks: map[string]bool{}, usedLuck: map[string]bool{}}
}

func (c *diceChecker) follow(p engine.Public) error {
	for _, step := range []func(engine.Public) error{c.takeAnchor, c.takeJoin, c.takeLuck, c.takeRoll} {
		if err := step(p); err != nil {
			return err
		}
	}
	if p.Phase != engine.Lucking {
		c.lucky = nil
	}
	return nil
}

func (c *diceChecker) takeAnchor(p engine.Public) error {
	if p.Anchor == "" {
		return nil
	}
	if c.usedLinks[p.Anchor] {
		return errors.New("its anchor comes from a chain that was used before")
	}
	c.usedLinks[p.Anchor] = true
	c.lastLink = p.Anchor
	c.lastRoll = 0
	c.words = map[string]string{}
	for _, seat := range p.Out {
		c.words[string(seat)] = ""
	}
	return nil
}

func (c *diceChecker) takeJoin(p engine.Public) error {
	share := p.Joined
	if share == nil {
		return nil
	}
	_, joined := c.words[share.Seat]
	// Words that come with their anchor, or before it, could have been known when it was chosen.
	afterAnchor := c.words != nil && p.Anchor == ""
	if joined || !afterAnchor || !slices.Contains(c.seats, engine.Seat(share.Seat)) {
		return fmt.Errorf("%q joins out of turn", share.Seat)
	}
	c.words[share.Seat] = share.Words
	return nil
}

func (c *diceChecker) takeLuck(p engine.Public) error {
	share := p.Luck
	if share == nil {
		return nil
	}
	seat := engine.Seat(share.Seat)
	last, joined := c.words[share.Seat]
	if !joined || !c.owesLuck(seat) || c.usedLuck[share.Words] {
		return fmt.Errorf("the LUCK of %q was not asked for, or is not new", seat)
	}
	if hash := dice.Hash(share.Words); c.setup.SharedDice && hash != last {
		return mismatch(last, hash, "the LUCK of %s does not hash to the link that it gave before", seat)
	}
	c.words[share.Seat] = share.Words
	c.usedLuck[share.Words] = true
	c.lucky = append(c.lucky, seat)
	return nil
}

func (c *diceChecker) owesLuck(seat engine.Seat) bool {
	return c.setup.GivesLuck(seat) && !slices.Contains(c.lucky, seat)
}

func (c *diceChecker) takeRoll(p engine.Public) error {
	r := p.Roll
	if r == nil {
		return nil
	}
	var shares []dice.Share
	for _, seat := range c.seats {
		shares = append(shares, dice.Share{Seat: string(seat), Words: c.words[string(seat)]})
		if c.owesLuck(seat) && !slices.Contains(p.Out, seat) {
			return fmt.Errorf("roll %d has no new LUCK from %s", r.N, seat)
		}
	}
	switch {
	case len(c.words) < len(c.seats):
		return errors.New("dice are rolled before every seat has joined")
	case r.N != c.lastRoll+1:
		return mismatch(c.lastRoll+1, r.N, "the roll does not have the next number")
	case dice.Hash(r.Link) != c.lastLink:
		return mismatch(c.lastLink, dice.Hash(r.Link),
			"roll %d does not use the next link of the chain, which hashes to the one before", r.N)
	case !slices.Equal(r.Shares, shares):
		return mismatch(shares, r.Shares, "roll %d does not use the words that the seats joined with", r.N)
	}
	c.usedLinks[r.Link] = true
	c.lastLink = r.Link
	c.lastRoll = r.N
	c.lucky = nil
	c.count += len(r.Dice)

	err := r.Verify(c.setup.Game)
	if wrong, ok := errors.AsType[*dice.Mismatch](err); ok {
		return mismatch(wrong.Expected, wrong.Found, "%v", err)
	}
	return err
}
