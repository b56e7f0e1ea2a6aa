package airwars

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// This file lets a scenario write names as they are printed, such as "Bf 109".

// nameShape fits the name of a place, a card or a unit, as an order writes it.
var nameShape = regexp.MustCompile(`^[a-z0-9][a-z0-9/-]{0,23}$`)

// numberedName fits a unit's name that could be no word, number or square: Hawk-1, 1/JG26, Hawk1, F4F or F104.
const numberedName = `[a-z0-9]+([-/][a-z0-9]+)+|([a-z]{2,}[0-9]|[a-z][0-9]+[a-z]|[a-z][0-9]{3})[a-z0-9]*`

// unitShape fits those, and any word that does not end a list of units.
var unitShape = regexp.MustCompile(`^(` + numberedName + `|` + anyWordBut(keywords()) + `)$`)

// smallWords would make a line of plain words look like an exact order.
const smallWords = `a an the and i me my we us our you your it its they them their this that these those in into off
out up down over away now here there again everything everyone everybody anything nothing both each every rest some any
other others not no please one two three four five six seven eight nine ten eleven twelve`

// keywords returns the words of the orders, which cannot be units' names.
func keywords() []string {
	isNoLetter := func(r rune) bool { return r < 'a' || r > 'z' }
	all := slices.Concat(strings.Fields(smallWords), rules.Keys(kindsOfTarget))
	slots := regexp.MustCompile(`<[a-z]+>`)
	for _, f := range slices.Concat(forms, inquiries) {
		all = append(all, strings.FieldsFunc(slots.ReplaceAllString(f.Pattern, ""), isNoLetter)...)
	}
	for _, t := range wordTerms {
		for _, word := range strings.FieldsFunc(strings.Join(t.Words, " "), isNoLetter) {
			all = append(all, word, word+"s") // a term takes plurals too
		}
	}
	return all
}

// anyWordBut returns a pattern for every word of letters but these. A regular expression cannot say
// "not", so the pattern follows the words letter by letter, and takes whatever leaves them.
func anyWordBut(words []string) string {
	rests := map[rune][]string{}
	for _, word := range words {
		if word != "" {
			rests[rune(word[0])] = append(rests[rune(word[0])], word[1:])
		}
	}
	var ways []string
	var others []rune
	for letter := 'a'; letter <= 'z'; letter++ {
		switch rest := rests[letter]; {
		case rest == nil:
			others = append(others, letter)
		case slices.Contains(rest, ""):
			ways = append(ways, string(letter)+anyWordBut(rest))
		default:
			ways = append(ways, string(letter)+anyWordBut(rest)+"?")
		}
	}
	if others != nil {
		ways = append(ways, "["+string(others)+"][a-z]*")
	}
	return "(?:" + strings.Join(ways, "|") + ")"
}

// sameName reports whether a player's word means the name. Only letters and digits count, and not their case.
func sameName[T ~string](name T, word string) bool {
	const marks = "-/. "
	rest := string(name)
	for {
		rest = strings.TrimLeft(rest, marks)
		word = strings.TrimLeft(word, marks)
		if rest == "" || word == "" {
			return rest == word
		}
		if !strings.EqualFold(rest[:1], word[:1]) {
			return false
		}
		rest = rest[1:]
		word = word[1:]
	}
}

// findName returns the one of the names that a word means.
func findName[T ~string](names []T, word string) (name T, found bool) {
	i := slices.IndexFunc(names, func(name T) bool { return sameName(name, word) })
	if i < 0 {
		return "", false
	}
	return names[i], true
}

// splitKey finds the name in a scenario's key. A name may have dots, so it ends where its own keys begin.
func splitKey(key string) (group, name, rest string) {
	top, below, _ := strings.Cut(key, ".")
	switch top {
	case "places", "types":
	case "units", "cards":
		_, below, _ = strings.Cut(below, ".")
	default:
		return key, "", ""
	}
	end := strings.Index(below, ".effects.")
	if end < 0 {
		end = strings.LastIndex(below, ".")
	}
	if end < 0 {
		return key, "", ""
	}
	return strings.TrimSuffix(key, below), below[:end], below[end:]
}

// respelled returns the values with each name in their keys as the one word that orders and reports use.
func respelled(set values.Set) (values.Set, error) {
	result := maps.Clone(set)
	printedAs := map[string]string{}
	faults := map[string]error{} // one for each name
	for _, key := range set.Keys() {
		group, printed, rest := splitKey(key)
		word, err := oneWord(printed)
		if twin, seen := printedAs[group+word]; err == nil && seen && twin != printed {
			err = fmt.Errorf("orders could not tell this from %q; rename one, or spell both alike", twin)
		}
		if err != nil {
			faults[group+printed] = fmt.Errorf("%s: %s%s: %w", set[key].Where, group, printed, err)
			continue
		}
		printedAs[group+word] = printed
		delete(result, key)
		result[group+word+rest] = set[key]
	}
	var all []error
	for _, name := range rules.Keys(faults) {
		all = append(all, faults[name])
	}
	return result, errors.Join(all...)
}

func oneWord(printed string) (string, error) {
	if printed == "" || nameShape.MatchString(strings.ToLower(printed)) {
		return printed, nil
	}
	return rules.CounterName(printed)
}
