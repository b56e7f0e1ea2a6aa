package loose

import (
	"slices"
	"strconv"
	"strings"
)

// namesIn returns the dictionary of a position's names.
func (l *Language) namesIn(known []Name) dictionary {
	names := dictionary{}
	for _, name := range known {
		m := name.meaning()
		spellings := name.Called
		if spellings == nil {
			spellings = []string{name.Value}
		}
		names.addAll(l.withOtherSpellings(spellings), m)
		kinds := l.withOtherSpellings(name.Kinds)
		for _, k := range distinctKeys(kinds) {
			names.add(k, meaning{described: []Name{name}})
		}
		// 1-Arm is also the 1st, the 1st Arm and the 1st Armoured.
		number, _, _ := strings.Cut(name.Value, "-")
		if name.Single && l.figure(number).isNumber() {
			for _, kind := range append(kinds, "") {
				names.add(ordinal(number)+kind, m)
			}
		}
	}
	return names
}

func (l *Language) withOtherSpellings(spellings []string) []string {
	more := union(nil, spellings)
	for _, spelling := range spellings {
		more = union(more, l.Called[strings.ToLower(spelling)])
	}
	return slices.Clip(more)
}

func (n Name) meaning() meaning {
	if n.IsOpponent {
		return meaning{roles: filler | opponent}
	}
	if n.Terms == nil {
		return meaning{roles: filler}
	}
	m := meaning{isName: true}
	for _, term := range n.Terms {
		m.senses = append(m.senses, sense{term: term, value: n.Value})
	}
	return m
}

func ordinal(number string) string {
	n, _ := strconv.Atoi(number) // the caller has checked it
	suffixes := []string{"th", "st", "nd", "rd"}
	isTeen := n/10%10 == 1
	if n%10 < len(suffixes) && !isTeen {
		return number + suffixes[n%10]
	}
	return number + "th"
}

func isOrdinal(word string) bool {
	return ordinalEnd.MatchString(word) && isDigits(word[:len(word)-len("th")])
}

// single returns the counter that a phrase names, or the zero Name.
func (r *reader) single(p phrase) Name {
	for _, s := range p.senses {
		if name, found := r.singles[s]; found {
			return name
		}
	}
	return Name{}
}

func (r *reader) isSingle(p phrase) bool { return r.single(p).Single }

// isCounter reports whether a phrase names one counter, which on the players' own map may be new to Sortie.
func (r *reader) isCounter(p phrase) bool {
	isOpenName := func(s sense) bool { return r.isThingSense(s) && slices.Contains(r.Figures, s.term) }
	mayBeNew := len(r.Open) > 0 && !p.isNumber() && !r.isPlace(p)
	return r.isSingle(p) || mayBeNew && slices.ContainsFunc(p.senses, isOpenName)
}
