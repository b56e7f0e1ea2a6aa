package rules

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sortie/sortie/orders"
)

// Sole returns the winners of a game that has one or, with the empty seat, none.
func Sole(winner Seat) []Seat {
	if winner == "" {
		return nil
	}
	return []Seat{winner}
}

// Keys returns a map's keys in order, so that what is told and rolled is the same every time.
func Keys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// Where returns a new list of the items that keep accepts.
func Where[List ~[]T, T any](list List, keep func(T) bool) List {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}

// WithVerb returns the orders that have one of the verbs.
func WithVerb(list []orders.Order, verbs ...string) []orders.Order {
	return Where(list, func(o orders.Order) bool { return slices.Contains(verbs, o.Verb) })
}
