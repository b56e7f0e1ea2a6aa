package loose

import (
	"slices"
	"strconv"
	"strings"
)

// A counter turns descriptions and quantities into the names and numbers that exact orders need.
type counter struct {
	*reader
	bare []string
	// used is what the whole mail names with a number, for "the rest" to leave out.
	used []use
	// narrow takes "the rest" for the rest of the type named last, and not of everything.
	narrow bool

	sentence part
}

// A use is some number of one thing, in an order with one of these verbs.
type use struct {
	value string
	n     int
	verbs []string
}

// everyOne stands for "all" in a use.
const everyOne = 1000

// uses returns what a wording names with a number, or one by one.
func (r *reader) uses(list []phrase, bare []string) (found []use) {
	list = r.regular(list)
	for i, p := range list {
		if !r.isThing(p.meaning) || p.enemy {
			continue
		}
		u := use{n: everyOne, verbs: verbsAt(list, i, bare)}
		if i > 0 && p.gap <= lineEnd {
			if list[i-1].is(rest | theOther) {
				continue
			}
			if n, err := strconv.Atoi(list[i-1].value(countTerm)); err == nil {
				u.n = n
			}
		}
		if p.fills(r.Things) {
			u.value = r.thingValue(p)
			found = append(found, u)
			continue
		}
		for _, member := range p.described {
			u.value = member.Value
			found = append(found, u)
		}
	}
	return found
}

func (r *reader) thingValue(p phrase) string {
	i := slices.IndexFunc(p.senses, func(s sense) bool { return slices.Contains(r.Things, s.term) })
	return p.senses[i].value
}

// regular puts a list in its plainest shape, with each number before its type.
func (r *reader) regular(list []phrase) []phrase {
	return r.withElidedThings(r.withCountsFirst(list))
}

// withCountsFirst turns "TAC x2" and "the SSMs both" round. Of "all 3" and "the other 2", it keeps the number.
func (r *reader) withCountsFirst(list []phrase) (turned []phrase) {
	isCount := func(p phrase) bool { return (p.isNumber() || p.is(quantifier)) && !isStrong(p.marker) }
	for i, p := range list {
		n := len(turned)
		// In "one of the two TACs", the second number is not the order's.
		if n > 0 && p.marker == "of" && p.isNumber() && turned[n-1].isNumber() && p.gap == space {
			continue
		}
		if n == 0 || p.gap != space || !isCount(p) {
			turned = append(turned, p)
			continue
		}
		last := turned[n-1]
		counted := n > 1 && isCount(turned[n-2]) && last.gap == space
		countsNext := i+1 < len(list) && list[i+1].gap == space && r.isThing(list[i+1].meaning) &&
			!(i+2 < len(list) && list[i+2].gap == space && isCount(list[i+2]))
		switch {
		case last.isNumber() && p.is(quantifier) && !p.isNumber(): // "my two remaining"
		case last.is(quantifier) && !last.isNumber():
			p.gap = last.gap
			p.marker = last.marker
			turned[n-1] = p
		case r.isThing(last.meaning) && !r.single(last).Single && p.marker == "" && !countsNext && !counted:
			p.gap = last.gap
			p.marker = last.marker
			last.gap = space
			turned = append(turned[:n-1], p, last)
		default:
			turned = append(turned, p)
		}
	}
	return turned
}

// withElidedThings repeats the type that a later number leaves out: "2 TAC to interdiction and 1 to reserve".
func (r *reader) withElidedThings(list []phrase) (full []phrase) {
	var last phrase
	for i, p := range list {
		if r.isThing(p.meaning) && !r.single(p).Single && !p.enemy && (len(p.described) == 0 || !p.described[0].Single) {
			last = p
		}
		follows := p.gap >= colon || i > 0 && p.marker == "" && r.describesItem(list[i-1]) && !neededVerb(list[i-1])
		hasOwnThing := i+2 < len(list) && list[i+2].gap == space && list[i+2].marker == "" && r.isThing(list[i+2].meaning)
		opensItem := follows && (p.isNumber() || p.is(theOther))
		if !opensItem || !last.ofTheGame() || i+1 == len(list) || list[i+1].gap > colon || !r.describesItem(list[i+1]) || hasOwnThing {
			full = append(full, p)
			continue
		}

		// In "6 TAC: 2 to interdiction", the type was only a heading.
		if n := len(full); p.gap == colon && r.isThing(full[n-1].meaning) {
			heading := n - 1 - boolInt(n > 1 && full[n-1].gap == space && full[n-2].isNumber())
			p.gap = full[heading].gap
			full = full[:heading]
		}
		repeated := last
		repeated.gap = space
		repeated.marker = p.marker
		full = append(full, p, repeated)
	}
	return full
}

