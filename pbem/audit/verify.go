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
	said := promises{}
	for _, name := range m.empty {
		r.find(Fault, 0, "%s: it holds no proof; save the whole mail as a file (.eml), or its attachment proof.txt",
			name)
	}
	var all []proof.Proof
	var notices []proof.Notice
	var gaps gapList
	for _, s := range m.saved {
		if err := said.check(s); err != nil {
			r.find(Fault, 0, "%s: %v", s.name, err)
			continue
		}
		all = append(all, s.proofs...)
		notices = append(notices, s.notices...)
		gaps.add(s.name, s.gaps...)
		r.describe(s)
	}
	r.againstInvitations(all)
	r.noteKeysOf(notices, all)
	if slices.ContainsFunc(m.saved, func(s *savedMail) bool { return s.copies != nil }) {
		r.unchecked("any pictures and links, which the host does not sign")
	}
	gaps.report(&r)
	r.Passed = len(r.Findings) == 0
	return r
}

// describe says what was checked in one mail.
func (r *Result) describe(s *savedMail) {
	text := ""
	if s.copies != nil {
		text = "; its text is as the host signed it"
	}
	for _, p := range s.proofs {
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
func (r *Result) againstInvitations(all []proof.Proof) {
	var trusted, invited, words []string
	for _, p := range all {
		claims := []string{p.Game + " has the key " + p.Key, p.Game + " has the anchor " + p.Anchor}
		if p.Invitation {
			invited = append(invited, claims...)
		}
		for _, roll := range p.Rolls {
			claims = append(claims, p.Game+" has the anchor "+roll.Anchor)
			for _, share := range roll.Shares {
				words = append(words, fmt.Sprintf("%s gave %s the words %q", share.Seat, p.Game, share.Words))
			}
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
	if words != nil {
		r.unchecked("that %s; you know your own words", strings.Join(sortedSet(words), ", and "))
		r.unchecked("that the narration used these dice by the rules; that needs an audit of the export")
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

// promises holds what the host has said of each thing that must never change.
type promises map[string]string

func (said promises) check(s *savedMail) error {
	err := s.fault
	for _, p := range s.proofs {
		err = cmp.Or(err, said.checkProof(p))
	}
	for _, r := range s.receipts {
		err = cmp.Or(err, said.keep(r.Game, "the host's key", r.Key))
	}
	return err
}

// keep notes what the host says of a thing, unless it has said otherwise before.
func (said promises) keep(game, thing, value string) error {
	if earlier, ok := said[game+": "+thing]; ok && earlier != value {
		return fmt.Errorf("it disagrees with another of these files on %s", thing)
	}
	said[game+": "+thing] = value
	return nil
}

func (said promises) checkProof(p proof.Proof) error {
	head, err := p.Verify()
	if err != nil {
		return err
	}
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
