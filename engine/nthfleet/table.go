package nthfleet

import (
	"fmt"
	"slices"
	"strconv"
)

// An attackTable is the air-to-air attack table. Each cell has a key of its own, as
// two are printed and the rest are ours.
type attackTable struct {
	Columns []int                       `json:"columns"` // the least strength for each
	Damage  map[heading]map[heading]int `json:"damage"`  // by column, then roll
}

// A heading is a number that is part of a key.
type heading int

func (h *heading) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if err != nil {
		return fmt.Errorf("%q is not a number; write air-to-air.damage.COLUMN.ROLL", text)
	}
	*h = heading(n)
	return nil
}

func cellKey(column, roll int) string {
	return fmt.Sprintf("air-to-air.damage.%d.%d", column, roll)
}

// rows returns a column's rolls. An owner's table may go on beyond the natural ones.
func (t attackTable) rows(column int) span {
	rows := naturalRolls
	for roll := range t.Damage[heading(column)] {
		rows = span{lowest: min(rows.lowest, int(roll)), highest: max(rows.highest, int(roll))}
	}
	return rows
}

func (t attackTable) damage(column, roll int) int { return t.Damage[heading(column)][heading(roll)] }

// split returns the columns that an attack rolls on (2.9): what is left over,
// rounded down, and then the last column as often as it fits.
func (t attackTable) split(strength int) []int {
	last := t.Columns[len(t.Columns)-1]
	full := slices.Repeat([]int{last}, strength/last)
	for _, column := range slices.Backward(t.Columns) {
		if column <= strength%last {
			return append([]int{column}, full...)
		}
	}
	return full
}
