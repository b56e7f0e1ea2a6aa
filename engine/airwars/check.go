package airwars

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// These bounds keep the picture drawable and the work for any one mail short.
const (
	longestEdge = 26
	mostDays    = 60
	mostHours   = 24
	mostOfAKind = 60 // units or cards of a side, and installations
	highest     = 20 // any strength, speed, capacity or level
)

var secretKey = regexp.MustCompile(`^units\.[^.]+\.[^.]+\.at$`)

// A checker collects all that is wrong with a scenario, and fills in what follows from it.
type checker struct {
	*config
	*values.Faults
}

func newConfig(printed values.Set) (*config, error) {
	set, err := respelled(printed)
	if err != nil {
		return nil, err
	}
	c := &config{source: set, effectsUsed: map[effect]bool{}}
	k := checker{config: c, Faults: values.Decode(set, c)}
	oneOf(k, "first", c.First, []seat{intruder})
	k.Between("days", c.Days, 1, mostDays)
	k.Between("hours", c.Hours, 1, mostHours)
	k.Between("headquarters.command", c.Headquarters.Command, 0, highest)
	k.Between("headquarters.refits", c.Headquarters.Refits, 0, highest)
	k.checkTables("tables", c.Tables)
	k.checkDecisiveLeads()
	for _, who := range slices.Concat(rules.Keys(c.Sides), rules.Keys(c.Units), rules.Keys(c.Cards)) {
		if !slices.Contains(seats, who) {
			k.Add(k.groupOf(who), "there is no such side; write intruder or interceptor")
		}
	}
	for topic := range c.Lessons {
		if !slices.ContainsFunc(topics, func(t rules.Topic) bool { return t.Name == topic }) {
			k.Add("lessons."+topic, "there is no such topic; HELP standing lists them")
		}
	}
	for key, v := range set {
		if v.Secret && !secretKey.MatchString(key) {
			k.Add(key, "reports show this; only a unit's starting square can be secret")
		}
	}
	if !k.readMap() {
		return nil, k.Err() // every square would be a further fault
	}
	k.readInstallations()
	k.checkModels()
	for _, who := range seats {
		key := "sides." + string(who)
		k.Between(key+".command", c.Sides[who].Command, 1, highest)
		k.checkTables(key+".tables", c.Sides[who].Tables)
		k.checkArea(key+".radar", c.Sides[who].Radar)
		k.readUnits(who)
	}
	for _, who := range seats {
		k.readCards(who) // they may name either side's units
	}
	return c, k.Err()
}

// checkDecisiveLeads makes sure that a lead which wins at once would win at the end too.
func (k checker) checkDecisiveLeads() {
	least := map[seat]int{intruder: k.Victory.Margin, interceptor: 1 - k.Victory.Margin}
	for who, lead := range k.Victory.Decisive {
		key := "victory.decisive." + string(who)
		oneOf(k, key, who, seats)
		k.Between(key, lead, max(1, least[who]), values.Limit)
	}
}

// groupOf returns the key under which a scenario names a side.
func (k checker) groupOf(who seat) string {
	if _, ok := k.Units[who]; ok {
		return "units." + string(who)
	}
	if _, ok := k.Cards[who]; ok {
		return "cards." + string(who)
	}
	return "sides." + string(who)
}

func (k checker) tooMany(key string, n int) bool {
	if n > mostOfAKind {
		k.Add(key, "there are %d; keep at most %d", n, mostOfAKind)
	}
	return n > mostOfAKind
}

func oneOf[T ~string](k checker, key string, got T, allowed []T) {
	if !slices.Contains(allowed, got) {
		k.Add(key, "choose from: %s", prose.Join(allowed))
	}
}

func (k checker) checkTables(key string, tables map[tableName]table) {
	for name, t := range tables {
		oneOf(k, key+"."+string(name), name, tableNames)
		k.checkTable(key+"."+string(name), t, name.results())
	}
}

