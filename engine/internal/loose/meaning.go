package loose

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A meaning is all that a word or phrase could stand for.
type meaning struct {
	senses      []sense
	verbs       []string // the likeliest first
	roles       role
	preposition string
	described   []Name // those that it is a description of
	isName      bool   // the position gave it, and not the vocabulary
	ownVerb     bool   // it is the very verb of an order
	offTopic    bool   // it is the very verb of an order that cannot be sent now
}

// A sense is one way to fill a slot of a form. For a fixed word, the term is that word.
type sense struct {
	term  string
	value string
}

// countTerm is the forms' built-in term for a number of things.
const countTerm = "n"

// A role is what an English word does in a sentence. english.toml explains each.
type role uint64

const (
	filler role = 1 << iota
	lightVerb
	definite
	indefinite
	one
	pronoun
	enemy
	along
	prefix
	leading
	all
	rest
	theOther
	yes
	no
	negation
	except
	passing
	staying
	suggested
	future
	past
	hedge
	chatty
	saying
	copula
	having
	request
	courtesy
	purpose
	reason
	freshStart
	idle // a word of the game that no order could use now
)

var roleNames = map[string]role{
	"filler":      filler,
	"light-verb":  lightVerb,
	"definite":    definite,
	"indefinite":  indefinite,
	"one":         one,
	"pronoun":     pronoun,
	"enemy":       enemy,
	"along":       along,
	"prefix":      prefix,
	"leading":     leading,
	"all":         all,
	"rest":        rest,
	"the-other":   theOther,
	"yes":         yes,
	"no":          no,
	"negation":    negation,
	"except":      except,
	"passing":     passing,
	"staying":     staying,
	"suggested":   suggested,
	"future":      future,
	"past":        past,
	"hedge":       hedge,
	"chatty":      chatty,
	"saying":      saying,
	"copula":      copula,
	"having":      having,
	"request":     request,
	"courtesy":    courtesy,
	"purpose":     purpose,
	"reason":      reason,
	"fresh-start": freshStart,
}

const (
	quantifier = all | rest | theOther
	// harmless words may be left out of an order without changing it.
	harmless = filler | one | leading | idle | copula | lightVerb | definite | indefinite | pronoun | enemy | along | yes | staying | courtesy | freshStart
)

// is reports whether the meaning has any of the roles.
func (m meaning) is(roles role) bool { return m.roles&roles != 0 }

// value returns the first sense for a term, or "".
func (m meaning) value(term string) string {
	for _, s := range m.senses {
		if s.term == term {
			return s.value
		}
	}
	return ""
}

// fills reports whether the meaning has a sense for any of the terms.
func (m meaning) fills(terms []string) bool {
	return slices.ContainsFunc(m.senses, func(s sense) bool { return slices.Contains(terms, s.term) })
}

func (m meaning) isVerb() bool   { return len(m.verbs) > 0 }
func (m meaning) isNumber() bool { return m.value(countTerm) != "" }

// ofTheGame reports whether the meaning could be part of an order.
func (m meaning) ofTheGame() bool {
	return len(m.senses) > 0 || m.isVerb() || len(m.described) > 0 || m.is(quantifier)
}

// with returns the meanings of both, those of m first.
func (m meaning) with(other meaning) meaning {
	m.senses = union(m.senses, other.senses)
	m.verbs = union(m.verbs, other.verbs)
	m.described = slices.Concat(m.described, other.described)
	m.roles |= other.roles
	m.isName = m.isName || other.isName
	m.ownVerb = m.ownVerb || other.ownVerb
	m.offTopic = m.offTopic || other.offTopic
	if m.preposition == "" {
		m.preposition = other.preposition
	}
	return m
}

func union[T comparable](list, more []T) []T {
	list = slices.Clip(list)
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// A dictionary holds meanings by their key.
type dictionary map[string]meaning

func (d dictionary) add(spelling string, m meaning) {
	d[key(spelling)] = d[key(spelling)].with(m)
}

func (d dictionary) addAll(spellings []string, m meaning) {
	for _, spelling := range spellings {
		d.add(spelling, m)
	}
}

// key returns a spelling without capitals, accents, spaces or hyphens, so that "13 Arm"
// finds 13-Arm. A mark between two digits is kept, as 3:1 is not 31.
func key(spelling string) string {
	var b strings.Builder
	var last rune
	marked := false
	for _, r := range norm.NFD.String(strings.ToLower(spelling)) {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			marked = true
			continue
		}
		if marked && unicode.IsDigit(last) && unicode.IsDigit(r) {
			b.WriteByte(':')
		}
		b.WriteRune(r)
		last = r
		marked = false
	}
	return b.String()
}

func keys(spellings []string) (list []string) {
	for _, spelling := range spellings {
		list = append(list, key(spelling))
	}
	return list
}
