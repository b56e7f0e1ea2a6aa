package loose

import (
	"slices"
	"strings"
)

// underHeadings applies each heading to the list below it. Under "Moves:", each line gets the
// verb. Under "Strike Olenya with:", the lines make one sentence.
func (r *reader) underHeadings(list []*statement) (applied []*statement) {
	var heading *statement
	for i, s := range list {
		hasLineBelow := i+1 < len(list) && list[i+1].piece.Line != s.piece.Line
		isItem := heading != nil && s.exact == nil && s.sentence.has(phrase.needed)
		switch {
		case hasLineBelow && s.isHeading():
			heading = s
		case heading != nil && heading.namesOccasion() && (isItem || s.exact != nil):
			s.doubtAround = doubtf("This stands under %q, so it may not be meant for now.", heading.typed())
		case !isItem:
		case applied[len(applied)-1] == heading && heading.isCompletedBy(s):
			heading.absorb(s)
			continue
		default:
			heading.lendTo(s)
		}
		applied = append(applied, s)
	}
	return applied
}

func (s *statement) isHeading() bool {
	endsInColon := strings.HasSuffix(strings.TrimRight(s.piece.Raw, "*_ "), ":")
	return s.exact == nil && (endsInColon || len(s.sentence) == 1 && s.sentence.is(occasion))
}

// namesOccasion reports whether a heading says when its orders hold: "Tomorrow:", or "If that works:".
func (s *statement) namesOccasion() bool {
	return s.sentence.is(otherTurn|occasion) || s.sentence.hasPreposition("if") || s.sentence.hasPreposition("unless")
}

func (s *statement) isCompletedBy(item *statement) bool {
	hasRoom := len(s.sentence) < longestSentence
	return hasRoom && s.sentence.has(phrase.isGameNoun) && !item.sentence.has(phrase.isOrderVerb)
}

// lendTo lets an item use its heading's words, if it has any need of them.
func (s *statement) lendTo(item *statement) {
	itemHasVerb := item.sentence.has(phrase.isOrderVerb)
	if !s.sentence.has(phrase.ofTheGame) || itemHasVerb && s.sentence.has(phrase.isOrderVerb) {
		return
	}
	item.heading = s.sentence
	if itemHasVerb || !s.whole || !s.sentence.has(phrase.isGameNoun) {
		s.takenOver = true
	}
}

// absorb adds another statement's words to the end of this one.
func (s *statement) absorb(next *statement) {
	more := slices.Clone(next.sentence)
	more[0].gap = comma
	if strings.HasSuffix(s.piece.Raw, ":") {
		more[0].gap = colon
	}
	s.sentence = slices.Concat(s.sentence, more)
	if next.piece.Raw != s.piece.Raw {
		s.piece.Raw += " " + next.piece.Raw
	}
	s.whole = s.whole && next.whole
}
