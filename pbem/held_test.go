package pbem_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem"
)

func confirmationIn(m sent) string {
	return strings.Join(strings.Fields(regexp.MustCompile(`CONFIRM\s+[0-9a-f]{8}`).FindString(m.text)), " ")
}

func TestAnAnswerToSortieIsNotPublished(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	report := replyTo(o.last("ann"))
	o.reply("ann", "Here.\nroll 2d6", ledger.Unconfirmed)
	for _, answer := range []string{"No, sorry, I meant to keep Bad Weather", "Yes\nDONE", "Hi,\nOK, and then some."} {
		expect(t, o.reply("ann", answer, ledger.Answered), "ann: nothing of either has been played")
	}
	expect(t, o.reply("ann", "Yes", ledger.Accepted), "ann: rolls 2d6", "bo: > Here.")

	o.reply("ann", "roll 3d6", ledger.Unconfirmed)
	expect(t, o.receive(o.write("ann", report, "Yes, that one"), ledger.Answered), "ann: ROLL 3d6")
	expect(t, o.reply("ann", "I wanted to keep the ace.", ledger.Unconfirmed), "ann: may be meant for Sortie")
	o.reply("ann", "No", ledger.Answered)
	expect(t, o.reply("ann", "No attack this turn.", ledger.Accepted), "ann: accepted", "bo: > No attack")
}

func TestAnUnansweredHoldStillKeepsAYesPrivate(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.RepliesADay = 1
	o.reply("ann", "STATUS", ledger.Answered)
	expect(t, o.reply("ann", "roll 2d6", ledger.Unconfirmed))
	expect(t, o.reply("ann", "Yes, I have the ace", ledger.Answered))
}

func TestAHeldMailIsNotDroppedInSilence(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.reply("ann", "No luck so far.\nroll 2d6", ledger.Unconfirmed)
	expect(t, o.reply("ann", "No luck so far.\nROLL 2d6", ledger.Accepted), "ann: is dropped", "bo: rolls 2d6")
	o.reply("ann", "roll 3d6", ledger.Unconfirmed)
	expect(t, o.reply("ann", "DONE", ledger.Unconfirmed), "ann: the one that was held: ROLL 3d6")
	if mails := o.reply("ann", "Yes", ledger.Accepted); strings.Contains(mails[0].text, "is dropped") {
		t.Error("a confirmed mail is said to be dropped")
	}
}

func TestYesDoesNotResign(t *testing.T) {
	t.Parallel()
	for seat, o := range map[string]*office{"ann": startJournal(t), "india": kashmir(t)} {
		o.reply(seat, "RESIGN", ledger.Unconfirmed)
		expect(t, o.reply(seat, "YES", ledger.Answered), seat+": A yes is not enough")
		o.reply(seat, confirmationIn(o.last(seat)), ledger.Accepted)
		if !o.game().Over {
			t.Errorf("%s has not resigned", seat)
		}
	}
	o := startJournal(t)
	o.reply("ann", "Resign", ledger.Unconfirmed)
	expect(t, o.reply("ann", "YES", ledger.Answered), "ann: A yes is not enough")
}

// inviteToJournal returns a game of Tabletop that nobody has joined.
func inviteToJournal(t *testing.T) *office {
	o := newOffice(t)
	s, err := rulesets.Scenario("tabletop")
	must(t, err)
	must(t, s.Set(`seats=["ann", "bo"]`))
	players := map[engine.Seat]string{"ann": "ann@example.org", "bo": "bo@example.org"}
	plan := pbem.Plan{Name: "g", Scenario: s, Players: players, Deadline: 3 * day, Grace: day, Misses: 2}
	must(t, o.Start(t.Context(), plan))
	o.flush()
	return o
}

func TestYesConfirmsAJoin(t *testing.T) {
	t.Parallel()
	o := inviteToJournal(t)
	o.reply("ann", "Join pickelhaube forever", ledger.Unconfirmed)
	expect(t, o.reply("ann", "Yes\n\nSent from my iPhone", ledger.Accepted), "ann: JOIN pickelhaube forever")
}

func TestAMailThatIsSentAgainDoesNotRollAgain(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	const attack = "Attack Metz\nROLL 2d6"
	report := replyTo(o.last("ann"))
	o.receive(o.write("ann", report, attack), ledger.Accepted)
	o.reply("ann", attack, ledger.Accepted)
	expect(t, o.receive(o.write("ann", report, attack), ledger.Unconfirmed), "ann: sent this mail before")
	o.reply("ann", "Yes", ledger.Accepted)

	log := namedPart("a.vlog", "one")
	first, second := o.multipart("ann", "mixed", "\n"+attack, log), o.multipart("ann", "mixed", "\n"+attack, log)
	o.receive(first, ledger.Accepted)
	expect(t, o.receive(second, ledger.Unconfirmed), "ann: sent this mail before")
}

