package millennium

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
)

// A resultTable is read by a modified die and, if it has columns, a strength.
type resultTable struct {
	Columns []int             `json:"columns"` // the least strength for each
	Rows    map[string]string `json:"rows"`    // by die; cells are separated by spaces
}

// A result is a table's cell.
type result string

// A tableName is a table's key in the values.
type tableName string

const (
	superiorityTable tableName = "air-superiority"
	groundTable      tableName = "air-ground"
	weaponsTable     tableName = "special-weapons"
	reactionTable    tableName = "political-reaction"
	infowarTable     tableName = "information-warfare"
	raidTable        tableName = "raid"
	assaultTable     tableName = "assault"
	airLandTable     tableName = "air-land-battle"
	standardAirTable tableName = "standard-air"
)

// A tableShape is what a table must hold, whatever its values.
type tableShape struct {
	resultTable
	lowest, highest int // die
	cell            *regexp.Regexp
}

var (
	superiorityCell = regexp.MustCompile(`^[0-9]/[0-9]$`)
	groundCell      = regexp.MustCompile(`^(N|D|DD|TD)$`)
	weaponsCell     = regexp.MustCompile(`^[NDCE]$`)
	reactionCell    = regexp.MustCompile(`^(N|[RP][1-9](\+CD|\+S)?)$`)
	infowarCell     = regexp.MustCompile(`^(NE|CM|FB|IS[1-9]|ID)$`)
	combatCell      = regexp.MustCompile(`^([AD][1DER]|B[1B]|NE)$`)
	standardAirCell = regexp.MustCompile(`^([DS][12]|P)$`)
)

func (c *config) tables() map[tableName]tableShape {
	return map[tableName]tableShape{
		superiorityTable: {resultTable: c.AirSuperiority, lowest: 0, highest: 7, cell: superiorityCell},
		groundTable:      {resultTable: c.AirGround, lowest: 0, highest: 7, cell: groundCell},
		weaponsTable:     {resultTable: c.SpecialWeapons, lowest: 0, highest: 7, cell: weaponsCell},
		reactionTable:    {resultTable: c.PoliticalReaction, lowest: 1, highest: 7, cell: reactionCell},
		infowarTable:     {resultTable: c.InformationWarfare, lowest: 1, highest: 6, cell: infowarCell},
		raidTable:        {resultTable: c.Raid, lowest: 1, highest: 6, cell: combatCell},
		assaultTable:     {resultTable: c.Assault, lowest: 1, highest: 6, cell: combatCell},
		airLandTable:     {resultTable: c.AirLandBattle, lowest: 1, highest: 6, cell: combatCell},
		standardAirTable: {resultTable: c.StandardAir, lowest: 0, highest: 7, cell: standardAirCell},
	}
}

// read looks a result up, and reports whether it is a house value. A die or a
// strength beyond the table's edge reads the edge.
func (c *config) read(name tableName, die, strength int) (r result, house bool) {
	t := c.shapes[name]
	column := 0
	for i, least := range t.Columns {
		if strength >= least {
			column = i
		}
	}
	row := strconv.Itoa(min(max(die, t.lowest), t.highest))
	cell := strings.Fields(t.Rows[row])[column]
	return result(cell), c.source.House(string(name)+".rows."+row, string(name)+".columns")
}

func (t tableShape) check(name tableName, fault addFault) {
	for i := 1; i < len(t.Columns); i++ {
		if t.Columns[i] <= t.Columns[i-1] {
			fault(fmt.Sprintf("%s.columns", name), "each must be above the one before")
		}
	}
	if len(t.Rows) != t.highest-t.lowest+1 {
		fault(fmt.Sprintf("%s.rows", name), "there must be one for each die from %d to %d, and no other",
			t.lowest, t.highest)
	}
	for die := t.lowest; die <= t.highest; die++ {
		key := fmt.Sprintf("%s.rows.%d", name, die)
		cells := strings.Fields(t.Rows[strconv.Itoa(die)])
		if want := max(1, len(t.Columns)); len(cells) != want {
			fault(key, "expected %s, but found %d", prose.Count(want, "cell"), len(cells))
		}
		for _, cell := range cells {
			if !t.cell.MatchString(cell) {
				fault(key, "%q is not a result of this table", cell)
			}
		}
	}
}

// An amount is a number, or one die plus a number, such as "1d6+2".
type amount struct {
	die  bool
	plus int
}

var amountShape = regexp.MustCompile(`^(?:"1d6([-+][0-9])?"|([0-9]{1,2}))$`)

var _ json.Unmarshaler = (*amount)(nil)

func (a *amount) UnmarshalJSON(data []byte) error {
	m := amountShape.FindStringSubmatch(string(data))
	if m == nil {
		return fmt.Errorf(`expected a number from 0 to 99 or a roll such as "1d6+2", but found %s`, data)
	}
	a.die = m[2] == ""
	a.plus, _ = strconv.Atoi(m[1] + m[2]) // a bare die adds 0
	return nil
}
