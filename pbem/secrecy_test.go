package pbem_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem"
)

var (
	hashes = regexp.MustCompile(`[0-9a-f]{64}`)
	heads  = regexp.MustCompile(`(?m)^head .*|"head":".*"`)
)

// withStatementOpened returns a proof with the text of its statement in place of the signed note.
func withStatementOpened(t *testing.T, proof string, keys pbem.Keys) string {
	t.Helper()
	rest, signed, _ := strings.Cut(proof, "# statement ")
	statement, err := chain.Open(signed, keys.Public)
	must(t, err)
	return rest + statement
}

// seenByCoalition plays a step in which Iraq's orders stay unopened, and returns
// all that the other seat and the public are sent or can ask for.
func seenByCoalition(t *testing.T, keys pbem.Keys, iraq string) string {
	t.Helper()
	o := newOffice(t)
	o.Keys = keys
	o.start("iraq")
	o.reply("iraq", "JOIN", ledger.Accepted)
	o.reply("coalition", "JOIN", ledger.Accepted)
	o.reply("iraq", iraq, ledger.Accepted)
	o.reply("coalition", "STATUS", ledger.Answered)
	o.reply("coalition", "CHECK\nALLOCATE 1 TAC as", ledger.Answered)
	o.reply("coalition", "ALLOCATE 9 TAC as", ledger.Refused)
	o.reply("coalition", "COMMIT "+strings.Repeat("0", 64), ledger.Accepted)
	o.reply("coalition", "STATUS", ledger.Answered)

	var seen strings.Builder
	for _, m := range o.tray {
		if m.to == "coalition" {
			seen.WriteString(m.id + m.subject + m.text + m.html + withStatementOpened(t, m.proof, keys))
		}
	}
	x, _ := o.export()
	must(t, x.For(chain.Public, chain.Seat("coalition")).Write(&seen))
	seen.WriteString(regexp.MustCompile(`time=\S+`).ReplaceAllString(o.log.String(), ""))
	return hashes.ReplaceAllString(heads.ReplaceAllString(seen.String(), "HEAD"), "HASH")
}

func TestNothingSeenDependsOnUnopenedOrders(t *testing.T) {
	t.Parallel()
	keys, err := pbem.NewKeys()
	must(t, err)
	want := seenByCoalition(t, keys, "DEFAULT")
	for _, iraq := range []string{
		"ALLOCATE 2 TAC air-superiority\nALLOCATE 3 SSM bombardment\nALLOCATE 1 EW c4i",
		"ALLOCATE 1 TAC interdiction\nDECLARE gain 5 \"x\"\nSTANDING losses THEN LOSE EW",
		"STANDING allocation THEN ALLOCATE 1 TAC close-support",
	} {
		if got := seenByCoalition(t, keys, iraq); got != want {
			t.Errorf("%q shows, as\n%s\ndiffers from\n%s", iraq, got, want)
		}
	}
}

func TestNoSecretOfTheHostLeaves(t *testing.T) {
	t.Parallel()
	o := newOffice(t).start("iraq")
	o.finish(func() {
		x, game := o.export()
		if game.Over {
			return
		}
		var public strings.Builder
		must(t, x.For(chain.Public).Write(&public))
		for _, seat := range []string{"iraq", "coalition"} {
			m := o.last(seat)
			if strings.Contains(public.String()+o.log.String()+m.proof, m.ticket()) {
				t.Fatal("a ticket is in the export, the log or the proof")
			}
			for _, secret := range []string{game.Hidden, game.LastLink, o.Keys.Private, o.Keys.Ticket} {
				if strings.Contains(public.String()+o.log.String()+m.text+m.html+m.proof, secret) {
					t.Fatalf("a secret is out at step %d", game.Step)
				}
			}
		}
		seen := o.last("coalition").text + public.String()
		if strings.Contains(seen, "Your secret roll") || strings.Contains(public.String(), "@") {
			t.Fatalf("Iraq's stock or an address is out:\n%s", seen)
		}
	})
}
