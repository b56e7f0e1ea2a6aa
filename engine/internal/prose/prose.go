// Package prose has the small words that every ruleset's narration needs.
package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
)

// Line returns a line of narration.
func Line(format string, a ...any) report.Line {
	return report.Line{Text: fmt.Sprintf(format, a...)}
}

// HouseLine returns a line of narration that rests on a rule or a value which the game does not print.
func HouseLine(format string, a ...any) report.Line {
	return report.Line{Text: fmt.Sprintf(format, a...), House: true}
}

// Filled returns the tables that have any rows.
func Filled(tables ...report.Table) []report.Table {
	return slices.DeleteFunc(tables, func(t report.Table) bool { return len(t.Rows) == 0 })
}

// Count writes a number with its noun, whose plural takes an s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Capital puts a text's first letter, which is ASCII, in upper case.
func Capital(text string) string {
	first := min(1, len(text))
	return strings.ToUpper(text[:first]) + text[first:]
}

// Texts returns each item as a report shows it.
func Texts[T any](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return texts
}

// Join lists items as a report shows them.
func Join[T any](items []T) string { return strings.Join(Texts(items), ", ") }

// Spell lists names as a file or an order spells them.
func Spell[T ~string](names []T) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, ", ")
}

// OrNone stands in for an empty list.
func OrNone(list string) string { return cmp.Or(list, "none") }
