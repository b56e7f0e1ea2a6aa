// Package audit checks a game's export, and saved mail, without trusting the host.
package audit

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/record"
)

// A Kind is how bad a finding is. No kind is a pass.
type Kind string

// The kinds of finding.
const (
	Fault      Kind = "fault"      // the ledger is not what an honest host would write
	Unverified Kind = "unverified" // this program cannot check it, as when a newer one wrote it
	Restored   Kind = "restored"   // the host went back to an old copy
)

// A Finding is something that keeps a game from passing.
type Finding struct {
	Kind     Kind   `json:"kind"`
	Seq      int    `json:"entry,omitempty"`
	Cause    string `json:"cause"`
	Expected string `json:"expected,omitempty"`
	Found    string `json:"found,omitempty"`
}

// faultOf returns an error in reading or checking a ledger as a finding.
func faultOf(err error) Finding {
	if f, ok := errors.AsType[*chain.Fault](err); ok {
		return Finding{Kind: Fault, Seq: f.Seq, Cause: f.Cause, Expected: f.Expected, Found: f.Found}
	}
	if errors.Is(err, record.ErrNewerFormat) {
		return Finding{Kind: Unverified, Seq: 1, Cause: err.Error()}
	}
	return Finding{Kind: Fault, Cause: err.Error()}
}

func (f Finding) String() string {
	text := string(f.Kind)
	if f.Seq > 0 {
		text += fmt.Sprint(" at entry ", f.Seq)
	}
	text += ": " + f.Cause
	if f.Expected != f.Found {
		text += fmt.Sprintf("\n  expected %s\n  found    %s", f.Expected, f.Found)
	}
	return text
}

// A Result says what was checked, what could not be, and what was found.
type Result struct {
	Game   string `json:"game"`
	Passed bool   `json:"passed"`
	Key    string `json:"key"` // the host's, as the ledger gives it
	Pinned bool   `json:"pinned"`

	Checked   []string  `json:"checked"`
	Unchecked []string  `json:"unchecked"`
	Findings  []Finding `json:"findings"`
	// Unconfirmed lists each seat's entries of orders for which there was no receipt.
	Unconfirmed map[engine.Seat][]int `json:"unconfirmed"`
}

func newResult() Result {
	return Result{
		Checked:     []string{},
		Unchecked:   []string{},
		Findings:    []Finding{},
		Unconfirmed: map[engine.Seat][]int{},
	}
}

// Unreadable returns the result for a game whose export could not be read.
func Unreadable(game string, cause error) Result {
	r := newResult()
	r.Game = game
	r.Findings = []Finding{faultOf(cause)}
	return r
}

func (r *Result) find(kind Kind, seq int, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{Kind: kind, Seq: seq, Cause: fmt.Sprintf(format, args...)})
}

func (r *Result) checked(format string, args ...any) {
	r.Checked = append(r.Checked, fmt.Sprintf(format, args...))
}

func (r *Result) unchecked(format string, args ...any) {
	r.Unchecked = append(r.Unchecked, fmt.Sprintf(format, args...))
}

// Evidence is all that an audit looks at.
type Evidence struct {
	Export chain.Export
	Key    string // the host's, if it is known from elsewhere
	Mail   Mail
}

type auditor struct {
	Result
	*history.History
	Evidence
	rolls map[string]*dice.Roll // by seed
}

// Game audits one game. It stops at the first fault, as nothing after it can be trusted.
func Game(all engine.Rulesets, e Evidence) Result {
	a := &auditor{Result: newResult(), Evidence: e, rolls: map[string]*dice.Roll{}}
	if len(e.Export.Entries) > 0 {
		a.Game = e.Export.Entries[0].Game
	}
	var err error
	a.History, err = history.Read(e.Export.Entries)
	for _, check := range []func() error{a.head, a.versions, a.public, func() error { return a.redo(all) }, a.mail} {
		if err == nil {
			err = check()
		}
	}
	if err != nil {
		a.Findings = append(a.Findings, faultOf(err))
	}
	a.Passed = len(a.Findings) == 0
	return a.Result
}

func (a *auditor) head() error {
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

// versions checks that the game's format, rules and first wording are those of one release.
func (a *auditor) versions() error {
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
