package orders

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var patternToken = regexp.MustCompile(`\.\.\.|[][()|]|[^][()|. ]+`)

// A compiler turns one pattern into nodes.
type compiler struct {
	g       *Grammar
	pattern string
	tokens  []string
}

func (g *Grammar) compile(pattern string) node {
	tokens := patternToken.FindAllString(pattern, -1)
	c := compiler{g: g, pattern: pattern, tokens: tokens[1:]}
	return sequence{literal(tokens[0]), c.choice("")}
}

// choice compiles alternatives up to the closing token, or "" for the end.
func (c *compiler) choice(closer string) node {
	var alternatives choice
	var seq sequence
	for {
		token := c.next()
		switch token {
		case closer:
			return append(alternatives, seq)
		case "", ")", "]":
			panic(fmt.Sprintf("orders: unbalanced pattern %q", c.pattern))
		case "|":
			alternatives = append(alternatives, seq)
			seq = nil
		case "(":
			seq = append(seq, c.choice(")"))
		case "[":
			seq = append(seq, choice{c.choice("]"), sequence{}})
		case "...":
			seq[len(seq)-1] = repetition{item: seq[len(seq)-1]}
		default:
			seq = append(seq, c.leaf(token))
		}
	}
}

func (c *compiler) next() string {
	if len(c.tokens) == 0 {
		return ""
	}
	token := c.tokens[0]
	c.tokens = c.tokens[1:]
	return token
}

func (c *compiler) leaf(token string) node {
	name, isTerm := strings.CutPrefix(strings.TrimSuffix(token, ">"), "<")
	switch {
	case !isTerm:
		c.g.vocabulary[token] = true
		return literal(token)
	case name == "n":
		return &leaf{name: name, about: "a number", read: oneWord(count)}
	case name == "text":
		return &leaf{name: name, about: "text in double quotes", read: oneWord(quotedText)}
	case name == "words":
		return remainder{}
	case name == "order":
		return nested{}
	case name == "verb":
		return wordList(Term{Name: name, About: "an order's first word", Words: c.g.verbs})
	}
	i := slices.IndexFunc(c.g.terms, func(t Term) bool { return t.Name == name })
	if i < 0 {
		panic(fmt.Sprintf("orders: pattern %q uses an undeclared term", c.pattern))
	}
	term := c.g.terms[i]
	if term.Shape != nil {
		fits := func(word string) (string, bool) {
			return word, term.Shape.MatchString(word) && !slices.Contains(term.Except, word)
		}
		return &leaf{name: name, about: term.About, read: oneWord(fits)}
	}
	for _, spellings := range term.Words {
		for spelling := range strings.SplitSeq(spellings, "|") {
			c.g.vocabulary[spelling] = true
			for word := range strings.SplitSeq(spelling, "-") {
				c.g.vocabulary[word] = true
			}
		}
	}
	return wordList(term)
}
