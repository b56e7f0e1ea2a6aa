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
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// An onlooker follows a game by its public entries, and knows no rules.
type onlooker struct {
	setup  engine.Setup
	seats  []engine.Seat
	before engine.Public

	link    string // the last one disclosed, or the anchor
	n       int
	words   map[string]string
	lucks   map[string]bool
	lucky   []engine.Seat   // they have given LUCK for the next roll
	anchors map[string]bool // every anchor and link so far
	refs    map[string]bool // the numbers of all narration so far

	dice, openings int
}

func (a *auditor) public() error {
	o := &onlooker{
		setup:   a.Setup,
		seats:   a.Seats,
		anchors: map[string]bool{},
		lucks:   map[string]bool{},
		refs:    map[string]bool{},
	}
	var rulings, anchors []string
	for _, m := range a.Moments {
		seq := m.Entries[0].Seq
		if err := cmp.Or(o.order(m.Public), o.deadline(m), o.narration(m.Public), o.seals(m.Public), o.shares(m.Public), o.roll(m.Public)); err != nil {
			f := faultOf(err)
			return &chain.Fault{Seq: seq, Cause: f.Cause, Expected: f.Expected, Found: f.Found}
		}
		if r := m.Public.Roll; r != nil {
			a.rolls[r.Seed] = r
		}
		if r := m.Public.Ruling; r != nil {
			rulings = append(rulings, fmt.Sprintf("%s (entry %d)", r.Action, seq))
		}
		if m.Public.Phase != engine.Lucking {
			o.lucky = nil
		}
		if m.Public.Lost > 0 {
			a.find(Restored, seq, "the host went back to a copy that ends at step %d, and began a new dice chain",
				o.before.Step)
		} else if m.Public.Anchor != "" && seq > 1 {
			anchors = append(anchors, fmt.Sprint("entry ", seq))
		}
		o.before = m.Public
	}
	a.checked("%d dice follow from the anchor and the players' words", o.dice)
	a.checked("%d sealed orders match their commitments", o.openings)
	if o.before.Phase == engine.Ended {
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

func mismatch[T any](expected, found T, format string, a ...any) error {
	return &chain.Fault{Cause: fmt.Sprintf(format, a...), Expected: fmt.Sprint(expected), Found: fmt.Sprint(found)}
}

func (o *onlooker) deadline(m history.Moment) error {
	if d, at := m.Public.Default, engine.Time(m.Entries[0].Time); d != nil && at < d.Expires {
		return mismatch(d.Expires+" or later", at, "%v were counted as silent before the grace had run out", d.Seats)
	}
	return nil
}

func (o *onlooker) order(p engine.Public) error {
	switch {
	case o.before.Phase == engine.Ended:
		return errors.New("it follows the end of the game")
	case p.Step < o.before.Step || p.Revision < o.before.Revision:
		return errors.New("its step or its wording has fallen")
	case p.Phase == engine.Ended && dice.Hash(p.Secret) != o.setup.SecretHash:
		return mismatch(o.setup.SecretHash, dice.Hash(p.Secret), "the hidden secret does not have the promised hash")
	}
	return nil
}

// narration checks that no two lines have one number, as players name a result by it.
func (o *onlooker) narration(p engine.Public) error {
	for _, line := range p.Lines {
		if o.refs[line.Ref] {
			return fmt.Errorf("it gives the number %q to a second line", line.Ref)
		}
		o.refs[line.Ref] = true
	}
	return nil
}

func (o *onlooker) seals(p engine.Public) error {
	changed := 0
	for _, opening := range p.Openings {
		if err := proof.VerifyOpening(o.setup.Game, opening); err != nil {
			return mismatch(opening.Commitment, orders.Commitment(o.setup.Game, opening.Step, string(opening.Seat), opening.Salt, opening.Orders), "%v", err)
		}
		if opening.Step != o.before.Step {
			return fmt.Errorf("it opens orders of step %d in step %d", opening.Step, o.before.Step)
		}
		if shown, ok := o.before.Commitments[opening.Seat]; ok && shown != opening.Commitment {
			changed++
		}
		if opening.Salt != "" {
			o.openings++
		}
	}
	for seat, commitment := range o.before.Commitments {
		if p.Step == o.before.Step && p.Commitments[seat] != commitment {
			changed++
			if seat == o.setup.HostPlays || o.setup.SharedDice {
				return mismatch(commitment, p.Commitments[seat], "%s changed a commitment that was for good", seat)
			}
		}
	}
	// A seat may replace its commitment, but such a mail opens nothing.
	if changed > 1 || changed > 0 && (len(p.Openings) > 0 || o.before.Phase == engine.Revealing) {
		return errors.New("a commitment changed after it was locked")
	}
	return nil
}

// shares follows the anchors, and the words that each seat puts in the dice.
func (o *onlooker) shares(p engine.Public) error {
	if p.Anchor != "" {
		if o.anchors[p.Anchor] {
			return errors.New("its anchor comes from a chain that was used before")
		}
		o.link = p.Anchor
		o.n = 0
		o.words = map[string]string{}
		o.anchors[p.Anchor] = true
		for _, seat := range p.Out {
			o.words[string(seat)] = ""
		}
	}
	if share := p.Joined; share != nil {
		if _, joined := o.words[share.Seat]; joined || o.words == nil || p.Anchor != "" || !slices.Contains(o.seats, engine.Seat(share.Seat)) {
			return fmt.Errorf("%q joins out of turn", share.Seat)
		}
		o.words[share.Seat] = share.Words
	}
	share := p.Luck
	if share == nil {
		return nil
	}
	seat := engine.Seat(share.Seat)
	switch last, joined := o.words[share.Seat]; {
	case !joined || !o.setup.GivesLuck(seat) || o.lucks[share.Words] || slices.Contains(o.lucky, seat):
		return fmt.Errorf("the LUCK of %q was not asked for, or is not new", seat)
	case o.setup.SharedDice && dice.Hash(share.Words) != last:
		return mismatch(last, dice.Hash(share.Words), "the LUCK of %s does not hash to the link that it gave before",
			seat)
	}
	o.words[share.Seat] = share.Words
	o.lucks[share.Words] = true
	o.lucky = append(o.lucky, seat)
	return nil
}

func (o *onlooker) roll(p engine.Public) error {
	r := p.Roll
	if r == nil {
		return nil
	}
	var shares []dice.Share
	for _, seat := range o.seats {
		shares = append(shares, dice.Share{Seat: string(seat), Words: o.words[string(seat)]})
		if o.setup.GivesLuck(seat) && !slices.Contains(o.lucky, seat) && !slices.Contains(p.Out, seat) {
			return fmt.Errorf("roll %d has no new LUCK from %s", r.N, seat)
		}
	}
	switch {
	case len(o.words) < len(o.seats):
		return errors.New("dice are rolled before every seat has joined")
	case r.N != o.n+1:
		return mismatch(o.n+1, r.N, "the roll does not have the next number")
	case dice.Hash(r.Link) != o.link:
		return mismatch(o.link, dice.Hash(r.Link),
			"roll %d does not use the next link of the chain, which hashes to the one before",
			r.N)
	case !slices.Equal(r.Shares, shares):
		return mismatch(shares, r.Shares, "roll %d does not use the words that the seats joined with", r.N)
	}
	o.link = r.Link
	o.n = r.N
	o.dice = o.dice + len(r.Dice)
	o.anchors[r.Link] = true
	o.lucky = nil
	err := r.Verify(o.setup.Game)
	if wrong, ok := errors.AsType[*dice.Mismatch](err); ok {
		return mismatch(wrong.Expected, wrong.Found, "%v", err)
	}
	return err
}
