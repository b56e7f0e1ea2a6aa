package tabletop

import (
	"cmp"
	"fmt"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is what the journal holds apart from dice and cards: prose, turns, counters and files.

// newResult is a part of each result. This ruleset is younger than wording 1, which so told none of them.
type newResult struct{}

func (newResult) InWording1(*state) rules.Told { return rules.Told{} }

// wrote is the result of a seat's prose, or of its SECRET.
type wrote struct {
	newResult
	Seat   seat   `json:"seat"`
	Text   string `json:"text,omitempty"`
	Sealed bool   `json:"sealed,omitempty"`
}

func (r wrote) line() report.Line {
	if r.Sealed {
		return report.Line{Text: title(r.Seat) + " sealed:", Quote: r.Text}
	}
	return report.Line{Text: title(r.Seat) + " writes:", Quote: r.Text, Author: string(r.Seat)}
}

func (a actor) say(o orders.Order) (refusal string) {
	result := wrote{Seat: a.seat, Text: orders.Unescape(o.Word("text"))}
	a.AnnounceResults(result.line(), result)
	return ""
}

// longestName is in characters, for a card, a turn, a face or a heading.
const longestName = 80

func isTooLong(name string) bool { return len([]rune(name)) > longestName }

type turnBegan struct {
	Turn  int    `json:"turn"`
	Label string `json:"label"`
}

func (e turnBegan) Apply(s *state) {
	s.Turn = e.Turn
	s.Label = e.Label
}

func (a actor) beginTurn(o orders.Order) (refusal string) {
	s := a.State()
	label := cmp.Or(labelOf(o), "Turn "+o.Word("n"))
	if isTooLong(label) {
		return fmt.Sprintf("A turn's label may have %d characters. Write the rest as prose.", longestName)
	}
	turn := s.Turn + 1
	if s.Label == "" { // the first label is that of the first turn
		turn = s.Turn
	}
	a.Emit(turnBegan{Turn: turn, Label: label})
	line := a.line("begins turn %d:", turn)
	line.Quote = label
	a.Announce(line)
	return ""
}

const mostCounters = 50

type counted struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

func (e counted) Apply(s *state) { s.Counters[e.Name] = e.Value }

func (a actor) count(o orders.Order) (refusal string) {
	name := o.Word("name")
	old, exists := a.State().Counters[name]
	if !exists && len(a.State().Counters) == mostCounters {
		return fmt.Sprintf("A game may have %d counters. Use one of those again.", mostCounters)
	}
	value := o.Int("amount", old+o.Int("change", 0))
	a.Emit(counted{Name: name, Value: value})
	a.announce("changes %s from %d to %d.", name, old, value)
	return ""
}

// fileLimits are in millions of bytes.
type fileLimits struct{ OneMB, AllMB int }

const (
	megabyte        = 1_000_000
	mostFiles       = 2000
	longestFileName = 200 // bytes
)

type filed rules.File

func (e filed) Apply(s *state) { s.Files = append(s.Files, rules.File(e)) }

func (a actor) file(o orders.Order) (refusal string) {
	s := a.State()
	file := rules.FileIn(o, a.seat)
	total := file.Size
	for _, earlier := range s.Files {
		total += earlier.Size
	}
	switch {
	case len(file.Name) > longestFileName:
		return fmt.Sprintf("A file's name may be %d bytes long. Rename it.", longestFileName)
	case file.Size > s.Limits.OneMB*megabyte:
		return fmt.Sprintf("A file may have %d MB, and %q has more. Send a smaller one, or a link to it.",
			s.Limits.OneMB, file.Name)
	case total > s.Limits.AllMB*megabyte || len(s.Files) == mostFiles:
		return fmt.Sprintf("A game holds %d files or %d MB, and %q would pass that. Send a link to it.",
			mostFiles, s.Limits.AllMB, file.Name)
	}
	a.Emit(filed(file))
	line := a.line("attaches a file of %s:", sizeOf(file))
	line.Quote = file.Name
	a.AnnounceResults(line, attached{File: file})
	return ""
}

// attached is the result that puts a file's hash in the public entries, which hold no events.
type attached struct {
	newResult
	rules.File
}

func sizeOf(file rules.File) string { return fmt.Sprintf("%d kB", (file.Size+999)/1000) }
