package templates

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"text/template"
	"time"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/sortie/sortie/engine/report"
)

// width leaves room for a few levels of quoting.
const width = 70

var functions = template.FuncMap{
	"wrap":     wrap,
	"para":     Paragraph,
	"bullet":   func(text string) string { return wrap("- ", "  ", text) },
	"quote":    func(text string) string { return wrap("> ", "> ", text) },
	"line":     Line,
	"table":    Table,
	"join":     strings.Join,
	"order":    order,
	"headline": headline,
	"terrain":  terrain,
	"dice":     kindOfDice,
	"luck":     luck,
	"ahead":    ahead,
	"due":      due,
	"seat":     seatName,
	"span":     span,
}

// wrap breaks text into lines, each after a prefix. It never breaks a word.
func wrap(first, rest, text string) string {
	var b strings.Builder
	b.WriteString(first)
	column := utf8.RuneCountInString(first)
	fresh := true
	for word := range strings.FieldsSeq(text) {
		length := utf8.RuneCountInString(word)
		if !fresh && column+1+length > width {
			b.WriteString("\n" + rest)
			column = len(rest)
			fresh = true
		}
		if !fresh {
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column = column + length
		fresh = false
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
	columns := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{t.Head}, t.Rows...) {
		_, _ = fmt.Fprintln(columns, "  "+strings.Join(row, "\t")) // a Builder never fails
	}
	_ = columns.Flush()
	return b.String()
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

// order writes an order in normal form with its verb in capitals.
func order(normal string) string {
	verb, _, _ := strings.Cut(normal, " ")
	return strings.ToUpper(verb) + normal[len(verb):]
}

// headline says whose move it is.
func headline(m Mail) string {
	text := m.Page.Title + ". "
	switch {
	case m.Over:
		return text + "GAME OVER."
	case m.YourMove:
		text += seatName(m.Seat) + ": YOUR MOVE."
	default:
		text += "Waiting for " + seatName(strings.Join(m.Waiting, ", ")) + "."
	}
	return text
}

// kindOfDice says what the dice can be trusted for.
func kindOfDice(m Mail) string {
	if m.SharedDice {
		return "Dice: shared, so each roll takes a link from every seat's own chain."
	}
	if m.HostPlays == "" {
		return "Dice: a neutral host's, fixed before play."
	}
	return "Dice: the host plays " + seatName(m.HostPlays) + ", so each roll takes new words from the guest."
}

// luck says what LUCK the reader is to send.
func luck(m Mail) string {
	if m.SharedDice {
		return fmt.Sprintf("your next link, which your sealing page gives, or: sortie seal --luck %.12s", m.LastLink)
	}
	return "new words that the host cannot guess."
}

// ahead shows the line that would have saved this mail.
func ahead(f report.Form) string {
	if f.Minor {
		var lines []string
		for _, normal := range f.Default {
			lines = append(lines, "STANDING "+f.Topic+" THEN "+order(normal))
		}
		return "To be spared this question, send STANDING auto, or: " + strings.Join(lines, "; ")
	}
	return "To answer this question in advance: STANDING " + f.Topic + " THEN ..."
}

func due(m Mail) string {
	if m.Paused {
		return "The game is paused, and no deadline runs."
	}
	if m.Due.IsZero() {
		return ""
	}
	return "Due " + m.Due.Format("Mon 2 Jan, 15:04 MST") + "."
}

// seatName writes "north-korea" as "North Korea", and "un" as "UN".
func seatName(seat string) string {
	if len(seat) <= 2 || slices.Contains([]string{"nato", "usa", "ussr"}, seat) {
		return strings.ToUpper(seat)
	}
	return cases.Title(language.English).String(strings.ReplaceAll(seat, "-", " "))
}

// span writes a duration as people say it.
func span(d time.Duration) string {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{length: 24 * time.Hour, name: "day"}, {length: time.Hour, name: "hour"}, {length: time.Minute, name: "minute"}} {
		switch n := int64(d / unit.length); {
		case d%unit.length != 0:
		case n == 1:
			return "1 " + unit.name
		default:
			return fmt.Sprintf("%d %ss", n, unit.name)
		}
	}
	return d.String()
}
