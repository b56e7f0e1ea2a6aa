package tabletop

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file reads dice as people write them, and rolls them.

const (
	mostDice       = 100 // in one order, before any explodes
	mostSides      = 1000
	mostRepeats    = 30
	mostExplosions = 10 // of one die
	mostTerms      = 10
)

// An expression is a sum of terms, such as 2d6+1d4-1, which may be rolled several times and compared with a target.
type expression struct {
	text       string // without the repeats
	repeats    int
	terms      []term
	comparison string
	target     int
}

// A term is some like dice or, with no dice, a number.
type term struct {
	factor     int // holds its sign
	count      int
	die        die
	explodes   bool
	keep       int
	keepLowest bool
}

// A die is what follows the d: a number of sides, "%", "f" for -1 to +1, or "66" for tens and units.
type die string

func (d die) sides() int {
	switch d {
	case "%":
		return 100
	case "f":
		return 3
	}
	return number(string(d), 0)
}

// A thrower rolls one die of so many sides.
type thrower func(sides int) int

func (d die) roll(throw thrower) int {
	switch d {
	case "f":
		return throw(3) - 2
	case "66":
		tens := throw(6)
		return 10*tens + throw(6)
	}
	return throw(d.sides())
}

var (
	aroundOperator = regexp.MustCompile(` *([-+<>=*x]) *`)
	wholeShape     = regexp.MustCompile(`^(?:([0-9]{1,4})x)?(([^<>=]+)(?:([<>]=?|=)(-?[0-9]{1,4}))?)$`)
	termShape      = regexp.MustCompile(`^([-+])(?:` +
		`([0-9]{0,4})d([0-9]{1,4}|%|f)(!?)(?:(kh|kl|k|dh|dl)([0-9]{0,3}))?(?:[x*]([0-9]{1,4}))?` +
		`|([0-9]{1,6}))`)
)

const diceExamples = "Write dice like 2d6+1, d%, 4d6kh3, 3d6>=5, 2d6+1d4-1, 2d6! or 5x2d6, " +
	"and put what they are for in double quotes."

func parseDice(text string) (e expression, refusal string) {
	text = aroundOperator.ReplaceAllString(strings.ReplaceAll(text, "×", "x"), "$1")
	unreadable := fmt.Sprintf("%q cannot be read as dice. %s", text, diceExamples)
	whole := wholeShape.FindStringSubmatch(text)
	if whole == nil {
		return e, unreadable
	}
	e = expression{text: whole[2], repeats: number(whole[1], 1), comparison: whole[4], target: number(whole[5], 0)}
	dice := 0
	for rest := "+" + whole[3]; rest != ""; {
		m := termShape.FindStringSubmatch(rest)
		if m == nil || len(e.terms) == mostTerms {
			return e, unreadable
		}
		t, refusal := termIn(m)
		if refusal != "" {
			return e, refusal
		}
		e.terms = append(e.terms, t)
		dice += t.count
		rest = rest[len(m[0]):]
	}
	if dice == 0 {
		return e, unreadable
	}
	if e.repeats < 1 || e.repeats > mostRepeats || e.repeats*dice > mostDice {
		return e, fmt.Sprintf("One ROLL may have %d dice, in 1 to %d rolls. Split it.", mostDice, mostRepeats)
	}
	return e, ""
}

// termIn makes a term of a match of termShape.
func termIn(m []string) (t term, refusal string) {
	sign, count, kind, bang, rule, kept, factor, constant := m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]
	if constant != "" {
		return term{factor: number(sign+constant, 0)}, ""
	}
	t = term{
		factor:     number(sign+cmp.Or(factor, "1"), 0),
		count:      number(count, 1),
		die:        die(kind),
		explodes:   bang != "",
		keepLowest: rule == "kl" || rule == "dh",
	}
	switch rule {
	case "":
		t.keep = t.count
	case "dh", "dl":
		t.keep = t.count - number(kept, 1)
	default:
		t.keep = number(kept, 1)
	}
	switch {
	case t.count < 1 || t.die.sides() < 2 || t.die.sides() > mostSides:
		return t, fmt.Sprintf("Roll 1 or more dice, of 2 to %d sides.", mostSides)
	case t.keep < 1 || t.keep > t.count:
		return t, fmt.Sprintf("Of %d dice, keep 1 to %[1]d.", t.count)
	}
	return t, ""
}

// number reads digits that a pattern has matched, or gives the fallback for none.
func number(digits string, fallback int) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return fallback
	}
	return n
}

// A face is what one die gave.
type face struct {
	throws  []int // more than one if it exploded
	value   int
	dropped bool
}

func (f face) String() string {
	var throws []string
	for _, n := range f.throws {
		throws = append(throws, strconv.Itoa(n))
	}
	if f.dropped {
		return "(" + strings.Join(throws, "!") + ")"
	}
	return strings.Join(throws, "!")
}

func (t term) roll(throw thrower) []face {
	faces := make([]face, t.count)
	ranked := make([]*face, t.count)
	for i := range faces {
		f := &faces[i]
		for again := true; again; {
			n := t.die.roll(throw)
			f.throws = append(f.throws, n)
			f.value += n
			again = t.explodes && n == t.die.sides() && len(f.throws) <= mostExplosions
		}
		ranked[i] = f
	}
	slices.SortStableFunc(ranked, func(a, b *face) int {
		if t.keepLowest {
			return cmp.Compare(a.value, b.value)
		}
		return cmp.Compare(b.value, a.value)
	})
	for _, f := range ranked[t.keep:] {
		f.dropped = true
	}
	return faces
}

// An outcome is one roll of an expression.
type outcome struct {
	faces []face
	total int
	hits  int // the dice that meet the target, or 1 if the total does
}

func (e expression) roll(throw thrower) (o outcome) {
	for _, t := range e.terms {
		if t.count == 0 {
			o.total += t.factor
		}
		for _, f := range t.roll(throw) {
			o.faces = append(o.faces, f)
			if f.dropped {
				continue
			}
			o.total += t.factor * f.value
			if e.countsHits() && e.meets(f.value) {
				o.hits++
			}
		}
	}
	if !e.countsHits() && e.meets(o.total) {
		o.hits = 1
	}
	return o
}

// countsHits reports whether each die is compared with the target, as in 3d6>=5.
// With a modifier, or a target beyond one die, it is the total.
func (e expression) countsHits() bool {
	t := e.terms[0]
	return e.comparison != "" && len(e.terms) == 1 && t.factor == 1 && (t.explodes || e.target <= t.die.sides())
}

func (e expression) meets(n int) bool {
	return strings.Contains(e.comparison, []string{"<", "=", ">"}[cmp.Compare(n, e.target)+1])
}
