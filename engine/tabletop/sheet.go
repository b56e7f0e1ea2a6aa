package tabletop

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/orders/sheet"
)

// This file turns a CSV file into the orders that make a deck or a table.

const largestSheet = 500_000 // bytes

var errNoHeading = errors.New("no row has the headings. " +
	"For a deck, head the columns number, name and copies; only name is needed. " +
	"For a table, head the first column with its dice, such as 2d6, or with roll. Then save it as CSV")

// readSheet returns orders in normal form. The deck or the table takes its name from the file's.
func readSheet(file string, raw []byte) ([]string, error) {
	if len(raw) > largestSheet {
		return nil, fmt.Errorf("a CSV file may have %d kB; split it", largestSheet/1000)
	}
	rows, err := sheet.Read(raw, headingWidth)
	if err != nil {
		return nil, err
	}
	runsOn := slices.IndexFunc(rows, func(r sheet.Row) bool { return len(r.Multiline) > 0 })
	if runsOn >= 0 && bytes.Count(raw, []byte(`"`))%2 == 1 {
		return nil, fmt.Errorf("line %d: a double quote runs on over other lines; close it, or remove it",
			rows[runsOn].Line)
	}
	rows = withoutMargin(rows)
	start := headingRow(rows)
	if start < 0 {
		return nil, errNoHeading
	}
	heading := rows[start]
	body := slices.DeleteFunc(rows[start+1:], func(r sheet.Row) bool {
		// A long sheet may repeat its headings, and one copied from a web page may end in a fence.
		return slices.Equal(r.Cells, heading.Cells) || slices.Equal(r.Cells, []string{"```"})
	})
	if len(body) == 0 {
		return nil, errors.New("it has headings, but no rows below them")
	}
	name := slug(strings.TrimSuffix(file, path.Ext(file)))
	if isTableHeading(heading) {
		return tableOrders(name, heading, body)
	}
	return deckOrders(name, heading, body)
}

// headingRow returns the row with the most headings. A title above it may have one such word too.
func headingRow(rows []sheet.Row) int {
	const deepest = 20
	best := -1
	for i, r := range rows[:min(len(rows), deepest)] {
		isHeading := isTableHeading(r) || deckColumnsIn(r).name >= 0
		if isHeading && (best < 0 || filledCells(rows[best]) == 1 && filledCells(r) > 1) {
			best = i
		}
	}
	return best
}

// headingWidth rates a way to split a file into cells.
func headingWidth(rows []sheet.Row) int {
	rows = withoutMargin(rows)
	if i := headingRow(rows); i >= 0 {
		return len(rows[i].Cells)
	}
	return 0
}

func filledCells(r sheet.Row) int {
	return len(slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" }))
}

// withoutMargin drops the empty columns on the left.
func withoutMargin(rows []sheet.Row) []sheet.Row {
	margin := largestSheet
	for _, r := range rows {
		margin = min(margin, slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" }))
	}
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i].Cells = rows[i].Cells[margin:]
	}
	return rows
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// slug makes a name that an order can hold, or "" of one in another script.
func slug(text string) string {
	name := notInName.ReplaceAllString(searchKey(text), "-")
	return strings.Trim(name[:min(len(name), 32)], "-")
}

var errNoName = errors.New("the file's name becomes that of the deck or the table; give it one with a-z or 0-9 in it")

var (
	zeroDecimals = regexp.MustCompile(`^([0-9]+)[.,]0{1,2}$`)
	scientific   = regexp.MustCompile(`^[0-9](\.[0-9]+)?[eE]\+0[0-4]$`)
)

// wholeNumber writes plainly a whole number that a spreadsheet has formatted. It leaves other text as it is.
func wholeNumber(cell string) string {
	cell = norm.NFKC.String(cell)
	if n, err := strconv.ParseFloat(cell, 64); err == nil && scientific.MatchString(cell) {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return zeroDecimals.ReplaceAllString(cell, "$1")
}

// inOrders puts items after first, and those that do not fit in one order after more.
func inOrders(first, more string, items []string) []string {
	list := []string{first + " " + items[0]}
	for _, item := range items[1:] {
		last := &list[len(list)-1]
		if len(*last)+len(", ")+len(item) <= orders.MaxOrderBytes {
			*last += ", " + item
		} else {
			list = append(list, more+" "+item)
		}
	}
	return list
}

// whyTooWide reports a row that has more cells than there are headings, which shifts its values.
func whyTooWide(r, heading sheet.Row) error {
	if len(r.Cells) > len(heading.Cells) && strings.Join(r.Cells[len(heading.Cells):], "") != "" {
		return fmt.Errorf("line %d has more cells than there are headings; put double quotes around text with a comma",
			r.Line)
	}
	return nil
}
