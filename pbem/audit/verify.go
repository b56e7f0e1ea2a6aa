package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/pbem/internal/proof"
)

// Verify checks saved mail with nothing else to hand: each file's dice, commitments
// and signatures, and that the files agree with one another.
func (m Mail) Verify() Result {
	r := newResult()
	for _, name := range m.empty {
		r.find(Fault, 0, "%s: it holds no proof; save the whole mail as a file (.eml), or its attachment proof.txt",
			name)
	}
	said := promises{values: map[string]string{}}
	faults := map[*savedMail]error{}
	for _, s := range m.saved {
		faults[s] = said.check(s)
	}

	var sound savedMail // all the evidence that has no fault
	var gaps gapList
	for _, s := range m.saved {
		if err := cmp.Or(faults[s], said.checkStatements(s)); err != nil {
			r.find(Fault, 0, "%s: %v", s.name, err)
			continue
		}
		sound.proofs = append(sound.proofs, s.proofs...)
		sound.receipts = append(sound.receipts, s.receipts...)
		sound.notices = append(sound.notices, s.notices...)
		sound.copies = append(sound.copies, s.copies...)
		gaps.add(s.name, s.gaps...)
		r.describe(s)
	}
	r.againstInvitations(sound.proofs, sound.receipts)
	r.noteKeysOf(sound.notices, sound.proofs)
	r.noteWordsOf(sound.proofs)
	if sound.copies != nil {
		r.unchecked("any pictures and links, which the host does not sign")
	}
	gaps.report(&r)
	r.Passed = len(r.Findings) == 0
	return r
}

// describe says what was checked in one mail.
func (r *Result) describe(s *savedMail) {
	for _, p := range s.proofs {
		text := ""
		if slices.ContainsFunc(s.copies, func(c signedCopy) bool { return c.proof.Statement == p.Statement }) {
			text = "; its text is as the host signed it"
		}
		r.checked("%s: %s%s", s.name, summary(p), text)
	}
	for _, k := range s.receipts {
		r.checked(
			"%s: the host signs that a mail of %s for step %d arrived at %s and was %s, with the deadline %s",
			s.name, k.Seat, k.Step, k.Arrived, k.Outcome, k.Due)
	}
	for _, n := range s.notices {
		r.checked("%s: the host signs the notice %q, of %s", s.name, n.Subject, n.Time)
	}
}

// noteKeysOf notes each key that has signed a notice, and that no invitation shows to be the host's.
func (r *Result) noteKeysOf(notices []proof.Notice, all []proof.Proof) {
	var unknown []string
	for _, n := range notices {
		if !slices.ContainsFunc(all, func(p proof.Proof) bool { return p.Invitation && p.Key == n.Key }) {
			unknown = append(unknown, n.Key)
		}
	}
	for _, key := range sortedSet(unknown) {
		r.unchecked("that %s, which signs a notice, is the host's key; name an invitation among the files to check it",
			key)
	}
}

// againstInvitations checks each key and anchor against the invitation that promised
// it. Without an invitation for the game, they have to be taken on trust.
func (r *Result) againstInvitations(all []proof.Proof, receipts []proof.Receipt) {
	var trusted, invited []string
	for _, k := range receipts {
		trusted = append(trusted, k.Game+" has the key "+k.Key)
	}
	for _, p := range all {
		claims := []string{p.Game + " has the key " + p.Key, p.Game + " has the anchor " + p.Anchor}
		if p.Invitation {
			invited = append(invited, claims...)
		}
		for _, roll := range p.Rolls {
			claims = append(claims, p.Game+" has the anchor "+roll.Anchor)
		}
		trusted = append(trusted, claims...)
	}
	for _, claim := range sortedSet(trusted) {
		game, _, _ := strings.Cut(claim, " ")
		switch {
		case slices.Contains(invited, claim):
		case slices.ContainsFunc(invited, func(c string) bool { return strings.HasPrefix(c, game+" ") }):
			r.find(Fault, 0, "a mail says that %s, which no invitation among these files gave", claim)
		default:
			r.unchecked("that %s; name your invitation among the files to check it", claim)
		}
	}
}

// noteWordsOf notes what the rolls rest on, and no mail can show.
func (r *Result) noteWordsOf(all []proof.Proof) {
	var words []string
	for _, p := range all {
		for _, roll := range p.Rolls {
			for _, share := range roll.Shares {
				words = append(words, fmt.Sprintf("%s gave %s the words %q", share.Seat, p.Game, share.Words))
			}
		}
	}
	if words != nil {
		r.unchecked("that %s; you know your own words", strings.Join(sortedSet(words), ", and "))
		r.unchecked("that the narration is the ledger's, and used these dice by the rules; that needs an audit")
	}
}

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

func summary(p proof.Proof) string {
	dice := 0
	opened := 0
	for _, r := range p.Rolls {
		dice += len(r.Dice)
	}
	for _, s := range p.Seals {
		if s.Salt != "" {
			opened++
		}
	}
	return fmt.Sprintf("the signed head of %s; dice: %d; opened commitments: %d", p.Game, dice, opened)
}
