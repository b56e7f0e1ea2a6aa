package tabletop

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/orders/sheet"
)

var rollHeadings = []string{"roll", "die", "dice", "die roll", "dice roll"}

// diceIn returns the dice that head a table's first column, or "".
func diceIn(heading sheet.Row) string {
	dice := strings.ToLower(strings.ReplaceAll(heading.Cell(0), " ", ""))
	if _, refusal := parseDice(dice); refusal != "" || strings.ContainsAny(dice, "<=>") {
		return ""
	}
	return dice
}

func isTableHeading(r sheet.Row) bool {
	namesRoll := diceIn(r) != "" || slices.Contains(rollHeadings, searchKey(r.Cell(0)))
	return namesRoll && filledCells(r) > 1
}

var (
	rangeMarks = strings.NewReplacer(" ", "", "–", "-", "—", "-", "−", "-", "..", "-", "≤", "<=", "≥", ">=")
	orLess     = regexp.MustCompile(`^(?:<=(-?[0-9]+)|(-?[0-9]+)or(?:less|lower|fewer))$`)
	orMore     = regexp.MustCompile(`^(?:>=(-?[0-9]+)|(-?[0-9]+)or(?:more|higher|greater))$`)
	fromTo     = regexp.MustCompile(`^(-?[0-9]+)to(-?[0-9]+)$`)
	beyond     = regexp.MustCompile(`^([<>])(-?[0-9]{1,4})$`)
)

// tidyRange writes a range as an order does, from the ways in which tables print one.
func tidyRange(cell string) string {
	text := wholeNumber(rangeMarks.Replace(strings.ToLower(cell)))
	if m := beyond.FindStringSubmatch(text); m != nil && m[1] == "<" {
		return fmt.Sprint(number(m[2], 0)-1, "-")
	} else if m != nil {
		return fmt.Sprint(number(m[2], 0)+1, "+")
	}
	text = orLess.ReplaceAllString(text, "$1$2-")
	text = orMore.ReplaceAllString(text, "$1$2+")
	return fromTo.ReplaceAllString(text, "$1-$2")
}

func tableOrders(name string, heading sheet.Row, rows []sheet.Row) ([]string, error) {
	if name == "" {
		return nil, errNoName
	}
	for heading.Cells[len(heading.Cells)-1] == "" {
		heading.Cells = heading.Cells[:len(heading.Cells)-1]
	}
	width := len(heading.Cells)
	var items []string
	for _, r := range rows {
		if err := whyTooWide(r, heading); err != nil {
			return nil, err
		}
		rolls := tidyRange(r.Cell(0))
		if _, ok := parseSpan(rolls); !ok {
			return nil, fmt.Errorf("line %d: %.20q is no roll; write one like 7, 2-6, 10+ or 1 or less. "+
				"If the spreadsheet makes a date of 2-6, write 2 to 6", r.Line, r.Cell(0))
		}
		items = append(items, rolls+" "+quotedCells(r, width))
	}
	first := strings.TrimSpace("table "+name+" "+diceIn(heading)) + " columns " + quotedCells(heading, width)
	return inOrders(first, "table "+name+" add", items), nil
}

// quotedCells writes all but the first of a row's cells as TABLE takes them.
func quotedCells(r sheet.Row, width int) string {
	var cells []string
	for i := 1; i < width; i++ {
		escaped := unquoted(orders.Quote(cmp.Or(r.Cell(i), "-")))
		cells = append(cells, strings.ReplaceAll(escaped, "|", `\u007c`))
	}
	return `"` + strings.Join(cells, "|") + `"`
}
