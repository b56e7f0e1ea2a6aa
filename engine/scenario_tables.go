package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/engine/report"
)

// Table lists every value with its source.
func (s Scenario) Table() report.Table {
	t := report.Table{Title: "Values", Head: []string{"Key", "Source", "Value"}}
	for _, key := range s.Values.Keys() {
		source := "printed"
		if s.Values.House(key) {
			source = "house"
		}
		t.Add(key, source, s.Values[key].String())
	}
	return t
}

// HouseTable lists the values that the game does not print, a group to a row. It
// only counts those that are secret, or too many to read, such as a map's.
func (s Scenario) HouseTable() report.Table {
	open, secret := s.Split()
	sections := map[string][]string{}
	for _, key := range open.Values.Keys() {
		if open.Values.House(key) {
			section, _, _ := strings.Cut(key, ".")
			sections[section] = append(sections[section], key)
		}
	}
	groups := map[string][]string{}
	for section, keys := range sections {
		maps.Copy(groups, houseRows(open.Values, section, keys))
	}

	t := report.Table{Title: "House values"}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		t.Add(group, strings.Join(groups[group], ", "))
	}
	if n := len(secret.Values); n > 0 {
		t.Add("secret", fmt.Sprint(n, " values, shown when the game ends"))
	}
	return t
}

// longestHouseList is the most characters that one section's values may take before they are only counted.
const longestHouseList = 600

// houseRows groups a section's values by all but the last part of their keys.
func houseRows(set values.Set, section string, keys []string) map[string][]string {
	rows := map[string][]string{}
	length := 0
	for _, key := range keys {
		group := key
		value := set[key].String()
		if i := strings.LastIndex(key, "."); i >= 0 {
			group = key[:i]
			value = key[i+1:] + "=" + value
		}
		rows[group] = append(rows[group], value)
		length += len(value)
	}
	if length > longestHouseList {
		return map[string][]string{section: {fmt.Sprint(len(keys), " values, which the game's export holds")}}
	}
	return rows
}
