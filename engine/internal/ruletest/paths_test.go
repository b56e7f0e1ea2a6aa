package ruletest

import (
	"errors"
	"reflect"
	"testing"
)

type colour string

func (c *colour) UnmarshalText(text []byte) error {
	if string(text) != "red" && string(text) != "blue" {
		return errors.New("no such colour")
	}
	*c = colour(text)
	return nil
}

func TestAnUnknownPathIsAnError(t *testing.T) {
	type side struct {
		Tanks map[colour]int `json:"tanks,omitempty"`
	}
	state := struct {
		Sides map[string]*side `json:"sides"`
	}{Sides: map[string]*side{"north": {}}}

	for path, sound := range map[string]bool{
		"sides.north.tanks.red":   true,
		"sides.north.tanks.green": false,
		"sides.north.planes":      false,
		"sides.nroth.tanks.red":   false,
		"sides.north.tanks.red.x": false,
		"no.such.path":            false,
	} {
		if _, err := follow(reflect.ValueOf(state), path); (err == nil) != sound {
			t.Errorf("%s: %v", path, err)
		}
	}
}
