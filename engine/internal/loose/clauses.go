package loose

import "slices"

// A reading is the exact orders that a clause or a sentence may stand for.
type reading struct {
	orders []string // in normal form; a word that starts with gapMark has yet to be chosen
	cost   int
	doubt  doubt
}

func (r reading) plus(other reading) reading {
	return reading{
		orders: slices.Concat(r.orders, other.orders),
		cost:   r.cost + other.cost,
		doubt:  r.doubt.or(other.doubt),
	}
}

func cheapestFirst(a, b reading) int { return a.cost - b.cost }

// A division is one way to cut a sentence into clauses. It has each clause's readings, the cheapest first.
type division struct {
	clauses [][]reading
	cost    int // if the cheapest reading of each is legal
}

// mostDivisions is how many of a sentence's are tried.
const mostDivisions = 4

// A divider finds the cheapest divisions of one sentence.
type divider struct {
	*reader
	phrases []phrase
	// lenient lets any term be left out, for finding what to suggest.
	lenient bool
	from    map[int][]division // by first phrase
}

func (r *reader) divisions(list []phrase, lenient bool) []division {
	if len(list) == 0 || len(list) > mostPhrases {
		return nil
	}
	d := divider{reader: r, phrases: list, lenient: lenient, from: map[int][]division{}}
	return d.divide(0)
}

func (d divider) divide(start int) []division {
	if start == len(d.phrases) {
		return []division{{}}
	}
	if known, found := d.from[start]; found {
		return known
	}

	var found []division
	for end := len(d.phrases); end > start; end-- {
		if end < len(d.phrases) && !d.mayStartClause(end) {
			continue
		}
		readings := d.readings(start, end)
		if len(readings) == 0 {
			continue
		}
		for _, rest := range d.divide(end) {
			found = append(found, division{
				clauses: append([][]reading{readings}, rest.clauses...),
				cost:    readings[0].cost + costClause + rest.cost + d.costOfCut(end),
			})
		}
	}
	slices.SortStableFunc(found, func(a, b division) int { return a.cost - b.cost })
	d.from[start] = found[:min(len(found), mostDivisions)]
	return d.from[start]
}

func (d divider) mayStartClause(i int) bool {
	p := d.phrases[i]
	return p.gap >= lineEnd || p.item != d.phrases[i-1].item || neededVerb(p)
}

// costOfCut prefers a cut at a comma to one between two words, least of all before "with".
func (d divider) costOfCut(i int) int {
	switch {
	case i == len(d.phrases) || d.phrases[i].gap >= newClause:
		return 0
	case d.phrases[i].marker == "with" && d.phrases[i].gap < comma:
		return costDoubt
	case d.phrases[i].gap < lineEnd:
		return 3
	}
	return 1
}

// readings returns those of one clause, with what it takes over from the words before it.
func (d divider) readings(start, end int) []reading {
	if !d.spend(end - start) {
		return nil
	}
	clause := part(slices.Clone(d.phrases[start:end]))
	before := part(d.phrases[:start])
	if !clause.has(phrase.needed) && start > 0 || d.runsPastItsEnd(clause) {
		return nil
	}
	if !clause.has(neededVerb) {
		verb, shared := d.sharedVerb(before)
		if !shared || clause.has(func(p phrase) bool { return p.isVerb() && !p.is(lightVerb|staying) }) {
			return d.fitAll(clause, 0)
		}
		verb.item = clause[0].item
		found := slices.Concat(d.fitAll(append(part{verb}, clause...), costOtherVerb*boolInt(clause[0].gap >= newClause)), d.fitAll(clause, costOtherVerb*2*boolInt(clause[0].gap < newClause)))
		slices.SortStableFunc(found, cheapestFirst)
		return found
	}

	isThing := func(p phrase) bool { return p.needed() && d.isThing(p.meaning) }
	isPlace := func(p phrase) bool { return p.needed() && d.isPlace(p.meaning) }
	if subject := d.subject(before, clause); !clause.has(isThing) && subject != nil {
		if found := d.fitAll(append(subject, clause...), 0); len(found) > 0 {
			return found
		}
	}
	found := d.fitAll(clause, 0)
	pointsBack := clause.has(func(p phrase) bool { return p.refers }) && (len(found) == 0 || gapIn(found[0].orders) != "")
	// In "strike 0705 and then assault it", the place is the one named last.
	isGoal := func(p phrase) bool { return isPlace(p) && !isStrong(p.marker) }
	if last := lastIndex(before, isGoal); (len(found) == 0 || pointsBack) && last >= 0 && !clause.has(isGoal) {
		place := before[last]
		if place.marker != "to" {
			place.marker = ""
		}
		place.item = clause[0].item
		return append(d.fitAll(append(clause, place), 0), found...)
	}
	return found
}

