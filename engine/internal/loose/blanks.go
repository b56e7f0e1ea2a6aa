package loose

import (
	"slices"
	"strings"
)

// This file fills in the terms that a player has left out.

// blankIn returns the first word that stands for a term which was left out, or "".
func blankIn(normal []string) string {
	for _, order := range normal {
		order, _, _ = strings.Cut(order, `"`)
		for word := range strings.FieldsSeq(order) {
			if strings.HasPrefix(word, blankMark) {
				return strings.TrimSuffix(word, ",")
			}
		}
	}
	return ""
}

// fillBlanks returns the reading with each value that its blanks could have.
func (r *reader) fillBlanks(open reading) (filled []reading) {
	blank := blankIn(open.orders)
	if blank == "" {
		return []reading{open}
	}
	for _, value := range r.valuesOf(strings.TrimPrefix(blank, blankMark)) {
		if !r.spend(1) {
			break
		}
		next := open
		next.orders = slices.Clone(open.orders)
		for i, order := range next.orders {
			next.orders[i] = strings.ReplaceAll(order, blank, value)
		}
		filled = append(filled, r.fillBlanks(next)...)
	}
	return filled
}

// valuesOf returns all that the seat knows which could fill a term.
func (r *reader) valuesOf(term string) (values []string) {
	if term == countTerm {
		return []string{"1"}
	}
	for _, name := range r.Known {
		if slices.Contains(name.Terms, term) {
			values = union(values, []string{name.Value})
		}
	}
	if _, isTerm := r.terms[term]; !isTerm && term != textTerm {
		return []string{term} // a fixed word
	}
	if values == nil {
		return r.terms[term].Choices()
	}
	return values
}
