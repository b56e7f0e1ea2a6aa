// Package orders turns a player's text into orders.
//
// A ruleset declares its order forms once, as a [Grammar]. Reading, suggestions
// and help all come from that declaration. The normal form, the reading rules
// and the commitment formula are those of docs/protocol.md.
package orders

import (
	"fmt"
	"slices"
	"strconv"
)

// An Order is one instruction from a player.
type Order struct {
	Line   int    // where it starts in the mail's text, from 1
	Raw    string // as typed
	Text   string // in normal form
	Verb   string
	Common bool // one of the orders for every game
	Prose  bool // made from a journal's prose, and not written as an order
	Args

	// Fault says why the order fits none of its verb's forms, or is nil. A faulty
	// order is kept because a commitment may cover it.
	Fault *Problem

	comments []string // those that follow it
}

// Refuse reports that the rules do not allow o. Say what to do instead.
func (o Order) Refuse(format string, a ...any) Problem {
	return o.problem(NotAllowed, fmt.Sprintf(format, a...))
}

// Query reports that o is allowed but may not be what the player meant.
func (o Order) Query(format string, a ...any) Problem {
	return o.problem(Slip, fmt.Sprintf(format, a...))
}

func (o Order) problem(kind Kind, cause string) Problem {
	return Problem{Kind: kind, Line: o.Line, Order: o.Raw, Cause: cause}
}

// Args are the parts of an order that matched its form, with aliases resolved.
// A part goes by the name of its term, and a fixed word by that word.
type Args struct{ parts []part }

type part struct {
	name, value string
	round       int // which repetition matched it; 0 outside any
}

// Has reports whether the order holds the named part.
func (a Args) Has(name string) bool {
	return slices.ContainsFunc(a.parts, func(p part) bool { return p.name == name })
}

// Word returns the first part of that name, or "".
func (a Args) Word(name string) string {
	if words := a.Words(name); len(words) > 0 {
		return words[0]
	}
	return ""
}

// Words returns every part of that name.
func (a Args) Words(name string) []string {
	var words []string
	for _, p := range a.parts {
		if p.name == name {
			words = append(words, p.value)
		}
	}
	return words
}

// Int returns the first part of that name as a number, or fallback.
func (a Args) Int(name string, fallback int) int {
	n, err := strconv.Atoi(a.Word(name))
	if err != nil {
		return fallback
	}
	return n
}

// Each returns the repetitions, such as each "2 TAC" of a list, that hold any
// of the named parts.
func (a Args) Each(names ...string) []Args {
	var rounds []Args
	for i := 0; i < len(a.parts); {
		j := i
		for j < len(a.parts) && a.parts[j].round == a.parts[i].round {
			j++
		}
		if round := (Args{parts: a.parts[i:j]}); a.parts[i].round > 0 && slices.ContainsFunc(names, round.Has) {
			rounds = append(rounds, round)
		}
		i = j
	}
	return rounds
}
