package tournament

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

var (
	addressHeader = regexp.MustCompile(`(?i)mail|^address`)
	// nameHeaders are tried in turn. The first are the parts of a name, and are joined.
	nameHeaders = []*regexp.Regexp{
		regexp.MustCompile(`(?i)^(first|given|fore|middle|last|family|sur|vor|nach)[ _-]?name$`),
		regexp.MustCompile(`(?i)^((full|your|player'?s?)[ _-]?)?name\W*$|^(player|nom|nombre|spieler)$`),
		regexp.MustCompile(`(?i)name`),
	}
)

// columns finds where names and addresses stand, and returns the rows below any heading.
func columns(rows []row) (names []int, address int, players []row, err error) {
	address = addressColumn(rows)
	heading := slices.IndexFunc(rows, func(r row) bool {
		return addressHeader.MatchString(r.cell(address)) && !strings.Contains(r.cell(address), "@")
	})
	hasAddress := func(r row) bool { return isAddress(r.cell(address)) }
	// Below the first player, a cell such as "no mail yet" is a fault and not a heading.
	playersBelow := heading >= 0 && slices.ContainsFunc(rows[heading:], hasAddress)
	playersAbove := heading >= 0 && slices.ContainsFunc(rows[:heading], hasAddress)
	if playersBelow && (!playersAbove || nameColumns(rows[heading], address) != nil) {
		names = nameColumns(rows[heading], address)
		rows = rows[heading+1:]
	}
	if names != nil {
		return names, address, rows, nil
	}
	for column, cell := range rows[slices.IndexFunc(rows, hasAddress)].cells {
		if column != address && strings.Trim(cell, "0123456789.,") != "" { // a rating or a seed is no name
			names = append(names, column)
		}
	}
	if len(names) > 1 {
		err = errors.New("it is not clear which column has the names; head the columns name and email")
	}
	return names, address, rows, err
}

// addressColumn returns the column that holds the most addresses.
func addressColumn(rows []row) (best int) {
	scores := map[int]int{}
	for _, r := range rows {
		for column, cell := range r.cells {
			if isAddress(cell) {
				scores[column] += 1 + min(1, strings.Count(cell, "@")) // a player may be called Bot
			}
			if scores[column] > scores[best] {
				best = column
			}
		}
	}
	return best
}

// nameColumns returns the columns that a heading gives to the player's name, or nil if it leaves that open.
func nameColumns(heading row, address int) []int {
	for i, header := range nameHeaders {
		var found []int
		for column, cell := range heading.cells {
			if column != address && header.MatchString(cell) {
				found = append(found, column)
			}
		}
		inParts := i == 0
		if inParts && len(found) > 1 || !inParts && len(found) == 1 {
			return found
		}
	}
	return nil
}