// runsPastItsEnd reports whether a clause takes in a thing from the next one, as it would
// in "the SAC to bombardment with the TAC, and keep the PGM in reserve".
func (d divider) runsPastItsEnd(clause part) bool {
	isThing := func(p phrase) bool { return p.needed() && d.isThing(p.meaning) }
	for i, p := range clause {
		bothSides := clause[:i].has(isThing) && clause[i:].has(isThing)
		if p.gap >= newClause && bothSides && clause[i:].has(d.describesItem) {
			return true
		}
	}
	return false
}

func lastIndex(list part, test func(phrase) bool) int {
	for i, p := range slices.Backward(list) {
		if test(p) {
			return i
		}
	}
	return -1
}

// sharedVerb returns the verb that a clause without one takes over: "play Aces and Haze".
// A verb that ends its own clause, as in "to F2 and bomb", is not shared.
func (d divider) sharedVerb(before part) (verb phrase, shared bool) {
	for i, p := range slices.Backward(before) {
		if neededVerb(p) && before[i+1:].has(func(q phrase) bool { return d.isPlace(q.meaning) || d.isThing(q.meaning) }) {
			return p, true
		}
	}
	return phrase{}, false
}

// subject returns the counters that a clause without any is about: those that opened the
// sentence, as in "1-Arm moves to 0604 and assaults 0705", or those that a pronoun stands for.
func (d divider) subject(before, clause part) (counters part) {
	isSingle := func(p phrase) bool { return d.single(p).Single }
	last := lastIndex(before, isSingle)
	if last < 0 {
		return nil
	}
	first := last
	for first > 0 && isSingle(before[first-1]) {
		first--
	}
	opensClause := (first == 0 || before[first].gap >= comma) && before[last+1:].has(neededVerb)
	refers := before[len(before)-1].refers || clause.has(func(p phrase) bool { return p.refers })
	if !opensClause && !refers {
		return nil
	}
	return slices.Clone(before[first : last+1])
}

// fitAll returns a clause's readings in every form, the cheapest first.
func (d divider) fitAll(clause part, extra int) (found []reading) {
	if len(clause) > mostPhrases || !d.spend(len(d.forms)) {
		return nil
	}
	for _, f := range d.forms {
		cost, possible := d.verbCost(f, clause)
		if !possible || !d.mayOrder(f.verb) {
			continue
		}
		fit := fitter{reader: d.reader, form: f, phrases: clause, gaps: d.gaps(f, clause)}
		readings := fit.fits()
		if several, ok := fit.oneOrderEach(); ok {
			readings = append(readings, several)
		}
		for _, r := range readings {
			r.cost += cost + extra
			found = append(found, r)
		}
	}
	slices.SortStableFunc(found, cheapestFirst)
	return found
}

// verbCost says how well a form's verb suits a clause, if it does at all.
func (d divider) verbCost(f *form, clause part) (cost int, possible bool) {
	rank := -1
	for _, p := range clause {
		switch {
		case slices.Contains(p.verbs, f.verb) && p.needed():
			rank = max(rank, d.rank(f.verb, p))
		case neededVerb(p) && !p.fills(f.slots):
			return 0, false
		}
	}
	if rank < 0 {
		// No word is the verb outright. A word such as "send" may be, or the question says which.
		var likely []string
		for _, p := range clause {
			if !p.needed() {
				likely = union(likely, p.verbs)
			}
		}
		likely = union(d.openFirst(likely), d.bareVerbs())
		rank = slices.Index(likely, f.verb)
		if rank < 0 {
			return 0, false
		}
		const equallyUnlikely = 2
		rank = min(rank, equallyUnlikely) + boolInt(clause.has(neededVerb))
	}
	return rank * costOtherVerb, true
}

