package templates

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/engine/report"
)

// width leaves room for a few levels of quoting.
const width = 70

// wrap breaks text into lines, each after a prefix. It never breaks a word.
func wrap(first, rest, text string) string {
	var b strings.Builder
	b.WriteString(first)
	column := utf8.RuneCountInString(first)
	atLineStart := true
	for word := range strings.FieldsSeq(text) {
		length := utf8.RuneCountInString(word)
		switch {
		case atLineStart:
		case column+1+length > width:
			b.WriteString("\n" + rest)
			column = len(rest)
		default:
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += length
		atLineStart = false
	}
	return b.String()
}

// Paragraph breaks text into lines.
func Paragraph(text string) string { return wrap("", "", text) }

// Line returns one piece of narration as text.
func Line(l report.Line) string {
	ref := l.Ref
	if ref == "" {
		ref = "(To you)"
	}
	if l.House {
		l.Text += " [house]"
	}
	text := wrap(ref+" ", "    ", l.Text)
	if l.Quote != "" {
		text += "\n" + wrap("> ", "> ", l.Quote)
	}
	return text
}

// Table returns a table as text.
func Table(t report.Table) string {
	var b strings.Builder
	b.WriteString(strings.ToUpper(t.Title) + "\n")
	if t.Head == nil {
		for _, row := range t.Rows {
			b.WriteString(wrap("  ", "      ", strings.Join(row, ": ")) + "\n")
		}
		return b.String()
	}
	rows := append([][]string{t.Head}, t.Rows...)
	widths := columnWidths(rows)
	for _, row := range rows {
		b.WriteString(tableRow(row, widths) + "\n")
	}
	return b.String()
}

// columnWidths leaves each row's last cell out of account, as that one may run on.
func columnWidths(rows [][]string) map[int]int {
	widths := map[int]int{}
	for _, row := range rows {
		for i := range len(row) - 1 {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	return widths
}

// tableRow lines up a row's cells, and wraps the last within its column if that leaves it enough room.
func tableRow(row []string, widths map[int]int) string {
	const leastRoom = 20

	var padded strings.Builder
	for i := range len(row) - 1 {
		fmt.Fprintf(&padded, "%-*s  ", widths[i], row[i])
	}
	start := "  " + padded.String()
	last := strings.Join(row[max(0, len(row)-1):], "")
	indent := utf8.RuneCountInString(start)
	if width-indent < leastRoom {
		return strings.TrimRight(start+last, " ")
	}
	return strings.TrimRight(wrap(start, strings.Repeat(" ", indent), last), " ")
}

// Page returns a page as text.
func Page(p report.Page) string {
	parts := []string{p.Title + "\n"}
	for _, t := range p.Tables {
		parts = append(parts, Table(t))
	}
	if p.Board != nil {
		parts = append(parts, terrain(p.Board))
	}
	return strings.Join(parts, "\n")
}
