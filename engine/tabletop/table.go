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

// This file is the owner's own tables, such as a combat results table.

const (
	mostTables  = 40
	mostRows    = 100
	mostColumns = 30
	longestCell = 300 // characters
)

// A table gives an entry for each roll, in each of its columns. One with no headings has one column.
type table struct {
	Dice    string   `json:"dice,omitempty"`
	Columns []string `json:"columns,omitempty"`
	Rows    []row    `json:"rows"` // from the lowest roll up
}

type row struct {
	Rolls span     `json:"rolls"`
	Cells []string `json:"cells"`
}

// A span is the whole numbers from Least to Most.
type span struct {
	Least int `json:"least"`
	Most  int `json:"most"`
}

// endless is the open end of a span such as 10+.
const endless = 1_000_000_000

var rangeShape = regexp.MustCompile(`^(-?[0-9]{1,4})(?:-(-?[0-9]{1,4})|([-+]))?$`)

func parseSpan(text string) (s span, ok bool) {
	m := rangeShape.FindStringSubmatch(text)
	if m == nil {
		return s, false
	}
	s.Least = number(m[1], 0)
	s.Most = number(m[2], s.Least)
	switch {
	case m[3] == "+":
		s.Most = endless
	case m[3] == "-":
		s.Least = -endless
	case m[2] == "00" || text == "00": // as percentile tables print 100
		s.Most = 100
		s.Least = cmp.Or(s.Least, 100)
	}
	return s, s.Least <= s.Most
}

func (s span) holds(n int) bool { return s.Least <= n && n <= s.Most }

func (s span) String() string {
	switch {
	case s.Most == endless:
		return fmt.Sprint(s.Least, " or more")
	case s.Least == -endless:
		return fmt.Sprint(s.Most, " or less")
	case s.Least == s.Most:
		return fmt.Sprint(s.Least)
	}
	return fmt.Sprint(s.Least, " to ", s.Most)
}

// tableCalled returns the name of the one table whose name starts with these words, or else the words themselves.
func (s *state) tableCalled(words string) string {
	var found []string
	for name := range s.Tables {
		if strings.HasPrefix(name+"-", words+"-") {
			found = append(found, name)
		}
	}
	if len(found) != 1 {
		return words
	}
	return found[0]
}

// row returns the cells for a roll. One that a modifier takes off the table gets the nearest row.
func (t table) row(roll int) (cells []string, found bool) {
	roll = min(max(roll, t.Rows[0].Rolls.Least), t.Rows[len(t.Rows)-1].Rolls.Most)
	i := slices.IndexFunc(t.Rows, func(r row) bool { return r.Rolls.holds(roll) })
	if i < 0 {
		return nil, false
	}
	return t.Rows[i].Cells, true
}

// column finds a column by its heading or, where headings are ranges such as 6-8, by a number in one.
func (t table) column(heading string) (index int, refusal string) {
	if heading == "" && len(t.Columns) < 2 {
		return 0, ""
	}
	if len(t.Columns) == 0 {
		return 0, "This table has no columns. Leave that out."
	}
	index = slices.IndexFunc(t.Columns, func(own string) bool { return sameHeading(own, heading) })
	if n := number(heading, endless); index < 0 && n != endless {
		index = slices.IndexFunc(t.Columns, func(own string) bool {
			s, isRange := parseSpan(tidyRange(own))
			return isRange && s.holds(n)
		})
	}
	if index < 0 {
		return 0, fmt.Sprintf(`Name one of the table's columns, as in: column "%s". They are: %s.`,
			t.Columns[0], prose.Spell(t.Columns))
	}
	return index, ""
}

func sameHeading(a, b string) bool { return strings.EqualFold(tidyRange(a), tidyRange(b)) }

// cellsOf splits the text of a row, or of the headings.
func cellsOf(text string) []string {
	cells := strings.Split(text, "|")
	for i, cell := range cells {
		cells[i] = cmp.Or(oneLine(cell), "-")
	}
	return cells
}

type tableWritten struct {
	Name  string `json:"name"`
	Table table  `json:"table"`
}

func (e tableWritten) Apply(s *state) { s.Tables[e.Name] = e.Table }

func (a actor) writeTable(o orders.Order) (refusal string) {
	name := o.Word("name")
	tables := a.State().Tables
	t, exists := tables[name]
	verb := "makes"
	switch {
	case o.Has("add") && !exists:
		return fmt.Sprintf("There is no table %s to add to. Leave out the word add.", name)
	case !exists && len(tables) == mostTables:
		return fmt.Sprintf("A game may have %d tables. Replace one of those.", mostTables)
	case o.Has("add"):
		verb = "adds to"
		t.Rows = slices.Clone(t.Rows)
	case exists:
		verb = "replaces"
		fallthrough
	default:
		t = table{Dice: o.Word("dice")}
	}
	if o.Has("cells") {
		t.Columns = cellsOf(unquoted(o.Word("cells")))
	}
	for _, item := range o.Each("range") {
		rolls, ok := parseSpan(item.Word("range"))
		if !ok {
			return fmt.Sprintf("The range %s runs backwards. Put the lower number first.", item.Word("range"))
		}
		t.Rows = append(t.Rows, row{Rolls: rolls, Cells: cellsOf(item.Word("text"))})
	}
	slices.SortStableFunc(t.Rows, func(a, b row) int { return cmp.Compare(a.Rolls.Least, b.Rolls.Least) })
	if refusal := t.whyNotSound(); refusal != "" {
		return refusal
	}
	a.Emit(tableWritten{Name: name, Table: t})
	a.announce("%s the table %s, which has %s. RULES shows it.", verb, name, prose.Count(len(t.Rows), "row"))
	return ""
}

func (t table) whyNotSound() string {
	if _, refusal := parseDice(t.Dice); t.Dice != "" && refusal != "" {
		return refusal
	}
	if len(t.Rows) > mostRows || len(t.Columns) > mostColumns {
		return fmt.Sprintf("A table may have %d rows and %d columns. Split it.", mostRows, mostColumns)
	}
	for i, heading := range t.Columns {
		isTwin := func(other string) bool { return sameHeading(heading, other) }
		if isTooLong(heading) || slices.ContainsFunc(t.Columns[:i], isTwin) {
			return fmt.Sprintf("Each column needs a heading of its own, of up to %d characters. Change %.20q.",
				longestName, heading)
		}
	}
	width := max(1, len(t.Columns))
	for i, r := range t.Rows {
		switch {
		case len(r.Cells) != width:
			return fmt.Sprintf("The table has %s, but the row for %s has %d. Put | between a row's entries.",
				prose.Count(width, "column"), r.Rolls, len(r.Cells))
		case slices.ContainsFunc(r.Cells, func(cell string) bool { return len([]rune(cell)) > longestCell }):
			return fmt.Sprintf("An entry may have %d characters. Shorten the row for %s.", longestCell, r.Rolls)
		case i > 0 && r.Rolls.Least <= t.Rows[i-1].Rolls.Most:
			return fmt.Sprintf("The rows for %s and for %s overlap. Give each roll one row.",
				t.Rows[i-1].Rolls, r.Rolls)
		}
	}
	return ""
}
