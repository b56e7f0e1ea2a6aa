package tournament

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem"
)

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=(.)"?\n`) // Excel's

// A row is a line of the roster that is not empty.
type row struct {
	line  int
	cells []string
}

// ReadRoster reads players from CSV as spreadsheets save it. Its order is the seeding.
// reachable returns the bare form of an address, or what is wrong with it.
func ReadRoster(raw []byte, reachable func(string) (string, error)) ([]Player, error) {
	rows, err := readRows(orders.Decode(raw))
	if err != nil {
		return nil, err
	}
	names, address, rows, err := columns(rows)
	if err != nil {
		return nil, err
	}
	var players []Player
	var faults []error
	for _, r := range rows {
		p, err := r.player(names, address, reachable)
		twice := func(q Player) bool {
			return strings.EqualFold(q.Name, p.Name) || p.Address != pbem.Bot && strings.EqualFold(q.Address, p.Address)
		}
		if err == nil && slices.ContainsFunc(players, twice) {
			err = fmt.Errorf("the name or the address of %s is on an earlier line too; keep one, or tell them apart",
				p.Name)
		}
		players = append(players, p)
		if err != nil {
			faults = append(faults, fmt.Errorf("line %d: %w", r.line, err))
		}
	}
	return players, errors.Join(faults...)
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r row) player(names []int, address int, reachable func(string) (string, error)) (p Player, err error) {
	for _, i := range names {
		p.Name = strings.TrimSpace(p.Name + " " + r.cell(i))
	}
	given := strings.TrimPrefix(r.cell(address), "mailto:")
	if parsed, err := mail.ParseAddress(given); err == nil && p.Name == "" {
		p.Name = tidy(parsed.Name)
	}
	p.Address = pbem.Bot
	if !strings.EqualFold(given, pbem.Bot) {
		p.Address, err = reachable(given)
	}
	if err == nil && (p.Name == "" || len(p.Name) > 100) {
		err = errors.New("give the player a name of up to 100 bytes, as the standings show no addresses")
	}
	return p, err
}

// tidy closes up a cell's spaces, and drops characters that cannot be seen.
func tidy(cell string) string {
	isGap := func(r rune) bool {
		if unicode.Is(unicode.Join_Control, r) {
			return false // some scripts spell with these
		}
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf)
	}
	return strings.Join(strings.FieldsFunc(norm.NFC.String(cell), isGap), " ")
}

func isAddress(cell string) bool {
	_, err := mail.ParseAddress(strings.TrimPrefix(cell, "mailto:"))
	return err == nil || strings.EqualFold(cell, pbem.Bot)
}

// readRows takes the separator that puts the most addresses in cells of their own.
func readRows(text string) (best []row, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	separators := ",;\t"
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		separators = m[1]
		text = "\n" + text[len(m[0]):]
	}
	most := -1
	for _, separator := range separators {
		rows, failure := split(text, separator)
		score := 0
		for _, r := range rows {
			if slices.ContainsFunc(r.cells, isAddress) {
				score += min(len(r.cells), 2)
			}
		}
		if score > most {
			most = score
			best = rows
			err = failure
		}
	}
	if err == nil && most < 1 {
		err = errors.New(
			"no line has a mail address in a cell of its own; " +
				"save the sheet as CSV, with a column of names and one of addresses")
	}
	return best, err
}

func split(text string, separator rune) (rows []row, err error) {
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
		line, _ := r.FieldPos(0)
		for i, cell := range cells {
			// A quote that never closes would swallow the players below it.
			if strings.Contains(cell, "\n") && strings.Contains(cell, "@") && !isAddress(tidy(cell)) {
				return rows, fmt.Errorf("line %d: a double quote runs on over other lines; close it, or remove it",
					line)
			}
			cells[i] = tidy(cell)
		}
		if strings.Join(cells, "") != "" {
			rows = append(rows, row{line: line, cells: cells})
		}
	}
}