// describesItem reports whether a phrase after a number says where those go, and not what they are.
func (r *reader) describesItem(p phrase) bool {
	isWord := slices.ContainsFunc(p.senses, func(s sense) bool { return len(r.terms[s.term].Words) > 1 })
	return !r.isThing(p.meaning) && (r.isPlace(p.meaning) || isWord || neededVerb(p))
}

// resolve returns the wording with every description and quantity worked out, and its items numbered.
func (c counter) resolve(w wording) wording {
	list := c.regular(w.phrases)
	c.sentence = list
	w.phrases = nil
	for i := 0; i < len(list); i++ {
		verbs := c.openFirst(verbsAt(list, i, c.bare))
		var number *phrase
		if c.isCount(list, i) {
			number = &list[i]
			i++
		}
		p := list[i]
		switch {
		case p.enemy && c.isThing(p.meaning) && !c.habits(verbs).Ranks:
			if number != nil {
				p.gap = number.gap
			}
			p.roles |= filler
			p.senses = slices.DeleteFunc(slices.Clone(p.senses), func(s sense) bool { return slices.Contains(c.Things, s.term) })
			p.described = nil
			w.phrases = append(w.phrases, p)
		case len(p.described) > 0:
			w.phrases = append(w.phrases, c.description(number, list[i:], verbs)...)
		case number == nil && c.isAimOf(list, i):
			w.phrases = append(w.phrases, p)
		case p.fills(c.Things):
			w.phrases = append(w.phrases, c.counted(number, p, verbs, hasLooseNumber(list, i))...)
		case p.is(quantifier) && !p.isNumber():
			w.phrases = append(w.phrases, c.everything(p, verbs, w.phrases)...)
		default:
			w.phrases = append(w.phrases, p)
		}
	}
	c.numberItems(w.phrases)
	return w
}

// openFirst returns the verbs that answer the open question or, if none does, all of them.
func (r *reader) openFirst(verbs []string) []string {
	open := slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return !r.answers(verb) })
	if len(open) > 0 {
		return open
	}
	return verbs
}

func (c counter) habits(verbs []string) orderHabits {
	if len(verbs) == 0 {
		return orderHabits{}
	}
	return c.Orders[verbs[0]]
}

// isAimOf reports whether a thing is what the one before it is aimed at: "2 air on the factory".
func (c counter) isAimOf(list []phrase, i int) bool {
	aimed := list[i].marker == "on" || list[i].marker == "at"
	return i > 0 && aimed && list[i].gap < comma && list[i].fills(c.Things) && c.isThing(list[i-1].meaning)
}

// isCount reports whether the phrase at i says how many there are of the next.
func (c counter) isCount(list []phrase, i int) bool {
	p := list[i]
	if i+1 == len(list) || !p.isNumber() && !p.is(quantifier) || isStrong(p.marker) {
		return false
	}
	next := list[i+1]
	governed := next.marker == "" || next.marker == "of" || next.marker == p.marker
	return next.gap <= lineEnd && governed && (c.isThing(next.meaning) || len(next.described) > 0 && !p.isNumber())
}

// hasLooseNumber reports whether a thing's item has a number before some other word, as in "2 NATO divisions".
func hasLooseNumber(list []phrase, i int) bool {
	free := func(p phrase) bool { return (p.isNumber() || p.is(quantifier)) && !isStrong(p.marker) }
	return i > 1 && list[i].gap == space && list[i-1].gap == space && free(list[i-2]) && !list[i-1].isName
}

// available returns how many of a thing the first of the verbs that counts it has to give.
func (c counter) available(value string, verbs []string) (verb string, n int) {
	for _, verb := range verbs {
		// A plain "tac" also finds "nato tac", if there is no other.
		for _, fits := range []func(string, string) bool{strings.EqualFold, strings.HasSuffix} {
			for _, name := range c.Known {
				if n := c.countOf(name, verb); n > 0 && fits(" "+name.Value, " "+value) {
					return verb, n
				}
			}
		}
	}
	return "", 0
}

// countOf returns a name's count for a verb, or for the verb and a fixed word of the sentence, as "strike fleet".
func (c counter) countOf(name Name, verb string) int {
	for _, p := range c.sentence {
		for _, s := range p.senses {
			if n, special := name.Counts[verb+" "+s.term]; special {
				return n
			}
		}
	}
	return name.Counts[verb]
}

