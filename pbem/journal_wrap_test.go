package pbem_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/ledger"
)

func TestAWrappedCommentIsHeldUnlessTheHTMLHasItWhole(t *testing.T) {
	t.Parallel()
	const wrapped = "ROLL d6 # This attack is only a feint, and I do not want him to know of\nthe ambush"
	o := startJournal(t)
	o.reply("ann", wrapped, ledger.Unconfirmed)
	o.reply("ann", "YES", ledger.Accepted)
	if told := o.last("bo").text; !strings.Contains(told, "rolls") || strings.Contains(told, "ambush") {
		t.Error(told)
	}
	o.receive(o.multipart("ann", "alternative",
		mimePart("Content-Type: text/plain", wrapped),
		mimePart("Content-Type: text/html", "<p>"+wrapped+"</p>")), ledger.Accepted)
}
