package tabletop

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/orders/sheet"
)

// deckColumns say where a card's values stand. A column that is missing is -1.
type deckColumns struct{ number, name, copies, deck int }

func deckColumnsIn(heading sheet.Row) deckColumns {
	keys := make([]string, len(heading.Cells))
	for i, cell := range heading.Cells {
		keys[i] = strings.ReplaceAll(searchKey(strings.ReplaceAll(cell, "#", "no")), " ", "")
	}
	// The first of the words that heads a column counts.
	find := func(words string) int {
		for word := range strings.FieldsSeq(words) {
			if i := slices.Index(keys, word); i >= 0 {
				return i
			}
		}
		return -1
	}
	columns := deckColumns{
		number: find("number cardnumber no cardno num nr id cardid"),
		name:   find("name cardname title cardtitle card chit event"),
		copies: find("copies count quantity qty"),
		deck:   find("deck"),
	}
	if card := find("card"); columns.number < 0 && card != columns.name {
		columns.number = card
	}
	return columns
}

// deckOrders makes a deck of the rows, or several if a column names them.
func deckOrders(name string, heading sheet.Row, rows []sheet.Row) ([]string, error) {
	columns := deckColumnsIn(heading)
	items := map[string][]string{}
	for _, r := range rows {
		if err := whyTooWide(r, heading); err != nil {
			return nil, err
		}
		b, err := columns.batch(heading, r)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", r.Line, err)
		}
		deckName := cmp.Or(slug(r.Cell(columns.deck)), name)
		if deckName == "" {
			return nil, errNoName
		}
		if slices.Contains(notDecks, deckName) {
			deckName += "-deck" // cards.csv is too likely a name to refuse
		}
		if b.Copies > 0 {
			items[deckName] = append(items[deckName], b.item())
		}
	}
	if len(items) == 0 {
		return nil, errors.New("every card has 0 copies; give some")
	}
	var list []string
	for _, deckName := range rules.Keys(items) {
		list = append(list, inOrders("deck "+deckName, "deck "+deckName+" add", items[deckName])...)
	}
	return list, nil
}

// mostCopies is the largest count that an order can hold.
const mostCopies = 999

func (c deckColumns) batch(heading, r sheet.Row) (batch, error) {
	b := batch{card: card{Number: tidyNumber(r.Cell(c.number)), Name: r.Cell(c.name)}}
	b.Copies = number(cmp.Or(wholeNumber(r.Cell(c.copies)), "1"), -1)
	var notes []string
	for i, cell := range r.Cells {
		if cell != "" && !slices.Contains([]int{c.number, c.name, c.copies, c.deck}, i) {
			notes = append(notes, strings.TrimPrefix(heading.Cell(i)+": "+cell, ": "))
		}
	}
	b.Notes = strings.Join(notes, "; ")

	switch {
	case b.Name == "" || isTooLong(b.Name):
		return b, fmt.Errorf("give the card a name of up to %d characters, or remove the line", longestName)
	case b.Number != "" && !numberShape.MatchString(b.Number):
		return b, fmt.Errorf("%.20q is no card's number; write one like 12, 12a or CP12, or none", r.Cell(c.number))
	case b.Copies < 0 || b.Copies > mostCopies:
		return b, fmt.Errorf("%.20q is no number of copies; write 0 to %d", r.Cell(c.copies), mostCopies)
	case len([]rune(b.Notes)) > longestNotes || len(b.item()) > orders.MaxOrderBytes-100:
		return b, fmt.Errorf("the other columns may hold %d characters together; shorten them", longestNotes)
	}
	return b, nil
}

// item writes the batch as DECK takes it.
func (b batch) item() string {
	text := orders.Quote(b.Name)
	if b.Copies != 1 {
		text = fmt.Sprintf("%d x %s", b.Copies, text)
	}
	if b.Number != "" {
		text += " number " + b.Number
	}
	if b.Notes != "" {
		text += " notes " + orders.Quote(b.Notes)
	}
	return text
}
