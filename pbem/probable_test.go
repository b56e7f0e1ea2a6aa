package pbem_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
)

const (
	// A word that may take the order back makes its reading only probable.
	doubtful = "Maybe 3 TAC to interdiction"
	// This has only a typing slip, but too large a one to be sure of.
	misspelt = "3 TAC to bombardmint"

	pastTheGrace = 97 * time.Hour
)

func TestPlainWordsArePlayed(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	expect(t, o.reply("india", "Hi Raj, two TAC on air sup and the other one on CAS.\nAsha", ledger.Accepted),
		"india: AS UNDERSTOOD ALLOCATE 2 tac air-superiority, 1 tac close-support NOT READ AS ORDERS > Asha")
	o.finish(func() {})
	if r := o.audit(); !r.Passed {
		t.Error(r.Findings)
	}
}

func TestAProbableReadingWaitsForYes(t *testing.T) {
	t.Parallel()
	for _, answer := range []string{"yes", "Yes please, thanks!", "CONFIRM", "OK", "code"} {
		o := kashmir(t)
		head := o.game().Head
		expect(t, o.reply("india", doubtful, ledger.Unconfirmed),
			"india: you get the default at the deadline. YOUR ORDERS, AS UNDERSTOOD ALLOCATE 3 tac interdiction")
		if o.game().Head != head {
			t.Fatal("it was played unasked")
		}
		if answer == "code" {
			answer = regexp.MustCompile(`CONFIRM\s+[0-9a-f]{8}`).FindString(o.last("india").text)
		}
		expect(t, o.reply("india", answer, ledger.Accepted), "india: AS UNDERSTOOD ALLOCATE 3 tac interdiction")
	}
}

func TestYesCountsOnlyInReplyToTheQuestion(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	report := o.last("india")
	o.reply("india", doubtful, ledger.Unconfirmed)
	question := o.last("india")
	o.receive(o.write("india", replyTo(report), "Yes"), ledger.Refused)
	o.receive(o.write("india", replyTo(question), "Yes, but only 2"), ledger.Refused)

	// A mail client may drop In-Reply-To, but it keeps the subject.
	o.receive(o.write("india", "Subject: Re: "+question.subject+"\n", "Yes"), ledger.Accepted)
}

func TestNoDropsTheReadingAndIsNoAnswer(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	head := o.game().Head
	o.reply("india", misspelt, ledger.Unconfirmed)
	expect(t, o.reply("india", "No, thanks", ledger.Answered), "india: nothing was played")
	if o.game().Head != head {
		t.Error("no was taken for PASS")
	}
	expect(t, o.tick(pastTheGrace), "india: india sent nothing", "pakistan: india sent nothing")
}

func TestALaterAnswerReplacesAProbableOne(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", doubtful, ledger.Unconfirmed)
	question := o.last("india")
	o.reply("india", "ALLOCATE 3 TAC air-superiority", ledger.Accepted)
	expect(t, o.receive(o.write("india", replyTo(question), "Yes"), ledger.Answered), "india: no longer waits")
}

func TestAtTheDeadlineOnlyMendedSpellingIsPlayed(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	expect(t, o.reply("india", misspelt, ledger.Unconfirmed), "india: they are played at the deadline")
	o.reply("pakistan", "Maybe 3 SSM to bombardment", ledger.Unconfirmed)
	expect(t, o.tick(pastTheGrace),
		"india: with its spelling mended", "india: India allocates. Bombardment: 3 TAC",
		"pakistan: pakistan sent nothing")
	if r := o.audit(); !r.Passed {
		t.Error(r.Findings)
	}
}

func TestALikelySlipIsAskedAboutOnlyBesideUnreadText(t *testing.T) {
	t.Parallel()
	const fewOfThem = "ALLOCATE 1 TAC air-superiority"
	kashmir(t).reply("india", fewOfThem, ledger.Accepted)
	kashmir(t).reply("india", "Hi Raj,\n"+fewOfThem+"\nCheers,\nAsha", ledger.Accepted)
	o := kashmir(t)
	expect(t, o.reply("india", fewOfThem+"\nthe boys can go and make a nuisance of themselves", ledger.Unconfirmed),
		"india: You gave no mission to 2 TAC")
}

func TestCheckShowsAProbableReadingAndHoldsNothing(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	expect(t, o.reply("india", "CHECK\n"+misspelt, ledger.Answered), "india: You would be asked to confirm")
	expect(t, o.tick(pastTheGrace), "india: india sent nothing", "pakistan: india sent nothing")
}

func TestRevealedOrdersAreNeverReworded(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	const salt = "0f1e2d3c4b5a6978"
	commitment := orders.Commitment("g", 2, "india", salt, []string{"allocate 3 tac interdiction"})
	o.reply("india", "COMMIT "+commitment, ledger.Accepted)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	o.reply("india", "REVEAL "+salt+"\n3 TAC to interdiction", ledger.Refused)
	o.reply("india", "REVEAL "+salt+"\nALLOCATE 3 TAC interdiction", ledger.Accepted)
}
