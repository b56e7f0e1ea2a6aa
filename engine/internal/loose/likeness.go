package loose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/sortie/sortie/engine/internal/choice"
)

// This file fills in a question's choices so that they are as like a refused line as they can be.

// How like the line a word is. An unsaid word counts against its order.
const (
	likenessOfSaid   = 100
	likenessOfNear   = 60 // the most, for a neighbouring place, a close number or a slip
	likenessOfUnsaid = -10
)

// A likeness judges words by one line.
type likeness struct {
	*Language
	line part
	near []string // the places around those that it names, the nearest first
}

// A candidate is an order or the start of one, and how like the line it is.
type candidate struct {
	text      string
	likeness  int
	invented  int  // how many of its words are like none of the line
	unmatched part // the phrases of the line that it has no word for
}

func likestFirst(a, b candidate) int { return b.likeness - a.likeness }

// closestChoices returns orders with the line's verb or, if it has none, the question's own. The likest come first.
func (r *reader) closestChoices(choices []choice.Choice, line part) (normal []string) {
	verbs := r.bareVerbs
	if verb := line.index(phrase.isOrderVerb); verb >= 0 {
		verbs = line[verb].verbs
		if line[verb].ownVerb {
			verbs = verbs[:1]
		}
	} else if line.has(phrase.isOffTopic) || !line.has(phrase.isGameNoun) {
		return nil
	}
	like := likeness{Language: r.Language, line: only(line, phrase.matters)}
	for _, p := range only(line, r.isPlace) {
		if r.Near != nil {
			like.near = append(like.near, r.Near(p.senses[0].value)...)
		}
	}

	var found []candidate
	for _, c := range choices {
		if rank := slices.Index(verbs, c.Verb()); rank >= 0 && r.spend(sizeOf(c)) {
			for _, order := range like.fill(c) {
				order.likeness += rank * likenessOfUnsaid
				found = append(found, order)
			}
		}
	}
	slices.SortStableFunc(found, likestFirst)
	for _, order := range found {
		// One that keeps a word less of the line than the best is no help.
		if order.likeness > found[0].likeness-likenessOfNear {
			normal = append(normal, order.text)
		}
	}
	return normal
}

func sizeOf(c choice.Choice) (options int) {
	for _, p := range c {
		options += len(p.Options)
	}
	return options
}

// fill returns the few orders of a choice that are likest the line.
func (l likeness) fill(c choice.Choice) []candidate {
	best := []candidate{{unmatched: l.line}}
	for _, p := range c {
		var longer []candidate
		for _, start := range best {
			longer = append(longer, l.fillPart(start, p)...)
		}
		slices.SortStableFunc(longer, likestFirst)
		best = atMost(longer, mostSuggestions)
	}
	return best
}

// fillPart returns the ways to go on with an order. It takes no option unasked that it could do without.
func (l likeness) fillPart(start candidate, p choice.Part) (ways []candidate) {
	options := p.Options
	if p.Open {
		for _, said := range only(l.line, func(q phrase) bool { return q.value(p.Term) != "" }) {
			options = append(slices.Clip(options), said.value(p.Term))
		}
	}
	isAskedFor := func(way candidate) bool {
		return way.invented == start.invented && way.likeness > start.likeness+likenessOfNear
	}
	all := start
	separator := " "
	for _, option := range options {
		way := l.extend(start, " ", option)
		if isAskedFor(way) || !p.Optional {
			ways = append(ways, way)
		}
		if isAskedFor(way) && p.Several {
			all = l.extend(all, separator, option)
			separator = ", "
		}
	}
	if all.text != start.text || ways == nil && p.Optional {
		return []candidate{all}
	}
	return ways
}

// extend adds words to an order. Each phrase of the line can account for one of them.
func (l likeness) extend(order candidate, separator, words string) candidate {
	order.text = strings.TrimSpace(order.text + separator + words)
	for word := range strings.FieldsSeq(strings.ReplaceAll(words, ",", " ")) {
		known := l.words[key(word)]
		isSaid := func(p phrase) bool {
			return p.couldBe(word) || p.isTyped(key(word)) || slices.ContainsFunc(known.senses, p.hasSense)
		}
		at := order.unmatched.index(isSaid)
		switch nearness := l.nearness(word, order.unmatched); {
		case at >= 0:
			order.likeness += likenessOfSaid
			order.unmatched = slices.Concat(order.unmatched[:at], order.unmatched[at+1:])
		case nearness > 0:
			order.likeness += nearness
		case known.preposition == "":
			order.likeness += likenessOfUnsaid
			order.invented++
		}
	}
	return order
}

// nearness says how like a word is to a place, a number or an unknown word of the line.
func (l likeness) nearness(word string, line part) (best int) {
	if at := slices.Index(l.near, word); at >= 0 {
		best = likenessOfNear - at
	}
	n, err := strconv.Atoi(word)
	for _, p := range line {
		switch {
		case p.isNumber() && err == nil:
			best = max(best, likenessOfNear-max(n-p.number(), p.number()-n))
		case p.unknown():
			const perLetter = 20
			best = max(best, likenessOfNear-perLetter*levenshtein.ComputeDistance(key(word), key(p.typed)))
		}
	}
	return best
}
