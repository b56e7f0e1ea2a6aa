package pbem_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/history"
)

func TestReportsAreShort(t *testing.T) {
	const mostLines = 80

	if testing.Short() {
		t.Skip("it plays turns of the largest scenario")
	}
	t.Parallel()
	o := newOffice(t)
	o.turns = 2
	o.start("long-summer")
	r := rand.New(rand.NewPCG(1, 0))
	for game := o.game(); !game.Over; game = o.game() {
		seat := game.Waiting[0]
		o.reply(seat, o.botOrders(engine.Seat(seat), r), ledger.Accepted)
	}
	var lengths []int
	for _, m := range o.tray {
		if strings.Contains(m.subject, "Turn ") {
			lengths = append(lengths, strings.Count(m.text, "\n"))
		}
	}
	median := slices.Sorted(slices.Values(lengths))[len(lengths)/2]
	t.Logf("the median of %d reports has %d lines", len(lengths), median)
	if median > mostLines {
		t.Errorf("that is more than %d", mostLines)
	}
}

// botOrders returns a bot's answer for the seat, with the wishes that its question suggests.
func (o *office) botOrders(seat engine.Seat, r *rand.Rand) string {
	var game *engine.Game
	must(o.t, o.Ledger.View(o.t.Context(), func(tx *ledger.Tx) error {
		entries, err := tx.RefereeEntries(o.name)
		must(o.t, err)
		game, _, err = history.Resume(rulesets, entries)
		return err
	}))
	normal, err := game.Bot(seat, r)
	must(o.t, err)
	form, err := game.Form(seat)
	must(o.t, err)
	if form != nil {
		normal = append(normal, form.Wishes...)
	}
	return strings.Join(normal, "\n")
}

func TestAMapChangeThatIsSentAgainSaysSo(t *testing.T) {
	o := kashmir(t)
	o.reply("india", "STANDING auto\nALLOCATE 3 TAC reserve", ledger.Accepted)
	o.reply("pakistan", "STANDING auto\nALLOCATE 1 TAC reserve, 3 SSM reserve", ledger.Accepted)
	o.reply("india", "MOVE 1-Arm to 1210", ledger.Accepted)
	expect(t, []sent{o.last("pakistan")}, "pakistan: India moves 1-ARM to 1210 (1.")
	expect(t, o.reply("pakistan", "STATUS", ledger.Answered), "pakistan: to 1210; sent before, so do not do it twice")
}

func TestInquiriesAreAnsweredAndChangeNothing(t *testing.T) {
	o := kashmir(t)
	head := o.game().Head
	expect(t, o.reply("india", "SCORE", ledger.Answered), "india: THE SCORE Political Index: 50")
	expect(t, o.reply("india", "RULES", ledger.Answered), "india: HOW TO WIN")
	expect(t, o.reply("india", "ALLOCATE 9 TAC reserve\nSCORE", ledger.Refused), "india: THE SCORE")
	if o.game().Head != head {
		t.Error("an inquiry was stored")
	}
}
