package rules

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// A Result is a public fact that no event holds, such as what a die gave on a
// table, or a change that the players make on their own map. It is stored beside
// the line that tells it, so an audit can check it after the line is reworded.
type Result[S any] interface {
	// InWording1 returns how wording 1 told the result. An entry of that wording
	// holds a result only in its narration, so this must never change.
	InWording1(*S) Told
}

// A StoredResult is a [Result] with its type erased.
type StoredResult struct {
	Item
	InWording1 func() Told
}

// Told is what a line of wording 1 holds of its results.
type Told struct {
	Phrases []string // parts of the line's text
	Quote   string   // the whole of its quote, if that is part of a result
	Map     []string // all of its map instructions
}

// Plus returns what a line holds that tells both t and other.
func (t Told) Plus(other Told) Told {
	return Told{
		Phrases: slices.Concat(t.Phrases, other.Phrases),
		Quote:   t.Quote + other.Quote,
		Map:     slices.Concat(t.Map, other.Map),
	}
}

// By reports whether the line tells these results, and gives no other map instruction.
func (t Told) By(line report.Line) bool {
	text := asStored(line.Text)
	for _, phrase := range t.Phrases {
		if !strings.Contains(text, asStored(phrase)) {
			return false
		}
	}
	if t.Quote != "" && asStored(t.Quote) != asStored(line.Quote) {
		return false
	}
	return slices.EqualFunc(t.Map, line.Map, func(want, got string) bool {
		return asStored(want) == asStored(got)
	})
}

// asStored evens out what storing does to a text that quotes an owner's names:
// JSON replaces broken characters, and wording 1 closed up some double spaces.
func asStored(text string) string {
	return strings.Join(strings.Fields(string([]rune(text))), " ")
}

func (t Told) String() string {
	parts := slices.Concat(t.Phrases, t.Map)
	if t.Quote != "" {
		parts = append(parts, t.Quote)
	}
	return strings.Join(parts, " ... ")
}
