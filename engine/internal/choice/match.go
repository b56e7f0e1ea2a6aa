package choice

import (
	"slices"
	"strings"
)

// Holds reports whether an order in normal form is one of the choice's. Commas do not count.
func (c Choice) Holds(normal string) bool { return c.holdsWords(wordsOf(normal)) }

func (c Choice) holdsWords(words []string) bool {
	if len(c) == 0 {
		return len(words) == 0
	}
	return slices.ContainsFunc(c[0].remainders(words), c[1:].holdsWords)
}

// remainders returns what could be left of some words, once the part has been read from their start.
func (p Part) remainders(words []string) (left [][]string) {
	if p.Optional {
		left = append(left, words)
	}
	if p.Open {
		for taken := 1; taken <= len(words); taken++ {
			left = append(left, words[taken:])
		}
		return left
	}
	for i, option := range p.Options {
		wanted := wordsOf(option)
		if len(wanted) > len(words) || !slices.Equal(wanted, words[:len(wanted)]) {
			continue
		}
		rest := words[len(wanted):]
		left = append(left, rest)
		if p.Several {
			others := Part{Options: slices.Concat(p.Options[:i], p.Options[i+1:]), Several: true}
			left = append(left, others.remainders(rest)...)
		}
	}
	return left
}

func wordsOf(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
