package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/values"
)

// checkAmendment returns the change that an amendment asks for, if the game could go on with it.
func (g *Game) checkAmendment(key, value string) (values.Set, error) {
	tables := g.ruleset.Amendable
	if len(tables) == 0 {
		return nil, fmt.Errorf("%s has no values to amend", g.ruleset.Title)
	}
	current := g.setup.Scenario.Values
	key = keyAsPrinted(current, key)
	holdsKey := func(table string) bool { return strings.HasPrefix(key, table+".") }
	if !current.House(key) || !slices.ContainsFunc(tables, holdsKey) {
		return nil, fmt.Errorf("only house values can be amended, in these tables: %s", strings.Join(tables, ", "))
	}
	change, err := values.ParseSetting(key + "=" + value)
	if err != nil {
		return nil, err
	}
	trial := maps.Clone(current)
	maps.Copy(trial, change)
	_, _, err = g.ruleset.Setup(trial, g.Revision())
	return change, err
}

// keyAsPrinted returns the scenario's own spelling of a key that holds a printed name, such as defense.Bf 109.
// An order can only write that in lower case, with hyphens. Any other key is returned as it is.
func keyAsPrinted(set values.Set, key string) string {
	words := wordsOfKey(key)
	for _, printed := range set.Keys() {
		fitsAnOrder := printed == strings.ToLower(printed) && !strings.ContainsAny(printed, " /")
		if !fitsAnOrder && slices.Equal(wordsOfKey(printed), words) {
			return printed
		}
	}
	return key
}

func wordsOfKey(key string) []string {
	return strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return strings.ContainsRune(` .-/"`, r) })
}

// amend changes one house value from now on, and notes the change in the record.
func (g *Game) amend(key, value string, record *Record) error {
	change, err := g.checkAmendment(key, value)
	if err != nil {
		return err
	}
	if record.Amended == nil {
		record.Amended = values.Set{}
	}
	maps.Copy(record.Amended, change)
	return g.changeValues(change)
}

// changeValues lays a change over the scenario's values. Past events stand as they are.
func (g *Game) changeValues(change values.Set) error {
	g.setup.Scenario.Values = maps.Clone(g.setup.Scenario.Values)
	maps.Copy(g.setup.Scenario.Values, change)
	return g.rebuild()
}
