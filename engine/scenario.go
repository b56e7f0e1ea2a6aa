package engine

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
)

// A Seat is one side of a game. The empty seat is the public.
type Seat = rules.Seat

// A Ruleset is the rules of one game system.
type Ruleset = rules.Ruleset

// Rulesets are the rulesets that a program offers.
type Rulesets []*Ruleset

// A Scenario is every table and starting value of a game.
type Scenario struct {
	Ruleset string     `json:"ruleset"`
	Title   string     `json:"title"`
	Values  values.Set `json:"values"`
	// Revision is that of the rules for which the values were read. The first
	// release stored none, so 0 stands for 1.
	Revision int `json:"rules,omitempty"`
}

// RulesRevision returns the revision of the rules by which the scenario is played.
func (s Scenario) RulesRevision() int { return cmp.Or(s.Revision, rules.FirstRevision) }

var nameShape = regexp.MustCompile(`^[a-z0-9-]{1,32}$`)

// CheckName reports whether a game or a seat may bear the name.
func CheckName(name string) error {
	if !nameShape.MatchString(name) {
		return fmt.Errorf("%q is not a usable name: use 1 to 32 of a-z, 0-9 and -", name)
	}
	return nil
}

// Named returns the ruleset of that name.
func (all Rulesets) Named(name string) (*Ruleset, error) {
	var names []string
	for _, rs := range all {
		if rs.Name == name {
			return rs, nil
		}
		names = append(names, rs.Name)
	}
	return nil, fmt.Errorf("there is no ruleset %q; choose from: %s", name, strings.Join(names, ", "))
}

// Scenarios returns the names of the built-in scenarios.
func (all Rulesets) Scenarios() []string {
	var names []string
	for _, rs := range all {
		files, _ := fs.Glob(rs.Data, "scenarios/*.toml") // the pattern is valid
		for _, file := range files {
			names = append(names, strings.TrimSuffix(path.Base(file), ".toml"))
		}
	}
	return names
}

// Scenario returns a built-in scenario.
func (all Rulesets) Scenario(name string) (Scenario, error) {
	for _, rs := range all {
		if text, err := fs.ReadFile(rs.Data, "scenarios/"+name+".toml"); err == nil {
			return all.ParseScenario(name, string(text))
		}
	}
	return Scenario{}, fmt.Errorf("there is no scenario %q; choose from: %s", name, strings.Join(all.Scenarios(), ", "))
}

// ParseScenario reads a scenario file and lays it over its ruleset's tables.
func (all Rulesets) ParseScenario(file, text string) (Scenario, error) {
	own, err := values.Parse(file, text)
	if err != nil {
		return Scenario{}, err
	}
	s := Scenario{Ruleset: own["ruleset"].String(), Title: strings.Join(strings.Fields(own["title"].String()), " ")}
	if s.Ruleset == "" || s.Title == "" {
		return Scenario{}, fmt.Errorf(
			`%s: a scenario starts with two lines such as ruleset = "millennium" and title = "Kashmir"`,
			file)
	}
	rs, err := all.Named(s.Ruleset)
	if err != nil {
		return Scenario{}, fmt.Errorf("%s: %w", own["ruleset"].Where, err)
	}
	delete(own, "ruleset")
	delete(own, "title")
	tables, err := Tables(rs)
	if err != nil {
		return Scenario{}, err
	}
	s.Values = tables.Values
	s.Revision = tables.Revision
	maps.Copy(s.Values, own)
	return s, nil
}

// Tables returns the values that all of a ruleset's scenarios start from.
func Tables(rs *Ruleset) (Scenario, error) {
	text, err := fs.ReadFile(rs.Data, "tables.toml")
	if err != nil {
		return Scenario{}, err
	}
	set, err := values.Parse("tables.toml", string(text))
	return Scenario{Ruleset: rs.Name, Title: rs.Title, Values: set, Revision: rs.Revision}, err
}

// Seats checks the scenario whole, and returns its seats.
func (all Rulesets) Seats(s Scenario) ([]Seat, error) {
	g, err := all.Open(Setup{Game: "check", Scenario: s})
	if err != nil {
		return nil, err
	}
	return g.Seats(), nil
}

// Replace lays a TOML file of values over the scenario.
func (s Scenario) Replace(file, text string) error {
	set, err := values.Parse(file, text)
	maps.Copy(s.Values, set)
	return err
}

// Set changes one value, given as KEY=VALUE, and marks it as a house value.
func (s Scenario) Set(setting string) error {
	set, err := values.ParseSetting(setting)
	maps.Copy(s.Values, set)
	return err
}

// Split returns the scenario without its secret values, and those values.
func (s Scenario) Split() (open, secret Scenario) {
	open = s
	open.Values = values.Set{}
	secret = Scenario{Values: values.Set{}}
	for key, v := range s.Values {
		if v.Secret {
			secret.Values[key] = v
		} else {
			open.Values[key] = v
		}
	}
	return open, secret
}
