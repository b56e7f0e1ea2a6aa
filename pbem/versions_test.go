package pbem_test

import (
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/audit"
)

// withVersions returns the ruleset as a Sortie with other versions would have it.
func withVersions(revision, wording int) engine.Rulesets {
	other := *rulesets[0]
	other.Revision += revision
	other.Wording += wording
	return engine.Rulesets{&other}
}

// gameWithResults returns a finished game in which a land combat was declared.
func gameWithResults(t *testing.T) *office {
	o := kashmir(t)
	o.reply("india", "DEFAULT; STANDING auto", ledger.Accepted)
	o.reply("pakistan", "DEFAULT; STANDING auto", ledger.Accepted)
	o.reply("india", "ATTACK 1310 assault 16 v 4 on plain", ledger.Accepted)
	o.finish(func() {})
	return o
}

func TestALaterSortiePassesTodaysGame(t *testing.T) {
	t.Parallel()
	o := gameWithResults(t)
	later := withVersions(+1, +1)
	honest, _ := o.export()
	reworded, _ := o.forge(`India fires`, `India opens fire`)
	for _, export := range []chain.Export{honest, reworded} {
		if verdict := audit.Game(later, audit.Evidence{Export: export}); !verdict.Passed {
			t.Error(verdict.Findings)
		}
	}
}

func TestAForgedResultIsAFaultUnderEveryWording(t *testing.T) {
	t.Parallel()
	o := gameWithResults(t)
	for _, c := range []struct{ pattern, replacement string }{
		{`"cell":"\w+"`, `"cell":"XX"`},
		{`"results":\[.*?\}\}\],`, ``},
		{`("results":\[\{"ref":")`, `${1}9`},
		{`("text":"Turn 1 ends[^"]*")`, `$1,"map":["1310: eliminate all"]`},
	} {
		forged, seq := o.forge(c.pattern, c.replacement)
		for _, all := range []engine.Rulesets{rulesets, withVersions(0, +1)} {
			found := audit.Game(all, audit.Evidence{Export: forged}).Findings
			if len(found) != 1 || found[0].Kind != audit.Fault || found[0].Seq != seq {
				t.Errorf("%s at entry %d: the audit of wording %d finds %v", c.pattern, seq, all[0].Wording, found)
			}
		}
	}
}

func TestANewGameCannotNameTheFirstWording(t *testing.T) {
	t.Parallel()
	o := gameWithResults(t)
	first, _ := o.forge(`"revision":2`, `"revision":1`)
	o.caught(first, audit.Mail{}, "no Sortie begins a game")
	later, _ := o.forge(`"revision":2,"step":3`, `"revision":1,"step":3`)
	o.caught(later, audit.Mail{}, "its wording has fallen")
}

func TestAGameFromALaterSortieIsUnverified(t *testing.T) {
	t.Parallel()
	o := gameWithResults(t)
	for name, c := range map[string]struct{ pattern, replacement string }{
		"format":   {`"format":2`, `"format":3`},
		"revision": {`"rules":2`, `"rules":3`},
		"wording":  {`"revision":2(,"step":\d+,"turn":\d+,"phase":"ended")`, `"revision":3$1`},
	} {
		export, seq := o.forge(c.pattern, c.replacement)
		found := audit.Game(rulesets, audit.Evidence{Export: export}).Findings
		if len(found) != 1 || found[0].Kind != audit.Unverified || found[0].Seq != seq {
			t.Errorf("a later %s: %v", name, found)
		}
	}
}
