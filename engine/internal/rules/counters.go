package rules

import (
	"fmt"
	"regexp"
	"strings"
)

// longestCounterName keeps a name within a line of a report on a phone.
const longestCounterName = 24

// CounterShape fits a counter's name in an order's normal form. It fits most other words too,
// so a ruleset's term leaves out its own keywords, hexes and squares.
var CounterShape = regexp.MustCompile(`^[a-z0-9]+([-/][a-z0-9]+)*$`)

// CounterName returns the name printed on a counter as the one word that orders and reports use.
// It keeps the capitals: "6 Mtn. Div" is 6-Mtn-Div.
func CounterName(printed string) (string, error) {
	words := strings.FieldsFunc(printed, func(r rune) bool { return strings.ContainsRune(" .-", r) })
	name := strings.NewReplacer("-/-", "/", "-/", "/", "/-", "/").Replace(strings.Join(words, "-"))
	if len(name) > longestCounterName || !CounterShape.MatchString(strings.ToLower(name)) {
		return "", fmt.Errorf(
			"%q is not a usable name: use 1 to %d of A-Z, 0-9, spaces, - and /, as in 6 Mtn Div or 1/XVI",
			printed, longestCounterName)
	}
	return name, nil
}
