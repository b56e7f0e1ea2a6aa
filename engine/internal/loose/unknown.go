package loose

import (
	"slices"
	"unicode"
)

// mayMatter reports whether an unknown word stands where it could change the order: as its
// verb, as a name, or as a word that takes the order back. Elsewhere it is only colour.
func (r *reader) mayMatter(sentence part, i int) bool {
	p := sentence[i]
	before, after := sentence.around(i)

	// The words that lead up to it, as "with the" in "with the second Guards".
	lead := before[:before.lastIndex(isKnown)+1]
	isNoun := opensNoun(lead.last())
	preposition := lead.at(lead.lastIndex(func(q phrase) bool { return !opensNoun(q) })).preposition

	// In "the brave 1-Arm" it only describes, and in "refuse to attack" it rules the verb.
	nextKnown := after.at(after.index(isKnown))
	describesName := isNoun && (nextKnown.ofTheGame() || nextKnown.is(filler) && !nextKnown.is(copula))
	governsVerb := after.at(0).preposition == "to" && after.at(1).isOrderVerb() && !sentence[:i].has(phrase.needed)
	// In "both jets dogfight, the SSM in reserve", it is all that is said of the jets.
	later := sentence[i+1+len(after):]
	listGoesOn := later.has(phrase.needed) && !later[0].is(freshStart)
	isOwnItem := preposition == "" && !before.hasPreposition("with") && listGoesOn
	isPredicate := isOwnItem && before.has(r.isNeededThing) && !slices.Concat(before, after).has(r.describesItem)

	isProperName := i > 0 && startsWith(p.typed, unicode.IsUpper) && !slices.Concat(before, after).is(courtesy)
	_, mayBeDenied := r.oppositeOf(after.at(after.index(phrase.needed)))

	switch {
	case mayBeDenied && !isNoun: // as in "beyond his zone of control"
		return true
	case p.is(hedge | negation | correction | request | otherTurn | likewise | exception):
		return true
	case p.offTopic && !isNoun, governsVerb:
		return true
	case p.is(someoneElse) && after.has(phrase.needed):
		return true
	case isProperName && r.anyNameMayBePlace():
		return true
	case hasDigit(p.typed):
		isRank := ordinalEnd.MatchString(p.typed) && r.habits(r.verbsAt(sentence, i)).Ranks
		return !isRank
	case isPredicate:
		return true
	case describesName, before.last().isName && r.isPlace(before.last()) && before.at(len(before)-2).is(definite):
		return false // as in "the Southeye radar"
	case slices.Contains([]string{"with", "from", "via", "to", "over"}, preposition):
		// It may be a place or a unit that Sortie does not know.
		return !after.has(phrase.isOrderVerb) || preposition == "with"
	case preposition == "on" && r.Topics[r.Question.Topic].Declines != nil:
		return true // it may be one more of the things that say what is not to be done
	case isNoun || preposition != "":
		return !before.has(phrase.isGameNoun) && !after.has(phrase.isGameNoun) && !r.hasOneBareVerb()
	}
	return r.mayBeVerb(before, after)
}

// mayBeVerb reports whether the words on either side of an unknown one leave room for it to be their verb.
func (r *reader) mayBeVerb(before, after part) bool {
	hasVerb := before.has(phrase.isOrderVerb) || after.has(phrase.isOrderVerb) || before.is(lightVerb)
	// A counter that goes to a place leaves no room for another meaning.
	goes := after.has(r.isSingle) && after.hasPreposition("to")
	return !hasVerb && !goes && !r.hasOneBareVerb()
}

func isKnown(p phrase) bool { return !p.unknown() }

func opensNoun(p phrase) bool { return p.is(determiner) || p.isNumber() }
