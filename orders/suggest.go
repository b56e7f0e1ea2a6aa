package orders

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// explain says why the order fits no form, and what to write instead.
func (m *matcher) explain() string {
	forms := m.g.formsOf(m.verb())
	if len(forms) == 0 {
		if meant, ok := m.g.nearMiss(m.text); ok {
			return fmt.Sprintf("%q is not an order. Did you mean: %s", clip(m.verb()), clip(Display(meant)))
		}
		return fmt.Sprintf(
			"%q is not an order. Correct the line, or put # before it to make it a comment. HELP lists the orders.",
			clip(m.verb()))
	}
	example := "For example: " + cmp.Or(m.example, forms[0].Example)
	if m.furthest == len(m.tokens) {
		return fmt.Sprintf("The order stops short: it needs %s next. %s", m.wanted(), example)
	}
	found := m.tokens[m.furthest]
	if len(m.expected) == 0 {
		return fmt.Sprintf(
			"The order should end before %q. Start a new line for another order, or put # before a remark. %s",
			clip(found.text), example)
	}
	cause := fmt.Sprintf("Expected %s, but found %q.", m.wanted(), clip(found.text))
	var choices []string
	for _, l := range m.expected {
		choices = append(choices, l.choices...)
	}
	if word, ok := Nearest(found.text, choices); ok {
		meant := m.text[:found.offset] + word + m.text[found.offset+len(found.text):]
		if m.g.match(meant).fits {
			return fmt.Sprintf("%s Did you mean: %s", cause, clip(Display(meant)))
		}
	}
	if last := m.expected[len(m.expected)-1]; len(last.choices) > 1 {
		cause += fmt.Sprintf(" Choose from: %s.", strings.Join(slices.Compact(slices.Clone(last.choices)), ", "))
	}
	return cause + " " + example
}

func (m *matcher) wanted() string {
	var abouts []string
	for _, l := range m.expected {
		if !slices.Contains(abouts, l.about) {
			abouts = append(abouts, l.about)
		}
	}
	return strings.Join(abouts, " or ")
}

// nearMiss returns the ruleset's order that text becomes once its first word is
// corrected or, as in "1) allocate ...", dropped.
func (g *Grammar) nearMiss(text string) (string, bool) {
	first, rest, _ := strings.Cut(text, " ")
	for _, f := range g.forms {
		if f.Common {
			continue
		}
		if meant := strings.TrimSpace(f.Verb() + " " + rest); isNear(first, f.Verb()) && g.match(meant).fits {
			return meant, true
		}
		if strings.HasPrefix(rest, f.Verb()+" ") && g.match(rest).fits {
			return rest, true
		}
	}
	return "", false
}

// Nearest returns the choice for which word is most likely a slip.
func Nearest(word string, choices []string) (best string, ok bool) {
	bestDistance := math.MaxInt
	for _, choice := range choices {
		if choice == word || !isNear(word, choice) {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, choice); distance < bestDistance {
			best = choice
			bestDistance = distance
		}
	}
	return best, best != ""
}

// isNear reports whether typed is likely a slip for word: one edit away, two for
// a long word, or the same letters with two of them swapped.
func isNear(typed, word string) bool {
	if len(typed) > len(word)+2 || len(word) < 3 {
		return false
	}
	switch levenshtein.ComputeDistance(typed, word) {
	case 0, 1:
		return true
	case 2:
		return len(word) > 5 || sameLetters(typed, word)
	default:
		return false
	}
}

func sameLetters(a, b string) bool {
	sorted := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	return slices.Equal(sorted(a), sorted(b))
}

// Display writes an order in normal form with its verb in capitals.
func Display(text string) string { return Form{Pattern: text}.Syntax() }
