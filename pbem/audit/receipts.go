package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// A witness is a head that a player was mailed.
type witness struct {
	chain.Head
	saved
}

// mail checks that the ledger is the history which the players were mailed.
func (a *auditor) mail() error {
	witnesses, receipts, err := a.witnesses()
	if err != nil {
		return err
	}
	var lost []string
	restored := slices.IndexFunc(a.Findings, func(f Finding) bool { return f.Kind == Restored })
	forgiven := func(s saved, seq int) bool {
		if restored < 0 || seq < a.Findings[restored].Seq {
			return false
		}
		lost = append(lost, s.name)
		return true
	}
	held := 0
	for _, w := range witnesses {
		if err := a.holds(w, witnesses); err == nil {
			held++
		} else if !forgiven(w.saved, w.Seq) {
			return err
		}
	}
	confirmed := map[int]bool{}
	for _, s := range receipts {
		for _, r := range s.receipts {
			if err := a.matchReceipt(s.name, r); err == nil {
				confirmed[r.Entry] = confirmed[r.Entry] || r.Game == a.Game
			} else if !forgiven(s, r.Entry) {
				return err
			}
		}
	}
	if lost != nil {
		a.find(Restored, a.Findings[restored].Seq, "these mails hold signed heads that this ledger has lost: %s",
			strings.Join(unique(lost), ", "))
	}
	a.tally(held, confirmed)
	return nil
}

func unique(names []string) (once []string) {
	for _, name := range names {
		if !slices.Contains(once, name) {
			once = append(once, name)
		}
	}
	return once
}

// witnesses returns the game's mailed heads in order of entry, and its mail that has receipts.
func (a *auditor) witnesses() (witnesses []witness, receipts []saved, err error) {
	for _, s := range a.Mail.saved {
		if !s.of(a.Game) {
			continue
		}
		if s.fault != nil {
			return nil, nil, fmt.Errorf("%s: %w", s.name, s.fault)
		}
		for _, p := range s.proofs {
			switch head, err := chain.OpenHead(p.Head, a.Result.Key); {
			case p.Game != a.Game:
			case err != nil || head.Game != p.Game || head.Seq < 1:
				return nil, nil, &chain.Fault{
					Seq:      1,
					Cause:    s.name + " is not signed for this game by the key in this ledger",
					Expected: p.Key,
					Found:    a.Result.Key,
				}
			default:
				witnesses = append(witnesses, witness{Head: head, saved: saved{name: s.name, proofs: []proof.Proof{p}}})
			}
		}
		if s.receipts != nil {
			receipts = append(receipts, s)
		}
	}
	slices.SortStableFunc(witnesses, func(x, y witness) int { return cmp.Compare(x.Seq, y.Seq) })
	return witnesses, receipts, nil
}

func (a *auditor) has(w witness) bool {
	return w.Seq <= len(a.Export.Entries) && a.Export.Entries[w.Seq-1].Hash == w.Hash
}

// holds checks one mailed head, and tells a rewritten history from a short one or a fork.
func (a *auditor) holds(w witness, all []witness) error {
	entries := a.Export.Entries
	switch {
	case a.has(w):
		return a.matchRolls(w)
	case w.Seq > len(entries):
		return &chain.Fault{
			Seq:      len(entries) + 1,
			Expected: fmt.Sprint(w.Seq, " entries or more"),
			Found:    fmt.Sprint(len(entries)),
			Cause:    w.name + " holds a signed head that this ledger lacks; the export is older than the mail, or was cut short",
		}
	}
	agreed := 0
	story := "the ledger was rewritten"
	for _, other := range all {
		if a.has(other) && other.Seq < w.Seq {
			agreed = other.Seq
		} else if a.has(other) {
			story = fmt.Sprintf("the history was forked: %s was sent the other one", other.name)
			break
		}
	}
	return &chain.Fault{
		Seq:      agreed + 1,
		Expected: w.Hash,
		Found:    entries[w.Seq-1].Hash,
		Cause: fmt.Sprintf("%s holds a signed head for another entry %d, so from here or soon after %s",
			w.name, w.Seq, story),
	}
}

