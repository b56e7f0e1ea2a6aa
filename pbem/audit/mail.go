package audit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// Mail is the evidence in the files that players kept. The zero value holds none.
type Mail struct {
	saved []savedMail
	empty []string // the files that hold no evidence
}

// A savedMail is one mail's evidence.
type savedMail struct {
	name     string
	proofs   []proof.Proof
	receipts []proof.Receipt
	fault    error
}

// Add reads a file: a mail from Sortie, one that forwards such mail, an mbox, or an attachment alone.
func (m *Mail) Add(name string, raw []byte) {
	mails := letter.Unpack(raw)
	before := len(m.saved)
	for i, one := range mails {
		s := savedMail{name: name}
		if len(mails) > 1 {
			s.name = fmt.Sprintf("%s (mail %d)", name, i+1)
		}
		s.fault = s.read(letter.ParseFile(one))
		if s.fault != nil || len(s.proofs)+len(s.receipts) > 0 {
			m.saved = append(m.saved, s)
		}
	}
	if len(m.saved) == before {
		m.empty = append(m.empty, name)
	}
}

func (s *savedMail) read(l letter.Letter) error {
	for _, text := range slices.Concat(l.Proofs, l.Parts) {
		if proof.IsReceipt(text) {
			r, err := proof.OpenReceipt(text)
			s.receipts = append(s.receipts, r)
			if err != nil {
				return err
			}
		} else if proof.Is(text) {
			p, err := proof.Parse(text)
			s.proofs = append(s.proofs, p)
			if err != nil {
				return err
			}
		}
	}
	// Somebody who sends the attachments on need not send the text with them.
	body := strings.Join(l.Parts, "\n")
	hasSortiesText := l.From != "" && strings.Contains(body, "=== SORTIE")
	if hasSortiesText && len(s.proofs) == 1 {
		return errors.Join(matchDice(body, s.proofs[0]), matchOrders(body, s.receipts))
	}
	return nil
}

// isOf reports whether the mail is evidence of that game.
func (s savedMail) isOf(game string) bool {
	return slices.ContainsFunc(s.proofs, func(p proof.Proof) bool { return p.Game == game }) ||
		slices.ContainsFunc(s.receipts, func(r proof.Receipt) bool { return r.Game == game })
}

var (
	shownRoll = regexp.MustCompile(`(?m)^Roll [0-9]+, seed\s+(\S+)\s*?\n((?: .*\n)*)`)
	shownDie  = regexp.MustCompile(`(?m)^  ([0-9]+) on a d([0-9]+)`)
)

// matchDice checks the dice that the player read against the attachment.
func matchDice(text string, p proof.Proof) error {
	for _, shown := range shownRoll.FindAllStringSubmatch(text, -1) {
		i := slices.IndexFunc(p.Rolls, func(r proof.Roll) bool { return r.Seed == shown[1] })
		if i < 0 {
			return errors.New("the mail shows a seed that its proof does not have")
		}
		same := func(m []string, d dice.Die) bool {
			return m[1] == strconv.Itoa(d.Value) && m[2] == strconv.Itoa(d.Sides)
		}
		// A client that forwards a mail in line may have indented its dice anew.
		shownDice := shownDie.FindAllStringSubmatch(shown[2], -1)
		if shownDice != nil && !slices.EqualFunc(shownDice, p.Rolls[i].Dice, same) {
			return fmt.Errorf("roll %d: the mail shows other dice than its proof", p.Rolls[i].N)
		}
	}
	return nil
}

// matchOrders checks that the host signed the orders which it showed the player.
func matchOrders(text string, receipts []proof.Receipt) error {
	text = lettersAndDigits(text)
	for _, r := range receipts {
		for _, order := range r.Orders {
			if !strings.Contains(text, lettersAndDigits(order)) {
				return errors.New("its receipt signs an order that the mail does not show")
			}
		}
	}
	return nil
}

// lettersAndDigits drops all that wrapping and capitals can change in a text.
func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