// left returns how many of n the mail's other orders leave.
func (c counter) left(value, verb string, n int) int {
	for _, u := range c.used {
		if u.value == value && (verb == "" || slices.Contains(u.verbs, verb)) {
			n -= u.n
		}
	}
	return max(n, 0)
}

// counted returns a thing with its number, which it supplies where the player has left it to be understood.
func (c counter) counted(number *phrase, thing phrase, verbs []string, numberElsewhere bool) []phrase {
	withCount := func(count phrase) []phrase {
		count.counts = true
		thing.marker = count.marker
		thing.gap = space
		return []phrase{count, thing}
	}
	if c.single(thing).Single && number != nil {
		if number.value(countTerm) != "1" {
			thing.doubt = doubtf("%q is taken for just one.", thing.typed)
		}
		thing.gap = number.gap
		thing.marker = number.marker
		return []phrase{thing}
	}
	if number != nil && number.isNumber() {
		return withCount(*number)
	}
	count := phrase{typed: thing.typed, gap: thing.gap, marker: thing.marker}
	if number != nil {
		count = *number
	}
	takesNumber := slices.ContainsFunc(verbs, func(verb string) bool { return c.takes(verb, countTerm) })
	if numberElsewhere || !takesNumber || c.habits(verbs).Ranks || c.single(thing).Single {
		thing.gap = count.gap
		thing.marker = count.marker
		return []phrase{thing}
	}

	value := c.thingValue(thing)
	verb, n := c.available(value, verbs)
	switch {
	case number == nil && verb == "" && !c.countsAll(verbs):
		if thing.plural {
			thing.doubt = doubtf("No number is given for %q.", thing.typed)
		}
		return []phrase{thing}
	case number == nil && n != 1 && !thing.plural && !thing.definite && !c.habits(verbs).TakesAll:
		count.doubt = doubtf("No number is given for %q, so it is taken for all of them.", thing.typed)
	case count.is(rest | theOther):
		n = c.left(value, verb, n)
	}
	count.meaning = c.allOf(n, verbs, count.is(rest|theOther))
	return withCount(count)
}

func (l *Language) countsAll(verbs []string) bool {
	return slices.ContainsFunc(l.forms, func(f *form) bool { return f.allCounts && slices.Contains(verbs, f.verb) })
}

// allOf returns the word all if the order has it, and otherwise the number.
func (c counter) allOf(n int, verbs []string, isRest bool) meaning {
	if n > 0 && (isRest || !c.countsAll(verbs)) {
		return c.figure(strconv.Itoa(n))
	}
	return meaning{senses: []sense{{term: "all", value: "all"}}}
}

// description turns "the Herons" into each of them, and "my HQ" into a choice among those that fit.
func (c counter) description(number *phrase, from []phrase, verbs []string) []phrase {
	p := from[0]
	head := p
	if number != nil {
		head = *number
	}
	members := c.members(p, head, from[1:], verbs)
	if len(members) == 0 {
		return nil // it is the enemy's, and only says what the order is for
	}
	isOwnWord := len(verbs) > 0 && slices.ContainsFunc(p.senses, func(s sense) bool {
		return slices.Contains(c.Things, s.term) && c.takes(verbs[0], s.term)
	})
	p.described = nil
	if isOwnWord && (c.habits(verbs).Ranks || !members[0].Single) {
		return c.counted(number, p, verbs, false)
	}

	n, _ := strconv.Atoi(head.value(countTerm)) // 0 if there is none
	switch {
	case members[0].Single && n > 1 && n != len(members):
		// There is no telling which are meant. The sense fits no slot, so it cannot be overlooked.
		p.meaning = meaning{senses: []sense{{term: "which", value: p.typed}}}
		return []phrase{p}
	case p.is(filler) && number == nil && !p.plural && members[0].Single:
		return []phrase{p} // as in "the Aces card"
	case n == 0 && (head.is(quantifier) || p.plural) && (!p.is(filler) || number != nil || p.definite), members[0].Single && n > 1:
		return c.each(members, head, verbs)
	}

	for _, member := range members {
		p.meaning = p.with(member.meaning())
	}
	if members[0].Single || !c.isThing(p.meaning) || len(members) > 1 && number == nil {
		p.gap = head.gap
		p.marker = head.marker
		return []phrase{p}
	}
	return c.counted(number, p, verbs, false)
}

