package loose

import (
	"slices"
	"strings"
)

// This file reads answers to a question that lists numbered lines, such as the other side's claims.

// listedResults returns the numbered lines that the question is about, in its order.
func (r *reader) listedResults() []Name {
	listed := only(r.Known, func(n Name) bool { return slices.Contains(n.Terms, resultTerm) && r.isInQuestion(n) })
	slices.SortStableFunc(listed, func(a, b Name) int { return r.placeInQuestion(a) - r.placeInQuestion(b) })
	return listed
}

// withCountedResults gives their numbers to "the first two attacks" and "all 3".
func (r *reader) withCountedResults(sentence part) part {
	at := sentence.index(func(p phrase) bool { return p.isTyped("first", "all") })
	if at < 0 {
		return sentence
	}
	listed := r.listedResults()
	n, end := 1, at+1
	if next := sentence.at(end); next.gap == space {
		// The number may open a longer phrase, which then has the noun too.
		word, noun, _ := strings.Cut(next.typed, " ")
		if number := r.figure(word).with(r.words[key(word)]); number.isNumber() {
			n = number.number()
			end++
			listed, _ = ofKind(listed, noun)
		}
	}
	if some, isKind := ofKind(listed, sentence.at(end).typed); isKind && sentence[end].gap == space {
		listed = some
		end++
	}
	isFirst := sentence[at].isTyped("first") && sentence.at(at-1).is(definite) && n <= len(listed)
	isAll := sentence[at].is(all) && end > at+1 && n == len(listed)
	if n == 0 || !isFirst && !isAll || sentence.at(end).isResult() {
		return sentence
	}

	var results part
	for _, name := range listed[:n] {
		results = append(results, phrase{meaning: name.meaning(), typed: name.Value, gap: comma})
	}
	results[0].gap = sentence[at].gap
	results[n-1].asks = sentence[end-1].asks
	return slices.Concat(sentence[:at], results, sentence[end:])
}

// ofKind returns the lines that a noun such as "attacks" is for or, if it is for none, all of them.
func ofKind(listed []Name, noun string) (some []Name, isKind bool) {
	some = only(listed, func(n Name) bool { return n.Class != "" && n.Class == strings.TrimSuffix(key(noun), "s") })
	if len(some) == 0 {
		return listed, false
	}
	return some, true
}

// leavesResultOpen finds "3.1 is fine" beside a line that no order names, which would be accepted with it.
func (r *reader) leavesResultOpen(s *statement, played account) doubt {
	acceptsSome := func(normal string) bool {
		return verbOf(normal) == r.Topics[r.Question.Topic].Yes && hasDigit(normal)
	}
	for _, result := range r.listedResults() {
		if slices.ContainsFunc(s.verdict.orders, acceptsSome) && !slices.Contains(played.words, result.Value) {
			return doubtf("No order names %s, so that is accepted too.", result.Value)
		}
	}
	return doubt{}
}
