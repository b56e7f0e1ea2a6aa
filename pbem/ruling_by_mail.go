package pbem

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/letter"
)

// This file takes rulings by mail. Anybody can write the referee's address in a
// header, so a ruling is only tried until a reply from that mailbox confirms it.

var rulingGrammar = orders.MustCompile([]orders.Form{
	{Common: true, Pattern: "referee <action> [<words>]", Attempt: "referee <word> <word> [<words>]"},
	{Common: true, Pattern: "confirm <code>"},
}, []orders.Term{
	{Name: "action", About: "a ruling", Words: actionWords()},
	{Name: "word", Shape: regexp.MustCompile(`.`)},
	{Name: "code", Shape: regexp.MustCompile(`^[0-9a-f]{16}$`)}, // longer than a seat's
})

func actionWords() []string {
	words := []string{"help"}
	for _, f := range RulingForms() {
		words = append(words, string(f.Action))
	}
	return words
}

const (
	// refereeSeat is the seat under which the referee's mail is filed. No real seat can bear the name.
	refereeSeat = "(referee)"
	// refereeCodeBytes makes the referee's code for CONFIRM 16 hex digits long.
	refereeCodeBytes = 8
)

// errHalfDone marks a failure that must undo the transaction, and not just refuse the ruling.
var errHalfDone = errors.New("a ruling failed after its trial had passed")

// A refereeMail is a mail from the referee's address that holds a ruling or confirms one.
type refereeMail struct {
	*incoming
	tx *ledger.Tx
}

func (m refereeMail) answer(list []orders.Order) error {
	m.row.Seat = refereeSeat
	outcome, text, err := m.take(list)
	if errors.Is(err, ledger.ErrStore) || errors.Is(err, errHalfDone) {
		return err
	}
	if err != nil {
		outcome = ledger.Refused
		text = fmt.Sprintf("Nothing was changed: %v.\n\n%s", err, rulingHelp())
	}
	m.row.Outcome = outcome
	return m.reply(text)
}

// take returns what became of the mail's orders, and the text of the reply.
func (m refereeMail) take(list []orders.Order) (outcome ledger.Outcome, text string, err error) {
	o := list[0]
	switch {
	case len(list) > 1:
		return "", "", errors.New("send one ruling or one CONFIRM to a mail")
	case o.Fault != nil:
		return "", "", errors.New(strings.TrimSuffix(o.Fault.Cause, "."))
	case o.Verb == "confirm":
		text, err = m.confirm(o.Word("code"))
		return ledger.Accepted, text, err
	case o.Word("action") == "help":
		return ledger.Answered, rulingHelp(), nil
	}
	ruling, err := readMailedRuling(o)
	if err != nil {
		return "", "", err
	}
	text, err = m.host.Try(m.tx, ruling)
	if err != nil {
		return "", "", err
	}
	text += "\nNothing has been done yet. To make this ruling, reply with: CONFIRM " + m.hold(refereeCodeBytes)
	return ledger.Unconfirmed, text, nil
}

func (m refereeMail) confirm(code string) (text string, err error) {
	held, err := m.tx.Unconfirmed("", refereeSeat, code)
	if errors.Is(err, ledger.ErrNotFound) {
		return "", errors.New("no ruling waits for that code; send the ruling again")
	}
	if err != nil {
		return "", err
	}
	ruling, err := readMailedRuling(rulingGrammar.Read(letter.Parse(held.Raw).Parts).Orders[0])
	if err != nil {
		return "", err
	}
	// The game may have moved on since the ruling was tried.
	if _, err := m.host.Try(m.tx, ruling); err != nil {
		return "", err
	}
	told, err := m.host.Rule(m.tx, ruling)
	if err != nil {
		return "", errors.Join(errHalfDone, err)
	}
	held.Outcome = ledger.Accepted
	held.Confirmation = ""
	return "This is done, and mailed to all.\n\n" + told, m.tx.PutReceived(held)
}

func (m refereeMail) reply(text string) error {
	outbox := m.host.outbox(m.tx)
	if m.row.Outcome != ledger.Accepted {
		left, err := outbox.repliesLeft(ledger.Seat{Name: refereeSeat, Address: m.host.Referee})
		if err != nil || left == 0 {
			return err
		}
	}
	// The markers keep a copy of this mail, with its CONFIRM, from being read as the referee's.
	const marker = "desk-desk-desk"
	text = fmt.Sprintf("=== SORTIE %s: write above this line ===\n%s\n\n=== END SORTIE %[1]s ===",
		marker, strings.TrimSpace(text))
	filing := ledger.Outgoing{Seat: refereeSeat, Purpose: ledger.Reply}
	return outbox.queuePlain(filing, m.host.Referee, "Ruling "+string(m.row.Outcome), text)
}

// argument matches one word, or text in double quotes.
var argument = regexp.MustCompile(`"[^"]*"|[^\s"]+`)

// readMailedRuling reads REFEREE ACTION GAME ARGUMENTS "REASON".
func readMailedRuling(o orders.Order) (Ruling, error) {
	args := argument.FindAllString(o.Word("words"), -1)
	if len(args) < 2 || !strings.HasPrefix(args[len(args)-1], `"`) {
		return Ruling{}, errors.New("name the game first, and end with your reason in double quotes")
	}
	for i := range args {
		args[i] = strings.Trim(args[i], `"`)
	}
	return Ruling{
		Action: engine.Action(o.Word("action")),
		Game:   args[0],
		Args:   args[1 : len(args)-1],
		Reason: args[len(args)-1],
	}, nil
}

func rulingHelp() string {
	var b strings.Builder
	for _, f := range RulingForms() {
		fmt.Fprintf(&b, "REFEREE %s \"reason\"\n  %s.\n", f.usage(), f.About)
	}
	return b.String()
}