func TestAResendIsKnownByItsRollsAndDraws(t *testing.T) {
	t.Parallel()
	for _, order := range []string{`ROLL 2d6 "battle"`, "DRAW 1"} {
		o := startJournal(t)
		o.reply("ann", `DECK cup 5 x "Lull"`, ledger.Accepted)
		for _, firstHasFile := range []bool{false, true} {
			report := replyTo(o.last("ann"))
			first := o.write("ann", report, order)
			if firstHasFile {
				first = o.multipart("ann", "mixed", "\n"+order, namedPart("a.vlog", "one"))
			}
			withFile := o.multipart("ann", "mixed", "\n"+order, namedPart("b.vlog", "two"))
			withProse := o.write("ann", report, "Not sure this went through, sending again.\n"+order)
			o.receive(first, ledger.Accepted)
			expect(t, o.receive(withFile, ledger.Unconfirmed), "ann: sent this mail before")
			expect(t, o.receive(withProse, ledger.Unconfirmed), "ann: sent this mail before")
			o.reply("ann", "No", ledger.Answered)
			o.reply("ann", "STATUS", ledger.Answered)
		}
	}
}

func TestAHeldMailDoesNotLapseInSilence(t *testing.T) {
	t.Parallel()
	const lapsed = "ann: Nothing of it was played or passed on"
	o := startJournal(t)
	o.attach("ann", "roll 2d6\nDONE", ledger.Unconfirmed, namedPart("a.vlog", "one"))
	question := o.last("ann")
	expect(t, o.reply("bo", `SEAL "Opening"`, ledger.Accepted), lapsed, "bo: Opening")
	for _, late := range []string{"YES", "Yes, that is my move for the spring", confirmationIn(question)} {
		expect(t, o.receive(o.write("ann", replyTo(question), late), ledger.Refused), lapsed)
	}

	o = startJournal(t)
	o.reply("ann", "roll 2d6\nDONE", ledger.Unconfirmed)
	if mails := o.reply("ann", "Yes", ledger.Accepted); strings.Contains(mails[0].text, "lapsed") {
		t.Error("a confirmed mail is said to have lapsed")
	}
}

func TestACorrectedMailGoesThrough(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.reply("ann", "Here.\nroll 2d6", ledger.Unconfirmed)
	expect(t, o.reply("ann", "At Metz.\nROLL 2d6", ledger.Accepted), "ann: is dropped", "bo: > At Metz.")
	const march = "The army marches to Metz and digs in there.\n"
	o.reply("ann", march+"roll 3d6", ledger.Unconfirmed)
	expect(t, o.reply("ann", march+"That is all.", ledger.Accepted), "ann: is dropped", "bo: That is all.")
	o.reply("ann", "No attack on the left this turn.\nroll 5d6", ledger.Unconfirmed)
	o.reply("ann", "No attack on the right this turn.\nROLL 5d6", ledger.Accepted)
	o.attach("ann", "roll 4d6", ledger.Unconfirmed, namedPart("a.vlog", "one"))
	expect(t, o.reply("ann", "ROLL 4d6", ledger.Unconfirmed), "ann: lacks a part")
}

func TestAHoldAndItsReasonComeFirst(t *testing.T) {
	t.Parallel()
	question := startJournal(t).reply("ann", "roll 2d6", ledger.Unconfirmed)[0]
	inOrder := regexp.MustCompile(`(?s)Your mail is HELD.*YOUR MOVE.*Why:.*Nothing has been played`)
	for _, body := range []string{question.text, question.html} {
		if !inOrder.MatchString(body) {
			t.Errorf("got:\n%s", body)
		}
	}
}

func TestAMailAfterTheEndIsNotAskedForAgain(t *testing.T) {
	t.Parallel()
	o := startJournal(t)
	o.reply("ann", "WINNER none", ledger.Accepted)
	o.reply("bo", "WINNER none", ledger.Accepted)
	mails := o.reply("ann", "Good game, rematch?", ledger.Refused)
	expect(t, mails, "ann: The game is over, so nothing was changed or passed on.")
	if strings.Contains(mails[0].text+mails[0].html, "mail again") {
		t.Errorf("got:\n%s", mails[0].text)
	}
}
