package engine

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// Redecide decides a stored decision's input again, for an audit.
//
// If the decision has today's wording, an honest one is equal to what is returned.
// If it has an older wording, only the facts of the two are equal. The game then
// goes on with the numbers and words that were stored, as the host's did.
func (g *Game) Redecide(stored Decision, secrets Secrets) (Decision, error) {
	if stored.Public.Revision >= g.ruleset.Wording {
		return g.Decide(stored.Record.Input, secrets)
	}
	older := &olderNarration{stored: stored.Public}
	decider := g.newDecider(stored.Record.Input, secrets)
	decider.narrator.older = older
	d, err := decider.decide()
	if err != nil {
		return Decision{}, err
	}
	if err := older.check(); err != nil {
		return Decision{}, err
	}
	if stored.Public.Revision == rules.FirstWording {
		d.Public.Results = nil
	}
	d.Public.Revision = stored.Public.Revision
	return d, g.state.adoptTelling(stored.Record.Desk)
}

// An olderNarration is the narration of a decision that was stored under an older
// wording. Deciding again finds the line that told each result, because players
// name a result by that line's number, which another wording may count differently.
type olderNarration struct {
	stored  Public
	matches []match // one for each line with results that has been announced again
}

// A match is the stored line that tells some results.
type match struct {
	line    int    // its index, or notFound
	results string // for the error, if it is not found
}

const notFound = -1

// numberOf returns the stored number of the line that tells the results. They
// follow as many others in their decision as earlier says.
func (n *olderNarration) numberOf(results []rules.StoredResult, earlier int) string {
	tells, description := n.test(results, earlier)
	from := 0
	if len(n.matches) > 0 {
		from = n.matches[len(n.matches)-1].line + 1
	}
	i := slices.IndexFunc(n.stored.Lines[from:], tells)
	if i < 0 {
		n.matches = append(n.matches, match{line: notFound, results: description})
		return ""
	}
	n.matches = append(n.matches, match{line: from + i})
	return n.stored.Lines[from+i].Ref
}

// test returns a test for the line that tells the results, and a description of them.
func (n *olderNarration) test(results []rules.StoredResult, earlier int) (func(report.Line) bool, string) {
	if n.stored.Revision == rules.FirstWording {
		var told rules.Told
		for _, result := range results {
			told = told.Plus(result.InWording1())
		}
		return told.By, told.String()
	}
	hasItsNumber := func(line report.Line) bool {
		return earlier < len(n.stored.Results) && line.Ref == n.stored.Results[earlier].Ref
	}
	return hasItsNumber, string(results[0].Data)
}

// check reports a result that the narration lacks, or a map instruction that it should not have.
func (n *olderNarration) check() error {
	matched := map[int]bool{}
	for _, m := range n.matches {
		if m.line == notFound {
			return fmt.Errorf("its narration does not tell this result: %s", m.results)
		}
		matched[m.line] = true
	}
	for i, line := range n.stored.Lines {
		if len(line.Map) > 0 && !matched[i] {
			return fmt.Errorf("no result gives the map instructions of line %s", line.Ref)
		}
	}
	return nil
}
