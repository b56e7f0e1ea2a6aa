package loose

import (
	"slices"
	"strings"
)

// This file reads the words that open a sharing-out: "Of my own six, three fly ..." or "NATO: 2 to ...".

// withSharesHeaded rewrites each such opening as one type and a colon, which later numbers then take.
func (r *reader) withSharesHeaded(list part) part {
	for start := 0; start < len(list); start++ {
		if start > 0 && list[start].gap < comma {
			continue
		}
		heading := list[start:].leadingRun(func(p phrase) bool { return !r.describesItem(p) || p.value(classTerm) != "" })
		shares := list[start+len(heading):]
		verbs := shares.leadingRun(func(p phrase) bool { return p.isVerb() && !p.needed() })
		isHeading := heading.at(0).isMarked("of", "for") || shares.at(0).gap == colon
		if len(heading) == 0 || !isHeading || shares.at(0).gap < colon || !shares.at(len(verbs)).isNumber() {
			continue
		}
		kind, found := r.typeOfHeading(heading, r.verbsAt(list, start))
		if !found {
			continue
		}
		kind.gap = heading[0].gap
		list = slices.Concat(list[:start], part{kind}, shares[len(verbs):])
		list[start+1].gap = colon
	}
	return list
}

// typeOfHeading returns the type that a heading names, or the only one that its class and number fit.
func (r *reader) typeOfHeading(heading part, verbs []string) (kind phrase, found bool) {
	if things := only(heading, r.isThing); len(things) > 0 || len(verbs) == 0 {
		return things.at(0), len(things) == 1 && r.isOwnType(things[0])
	}
	class := heading.at(heading.index(func(p phrase) bool { return p.value(classTerm) != "" })).value(classTerm)
	total := heading.at(heading.index(phrase.isNumber)).number()
	if class == "" && heading[0].marker != "of" {
		return kind, false // "Two raids: ..." counts something else
	}
	fitting := only(r.Known, func(n Name) bool {
		theirClass, _, hasClass := strings.Cut(n.Value, " ")
		isOfClass := hasClass && theirClass == class || !hasClass && class == ""
		has := n.Counts[verbs[0]]
		return isOfClass && !n.Single && has > 0 && (has == total || total == 0 && class != "")
	})
	if len(fitting) != 1 {
		return kind, false
	}
	return phrase{meaning: fitting[0].meaning(), typed: heading.String()}, true
}
