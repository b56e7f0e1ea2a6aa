// Package sheet reads CSV as spreadsheets save it: in any usual charset, and with commas, semicolons or tabs.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sortie/sortie/orders"
)

// A Row is a row that is not empty.
type Row struct {
	Line  int
	Cells []string // each as [Tidy] leaves it
	// Multiline holds the cells that ran over more than one line, as a quote that never closes makes one do.
	Multiline []string
}

// Cell returns a cell, or "" for a column that the row lacks.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=(.)"?\n`) // Excel's

// Read returns a file's rows. Unless the file names its separator, Read takes the one whose rows rate highest.
func Read(raw []byte, rate func([]Row) int) (best []Row, err error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(orders.Decode(raw))
	separators := ",;\t"
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		separators = m[1]
		text = "\n" + text[len(m[0]):]
	}
	highest := math.MinInt
	for _, separator := range separators {
		rows, failure := split(text, separator)
		if rating := rate(rows); rating > highest {
			highest = rating
			best = rows
			err = failure
		}
	}
	return best, err
}

func split(text string, separator rune) (rows []Row, err error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.LazyQuotes = true
	r.TrimLeadingSpace = separator != '\t'
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return rows, err
		}
		row := Row{Cells: cells}
		row.Line, _ = r.FieldPos(0)
		for i, cell := range cells {
			cells[i] = Tidy(cell)
			if strings.Contains(cell, "\n") {
				row.Multiline = append(row.Multiline, cells[i])
			}
		}
		if strings.Join(cells, "") != "" {
			rows = append(rows, row)
		}
	}
}

// Tidy closes up a cell's spaces, and drops characters that cannot be seen.
func Tidy(cell string) string {
	isGap := func(r rune) bool {
		if unicode.Is(unicode.Join_Control, r) {
			return false // some scripts spell with these
		}
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf)
	}
	return strings.Join(strings.FieldsFunc(norm.NFC.String(cell), isGap), " ")
}
