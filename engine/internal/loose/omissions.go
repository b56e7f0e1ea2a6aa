package loose

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// This file finds orders that fit their words, and yet may lack something that those words imply.

func (r *reader) omission(s *statement) doubt {
	return r.lacksExpected(s).or(r.maySpread(s)).or(r.isElsewhere(s))
}

// lacksExpected finds "send Owl-1 to the Barges", which names a target but no attack.
func (r *reader) lacksExpected(s *statement) doubt {
	list := r.grammar.Parse(s.verdict.orders...)
	for _, o := range list {
		for term, expected := range r.Orders[o.Verb].Expects {
			named := s.kept.index(func(p phrase) bool { return p.isName && p.value(term) != "" && r.isPlace(p) })
			hasIt := func(other orders.Order) bool { return other.Has(expected) }
			if named >= 0 && !slices.ContainsFunc(list, hasIt) {
				return doubtf("This names the %s %q, but no %s.", term, s.kept[named].typed, expected)
			}
		}
	}
	return doubt{}
}

// isElsewhere finds "the F-15s defend Nimitz", if it was read as an order for a base that has none.
func (r *reader) isElsewhere(s *statement) doubt {
	var places []string
	for _, o := range r.grammar.Parse(s.verdict.orders...) {
		places = append(places, o.Words(r.Orders[o.Verb].NamesOnly)...)
	}
	isNamed := func(place string) bool { return slices.Contains(places, place) }
	for _, p := range only(s.kept, r.isOwnType) {
		var stations []string
		for _, n := range only(r.Known, func(n Name) bool { return p.couldBe(n.Value) }) {
			stations = append(stations, n.Stations...)
		}
		if places != nil && stations != nil && !slices.ContainsFunc(stations, isNamed) {
			return doubtf("As it was read, this does not use the %s. Say where that is.", p.typed)
		}
	}
	return doubt{}
}

// maySpread finds "the F-18s and F-16s bombing", where the word could as well be for the F-18s too.
func (r *reader) maySpread(s *statement) doubt {
	for _, o := range r.grammar.Parse(s.verdict.orders...) {
		term := r.Orders[o.Verb].MaySpread
		if term == "" || len(o.Words(term)) != 1 || s.sentence.is(along) {
			continue
		}
		word := o.Words(term)[0]
		// The word reaches back, unless it comes before the whole list, as in "bomb with".
		isType := func(p phrase) bool { return p.fills(r.Things) }
		reached := s.kept
		if at := s.kept.index(func(p phrase) bool { return p.standsFor(word) }); at >= 0 && s.kept[:at].has(isType) {
			reached = s.kept[:at]
		}
		for _, p := range only(reached, isType) {
			thing := " " + r.thingValue(p)
			other := []string{strings.Replace(o.Text, thing, thing+" "+word, 1)}
			if r.allows(context{}, other) && !r.sameEffect(context{}, other, []string{o.Text}) {
				return doubtf("It is not clear whether %q is meant for the %s too.", word, p.typed)
			}
		}
	}
	return doubt{}
}
