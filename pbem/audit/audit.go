// Package audit checks a game's export, and saved mail, without trusting the host.
package audit

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/record"
)

// Evidence is all that an audit looks at.
type Evidence struct {
	Export chain.Export
	Key    string // the host's, if it is known from elsewhere
	Mail   Mail
}

// An auditor holds one audit. Each of its checks returns the first fault that it
// finds, and adds to the result what it did or could not check.
type auditor struct {
	Result
	*history.History
	Evidence
	rulesets engine.Rulesets
	rolls    map[string]*dice.Roll // the ledger's, by seed
}

// Game audits one game. It stops at the first fault, as nothing after it can be trusted.
func Game(all engine.Rulesets, e Evidence) Result {
	a := &auditor{Result: newResult(), Evidence: e, rulesets: all, rolls: map[string]*dice.Roll{}}
	if len(e.Export.Entries) > 0 {
		a.Game = e.Export.Entries[0].Game
	}
	if err := a.run(); err != nil {
		a.Findings = append(a.Findings, faultOf(err))
	}
	a.Passed = len(a.Findings) == 0
	return a.Result
}

func (a *auditor) run() (err error) {
	a.History, err = history.Read(a.Export.Entries)
	if err != nil {
		return err
	}
	checks := []func() error{
		a.checkHead,
		a.checkVersions,
		a.checkPublicEntries,
		a.decideAgain,
		a.checkSavedMail,
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// checkHead checks that the host's key signs the last entry, and so all before it.
func (a *auditor) checkHead() error {
	key := a.History.Key
	pinned := a.Evidence.Key
	a.Result.Key = key
	a.Pinned = pinned == key
	if pinned != "" && !a.Pinned {
		return &chain.Fault{
			Seq:      1,
			Cause:    "the game was made with another key than the one pinned",
			Expected: pinned,
			Found:    key,
		}
	}
	if err := a.Export.VerifyHead(key); err != nil {
		return err
	}
	a.checked("%d entries form one chain, signed by %s", len(a.Export.Entries), key)
	if a.Pinned {
		a.checked("that key is the one pinned")
	} else {
		a.unchecked(
			"that this key is the host's, as it was taken from the ledger itself; " +
				"pin the one in your invitation with --key")
	}
	return nil
}

// checkVersions checks that the game's format, rules and first wording are those of one release.
func (a *auditor) checkVersions() error {
	wording := a.Moments[0].Public.Revision
	revision := a.Setup.Scenario.Revision

	var possible bool
	switch {
	case a.Format == record.FirstFormat:
		possible = wording == 1 && revision == 0
	case a.Format > record.FirstFormat:
		possible = wording > 1 && revision >= 0
	}
	if !possible {
		return chain.Faultf(1, "no Sortie begins a game of format %d with wording %d and revision %d of the rules",
			a.Format, wording, a.Setup.Scenario.RulesRevision())
	}
	return nil
}
