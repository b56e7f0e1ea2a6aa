package shown

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/templates"
)

// A Topic is one kind of thing that a mail tells.
type Topic string

// These can be checked against the mail's own attachments.
const (
	Dice     Topic = "dice"
	Openings Topic = "openings"
	Deadline Topic = "deadline"
	Anchor   Topic = "anchor" // with the secret's hash and the key
	Orders   Topic = "orders" // those in the receipt
	Notice   Topic = "notice"
)

// These need the ledger.
const (
	Narration  Topic = "narration"
	MapChanges Topic = "map-changes"
	Press      Topic = "press"
	Position   Topic = "position"
	Terms      Topic = "terms"
)

// Name returns what a player would call the topic.
func (t Topic) Name() string {
	names := map[Topic]string{Openings: "opened orders", Orders: "accepted orders", MapChanges: "changes to the map"}
	return cmp.Or(names[t], string(t))
}

// IsDistinct reports whether a phrase of the topic with other numbers can only be a misquote.
// A table's row or an order may well stand in a mail with other numbers, as an earlier position or an example.
func (t Topic) IsDistinct() bool {
	return t == Dice || t == Openings || t == Narration || t == MapChanges
}

// Alone returns a passage for each text.
func Alone(topic Topic, texts ...string) []Passage {
	var passages []Passage
	for _, text := range texts {
		passages = append(passages, Passage{Topic: topic, Phrases: []Phrase{{Text: text}}})
	}
	return passages
}

// OfRoll returns the passage that shows a roll.
func OfRoll(r dice.Roll) Passage {
	phrases := []Phrase{{Text: r.Seed}}
	for _, d := range r.Dice {
		phrases = append(phrases, Phrase{Text: fmt.Sprintf("%d on a d%d: %s", d.Value, d.Sides, d.For)})
	}
	return Passage{Topic: Dice, Phrases: phrases}
}

// OfOpening returns the passage that shows a seat's opened orders.
func OfOpening(o engine.Opening) Passage {
	text := fmt.Sprintf("%s: %s", o.Seat, strings.Join(o.Orders, "; "))
	return Passage{Topic: Openings, Phrases: []Phrase{{Text: text}}}
}

// OfDeadline returns the passage that shows a deadline, in that time's own zone.
func OfDeadline(due time.Time) Passage {
	return Passage{Topic: Deadline, Phrases: []Phrase{{Text: "Due " + due.Format("Mon 2 Jan, 15:04")}}}
}

// OfMail returns the passages of a mail that come from the ledger.
func OfMail(m templates.Mail) []Passage {
	passages := Alone(MapChanges, m.MapChanges()...)
	if m.Lines != nil {
		passages = append(passages, ofNarration(m.Lines))
	}
	for _, quote := range m.Press {
		passages = append(passages, Alone(Press, quote.Lines...)...)
	}
	for _, table := range m.Page.Tables {
		passages = append(passages, ofTable(table))
	}
	if t := m.Terms; t != nil && t.Deadline > 0 {
		passages = append(passages, Alone(Terms, t.TimeToAnswer())...)
	}
	return passages
}

func ofNarration(lines []report.Line) Passage {
	var phrases []Phrase
	for _, line := range lines {
		phrases = append(phrases, Phrase{Label: cmp.Or(line.Ref, "(To you)"), Text: line.Text})
		if line.House {
			phrases = append(phrases, Phrase{Label: "[house]"})
		}
		if line.Quote != "" {
			phrases = append(phrases, Phrase{Text: line.Quote})
		}
	}
	return Passage{Topic: Narration, Phrases: phrases}
}

func ofTable(table report.Table) Passage {
	phrases := []Phrase{{Label: table.Title}, {Label: strings.Join(table.Head, " ")}}
	for _, row := range table.Rows {
		phrases = append(phrases, Phrase{Text: strings.Join(row, " ")})
	}
	return Passage{Topic: Position, Phrases: phrases}
}