// matchRolls checks that the dice which a player was mailed are the ledger's.
func (a *auditor) matchRolls(w witness) error {
	for _, mailed := range w.proofs[0].Rolls {
		same := func(x, y dice.Die) bool { return x.Sides == y.Sides && x.Value == y.Value }
		if r := a.rolls[mailed.Seed]; r == nil || !slices.EqualFunc(r.Dice, mailed.Dice, same) {
			return fmt.Errorf("%s: its roll %d is not in this ledger", w.name, mailed.N)
		}
	}
	return nil
}

// matchReceipt checks that the orders which the host signed for are the ones that it entered.
func (a *auditor) matchReceipt(name string, r proof.Receipt) error {
	entries := a.Export.Entries
	switch {
	case r.Game != a.Game:
		return nil
	case r.Key != a.Result.Key:
		return &chain.Fault{
			Seq:      1,
			Cause:    name + " is not signed by the key in this ledger",
			Expected: r.Key,
			Found:    a.Result.Key,
		}
	case r.Entry < 1:
		return nil
	case r.Entry > len(entries) || entries[r.Entry-1].Audience != chain.Seat(string(r.Seat)):
		return chain.Faultf(min(r.Entry, len(entries)+1),
			"%s is a receipt for orders of %s in entry %d, which this ledger lacks",
			name, r.Seat, r.Entry)
	}
	m := a.Moments[(r.Entry-1)/len(a.Moments[0].Entries)]
	if d := m.Public.Default; d != nil {
		return &chain.Fault{
			Seq:      m.Entries[0].Seq,
			Cause:    name + " is a receipt for orders that the host did not enter",
			Expected: fmt.Sprintf("orders of %s, arrived %s", r.Seat, r.Arrived),
			Found:    fmt.Sprintf("the default for %v", d.Seats),
		}
	}
	describe := func(orders []string, arrived engine.Time) string {
		return fmt.Sprintf("%q, arrived %s", strings.Join(orders, "; "), arrived)
	}
	own, shown := m.Private[r.Seat]
	if signed, entered := describe(r.Orders, r.Arrived), describe(own.Orders, own.Arrived); shown && signed != entered {
		return &chain.Fault{
			Seq:      r.Entry,
			Cause:    name + " is a receipt for other orders than were entered",
			Expected: signed,
			Found:    entered,
		}
	}
	return nil
}

// tally says what the saved mail has and has not shown.
func (a *auditor) tally(heads int, confirmed map[int]bool) {
	if heads == 0 {
		a.unchecked(
			"that this is the history which the players were mailed; " +
				"that needs their saved mail of this game (--receipts)")
	} else {
		a.checked("%d heads in saved mail are in this ledger", heads)
	}
	if n := len(a.Mail.empty); n > 0 {
		a.unchecked(
			"%d of the saved files, such as %s, as they hold no proof from Sortie; "+
				"save each mail whole, with its attachments",
			n, a.Mail.empty[0])
	}
	for i, seat := range a.Seats {
		if !a.Shows(chain.Seat(string(seat))) {
			a.unchecked("that the orders entered for %s are its own; its entries are withheld until the game ends",
				seat)
			continue
		}
		entered := ordersOf(a.Moments, seat, 1+i)
		missing := []int(nil)
		for _, seq := range entered {
			if !confirmed[seq] {
				missing = append(missing, seq)
			}
		}
		if missing == nil {
			a.checked("%s holds a receipt for each of its %d mails of orders", seat, len(entered))
			continue
		}
		a.Unconfirmed[seat] = missing
		a.unchecked(
			"that %s sent %d of its %d mails of orders, the first in entry %d; "+
				"players' mail is unsigned, so without their receipts these are unconfirmed",
			seat, len(missing), len(entered), missing[0])
	}
}

// ordersOf returns the numbers of the seat's entries that hold orders.
func ordersOf(moments []history.Moment, seat engine.Seat, place int) (seqs []int) {
	for _, m := range moments {
		if m.Private[seat].Orders != nil {
			seqs = append(seqs, m.Entries[place].Seq)
		}
	}
	return seqs
}
