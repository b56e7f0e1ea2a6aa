package pbem_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger"
)

var selfSealed = "COMMIT " + strings.Repeat("0", 64)

func (o *office) passes() {
	o.t.Helper()
	if r := o.audit(); !r.Passed {
		o.t.Error(r.Findings)
	}
}

func TestASubstituteReplacesACommitmentThatIsNotLocked(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", selfSealed, ledger.Accepted)
	expect(t, o.mustRule("substitute india meera@example.org"),
		"india: You get no more mail",
		"meera: commitment of india is withdrawn",
		"meera: WHAT YOU ARE ASKED",
		"pakistan: to a substitute")
	o.reply("meera", "DEFAULT", ledger.Accepted)
	expect(t, o.reply("pakistan", "DEFAULT", ledger.Accepted),
		"meera: > india: default", "pakistan: > india: default")
	o.passes()
}

func TestASubstituteIsNotAskedToRevealAnothersOrders(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.reply("india", selfSealed, ledger.Accepted)
	o.reply("pakistan", "DEFAULT", ledger.Accepted)
	expect(t, o.mustRule("substitute india bot"), "india: to a bot",
		"pakistan: Nobody is left to reveal the sealed orders of india")
	if o.game().Step < 3 {
		t.Error("the step is still open")
	}
	o.passes()
}

func TestASubstituteWhoHoldsAnotherSeatIsNamed(t *testing.T) {
	t.Parallel()
	mails := kashmir(t).mustRule("substitute india pakistan@example.org")
	if !strings.Contains(mails[len(mails)-1].text, "to the player of pakistan") {
		t.Error(mails[len(mails)-1].text)
	}
}

func TestASubstitutionShortensNoDeadline(t *testing.T) {
	t.Parallel()
	o := kashmir(t)
	o.mustRule("extend 10d")
	o.mustRule("substitute india meera@example.org")
	if o.game().Due.Sub(o.clock) != 13*24*time.Hour {
		t.Errorf("the answer is due at %v", o.game().Due)
	}
}
