package airwars

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// houseLine is a line that is marked if it rests on a house value.
func houseLine(house bool, format string, a ...any) report.Line {
	l := prose.Line(format, a...)
	l.House = house
	return l
}

// agree returns the words that suit the force's number.
func (f force) agree(one, several string) string {
	if len(f) == 1 {
		return one
	}
	return several
}

// normal writes an order in normal form.
func normal(format string, a ...any) string { return strings.ToLower(fmt.Sprintf(format, a...)) }

// without returns a copy of the list that lacks the items.
func without[T comparable](list []T, items ...T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return slices.Contains(items, item) })
}

// first returns the first n of a list, or all if it is shorter.
func first[S ~[]T, T any](list S, n int) S { return list[:max(0, min(n, len(list)))] }
