package loose

import (
	"math/bits"
	"slices"
	"strings"
)

// What each departure from the exact form costs. Of the legal readings, the cheapest is taken.
const (
	costOutOfOrder  = 1
	costLeftOut     = 3 // a harmless word that the form has a slot for
	costOtherMarker = 3
	costScattered   = 3
	costGap         = 3 // a slot that is filled with its one legal value
	costOtherVerb   = 8 // for each place down the list of what a verb can mean
	costClause      = 7
	costSeveral     = 8 // one order for each thing in a list
	costDoubt       = 12
)

// A partial is a form that is filled in up to some point.
type partial struct {
	words []string
	used  uint64   // a bit for each phrase
	slots []filled // in the order filled
	cost  int
	last  int // the phrase that was used last

	markers []string // what the pattern has put before the next slot
	item    int      // the only item whose phrases may be used, or anyItem
	inList  bool
	// inCountedList says that the list's items start with a count, so that their other words may repeat.
	inCountedList bool
}

const anyItem = -1

// filled says which phrase has filled a slot.
type filled struct {
	sense
	phrase int
	inList bool
}

func (p partial) isUsed(i int) bool { return p.used&(1<<i) != 0 }

func (p partial) has(x sense) bool {
	return slices.ContainsFunc(p.slots, func(s filled) bool { return s.sense == x })
}

// mostPhrases is how many a partial has bits for.
const mostPhrases = 64

// A fitter fits one clause into one form.
type fitter struct {
	*reader
	form    *form
	phrases []phrase
	// gaps lists the terms that may be left out.
	gaps []string
}

// gapMark starts a word that stands for a term which was left out.
const gapMark = "?"

func (s sequence) fit(f *fitter, start partial) []partial {
	ways := []partial{start}
	for _, n := range s {
		var next []partial
		for _, way := range ways {
			next = append(next, n.fit(f, way)...)
		}
		ways = next
	}
	return ways
}

func (c choice) fit(f *fitter, start partial) (ways []partial) {
	for _, n := range c {
		ways = append(ways, n.fit(f, start)...)
	}
	return ways
}

func (w smallWords) fit(_ *fitter, p partial) []partial {
	if w.written != "" {
		p.words = append(slices.Clip(p.words), w.written)
	}
	if len(p.markers) > 0 && slices.Equal(w.markers, []string{""}) {
		return []partial{p} // filler does not make the preposition before it optional
	}
	p.markers = slices.Concat(p.markers, w.markers)
	return []partial{p}
}

func (s slot) fit(f *fitter, start partial) (ways []partial) {
	if !f.spend(1 + len(f.phrases)/8) {
		return nil
	}
	var passedOver []string
	for i, p := range f.phrases {
		if start.isUsed(i) || p.value(s.name) == "" || start.item != anyItem && p.item != start.item {
			continue
		}
		cost, accepted := f.accepts(s, start, p)
		// Of two places with the same preposition, the first is for the first slot.
		if !accepted || !p.isNumber() && slices.Contains(passedOver, p.marker) {
			continue
		}
		passedOver = append(passedOver, p.marker)
		for _, x := range p.senses {
			isWord := s.fixed || len(f.terms[s.name].Words) > 0 && !f.isThing(p.meaning)
			if start.has(x) && (isWord && !start.inCountedList || f.singles[x].Single) {
				continue // it is said twice, as in "open plain"
			}
			if only := f.singles[x].Only; x.term == s.name && (only == nil || slices.Contains(only, f.form.verb)) {
				ways = append(ways, start.with(x, i, cost))
			}
		}
	}
	if slices.Contains(f.gaps, s.name) {
		start.words = append(slices.Clip(start.words), gapMark+s.name)
		start.cost += costGap
		if len(f.terms[s.name].Words) != 1 {
			start.markers = nil
		}
		ways = append(ways, start)
	}
	return ways
}

func (p partial) with(x sense, phrase, cost int) partial {
	p.words = append(slices.Clip(p.words), x.value)
	p.slots = append(slices.Clip(p.slots), filled{sense: x, phrase: phrase, inList: p.inList})
	p.used |= 1 << phrase
	p.cost += cost
	if phrase < p.last {
		p.cost += costOutOfOrder
	}
	p.last = phrase
	p.markers = nil
	return p
}

