package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// This file asks about what a journal's mail could not take back: a secret in its prose, or the wrong roll.

func (g *Game) journalDoubts(seat Seat, list []orders.Order) (doubts []Doubt) {
	secrets := g.privateRows(seat)
	for i, o := range list {
		cause := ""
		switch {
		case o.Fault != nil:
		case o.Prose && repeatsRows(orders.Unescape(o.Word("text")), secrets):
			cause = "This prose lists cards of your hand as Sortie shows them to you alone. " +
				"As it stands, it goes to everybody."
		case o.Prose && i > 0 && list[i-1].Line == o.Line && g.mayNameNextSeat(list[i-1], o):
			cause = "The words after DONE are only prose, so the move goes to the next seat. " +
				"For another, write DONE to and that seat."
		case o.Verb == "roll" && hidesDiceInLabel(o):
			cause = "What this roll is for has a modifier, a count or more dice, which would not be rolled or added. " +
				`Put those first, as in: ROLL 2x1d6-1+2 "river and flank"`
		}
		if cause != "" {
			doubts = append(doubts, Doubt{Problem: o.Query("%s", cause)})
		}
	}
	return doubts
}

// privateRows returns the rows of the tables that the seat's page has and the public's lacks, as a mail shows them.
func (g *Game) privateRows(seat Seat) (rows []string) {
	public := map[string]bool{}
	for _, table := range g.Page("").Tables {
		public[table.Title] = true
	}
	for _, table := range g.Page(seat).Tables {
		for _, row := range table.Rows {
			if !public[table.Title] {
				rows = append(rows, strings.Join(row, ": "))
			}
		}
	}
	return rows
}

var (
	// Its groups are the deck, the card's number, its name, and the first words of its notes.
	cardRow    = regexp.MustCompile(`^(\S+:) ([^"]*)("[^"]+")((?: \S+){2})?`)
	listedPair = regexp.MustCompile(`^("[^"]+"), (?:#\S+ )?("[^"]+")`)
)

// repeatsRows reports whether prose has cards just as Sortie prints them: one with its deck or its
// notes, or two in a list. A name alone proves nothing, as it may be a bluff or chance.
func repeatsRows(prose string, rows []string) bool {
	prose = strings.Join(strings.Fields(prose), " ")
	var names []string
	for _, row := range rows {
		m := cardRow.FindStringSubmatch(row)
		if m == nil {
			continue
		}
		deck, number, name, notes := m[1], m[2], m[3], m[4]
		if strings.Contains(prose, deck+" "+number+name) || notes != "" && strings.Contains(prose, name+notes) {
			return true
		}
		names = append(names, name)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		_, rest, _ := strings.Cut(prose, name)
		pair := listedPair.FindStringSubmatch(name + rest)
		return pair != nil && slices.Contains(names, pair[2])
	})
}

// mayNameNextSeat reports whether the prose on the line of a bare DONE may say who is to move.
func (g *Game) mayNameNextSeat(done, prose orders.Order) bool {
	return done.Text == "done" && len(g.Seats()) > 2 && slices.Contains(strings.Fields(prose.Raw), "to")
}

var (
	modifierInLabel = regexp.MustCompile(`(^|[ (,])[-+][0-9]`)
	diceInLabel     = regexp.MustCompile(`(?i)(^| )([x×*] ?[0-9]+|[0-9]+ ?[x×]|twice|\w+ times|[0-9]*d[0-9]+)([ ,]|$)`)
	modifiedRoll    = regexp.MustCompile(`^[^"]*[-+] ?[0-9]`)
)

// hidesDiceInLabel reports whether a part of a roll seems to have been taken for its label.
// A label that the player has put in double quotes may explain the roll's own modifier.
func hidesDiceInLabel(o orders.Order) bool {
	label := o.Word("text") + o.Word("words")
	if o.Has("text") && strings.Contains(o.Raw, `"`) {
		return modifierInLabel.MatchString(label) && !modifiedRoll.MatchString(o.Text)
	}
	return modifierInLabel.MatchString(label) || diceInLabel.MatchString(label)
}
