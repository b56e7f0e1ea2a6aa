package loose

import "slices"

// This file reads an order that is to be carried out again: "attack Akra from Bayport, twice if need be".

// withoutTwice takes that word out of each statement that has an order which can be repeated.
func (r *reader) withoutTwice(list []*statement) {
	canRepeat := func(p phrase) bool { return p.isOrderVerb() && r.habits(p.verbs).Repeats }
	for _, s := range list {
		at := s.sentence.indexOf(twice)
		if s.exact != nil || at < 0 || !s.sentence[:at].has(canRepeat) || s.sentence[at+1:].has(canRepeat) {
			continue
		}
		s.isTwice = true
		s.sentence = slices.Clone(s.sentence)
		s.sentence[at].meaning = meaning{roles: filler}
	}
}

// repeated returns a reading with its one repeatable order given twice.
func (r *reader) repeated(once reading) reading {
	canRepeat := func(normal string) bool { return r.Orders[verbOf(normal)].Repeats }
	at := slices.IndexFunc(once.orders, canRepeat)
	if count(once.orders, canRepeat) != 1 {
		once.doubt = doubtf("It is not clear which order is to be repeated, so none is.")
		return once
	}
	once.orders = slices.Insert(slices.Clone(once.orders), at, once.orders[at])
	return once
}
