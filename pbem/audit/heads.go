package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// A mailedHead is a signed head that a player was mailed, with the proof that holds it.
type mailedHead struct {
	chain.Head
	mail  *savedMail
	proof proof.Proof
}

// mailedHeads returns the game's heads in the saved mail, in order of entry.
func (a *auditor) mailedHeads() ([]mailedHead, error) {
	var heads []mailedHead
	for _, mail := range a.Mail.saved {
		if !mail.isOf(a.Game) {
			continue
		}
		if mail.fault != nil {
			return nil, fmt.Errorf("%s: %w", mail.name, mail.fault)
		}
		for _, p := range mail.proofs {
			if p.Game != a.Game {
				continue
			}
			head, err := chain.OpenHead(p.Head, a.Result.Key)
			if err != nil || head.Game != p.Game || head.Seq < 1 {
				return nil, &chain.Fault{
					Seq:      1,
					Cause:    mail.name + " is not signed for this game by the key in this ledger",
					Expected: p.Key,
					Found:    a.Result.Key,
				}
			}
			heads = append(heads, mailedHead{Head: head, mail: mail, proof: p})
		}
	}
	slices.SortStableFunc(heads, func(x, y mailedHead) int { return cmp.Compare(x.Seq, y.Seq) })
	return heads, nil
}

func (a *auditor) ledgerHas(head mailedHead) bool {
	return head.Seq <= len(a.Export.Entries) && a.Export.Entries[head.Seq-1].Hash == head.Hash
}

// checkMailedHead checks one head. The others serve to tell a rewritten history from a fork.
func (a *auditor) checkMailedHead(head mailedHead, all []mailedHead) error {
	if a.ledgerHas(head) {
		return cmp.Or(a.matchProof(head), a.checkMailsDeadline(head))
	}
	entries := a.Export.Entries
	if head.Seq > len(entries) {
		return &chain.Fault{
			Seq:      len(entries) + 1,
			Expected: fmt.Sprint(head.Seq, " entries or more"),
			Found:    fmt.Sprint(len(entries)),
			Cause: head.mail.name + " holds a signed head that this ledger lacks; " +
				"the export is older than the mail, or was cut short",
		}
	}

	lastAgreed := 0
	explanation := "the ledger was rewritten"
	for _, other := range all {
		if !a.ledgerHas(other) {
			continue
		}
		if other.Seq >= head.Seq {
			explanation = fmt.Sprintf("the history was forked: %s was sent the other one", other.mail.name)
			break
		}
		lastAgreed = other.Seq
	}
	return &chain.Fault{
		Seq:      lastAgreed + 1,
		Expected: head.Hash,
		Found:    entries[head.Seq-1].Hash,
		Cause: fmt.Sprintf("%s holds a signed head for another entry %d, so from here or soon after %s",
			head.mail.name, head.Seq, explanation),
	}
}
