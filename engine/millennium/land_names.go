package millennium

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// This file is how a counter's printed name is written in orders and reports. One with a number in
// it is a single word, such as 6-Mtn-Div or XV-Corps. Any other could be a word of the order that
// it stands in, so it has double quotes: "Guards".

// A unitID is a counter's written name in lower case, as orders give it.
type unitID string

const (
	nameWithDigit   = `([a-z0-9][a-z0-9/-]*)?([0-9][/-]*[a-z]|[a-z][/-]*[0-9])[a-z0-9/-]*`
	nameWithNumeral = `([a-z]+[/-])*([ivxl]+[/-][a-z]+|[a-z]+[/-][ivxl]+)([/-][a-z]+)*`
	nameInQuotes    = `"[^"]+"`
)

var (
	unitShape      = regexp.MustCompile(`^(` + nameWithDigit + `|` + nameWithNumeral + `|` + nameInQuotes + `)$`)
	shortNameShape = regexp.MustCompile(`^([0-9][0-9-]*[a-z]|[a-z][a-z-]*[0-9])[a-z0-9-]*$`)
)

// isShortName reports whether a name is of the only kind that the first release took, such as 1-Arm.
// Those stand as they are, whatever their hyphens.
func isShortName(printed string) bool {
	const longest = 8
	return len(printed) <= longest && shortNameShape.MatchString(strings.ToLower(printed))
}

// writtenName returns a printed name as orders and reports write it.
func writtenName(printed string) (string, error) {
	if isShortName(printed) {
		return printed, nil
	}
	name, err := rules.CounterName(printed)
	switch {
	case err != nil:
		return "", err
	case hexShape.MatchString(name):
		return "", fmt.Errorf("%q would be taken for a hex: add its type, as in %s Div", printed, name)
	case unitShape.MatchString(strings.ToLower(name)):
		return name, nil
	}
	return `"` + name + `"`, nil
}

// scenarioName returns the written name of a counter in a scenario.
func scenarioName(printed string) (string, error) {
	name, err := writtenName(printed)
	if err == nil && !isShortName(printed) && isOrderWord(strings.ToLower(unquoted(name))) {
		return "", fmt.Errorf("%q is a word of the orders: add the counter's number, as in 1 %s", printed, printed)
	}
	return name, err
}

func isOrderWord(word string) bool {
	inForm := func(f orders.Form) bool {
		return slices.Contains(strings.FieldsFunc(f.Pattern, func(r rune) bool {
			return strings.ContainsRune(" []()|.", r)
		}), word)
	}
	inTerm := func(t orders.Term) bool { return slices.Contains(strings.Split(strings.Join(t.Words, "|"), "|"), word) }
	return slices.ContainsFunc(slices.Concat(forms, inquiries), inForm) || slices.ContainsFunc(terms, inTerm)
}

// nameInOrder returns the written name that a word of the term <unit> gives.
func nameInOrder(word string) (string, error) {
	// An order keeps its capitals only within quotes. Any other name is shown in capitals throughout.
	if word == unquoted(word) {
		word = strings.ToUpper(word)
	}
	return writtenName(unquoted(word))
}

func unquoted(name string) string { return strings.Trim(name, `"`) }

func idOf(name string) unitID { return unitID(strings.ToLower(name)) }

// idInOrder returns the counter that a word of the term <unit> means, or "" if it can mean none.
func idInOrder(word string) unitID {
	name, _ := nameInOrder(word)
	return idOf(name)
}

// namesUnit reports whether an order names a unit.
func namesUnit(o orders.Order, id unitID) bool {
	return slices.ContainsFunc(o.Words("unit"), func(word string) bool { return idInOrder(word) == id })
}
