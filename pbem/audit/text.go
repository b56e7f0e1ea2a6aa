package audit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/pbem/internal/shown"
)

// This file checks what a player read against the mail's own attachments.

var errChanged = errors.New("its text is not the one that the host signed, so it has been changed since it was sent")

// A signedCopy is Sortie's words in one body of a mail, as the host signed them.
type signedCopy struct {
	words   shown.Words
	omits   []shown.Topic
	proof   proof.Proof
	results []string // its lines that look like results
}

// checkText checks each body that holds a copy of Sortie's words.
// Somebody who sends the attachments on need not send the text with them.
func (s *savedMail) checkText(bodies []string) error {
	if len(s.proofs) == 0 {
		if len(s.receipts) > 0 && slices.ContainsFunc(bodies, hasCopy) {
			s.note(noProof)
		}
		return nil
	}
	copies := 0
	var others []gap // words that are in no copy
	for _, body := range bodies {
		words, hasMore := shown.Copy(body)
		if words == nil {
			if hasMore {
				others = append(others, unmarkedBody)
			}
			continue
		}
		if hasMore {
			others = append(others, addedText)
		}
		copies++
		var err error
		if slices.ContainsFunc(s.proofs, func(p proof.Proof) bool { return p.Statement != nil }) {
			err = s.checkSignedCopy(body, words)
		} else {
			err = s.checkUnsignedCopy(body, words, copies == 1)
		}
		if err != nil {
			return err
		}
	}
	if copies == 0 {
		s.note(noText)
		return nil
	}
	for _, g := range others {
		s.note(g)
	}
	return nil
}

func hasCopy(body string) bool {
	words, _ := shown.Copy(body)
	return words != nil
}

func (s *savedMail) checkSignedCopy(body string, words shown.Words) error {
	signed, found := s.findSignature(words)
	if !found {
		return errChanged
	}
	statement := signed.proof.Statement
	receipt, err := s.receiptOf(statement)
	if err != nil {
		return err
	}
	signed.results = likeResult.FindAllString(body, -1)
	s.copies = append(s.copies, signed)

	if slices.Contains(signed.omits, shown.Dice) {
		if err := matchDice(body, signed.proof); err != nil {
			return err
		}
	}
	left, err := compareWords(words, signed.proof.Passages(statement.Due, receipt), signed.omits, "its attachments")
	for _, topic := range left {
		s.note(reworded(topic))
	}
	return err
}

// findSignature finds the statement that signs the words. A client may have made the text anew from the HTML.
func (s *savedMail) findSignature(words shown.Words) (signed signedCopy, found bool) {
	fingerprint := words.Fingerprint()
	for _, p := range s.proofs {
		if p.Statement == nil {
			continue
		}
		for _, body := range p.Statement.Bodies {
			if body.Words == fingerprint {
				return signedCopy{words: words, omits: body.Omits, proof: p}, true
			}
		}
	}
	return signedCopy{}, false
}

// receiptOf returns the receipt that was sent with a statement, or nil if the mail has none.
func (s *savedMail) receiptOf(statement *proof.Statement) (*proof.Receipt, error) {
	i := slices.IndexFunc(s.receipts, func(r proof.Receipt) bool { return r.Hash() == statement.Receipt })
	switch {
	case i >= 0:
		return &s.receipts[i], nil
	case len(s.receipts) > 0 && len(s.proofs) == 1:
		return nil, errors.New("its receipt is not the one that was sent with it")
	case statement.Receipt != "":
		s.note(noReceipt)
	}
	return nil, nil
}

// checkUnsignedCopy checks what it can of a mail from the first release.
func (s *savedMail) checkUnsignedCopy(body string, words shown.Words, isFirst bool) error {
	s.note(unsignedText)
	if len(s.proofs) > 1 {
		// There is no telling which of them the text belongs to.
		s.note(unmatched(shown.Dice))
		s.note(unmatched(shown.Openings))
		return nil
	}
	if err := matchDice(body, s.proofs[0]); err != nil {
		return err
	}
	for _, r := range s.receipts {
		// The first release looked only at the text, so a host's own HTML may lack them.
		if isFirst && words.Omits(shown.Alone(shown.Orders, r.Orders...)) != nil {
			return errors.New("its receipt signs an order that the mail does not show")
		}
	}
	anyTopic := []shown.Topic{shown.Dice, shown.Openings, shown.Anchor}
	left, err := compareWords(words, s.proofs[0].Passages(time.Time{}, nil), anyTopic, "its attachments")
	for _, topic := range left {
		s.note(unmatched(topic))
	}
	return err
}

// compareWords checks that the words show each passage whole. Of the topics that they need not show so, it checks
// that they misquote nothing, and returns those that it could not compare in full.
func compareWords(
	words shown.Words, passages []shown.Passage, omits []shown.Topic, source string,
) (left []shown.Topic, err error) {
	loose := map[shown.Topic][]shown.Phrase{}
	for _, p := range passages {
		if slices.Contains(omits, p.Topic) {
			loose[p.Topic] = append(loose[p.Topic], p.Phrases...)
		} else if missing, lacks := words.Lacks(p); lacks {
			return nil, fmt.Errorf("its text differs from %s in its %s, and lacks: %s", source, p.Topic.Name(), missing)
		}
	}
	for _, topic := range omits {
		all, wrong := words.Search(loose[topic])
		if wrong != nil && topic.IsDistinct() {
			return nil, fmt.Errorf("its text says %q, but in %s that is: %s",
				strings.Join(wrong.Shown, " "), source, wrong.Phrase)
		}
		if !all {
			left = append(left, topic)
		}
	}
	return left, nil
}

// These find dice as the built-in templates show them, however a client has indented them.
var (
	shownRoll = regexp.MustCompile(`(?m)^[ \t]*Roll [0-9]+, seed\s+(\S+)((?:\s*\n[ \t*-]*[0-9]+ on a d[0-9].*)*)`)
	shownDie  = regexp.MustCompile(`\n[ \t*-]*([0-9]+) on a d([0-9]+)`)
)

// matchDice checks the rolls that a text lists against its proof.
func matchDice(text string, p proof.Proof) error {
	for _, listed := range shownRoll.FindAllStringSubmatch(text, -1) {
		i := slices.IndexFunc(p.Rolls, func(r proof.Roll) bool { return r.Seed == listed[1] })
		if i < 0 {
			return errors.New("the mail shows a seed that its proof does not have")
		}
		roll := p.Rolls[i]
		for k, die := range shownDie.FindAllStringSubmatch(listed[2], -1) {
			isInRoll := k < len(roll.Dice)
			if !isInRoll || die[1] != strconv.Itoa(roll.Dice[k].Value) || die[2] != strconv.Itoa(roll.Dice[k].Sides) {
				return fmt.Errorf("roll %d: the mail shows other dice than its proof", roll.N)
			}
		}
	}
	return nil
}

// checkNotices checks that a mail which has a notice's subject also has its text.
func (s *savedMail) checkNotices(l letter.Letter) error {
	for _, n := range s.notices {
		if len(l.Bodies) == 0 || shown.WordsOf(l.Subject).Omits(shown.Alone(shown.Notice, n.Subject)) != nil {
			s.note(noText)
			continue
		}
		for _, body := range l.Bodies {
			words := shown.WordsOf(body)
			if words.Omits(shown.Alone(shown.Notice, n.Text())) != nil {
				return errChanged
			}
			if len(words) > len(shown.WordsOf(n.Text())) {
				s.note(addedText)
			}
		}
	}
	return nil
}
