package airwars

import (
	"fmt"
	"strings"
)

const dieSides = 6

// A tableName picks a Combat Results Table (4.0).
type tableName string

const (
	fighterTable tableName = "fighter"
	bomberTable  tableName = "bomber"
	aaTable      tableName = "aa"
	bombingTable tableName = "bombing"
)

var tableNames = []tableName{fighterTable, bomberTable, aaTable, bombingTable}

// A result is one cell of a table.
type result string

const (
	noEffect     result = "-"
	abortResult  result = "A"
	killResult   result = "K"
	targetBombed result = "B"
)

// results returns those that the table may hold.
func (n tableName) results() []result {
	if n == bombingTable {
		return []result{noEffect, targetBombed}
	}
	return []result{noEffect, abortResult, killResult}
}

// A table has a result for each face of a die.
type table []result

// UnmarshalText reads results with spaces or commas between them.
func (t *table) UnmarshalText(text []byte) error {
	plain := strings.NewReplacer(",", " ", "–", "-", "—", "-").Replace(strings.ToUpper(string(text)))
	*t = table{}
	for cell := range strings.FieldsSeq(plain) {
		*t = append(*t, result(cell))
	}
	return nil
}

// A chart is a table, and whether it is a house value.
type chart struct {
	table table
	house bool
}

// chart returns the table on which a side fires.
func (c *config) chart(who seat, name tableName) chart {
	if own := c.Sides[who].Tables[name]; own != nil {
		return chart{table: own, house: c.source.House(fmt.Sprintf("sides.%s.tables.%s", who, name))}
	}
	return chart{table: c.Tables[name], house: c.source.House("tables." + string(name))}
}

// chartOf returns an installation's own bombing table.
func (c *config) chartOf(site *installation) chart {
	return chart{table: site.Table, house: c.source.House(fmt.Sprintf("places.%s.table", site))}
}

// A throw is dice read on a table.
type throw struct {
	faces   []string
	results map[result]int
}

func (ch chart) roll(c ctx, who seat, dice int, purpose string) throw {
	t := throw{results: map[result]int{}}
	for range dice {
		face := c.Roll(who, dieSides, purpose)
		t.faces = append(t.faces, fmt.Sprint(face))
		t.results[ch.table[face-1]]++
	}
	return t
}

func (t throw) String() string {
	return fmt.Sprintf("%s (%s)", countDice(len(t.faces)), strings.Join(t.faces, " "))
}

func countDice(n int) string {
	if n == 1 {
		return "1 die"
	}
	return fmt.Sprint(n, " dice")
}

func (t throw) hits() hits {
	return hits{Kills: t.results[killResult], Aborts: t.results[abortResult]}
}
