package nthfleet

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// This file lets a scenario write names as they are printed, such as "Bf 109". Each becomes
// one word, Bf-109, with the same capitals wherever it stands.

// namedKeys match the keys that hold names. A name may have dots, so it ends where the rest of the key begins.
var namedKeys = []*regexp.Regexp{
	regexp.MustCompile(`^aircraft\.(?P<type>.+)\.[^.]+$`),
	regexp.MustCompile(`^(?:defense|exceptions)\.(?P<type>.+)$`),
	regexp.MustCompile(`^(?:bases|submarines|ships)\.(?P<site>.+?)\.units\.(?P<type>.+)$`),
	regexp.MustCompile(`^(?:bases|submarines|ships)\.(?P<site>.+)\.[^.]+$`),
}

// oneWord returns a printed name as orders and reports write it.
func oneWord(printed string) (string, error) {
	if nameShape.MatchString(printed) {
		return printed, nil
	}
	return rules.CounterName(printed)
}

// spellings hold the capitals of each name, by its kind and its lower case.
type spellings map[[2]string]string

// note keeps the first spelling of a name that has any capitals.
func (s spellings) note(kind, word string) string {
	id := [2]string{kind, strings.ToLower(word)}
	if s[id] == strings.ToLower(s[id]) {
		s[id] = word
	}
	return s[id]
}

// respell returns a key with each of its names as one word, spelt as it has been noted so far.
func (s spellings) respell(key string) (string, error) {
	for _, pattern := range namedKeys {
		at := pattern.FindStringSubmatchIndex(key)
		if at == nil {
			continue
		}
		for group := pattern.NumSubexp(); group > 0; group-- { // from the end, so that the indexes hold
			start, end := at[2*group], at[2*group+1]
			word, err := oneWord(key[start:end])
			if err != nil {
				return "", err
			}
			key = key[:start] + s.note(pattern.SubexpNames()[group], word) + key[end:]
		}
		break
	}
	return key, nil
}

// respelled returns the values with every name in their keys as one word.
func respelled(set values.Set) (values.Set, error) {
	keys := set.Keys()
	if !strings.ContainsFunc(strings.Join(keys, ""), isPrintedOnly) {
		return set, nil
	}
	names := spellings{}
	for _, key := range keys {
		_, _ = names.respell(key) // this only notes the capitals; faults are told below
	}

	var faults []error
	result := values.Set{}
	writtenAs := map[string]string{}
	for _, written := range keys {
		key, err := names.respell(written)
		earlier, isRepeated := writtenAs[key]
		switch {
		case err != nil:
			faults = append(faults, fmt.Errorf("%s: %s: %w", set[written].Where, written, err))
		case !isRepeated || givesWay(earlier, set[earlier]):
			result[key] = set[written]
			writtenAs[key] = written
		case !givesWay(written, set[written]):
			faults = append(faults, fmt.Errorf("%s: %s: this is also given as %q; spell both alike, or keep one",
				set[written].Where, written, earlier))
		}
	}
	return result, errors.Join(faults...)
}

// isPrintedOnly reports whether a character can stand in a printed name, but not in an order's word for it.
func isPrintedOnly(r rune) bool {
	return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789-.", r)
}

// givesWay reports whether a value is one of the ruleset's own, which an owner's replaces however it is spelt.
// A stored game no longer says where its values came from, but it was checked when it began.
func givesWay(key string, v values.Value) bool {
	mayBeOwn := v.Where == "" || strings.HasPrefix(v.Where, "tables.toml:")
	return mayBeOwn && !strings.ContainsFunc(key, isPrintedOnly)
}

// respellZones does the same for the zones, whose names are in lists.
func (c *config) respellZones() {
	lists := [][]place{c.Zones, c.Map.Land}
	for _, sites := range []map[place]site{c.Bases, c.Submarines} {
		for _, name := range rules.Keys(sites) {
			lists = append(lists, sites[name].Zones)
		}
	}
	declared := map[string]place{}
	for _, zones := range lists {
		for i, zone := range zones {
			word, err := oneWord(string(zone))
			if err != nil {
				continue // the checker tells of it
			}
			if declared[strings.ToLower(word)] == "" {
				declared[strings.ToLower(word)] = place(word)
			}
			zones[i] = declared[strings.ToLower(word)]
		}
	}
}

// inOrders returns a name as an order in normal form has it.
func inOrders[K ~string](name K) string { return strings.ToLower(string(name)) }
