package audit

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/parallel"
	"github.com/sortie/sortie/pbem/internal/record"
)

// decideAgain decides every stored input again, and compares what comes of it with the ledger.
func (a *auditor) decideAgain() error {
	ended := a.Moments[a.Last()].Public.Phase == engine.Ended
	a.Running = !ended
	if ended {
		a.findWithheldEntries()
	}
	if !ended || !a.Shows(chain.Referee) {
		a.unchecked("that the rules were applied rightly, and the hidden draws; " +
			"that needs the full export, which comes when the game ends")
		return nil
	}
	rs, err := a.rulesets.Named(a.Setup.Scenario.Ruleset)
	if err != nil {
		a.find(Unverified, 1, "%v", err)
		return nil
	}
	revision := a.Setup.Scenario.RulesRevision()
	if revision > rs.Revision {
		a.find(Unverified, 1, "the game keeps revision %d of the rules, from a newer Sortie; upgrade to check it",
			revision)
		return nil
	}

	// The wording never falls, so the moments that this program can check come first.
	older := a.countUpToWording(rs.Wording - 1)
	known := a.countUpToWording(rs.Wording)
	_, err = parallel.Map(stretches(known), func(s stretch) (struct{}, error) {
		return struct{}{}, a.redoStretch(s)
	})
	if err != nil {
		return err
	}

	if known < len(a.Moments) {
		first := a.Moments[known].Entries[0].Seq
		a.find(Unverified, first, "from here on the game has the wording of a newer Sortie; upgrade to check it")
	}
	a.checked("%s inputs give the same results when decided again by revision %d of the rules, hidden draws too",
		fraction(known, len(a.Moments)), revision)
	a.listNotes()
	if older > 0 {
		a.unchecked("the narration and pages of the first %d inputs, which stand as an earlier Sortie worded them; "+
			"their results and map instructions were compared", older)
	}
	return nil
}

// listNotes names the narration that is only the host's word, though it is numbered like any result.
func (a *auditor) listNotes() {
	var refs []string
	for _, m := range a.Moments {
		if m.Record.Input.Kind == engine.Note && len(m.Public.Lines) > 0 {
			refs = append(refs, m.Public.Lines[0].Ref)
		}
	}
	if refs != nil {
		a.unchecked("that the host's own notes are true, which no rule gives; they should tell only of absences and "+
			"deadlines, and are the lines %s", strings.Join(refs, ", "))
	}
}

func (a *auditor) findWithheldEntries() {
	for _, e := range a.Moments[0].Entries {
		if e.Body == nil {
			a.find(Unverified, e.Seq,
				"the game is over, yet the entries for %s are withheld; ask the host for the whole export", e.Audience)
		}
	}
}

// countUpToWording returns how many moments have that wording or an older one.
func (a *auditor) countUpToWording(wording int) int {
	i := slices.IndexFunc(a.Moments, func(m history.Moment) bool { return m.Public.Revision > wording })
	if i < 0 {
		return len(a.Moments)
	}
	return i
}

func fraction(n, of int) string {
	if n == of {
		return fmt.Sprint("all ", n)
	}
	return fmt.Sprint(n, " of ", of)
}

// A stretch is a run of moments that one processor decides again. One that starts
// from forged events may find anything, but then an earlier one has found the forgery.
type stretch struct {
	from, to int
}

func stretches(moments int) []stretch {
	length := moments/runtime.GOMAXPROCS(0) + 1
	var all []stretch
	for from := 0; from < moments; from += length {
		all = append(all, stretch{from: from, to: min(moments, from+length)})
	}
	return all
}

func (a *auditor) redoStretch(s stretch) (err error) {
	// Forged events can put a game in a state that no rule expects.
	seq := a.Moments[s.from].Entries[0].Seq
	defer func() {
		if recover() != nil {
			err = chain.Faultf(seq, "it leads to a position that the rules cannot reach")
		}
	}()

	game, err := a.Rebuild(a.rulesets, s.from)
	if err != nil {
		return err
	}
	for _, m := range a.Moments[s.from:s.to] {
		seq = m.Entries[0].Seq
		if err := a.redoMoment(game, m); err != nil {
			return err
		}
	}
	return nil
}

// redoMoment reports the first of the moment's entries that deciding again does not give.
func (a *auditor) redoMoment(game *engine.Game, m history.Moment) error {
	first := m.Entries[0].Seq
	secrets := engine.Secrets{Hidden: a.Moments[a.Last()].Public.Secret}
	if m.Public.Roll != nil {
		secrets.Link = m.Public.Roll.Link
	}
	d, err := game.Redecide(m.Decision, secrets)
	if err != nil {
		return chain.Faultf(first, "its input cannot be decided again: %v", err)
	}

	// The clock and the terms are the host's and not the rules', and have checks of their own.
	d.Public.Clock = m.Public.Clock
	var charter *record.Charter
	if first == 1 {
		charter = &record.Charter{
			Format: a.Format,
			Key:    a.Result.Key,
			Seats:  game.Seats(),
			Setup:  a.Setup,
			Terms:  a.terms,
		}
	}
	bodies, err := record.Bodies(d, charter)
	if err != nil || len(bodies) != len(m.Entries) {
		return chain.Faultf(first, "its seats are not the scenario's")
	}
	factsOnly := m.Public.Revision < game.Ruleset().Wording
	for i, e := range m.Entries {
		if err := compare(e, bodies[i].Text, factsOnly); err != nil {
			return err
		}
	}
	return nil
}

// compare reports how an entry differs from the body that it should have.
func compare(e chain.Entry, expected string, factsOnly bool) error {
	if e.Body == nil || *e.Body == expected {
		return nil
	}
	found := *e.Body
	if factsOnly {
		var expectedErr, foundErr error
		expected, expectedErr = record.Facts(e.Audience, expected)
		found, foundErr = record.Facts(e.Audience, found)
		if expectedErr != nil || foundErr != nil {
			return chain.Faultf(e.Seq, "its body is not in the form that Sortie writes")
		}
	}
	if expected == found {
		return nil
	}
	expected, found = contrast(expected, found)
	return &chain.Fault{
		Seq:      e.Seq,
		Cause:    "deciding its input again gives something else",
		Expected: expected,
		Found:    found,
	}
}

// contrast returns two texts around the place where they part.
func contrast(a, b string) (string, string) {
	const before, after = 50, 40
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	around := func(text string) string {
		return "..." + strings.ToValidUTF8(text[max(0, at-before):min(len(text), at+after)], "") + "..."
	}
	return around(a), around(b)
}