func (k checker) checkTable(key string, t table, allowed []result) {
	if len(t) != dieSides || slices.ContainsFunc(t, func(r result) bool { return !slices.Contains(allowed, r) }) {
		k.Add(key, "give a result for each of the %d faces of a die, with spaces between them; choose from: %s",
			dieSides, prose.Join(allowed))
	}
}

// readMap reports whether the map can be used.
func (k checker) readMap() (ok bool) {
	if len(k.Map) == 0 || len(k.Map) > longestEdge {
		k.Add("map", `give 1 to %d rows, such as 1 = "1 1 ~ ~ 2 2"`, longestEdge)
		return false
	}
	k.grid = make(grid, len(k.Map))
	for _, number := range rules.Keys(k.Map) {
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 || n > len(k.grid) || k.grid[n-1] != nil {
			k.Add("map."+number, "number the rows from 1 to %d, each once", len(k.grid))
			return false
		}
		row := []terrain{}
		for _, letter := range strings.Join(strings.Fields(k.Map[number]), "") {
			row = append(row, terrain(letter))
			oneOf(k, "map."+number, terrain(letter), terrains)
		}
		k.grid[n-1] = row
	}
	for i, row := range k.grid {
		if len(row) != len(k.grid[0]) || len(row) < 1 || len(row) > longestEdge {
			k.Add(fmt.Sprint("map.", i+1), "it has %d squares; give every row the same number, from 1 to %d",
				len(row), longestEdge)
			return false
		}
	}
	return true
}

func (k checker) onMap(key string, q square) bool {
	if !k.grid.holds(q) {
		k.Add(key, "give a square of the map, which runs from %s", k.grid)
	}
	return k.grid.holds(q)
}

func (k checker) checkArea(key string, a area) {
	for _, corners := range a {
		k.onMap(key, corners[0])
		k.onMap(key, corners[1])
	}
}

// checkNames makes sure that orders can name each thing, and tell it from the others.
func checkNames[T ~string](k checker, key string, names []T, shape *regexp.Regexp, example string) {
	for i, name := range names {
		if !shape.MatchString(strings.ToLower(string(name))) {
			k.Add(key+"."+string(name),
				"orders could not name this, as it reads like a square, a number or a word of theirs; "+
					"add a hyphen or a number, as in %s", example)
		}
		if twin := slices.IndexFunc(names[:i], func(other T) bool { return sameName(other, string(name)) }); twin >= 0 {
			k.Add(key+"."+string(name), "orders could not tell this from %s; rename one", names[twin])
		}
	}
}

func (k checker) readInstallations() {
	if k.tooMany("places", len(k.Places)) {
		return
	}
	checkNames(k, "places", rules.Keys(k.Places), nameShape, "Oil-Works")
	for _, name := range rules.Keys(k.Places) {
		p := k.Places[name]
		key := "places." + string(name)
		k.Between(key+".capacity", p.Capacity, 0, highest)
		k.Between(key+".aa", p.AA, 0, highest)
		k.checkArea(key+".radar", p.Radar)
		if p.Table != nil {
			k.checkTable(key+".table", p.Table, bombingTable.results())
		}
		if !k.onMap(key+".at", p.At) {
			continue
		}
		owner := k.grid.terrain(p.At).owner()
		p.name = name
		p.Side = cmp.Or(p.Side, owner)
		oneOf(k, key+".side", p.Side, seats)
		if owner == enemyOf(p.Side) {
			k.Add(key+".side", "%s is the %s's ground; change the side or the map", p.At, owner)
		}
		for _, other := range k.installations {
			if other.At == p.At && (other.Side != p.Side || other.Capacity > 0 && p.Capacity > 0) {
				k.Add(key+".at", "%s is there too, and a square has one side and at most one airbase; move one", other)
			}
		}
		k.installations = append(k.installations, &p)
	}
}
