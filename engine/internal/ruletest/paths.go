package ruletest

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// This file is the paths of rule cases, such as sides.india.c4i. Each part is a JSON key of the state.

// errNoEntry marks a path that is sound up to a key which its map does not hold.
var errNoEntry = errors.New("there is no entry")

// follow returns the part of a value that a path names.
func follow(value reflect.Value, path string) (reflect.Value, error) {
	for key := range strings.SplitSeq(path, ".") {
		var err error
		value, err = child(value, key)
		if err != nil {
			return reflect.Value{}, err
		}
	}
	return value, nil
}

func child(parent reflect.Value, key string) (reflect.Value, error) {
	if parent.Kind() == reflect.Pointer && parent.IsNil() {
		return reflect.Value{}, fmt.Errorf("%q is looked for in null", key)
	}
	parent = reflect.Indirect(parent)
	switch parent.Kind() {
	case reflect.Struct:
		return field(parent, key)
	case reflect.Map:
		return entry(parent, key)
	default:
		return reflect.Value{}, fmt.Errorf("a %s has no key %q", parent.Type(), key)
	}
}

func field(parent reflect.Value, key string) (reflect.Value, error) {
	for _, f := range reflect.VisibleFields(parent.Type()) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.IsExported() && cmp.Or(name, f.Name) == key {
			return parent.FieldByIndex(f.Index), nil
		}
	}
	return reflect.Value{}, fmt.Errorf("a %s has no key %q", parent.Type(), key)
}

// entry takes a missing entry for zero only if the type of the keys can tell a true key from a slip.
func entry(parent reflect.Value, key string) (reflect.Value, error) {
	keyType := parent.Type().Key()
	typedKey := reflect.New(keyType)
	if err := json.Unmarshal([]byte(strconv.Quote(key)), typedKey.Interface()); err != nil {
		return reflect.Value{}, fmt.Errorf("reading the key %q: %w", key, err)
	}
	if value := parent.MapIndex(typedKey.Elem()); value.IsValid() {
		return value, nil
	}
	if typedKey.Type().Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return reflect.Zero(parent.Type().Elem()), nil
	}
	return reflect.Value{}, fmt.Errorf("%w %q", errNoEntry, key)
}

// A jsonObject is decoded JSON of any shape.
type jsonObject = map[string]any

// put sets the value at a path, and makes the objects on the way.
func put(object jsonObject, path string, value json.RawMessage) {
	key, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		var decoded any
		if json.Unmarshal(value, &decoded) != nil {
			decoded = value // encoding it reports the fault
		}
		object[key] = decoded
		return
	}
	inner, ok := object[key].(jsonObject)
	if !ok {
		inner = jsonObject{}
		object[key] = inner
	}
	put(inner, rest, value)
}
