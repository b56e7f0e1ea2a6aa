package loose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// A form is a declared order form, as a tree that phrases can be fitted into.
type form struct {
	verb      string
	pattern   node
	slots     []string // its terms and its fixed words
	example   string
	anytime   bool
	allCounts bool // the word all can stand for a number
}

func (f *form) has(slot string) bool { return slices.Contains(f.slots, slot) }

// A node is part of a pattern. It returns every way to go on from a partial fit.
type node interface {
	fit(*fitter, partial) []partial
}

type (
	sequence   []node
	oneOf      []node
	repetition struct{ item node }
	// A slot takes a phrase: a term's value, or a fixed word that means something.
	slot struct {
		name  string
		fixed bool
	}
	// smallWords are the prepositions and filler of a pattern, which a player need not write.
	smallWords struct {
		written string
		markers []string // the prepositions that may stand before the next slot; "" is none
	}
)

var patternToken = regexp.MustCompile(`\.\.\.|[][()|]|[^][()|. ]+`)

// A compiler turns one pattern into nodes. The grammar has already checked its syntax.
type compiler struct {
	language *Language
	form     *form
	tokens   []string
}

func (l *Language) compile(declared orders.Form) *form {
	f := &form{verb: declared.Verb(), example: declared.Example, anytime: declared.Common}
	f.allCounts = strings.Contains(declared.Pattern, "<n> | all")
	afterVerb := patternToken.FindAllString(declared.Pattern, -1)[1:]
	c := compiler{language: l, form: f, tokens: afterVerb}
	f.pattern = c.alternatives()
	return f
}

// alternatives compiles up to a closing bracket, or the end.
func (c *compiler) alternatives() oneOf {
	var alternatives oneOf
	var items sequence
	for len(c.tokens) > 0 {
		token := c.tokens[0]
		c.tokens = c.tokens[1:]
		switch token {
		case ")", "]":
			return append(alternatives, items)
		case "|":
			alternatives = append(alternatives, items)
			items = nil
		case "(":
			items = append(items, c.simplify(c.alternatives()))
		case "[":
			items = append(items, c.simplify(append(c.alternatives(), sequence{})))
		case "...":
			items[len(items)-1] = repetition{item: items[len(items)-1]}
		default:
			items = append(items, c.word(token))
		}
	}
	return append(alternatives, items)
}

func (c *compiler) word(token string) node {
	name, isTerm := strings.CutPrefix(strings.TrimSuffix(token, ">"), "<")
	known := c.language.words[key(token)]
	isFiller := known.is(filler|definite) && len(known.senses) == 0 && !c.language.givesSense(token)
	switch {
	case isTerm:
	case known.preposition == token:
		return smallWords{written: token, markers: []string{token}}
	case slices.Contains(known.verbs, token) && c.form.verb == recordVerb: // it says what is recorded
	case slices.Contains(known.verbs, token), isFiller:
		return smallWords{written: token}
	case !known.is(quantifier | negation):
		c.language.words.add(token, meaning{senses: []sense{{term: token, value: token}}})
	}
	c.form.slots = union(c.form.slots, []string{name})
	return slot{name: name, fixed: !isTerm}
}

// givesSense reports whether the vocabulary lists spellings for a fixed word.
func (l *Language) givesSense(word string) bool {
	for _, senses := range l.Words {
		if slices.Contains(senses, word) {
			return true
		}
	}
	return false
}

// simplify turns a choice among small words, such as [at | to], into one node. Otherwise
// each way to write the same order would be a reading of its own.
func (c *compiler) simplify(alternatives oneOf) node {
	var merged smallWords
	optional := false
	for _, alternative := range alternatives {
		items, _ := alternative.(sequence) // they all are
		optional = optional || len(items) == 0
		for _, item := range items {
			small, isSmall := item.(smallWords)
			if !isSmall {
				return alternatives
			}
			merged.markers = append(merged.markers, small.markers...)
			if merged.written == "" {
				merged.written = small.written
			}
		}
	}
	if optional {
		readsBetter := slices.Contains([]string{"to", "at", "with", "from", "hour"}, merged.written)
		if !readsBetter || !slices.Contains(strings.Fields(c.form.example), merged.written) {
			merged.written = ""
		}
		merged.markers = append(merged.markers, "")
	}
	return merged
}
