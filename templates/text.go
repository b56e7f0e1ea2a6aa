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
	switch {
	case l.Author != "":
		text += "\n" + quotedProse(l.Quote)
	case l.Quote != "":
		text += "\n" + wrap("> ", "> ", l.Quote)
	}
	return text
}

// Table returns a table as text. Under a head, each row keeps to one line, so that a script can search it.
func Table(t report.Table) string { return tableWith(t, rowOnOneLine) }

// mailTable is like [Table], but fits a mail's width where it can.
func mailTable(t report.Table) string { return tableWith(t, wrappedRow) }

// tableWith lays a table out. Each row is given to join as its last cell, and all that stands before that.
func tableWith(t report.Table, join func(start, last string) string) string {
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
		last := strings.Join(row[max(0, len(row)-1):], "")
		b.WriteString(strings.TrimRight(join(rowStart(row, widths), last), " ") + "\n")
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

// rowStart lines up all of a row's cells but the last.
func rowStart(row []string, widths map[int]int) string {
	var b strings.Builder
	for i := range len(row) - 1 {
		fmt.Fprintf(&b, "%-*s  ", widths[i], row[i])
	}
	return "  " + b.String()
}

func rowOnOneLine(start, last string) string { return start + last }

// wrappedRow wraps the last cell within its column, if that leaves it enough room.
func wrappedRow(start, last string) string {
	const leastRoom = 20

	indent := utf8.RuneCountInString(start)
	if width-indent < leastRoom {
		return start + last
	}
	return wrap(start, strings.Repeat(" ", indent), last)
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
