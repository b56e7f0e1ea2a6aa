package supremacy

import (
	"maps"
	"slices"
	"strings"
)

// A kind is a sort of thing that is counted.
type kind[K any] interface {
	~string
	all() []K // in the order that reports list them
	count(n int) string
}

// A tally counts things by kind. Its methods return new tallies, so that copies
// of a position can share them.
type tally[K kind[K]] map[K]int

// kinds returns the kinds that are present, always in the same order.
func (t tally[K]) kinds() []K {
	var k K
	return slices.DeleteFunc(k.all(), func(k K) bool { return t[k] == 0 })
}

func (t tally[K]) size() int {
	total := 0
	for _, n := range t {
		total += n
	}
	return total
}

func (t tally[K]) plus(other tally[K]) tally[K] {
	sum := tally[K]{}
	maps.Copy(sum, t)
	for k, n := range other {
		sum[k] += n
	}
	maps.DeleteFunc(sum, func(_ K, n int) bool { return n == 0 })
	return sum
}

func (t tally[K]) minus(other tally[K]) tally[K] { return t.plus(other.times(-1)) }

func (t tally[K]) times(factor int) tally[K] {
	product := tally[K]{}
	for k, n := range t {
		product[k] = n * factor
	}
	return product
}

func (t tally[K]) only(keep func(K) bool) tally[K] {
	kept := tally[K]{}
	for k, n := range t {
		if keep(k) {
			kept[k] = n
		}
	}
	return kept
}

// within returns as much of t as the limit holds.
func (t tally[K]) within(limit tally[K]) tally[K] {
	part := tally[K]{}
	for k, n := range t {
		part[k] = min(n, limit[k])
	}
	return part
}

func (t tally[K]) covers(need tally[K]) bool { return need.within(t).size() == need.size() }

// paysFor returns how many times t covers a price, up to a limit.
func (t tally[K]) paysFor(price tally[K], limit int) int {
	for _, k := range price.kinds() {
		limit = min(limit, t[k]/price[k])
	}
	return limit
}

// counts returns a phrase such as "2 armies" for each kind that is present.
func (t tally[K]) counts() (parts []string) {
	for _, k := range t.kinds() {
		parts = append(parts, k.count(t[k]))
	}
	return parts
}

func (t tally[K]) String() string {
	parts := t.counts()
	if parts == nil {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}

// with returns t with the numbers of the named kinds replaced, even by 0.
func (t tally[K]) with(named tally[K]) tally[K] {
	others := t.only(func(k K) bool {
		_, replaced := named[k]
		return !replaced
	})
	return others.plus(named)
}