// rank returns how far down a phrase's verbs this one is.
func (d divider) rank(verb string, p phrase) int {
	if d.Check == nil {
		// With no position to rule a verb out, none is preferred but the one that was typed.
		return boolInt(key(p.typed) != verb)
	}
	return max(0, slices.Index(d.openFirst(p.verbs), verb))
}

// gaps returns the terms that a clause may leave out. Without a verb it is too slight to
// leave out a place or a counter, or a name alone on a line could be played.
func (d divider) gaps(f *form, clause part) []string {
	if d.lenient {
		return slices.DeleteFunc(slices.Clone(f.slots), func(term string) bool {
			_, isTerm := d.terms[term]
			return !isTerm && term != countTerm || clause.has(func(p phrase) bool { return p.value(term) != "" })
		})
	}
	hasVerb := clause.has(phrase.verb)
	return slices.DeleteFunc(slices.Clone(d.Orders[f.verb].Omit), func(term string) bool {
		words := d.terms[term].Words
		isName := d.terms[term].Shape != nil
		return isName && !hasVerb || len(words) != 1 && d.Check == nil
	})
}

func (p phrase) verb() bool { return p.isVerb() }

// oneOrderEach reads a clause as one order for each thing in its list, with all else the same:
// "4 TAC and 1 EW to air superiority". Counters that stand together stay together, if they can.
func (f *fitter) oneOrderEach() (several reading, ok bool) {
	kinds := []func(phrase) bool{
		func(p phrase) bool { return p.counts || p.needed() && f.isThing(p.meaning) },
		func(p phrase) bool { return p.needed() && f.isPlace(p.meaning) && !isStrong(p.marker) },
		func(p phrase) bool { return f.describesItem(p) && !f.isPlace(p.meaning) && p.fills(f.form.slots) },
	}
	for kind, isListed := range kinds {
		first := slices.IndexFunc(f.phrases, isListed)
		// The same things can go to several places only if it is said of each.
		if first < 0 || kind > 0 && slices.ContainsFunc(f.phrases, kinds[0]) && !slices.ContainsFunc(f.phrases, saidOfEach) {
			continue
		}
		end := first
		for end < len(f.phrases) && isListed(f.phrases[end]) {
			end++
		}
		// A thing that comes later belongs to the list if it is said to go with it.
		list := slices.Clone(f.phrases[first:end])
		var after []phrase
		for _, p := range f.phrases[end:] {
			if isListed(p) && p.marker == "with" {
				p.item = list[0].item
				list = append(list, p)
			} else {
				after = append(after, p)
			}
		}
		if slices.ContainsFunc(after, isListed) {
			continue
		}
		for _, byPlace := range []bool{true, false} {
			if groups := f.groups(list, byPlace); len(groups) > 1 {
				if several, ok := f.fitEach(groups, f.phrases[:first], after); ok {
					return several, true
				}
			}
		}
	}
	return several, false
}

func saidOfEach(p phrase) bool { return p.each }

func (f *fitter) groups(list []phrase, byPlace bool) (groups []part) {
	for i, p := range list {
		joins := -1
		if i > 0 && (list[i-1].counts || p.gap < comma && !f.isThing(p.meaning) && !p.counts) {
			joins = len(groups) - 1
		} else if at := f.single(p).At; byPlace && at != "" {
			joins = slices.IndexFunc(groups, func(g part) bool { return f.single(g[0]).At == at })
		}
		if joins < 0 {
			groups = append(groups, part{p})
		} else {
			groups[joins] = append(groups[joins], p)
		}
	}
	return groups
}

func (f *fitter) fitEach(groups []part, before, after []phrase) (several reading, ok bool) {
	for _, group := range groups {
		one := *f
		one.phrases = slices.Concat(before, group, after)
		readings := one.fits()
		slices.SortStableFunc(readings, cheapestFirst)
		if len(readings) == 0 || len(readings) > 1 && readings[0].cost == readings[1].cost {
			return several, false
		}
		several = several.plus(readings[0])
		several.cost = readings[0].cost + costSeveral
	}
	return several, true
}
