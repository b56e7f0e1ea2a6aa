package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A narrator writes the narration of one decision: numbered lines for everyone,
// and asides for single seats.
type narrator struct {
	decision *Decision
	count    *lineCount
	turn     func() int
	// older is set when an audit decides again an input that has an older wording.
	older *olderNarration
}

// Announce adds a public line.
func (n *narrator) Announce(line report.Line) { n.AnnounceStored(line, nil) }

// AnnounceStored adds a public line and the results that it tells, and returns its number.
func (n *narrator) AnnounceStored(line report.Line, results []rules.StoredResult) (ref string) {
	public := &n.decision.Public
	line.Ref = n.count.next(n.turn())
	if n.older != nil && len(results) > 0 {
		line.Ref = n.older.numberOf(results, len(public.Results))
	}
	public.Lines = append(public.Lines, line)
	for _, result := range results {
		public.Results = append(public.Results, Result{Ref: line.Ref, Type: result.Type, Data: result.Data})
	}
	return line.Ref
}

// Tell adds a line that only the seat sees.
func (n *narrator) Tell(seat Seat, line report.Line) {
	aside := Aside{After: len(n.decision.Public.Lines), Line: line}
	n.decision.editPrivate(seat, func(p *Private) { p.Asides = append(p.Asides, aside) })
}

func (n *narrator) announcef(format string, a ...any) {
	n.Announce(report.Line{Text: fmt.Sprintf(format, a...)})
}

func (n *narrator) tellf(seat Seat, format string, a ...any) {
	n.Tell(seat, report.Line{Text: fmt.Sprintf(format, a...)})
}

// tellOnce tells the seat a line, unless this decision has told it already.
func (n *narrator) tellOnce(seat Seat, text string) {
	if !slices.ContainsFunc(n.decision.Private[seat].Asides, func(a Aside) bool { return a.Text == text }) {
		n.Tell(seat, report.Line{Text: text})
	}
}

// checkpoint returns a function that takes back all that is narrated from now on.
func (n *narrator) checkpoint() (takeBack func()) {
	public := &n.decision.Public
	lines := len(public.Lines)
	results := len(public.Results)
	private := maps.Clone(n.decision.Private)
	count := *n.count
	matches := 0
	if n.older != nil {
		matches = len(n.older.matches)
	}
	return func() {
		public.Lines = public.Lines[:lines]
		public.Results = public.Results[:results]
		n.decision.Private = private
		*n.count = count
		if n.older != nil {
			n.older.matches = n.older.matches[:matches]
		}
	}
}

// A lineCount numbers narration within a turn. No number is given twice.
type lineCount struct {
	Turn    int `json:"turn"`
	N       int `json:"n"`
	Highest int `json:"highest"` // in any turn
	// After a rewind, the turns up to Replayed are numbered from Base.
	Replayed int `json:"replayed,omitempty"`
	Base     int `json:"base,omitempty"`
}

// next returns the number of the next line, such as "3.14" for the 14th of turn 3.
func (c *lineCount) next(turn int) string {
	if turn != c.Turn {
		c.Turn = turn
		c.N = 0
		if turn <= c.Replayed {
			c.N = c.Base
		}
	}
	c.N++
	c.Highest = max(c.Highest, c.N)
	return fmt.Sprintf("%d.%d", c.Turn, c.N)
}

// skipUsed moves the count past every number given so far, for turns that a rewind plays again.
func (c *lineCount) skipUsed() {
	c.Replayed = max(c.Replayed, c.Turn)
	c.Base = (c.Highest/100 + 1) * 100
	c.N = c.Base
}
