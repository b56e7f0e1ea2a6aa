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

var deskGrammar = orders.MustCompile([]orders.Form{
	{Common: true, Pattern: "referee <action> [<words>]", Attempt: "referee <word> <word> [<words>]"},
	{Common: true, Pattern: "confirm <code>"},
}, []orders.Term{
	{Name: "action", About: "a ruling", Words: actions()},
	{Name: "word", Shape: regexp.MustCompile(`.`)},
	{Name: "code", Shape: regexp.MustCompile(`^[0-9a-f]{16}$`)}, // longer than a seat's
})

func actions() []string {
	words := []string{"help"}
	for _, f := range RulingForms() {
		words = append(words, string(f.Action))
	}
	return words
}

// deskSeat is the seat under which the referee's mail is filed. No real seat can bear it.
const deskSeat = "(referee)"

// atDesk deals with a mail from the referee's address, if it is meant for the desk.
func (h *Host) atDesk(tx *ledger.Tx, l letter.Letter, raw []byte, row *ledger.Received) (meant bool, err error) {
	list := deskGrammar.Read(l.Parts).Orders
	if len(list) == 0 {
		return false, nil
	}
	row.Seat = deskSeat
	var text string
	switch o := list[0]; {
	case len(list) > 1:
		err = errors.New("send one ruling or one CONFIRM to a mail")
	case o.Fault != nil:
		err = errors.New(strings.TrimSuffix(o.Fault.Cause, "."))
	case o.Verb == "confirm":
		row.Outcome = ledger.Accepted
		text, err = h.confirmRuling(tx, o.Word("code"))
	case o.Word("action") == "help":
		row.Outcome = ledger.Answered
		text = deskHelp()
	default:
		_, text, err = h.tryMailed(tx, o)
		if err == nil {
			row.Outcome = ledger.Unconfirmed
			row.Confirmation = h.random(8)
			row.Raw = raw
			text += "\nNothing has been done yet. To make this ruling, reply with: CONFIRM " + row.Confirmation
		}
	}
	if errors.Is(err, ledger.ErrStore) || errors.Is(err, errHalfDone) {
		return true, err
	}
	if err != nil {
		row.Outcome = ledger.Refused
		text = fmt.Sprintf("Nothing was changed: %v.\n\n%s", err, deskHelp())
	}
	if ok, _, err := h.mayReply(tx, "", deskSeat); !ok && row.Outcome != ledger.Accepted {
		return true, err
	}
	// The markers keep a copy of this mail, with its CONFIRM, from being read as the referee's.
	const marker = "desk-desk-desk"
	text = fmt.Sprintf("=== SORTIE %s: write above this line ===\n%s\n\n=== END SORTIE %[1]s ===",
		marker, strings.TrimSpace(text))
	return true, h.queuePlain(tx, ledger.Outgoing{
		Seat:      deskSeat,
		Purpose:   ledger.Reply,
		Recipient: h.Referee,
	}, "Ruling "+string(row.Outcome), text)
}

var errHalfDone = errors.New("a ruling failed after its trial had passed")

func (h *Host) confirmRuling(tx *ledger.Tx, code string) (string, error) {
	held, err := tx.Unconfirmed("", deskSeat, code)
	if errors.Is(err, ledger.ErrNotFound) {
		return "", errors.New("no ruling waits for that code; send the ruling again")
	}
	if err != nil {
		return "", err
	}
	o := deskGrammar.Read(letter.Parse(held.Raw).Parts).Orders[0]
	r, _, err := h.tryMailed(tx, o)
	if err != nil {
		return "", err // the game has moved on
	}
	told, err := h.Rule(tx, r)
	if err != nil {
		return "", errors.Join(errHalfDone, err)
	}
	held.Outcome = ledger.Accepted
	held.Confirmation = ""
	return "This is done, and mailed to all.\n\n" + told, tx.PutReceived(held)
}

var argument = regexp.MustCompile(`"[^"]*"|[^\s"]+`)

// tryMailed reads REFEREE ACTION GAME ARGUMENTS "REASON", and tries it.
func (h *Host) tryMailed(tx *ledger.Tx, o orders.Order) (r Ruling, told string, err error) {
	args := argument.FindAllString(o.Word("words"), -1)
	if len(args) < 2 || !strings.HasPrefix(args[len(args)-1], `"`) {
		return r, "", errors.New("name the game first, and end with your reason in double quotes")
	}
	for i := range args {
		args[i] = strings.Trim(args[i], `"`)
	}
	r = Ruling{
		Action: engine.Action(o.Word("action")),
		Game:   args[0],
		Args:   args[1 : len(args)-1],
		Reason: args[len(args)-1],
	}
	told, err = h.Try(tx, r)
	return r, told, err
}

func deskHelp() string {
	var b strings.Builder
	for _, f := range RulingForms() {
		fmt.Fprintf(&b, "REFEREE %s \"reason\"\n  %s.\n", strings.TrimSpace(fmt.Sprint(f.Action, " GAME ", f.Args)), f.About)
	}
	return b.String()
}