// each returns a phrase for every member of a description, with the count that the head gives.
func (c counter) each(members []Name, head phrase, verbs []string) (list []phrase) {
	for i, member := range members {
		one := phrase{meaning: member.meaning(), typed: head.typed, gap: comma, marker: head.marker, plural: true}
		if i == 0 {
			one.gap = head.gap
		}
		switch {
		case !c.isThing(one.meaning):
			list = append(list, one)
		case head.is(rest | theOther):
			head.gap = one.gap
			list = append(list, c.counted(&head, one, verbs, false)...)
		default:
			list = append(list, c.counted(nil, one, verbs, false)...)
		}
	}
	return list
}

// members returns those that a description is meant for: the ones that the verb can take,
// that the question lists, at the place that follows, and not named elsewhere if it is "the other".
func (c counter) members(p, head phrase, later []phrase, verbs []string) []Name {
	members := p.described
	narrow := func(keep func(Name) bool) {
		if kept := slices.DeleteFunc(slices.Clone(members), func(n Name) bool { return !keep(n) }); len(kept) > 0 {
			members = kept
		}
	}
	narrow(func(n Name) bool { return len(verbs) > 0 && c.takes(verbs[0], n.Terms...) })
	narrow(func(n Name) bool { return len(verbs) > 0 && n.Counts[verbs[0]] > 0 })
	narrow(func(n Name) bool { return strings.Contains(strings.ToLower(c.Question.Text), n.Value) })
	if len(later) > 0 && later[0].gap <= comma && c.isPlace(later[0].meaning) {
		goesElsewhere := slices.ContainsFunc(later[1:], func(q phrase) bool { return c.isPlace(q.meaning) })
		if later[0].marker == "from" || goesElsewhere && later[0].marker != "to" {
			narrow(func(n Name) bool { return later[0].standsFor(n.At) })
		}
	}
	if head.enemy && !c.isThing(p.meaning) {
		members = slices.DeleteFunc(slices.Clone(members), func(n Name) bool { return slices.Contains(n.Terms, "origin") })
	}
	if head.is(rest | theOther) {
		narrow(func(n Name) bool { return c.left(n.Value, "", 1) > 0 })
	}
	return members
}

// everything works out "all" or "the rest" where no type follows.
func (c counter) everything(p phrase, verbs []string, before []phrase) []phrase {
	if len(verbs) == 0 {
		return []phrase{p}
	}
	if c.habits(verbs).AllByDefault || c.habits(verbs).Ranks {
		p.roles |= filler
	}
	p.senses = union(p.senses, []sense{{term: "all", value: "all"}})
	if p.is(filler) {
		return []phrase{p}
	}

	// In "all I have: 4 SU-24 and 7 TU-22M", the list says what that is.
	if p.is(all) && c.sentence.has(func(q phrase) bool { return q.needed() && c.isThing(q.meaning) }) && count(c.sentence, c.describesItem) < 3 {
		return nil
	}

	only := ""
	for _, q := range before {
		if (c.narrow || p.is(theOther)) && q.fills(c.Things) && !c.single(q).Single {
			only = c.thingValue(q)
		}
	}
	var each []phrase
	for _, name := range c.Known {
		n := c.countOf(name, verbs[0])
		if p.is(rest | theOther) {
			n = c.left(name.Value, verbs[0], n)
		}
		if n == 0 || only != "" && name.Value != only {
			continue
		}
		thing := phrase{meaning: name.meaning(), typed: p.typed, gap: comma, marker: p.marker}
		if each == nil {
			thing.gap = p.gap
		}
		if name.Single {
			each = append(each, thing)
			continue
		}
		count := phrase{meaning: c.figure(strconv.Itoa(n)), typed: p.typed, gap: thing.gap, marker: p.marker}
		each = append(each, c.counted(&count, thing, verbs, false)...)
	}
	if each == nil {
		return []phrase{p}
	}
	return each
}

// numberItems gives the same number to the phrases that belong together in a list.
// An item ends at a comma, and holds at most one thing.
func (c counter) numberItems(list []phrase) {
	item := 0
	hasThing := false
	for i, p := range list {
		startsThing := p.counts || c.isThing(p.meaning) && p.needed() && (i == 0 || !list[i-1].counts) && !c.isAimOf(list, i)
		countsAgain := p.isNumber() && i > 1 && list[i-2].isNumber() && c.describesItem(list[i-1])
		// A place alone after a thing, as in "4 F-16 (Banak)", says where that is.
		locates := p.gap == comma && hasThing && c.isPlace(p.meaning) && p.marker != "to" && (i+1 == len(list) || list[i+1].gap >= comma)
		if p.gap >= comma && !locates || startsThing && hasThing || countsAgain {
			item++
			hasThing = false
		}
		hasThing = hasThing || startsThing
		list[i].item = item
	}
}
