// Package values holds a game's tables and scenario as dotted keys, each marked
// as printed in the game or as a house value.
package values

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// A Value is one number, word or list.
type Value struct {
	JSON    json.RawMessage `json:"value"`
	Printed bool            `json:"printed,omitempty"`
	Secret  bool            `json:"secret,omitempty"` // only the referee's entry holds it
	Where   string          `json:"-"`                // such as "mine.toml: line 12"
}

func (v Value) String() string {
	var text string
	if json.Unmarshal(v.JSON, &text) == nil {
		return text
	}
	return string(v.JSON)
}

// A Set maps keys such as "sides.india.c4i" to values.
type Set map[string]Value

// Parse reads a TOML file. What stands under [printed] or [secret] is marked so.
// All else, under [house] or not, is a house value.
func Parse(name, text string) (Set, error) {
	// Editors and web pages leave these, and TOML forbids them.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	if err := checkDepth(text); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var tree map[string]any
	if _, err := toml.Decode(text, &tree); err != nil {
		if parse, ok := errors.AsType[toml.ParseError](err); ok {
			return nil, fmt.Errorf("%s: line %d: %s", name, parse.Position.Line, parse.Message)
		}
		return nil, err
	}
	set := Set{}
	lines := keyLines(text)
	where := func(path string) string { return fmt.Sprintf("%s: line %d", name, lines.of(path)) }
	return set, set.add("", tree, where)
}

// add stores a TOML value under its path, or each value of a table.
func (s Set) add(path string, node any, where func(path string) string) error {
	if table, ok := node.(map[string]any); ok {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if err := s.add(path+"."+name, table[name], where); err != nil {
				return err
			}
		}
		return nil
	}
	section, key, _ := strings.Cut(path[1:], ".")
	if section != "printed" && section != "secret" && section != "house" || key == "" {
		section = "house"
		key = path[1:]
	}
	if _, twice := s[key]; twice {
		return fmt.Errorf("%s: %s is given twice; keep one", where(path), key)
	}
	data, err := json.Marshal(node)
	if err != nil {
		return fmt.Errorf("%s: %s: %v is not a usable value", where(path), key, node)
	}
	s[key] = Value{JSON: data, Printed: section == "printed", Secret: section == "secret", Where: where(path)}
	return nil
}

// ParseSetting reads KEY=VALUE, a house value. Text needs no quotes.
func ParseSetting(setting string) (Set, error) {
	key, text, ok := strings.Cut(setting, "=")
	key = strings.TrimSpace(key)
	text = strings.TrimSpace(text)
	if !ok || key == "" {
		return nil, fmt.Errorf("%q should be KEY=VALUE, such as turns=6", setting)
	}
	if err := checkDepth(setting); err != nil {
		return nil, err
	}
	var parsed struct{ Value any }
	if _, err := toml.Decode("value = "+text, &parsed); err != nil {
		parsed.Value = text
	}
	set := Set{}
	return set, set.add("."+key, parsed.Value, func(string) string { return "--set" })
}

// Keys returns the keys in order.
func (s Set) Keys() []string { return slices.Sorted(maps.Keys(s)) }

// House reports whether any of the keys holds a house value.
func (s Set) House(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		v, ok := s[key]
		return ok && !v.Printed
	})
}