// accepts reports whether a phrase's preposition suits a slot, and at what cost.
func (f *fitter) accepts(s slot, at partial, p phrase) (cost int, ok bool) {
	if p.counts && s.name != countTerm && s.name != "all" {
		return 0, false
	}
	if slices.Contains(at.markers, "from") && f.isPlace(p.meaning) && !p.needed() && (p.marker == "" || p.marker == "for") {
		return 0, false // "the carrier" is where a flight starts only if that is said
	}
	if s.fixed || slices.Contains(at.markers, p.marker) || slices.Contains(f.Markers[s.name], p.marker) {
		return 0, true
	}
	strongSlot := len(at.markers) > 0 && !slices.ContainsFunc(at.markers, func(m string) bool { return !isStrong(m) })
	switch {
	case p.marker == "from" && f.Orders[f.form.verb].Ranks && !f.isPlace(p.meaning):
		return 0, true // "take the loss from the TAC"
	case isStrong(p.marker):
		return 0, false
	case strongSlot:
		// "The F-14s at Nimitz" says where they fly from.
		return costOtherMarker, slices.Contains(at.markers, "from") && p.marker != "to"
	case slices.Contains(f.Things, s.name):
		// A list of things is nobody's destination, but a ranking may be written with arrows.
		return 0, p.marker != "after" && (p.marker != "to" || f.Orders[f.form.verb].Ranks)
	case p.marker == "to" && s.name == "origin":
		return 0, false
	}
	return 0, true
}

// fit takes one item after another, for as long as some phrase can start one.
func (r repetition) fit(f *fitter, start partial) (done []partial) {
	open := []partial{start}
	for len(open) > 0 {
		way := open[0]
		open = open[1:]
		longer := r.nextItem(f, start, way)
		open = append(open, longer...)
		if longer == nil && way.used != start.used {
			way.markers = nil
			way.item = start.item
			way.inList = false
			way.inCountedList = false
			done = append(done, way)
		}
	}
	return done
}

// nextItem adds the item that uses the earliest phrase, and as many others as it can.
func (r repetition) nextItem(f *fitter, start, way partial) []partial {
	isFirst := way.used == start.used
	way.markers = start.markers
	way.inList = true
	way.inCountedList = r.hasParts()
	if !isFirst && slices.Contains(f.Things, way.slots[len(start.slots)].term) || !isFirst && r.hasParts() {
		way.words = append(slices.Clip(way.words), ",")
	}
	severalThings := count(f.phrases, func(p phrase) bool { return f.isThing(p.meaning) }) > 1 ||
		r.hasParts() && count(f.phrases, phrase.number) > 1
	for i, p := range f.phrases {
		// A route is an unbroken run, or the way home would be added to the way out.
		if way.isUsed(i) || !isFirst && slices.Contains(start.markers, "via") && i != way.last+1 {
			continue
		}
		if severalThings {
			way.item = p.item
		}
		items := slices.DeleteFunc(r.item.fit(f, way), func(item partial) bool { return !item.isUsed(i) })
		if len(items) > 0 {
			size := func(item partial) int { return bits.OnesCount64(item.used) }
			most := size(slices.MaxFunc(items, func(a, b partial) int { return size(a) - size(b) }))
			return slices.DeleteFunc(items, func(item partial) bool { return size(item) < most })
		}
	}
	return nil
}

// hasParts reports whether an item may start with a count, so that commas should keep the items apart.
func (r repetition) hasParts() bool { return startsWithCount(r.item) }

func startsWithCount(n node) bool {
	switch n := n.(type) {
	case slot:
		return n.name == countTerm
	case sequence:
		return len(n) > 0 && startsWithCount(n[0])
	case choice:
		return slices.ContainsFunc(n, startsWithCount)
	}
	return false
}

// fits returns every way in which the form takes the whole clause.
func (f *fitter) fits() (found []reading) {
	var seen [][]filled
	ways := f.form.pattern.fit(f, partial{words: []string{f.form.verb}, item: anyItem})
	slices.SortStableFunc(ways, func(a, b partial) int { return a.cost - b.cost })
	for _, way := range ways {
		leftOver, complete := f.leftOver(way)
		if !f.spend(len(f.phrases)) || !complete {
			continue
		}
		// The same phrases in the same slots are the same order, however it is written.
		slots := slices.SortedFunc(slices.Values(way.slots), func(a, b filled) int { return a.phrase - b.phrase })
		text := strings.ReplaceAll(strings.Join(way.words, " "), " ,", ",")
		for _, word := range slices.Sorted(slices.Values(way.words)) {
			if strings.HasPrefix(word, gapMark) {
				slots = append(slots, filled{sense: sense{term: word}})
			}
		}
		repeats := slices.ContainsFunc(seen, func(other []filled) bool { return slices.Equal(other, slots) })
		if f.headsOneItemOnly(way) || repeats {
			continue
		}
		seen = append(seen, slots)

		text = f.withLeaderFirst(text, way)
		r := reading{orders: []string{text}, cost: way.cost + leftOver}
		if stray, scattered := f.strayThing(way); scattered && stray.marker == "with" {
			r.cost += costScattered
		} else if scattered {
			r.cost += costDoubt
			r.doubt = doubtf("%q is taken to belong to the order before it.", stray.typed)
		}
		found = append(found, r)
	}
	return found
}

