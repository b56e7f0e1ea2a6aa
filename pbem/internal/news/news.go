// Package news picks from a game's decisions what a mail tells its reader.
// The host writes mail by it, and an audit checks saved mail by it. The empty seat is an observer.
package news

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

// Decisions returns the decision of each moment.
func Decisions(moments []history.Moment) []engine.Decision {
	decisions := make([]engine.Decision, len(moments))
	for i, m := range moments {
		decisions[i] = m.Decision
	}
	return decisions
}

// Lines returns the narration of the decisions.
func Lines(seat engine.Seat, decisions []engine.Decision) []report.Line {
	var lines []report.Line
	for _, d := range decisions {
		lines = append(lines, d.Lines(seat)...)
	}
	return lines
}

// Repeated is [Lines] for decisions that an earlier mail has told. It keeps a player from making a change twice.
func Repeated(seat engine.Seat, decisions []engine.Decision) []report.Line {
	lines := Lines(seat, decisions)
	for i, line := range lines {
		lines[i].Map = nil
		for _, change := range line.Map {
			lines[i].Map = append(lines[i].Map, change+"; sent before, so do not do it twice")
		}
	}
	return lines
}

// Press returns what other seats have written to all, or to this one.
func Press(seat engine.Seat, decisions []engine.Decision) []templates.Quote {
	var quotes []templates.Quote
	add := func(list []engine.Press, private bool) {
		for _, p := range list {
			if p.From != seat {
				quote := templates.Quote{From: string(p.From), Lines: []string{p.Text}, Private: private}
				quotes = append(quotes, quote)
			}
		}
	}
	for _, d := range decisions {
		add(d.Public.Press, false)
		add(d.Private[seat].Press, true)
	}
	return quotes
}

// OfTurn returns the narration and the press of one turn, given all of a game's decisions.
func OfTurn(seat engine.Seat, decisions []engine.Decision, turn int) ([]report.Line, []templates.Quote) {
	var lines []report.Line
	turnOfLine := "0"
	for _, line := range Lines(seat, decisions) {
		// An aside has no number, and belongs to the turn of the line before it.
		if line.Ref != "" {
			turnOfLine, _, _ = strings.Cut(line.Ref, ".")
		}
		if turnOfLine == strconv.Itoa(turn) {
			lines = append(lines, line)
		}
	}
	inTurn := slices.DeleteFunc(slices.Clone(decisions), func(d engine.Decision) bool { return d.Public.Turn != turn })
	return lines, Press(seat, inTurn)
}

// Brief returns a page's tables without what seldom changes.
func Brief(tables []report.Table) []report.Table {
	var brief []report.Table
	for _, table := range tables {
		switch {
		case table.Reference:
		case len(table.Digest) > 0:
			brief = append(brief, report.Table{Title: table.Title, Rows: table.Digest})
		default:
			brief = append(brief, table)
		}
	}
	return brief
}
