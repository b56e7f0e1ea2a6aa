package millennium

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// line returns a line of narration that tells only what events hold.
func line(format string, a ...any) report.Line {
	// An empty part of a sentence would leave two spaces.
	return report.Line{Text: strings.ReplaceAll(fmt.Sprintf(format, a...), "  ", " ")}
}

// A narration is a line of the report that is being written, with the results that it tells.
type narration struct {
	report.Line
	results []rules.Result[state]
}

func narrate(format string, a ...any) *narration {
	return &narration{Line: line(format, a...)}
}

// record stores a result that the text tells.
func (p *narration) record(result rules.Result[state]) {
	p.results = append(p.results, result)
}

// restsOn marks the line, if any of the keys holds a house value.
func (p *narration) restsOn(c ctx, keys ...string) {
	p.House = p.House || c.State().config.source.House(keys...)
}

// instruct tells the players what to change on their map. On Sortie's map it does nothing.
func (p *narration) instruct(c ctx, i instruction) {
	s := c.State()
	s.board().instruct(s, p, i)
}

// announce tells the line. If it has results, it returns their number.
func (p *narration) announce(c ctx) (ref string) {
	return c.AnnounceResults(p.Line, p.results...)
}

func capital(text string) string {
	if rest, ok := strings.CutPrefix(text, string(c4i)); ok {
		return "C4I" + rest
	}
	return prose.Capital(text)
}