// withLeaderFirst moves the counter that is said to be on top to the head of its list.
func (f *fitter) withLeaderFirst(text string, way partial) string {
	for _, s := range way.slots {
		leads := slices.ContainsFunc(f.phrases, func(p phrase) bool { return p.leads && p.standsFor(s.value) })
		if leads && strings.Contains(text, ", "+s.value) {
			rest := strings.TrimPrefix(strings.Replace(text, ", "+s.value, "", 1), f.form.verb+" ")
			return f.form.verb + " " + s.value + ", " + rest
		}
	}
	return text
}

// leftOver reports whether every phrase that no slot has taken adds nothing to the order.
func (f *fitter) leftOver(way partial) (cost int, harmless bool) {
	for i, p := range f.phrases {
		hasSlot := p.fills(f.form.slots)
		repeats := slices.ContainsFunc(way.slots, func(s filled) bool {
			sameNumber := p.isNumber() && !slices.ContainsFunc(f.Things, f.form.has)
			return (sameNumber || !p.isNumber() && !f.isThing(p.meaning) || f.singles[s.sense].Single) && p.standsFor(s.value)
		})
		covered := slices.ContainsFunc(way.words, func(word string) bool {
			// A value of two words, such as "nato tac", says more than the order does.
			thing := f.phrases[min(i+boolInt(p.counts), len(f.phrases)-1)]
			return slices.ContainsFunc(thing.senses, func(s sense) bool {
				return slices.Contains(f.Covers[word], s.term) && (!strings.Contains(s.value, " ") || thing.is(filler))
			})
		})
		switch {
		case way.isUsed(i), repeats, covered, f.saysWhereTheyAre(p, way):
		case slices.Contains(p.verbs, f.form.verb) && !f.takesSenseOf(p):
		case !p.needed():
			cost += costLeftOut * boolInt(hasSlot && !p.isName)
		default:
			return 0, false
		}
	}
	return cost, true
}

// takesSenseOf reports whether some form of the verb has a slot for a phrase, which then is more than the verb.
func (f *fitter) takesSenseOf(p phrase) bool {
	return slices.ContainsFunc(p.senses, func(s sense) bool { return f.takes(f.form.verb, s.term) })
}

// saysWhereTheyAre reports whether a place is only where the order's counters stand now.
func (f *fitter) saysWhereTheyAre(p phrase, way partial) bool {
	if !f.isPlace(p.meaning) || p.marker == "to" || p.marker == "via" {
		return false
	}
	return slices.ContainsFunc(way.slots, func(s filled) bool {
		if name, isSingle := f.singles[s.sense]; isSingle {
			return p.standsFor(name.At)
		}
		// On the players' map, Sortie has only their word for it.
		return p.marker == "from" && slices.Contains(f.Things, s.term) && slices.Contains(f.Open[f.form.verb], s.term)
	})
}

// strayThing finds a thing that is parted from the rest of its list by the order's verb or
// place, as 2-Mec is in "1-Arm to 0505, 2-Mec".
func (f *fitter) strayThing(way partial) (stray phrase, found bool) {
	isThing := func(s filled) bool { return slices.Contains(f.Things, s.term) }
	for i, p := range f.phrases {
		isPlace := slices.ContainsFunc(way.slots, func(s filled) bool {
			return s.phrase == i && !s.inList && slices.Contains(f.Places, s.term) && s.term != "origin"
		})
		before := slices.ContainsFunc(way.slots, func(s filled) bool { return isThing(s) && s.phrase < i })
		after := slices.IndexFunc(way.slots, func(s filled) bool { return isThing(s) && s.phrase > i })
		if (isPlace || neededVerb(p) && !way.isUsed(i)) && before && after >= 0 {
			return f.phrases[way.slots[after].phrase], true
		}
	}
	return phrase{}, false
}

// headsOneItemOnly finds a heading that a list's first item has taken for itself, as in "NATO: 2 TAC, 1 EW".
func (f *fitter) headsOneItemOnly(way partial) bool {
	return slices.ContainsFunc(way.slots, func(s filled) bool {
		next := s.phrase + 1
		heads := s.inList && next < len(f.phrases) && f.phrases[next].gap == colon && !slices.Contains(f.Things, s.term)
		things := count(way.slots, func(other filled) bool { return other.term == countTerm })
		return heads && count(way.slots, func(other filled) bool { return other.term == s.term }) < things
	})
}
