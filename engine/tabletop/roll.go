package tabletop

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// This file is ROLL, and dice with named faces.

// rolled is the result of one roll.
type rolled struct {
	newResult
	Seat   seat     `json:"seat"`
	Dice   string   `json:"dice"` // an expression, or a die's name
	Faces  []string `json:"faces"`
	Total  *int     `json:"total,omitempty"`
	Hits   *int     `json:"hits,omitempty"`
	Table  string   `json:"table,omitempty"`
	Column string   `json:"column,omitempty"`
	Entry  string   `json:"entry,omitempty"`
	Label  string   `json:"label,omitempty"`
}

func (a actor) announceRoll(r rolled, text string) {
	line := a.line("rolls %s.", text)
	if r.Label != "" {
		line.Text += " It is for:"
		line.Quote = r.Label
	}
	a.AnnounceResults(line, r)
}

func (a actor) thrower(dice string) thrower {
	return func(sides int) int { return a.Roll(a.seat, sides, fmt.Sprintf("%s: ROLL %s", a.seat, dice)) }
}

func (a actor) roll(o orders.Order) (refusal string) {
	dice := strings.Join(slices.Concat(o.Words("dice"), o.Words("modifier")), " ")
	switch {
	case o.Has("on"):
		return a.rollOnTable(o, dice)
	case dice == "":
		return a.rollNamedDice(o)
	}
	e, refusal := parseDice(repeated(o, dice))
	if refusal != "" {
		return refusal
	}
	for range e.repeats {
		a.announceRoll(a.rollOnce(e, labelOf(o)))
	}
	return ""
}

// repeated puts an order's count before its dice: "5 x 2d6" is five rolls, but "2 d6" is 2d6.
func repeated(o orders.Order, dice string) string {
	n := o.Word("n")
	switch {
	case n == "":
		return dice
	case strings.HasPrefix(dice, "d") && strings.HasPrefix(o.Text, "roll "+n+" d"):
		return n + dice
	}
	return n + "x" + dice
}

// rollOnce rolls an expression, and returns the result with the words for it.
func (a actor) rollOnce(e expression, label string) (r rolled, text string) {
	o := e.roll(a.thrower(e.text))
	r = rolled{Seat: a.seat, Dice: e.text, Faces: prose.Texts(o.faces), Total: &o.total, Label: label}
	text = fmt.Sprintf("%s: %s", e.text, prose.Spell(r.Faces))
	if !slices.Equal(r.Faces, []string{fmt.Sprint(o.total)}) {
		text += fmt.Sprintf(", total %d", o.total)
	}
	switch {
	case e.comparison == "":
		return r, text
	case e.countsHits():
		text += ", with " + prose.Count(o.hits, "hit")
	case o.hits > 0:
		text += ", which succeeds"
	default:
		text += ", which fails"
	}
	r.Hits = &o.hits
	return r, text
}

var signedNumber = regexp.MustCompile(`(^|[^0-9])[-+][0-9]`)

func (a actor) rollOnTable(o orders.Order, dice string) (refusal string) {
	name := a.State().tableCalled(o.Word("name"))
	t, exists := a.State().Tables[name]
	if !exists {
		return fmt.Sprintf("There is no table %s. %s Put what a roll is for in double quotes.",
			name, choicesOr(a.State().Tables, "TABLE makes one."))
	}
	column, refusal := t.column(oneLine(unquoted(o.Word("heading"))))
	if refusal != "" {
		return refusal
	}
	if dice == "" && t.Dice == "" {
		return fmt.Sprintf("The table %s has no dice of its own. Name them, as in: ROLL 2d6 on %[1]s", name)
	}
	// A modifier that was taken for the label would give a wrong result, and no die is rolled twice.
	if signedNumber.MatchString(labelOf(o)) && !o.Has("change") && !strings.ContainsAny(dice, "+-") {
		return fmt.Sprintf("The label has a modifier, but the roll has none. Write it after the table's name, "+
			"or +0 for none, as in: ROLL on %s +1", name)
	}
	e, refusal := parseDice(repeated(o, cmp.Or(dice, t.Dice)) + strings.Join(o.Words("change"), ""))
	if refusal != "" {
		return refusal
	}
	for range e.repeats {
		r, text := a.rollOnce(e, labelOf(o))
		r.Table = name
		text += ". On " + name
		if len(t.Columns) > 0 {
			r.Column = t.Columns[column]
			text += ", column " + r.Column
		}
		value := *r.Total
		if e.countsHits() {
			value = *r.Hits
		}
		if cells, found := t.row(value); found {
			r.Entry = cells[column]
			text += `, that is "` + r.Entry + `"`
		} else {
			text += ", no row has that"
		}
		a.announceRoll(r, text)
	}
	return ""
}

func (a actor) rollNamedDice(o orders.Order) (refusal string) {
	s := a.State()
	name := o.Word("name")
	faces, exists := s.Dice[name]
	_, isTable := s.Tables[name]
	n := o.Int("n", 1)
	switch {
	case !exists && isTable:
		return fmt.Sprintf("That is a table. Write: ROLL on %s", name)
	case !exists:
		return fmt.Sprintf("There is no die %s. %s %s", name, choicesOr(s.Dice, "DIE makes one."), diceExamples)
	case n < 1 || n > mostDice:
		return fmt.Sprintf("Roll 1 to %d dice.", mostDice)
	}
	r := rolled{Seat: a.seat, Dice: name, Label: labelOf(o)}
	throw := a.thrower(name)
	for range n {
		r.Faces = append(r.Faces, faces[throw(len(faces))-1])
	}
	a.announceRoll(r, fmt.Sprintf("%d %s: %s", n, name, prose.Spell(r.Faces)))
	return ""
}

const (
	mostFaces     = 100
	mostNamedDice = 40
)

type dieMade struct {
	Name  string   `json:"name"`
	Faces []string `json:"faces"`
}

func (e dieMade) Apply(s *state) { s.Dice[e.Name] = e.Faces }

func (a actor) makeDie(o orders.Order) (refusal string) {
	made := dieMade{Name: o.Word("name")}
	for _, item := range o.Each("text") {
		face := oneLine(item.Word("text"))
		made.Faces = append(made.Faces, slices.Repeat([]string{face}, item.Int("n", 1))...)
	}
	_, exists := a.State().Dice[made.Name]
	readsAsDie := grammar().Parse("roll " + made.Name)[0].Has("name")
	switch {
	case !readsAsDie || made.Name == "on":
		return fmt.Sprintf("ROLL would not take %q for a name. Give the die another.", made.Name)
	case len(made.Faces) < 2 || len(made.Faces) > mostFaces || slices.ContainsFunc(made.Faces, isTooLong):
		return fmt.Sprintf("A die has 2 to %d faces, each in double quotes of its own and of up to %d characters.",
			mostFaces, longestName)
	case !exists && len(a.State().Dice) == mostNamedDice:
		return fmt.Sprintf("A game may have %d named dice. Replace one of those.", mostNamedDice)
	}
	a.Emit(made)
	line := a.line("gives the die %s these faces:", made.Name)
	line.Quote = prose.Spell(made.Faces)
	a.Announce(line)
	return ""
}
