package values

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/sortie/sortie/orders"
)

// Limit keeps every sum of values far from overflow, and every loop over one short.
const Limit = 1000

// Decode stores each value in the struct, following its json tags and its maps.
// It returns a fault for each key that is unknown or holds the wrong kind of value.
func Decode[T any](s Set, into *T) *Faults {
	return DecodeUpTo(s, into, func(string) int64 { return Limit })
}

// DecodeUpTo is [Decode] with a limit for each key, as sums of money need.
func DecodeUpTo[T any](s Set, into *T, limit func(key string) int64) *Faults {
	faults := &Faults{set: s}
	for _, key := range s.Keys() {
		value := bounded{Value: s[key], limit: limit(key)}
		if err := store(reflect.ValueOf(into).Elem(), strings.Split(key, "."), value); err != nil {
			faults.Add(key, "%v", err)
		}
	}
	return faults
}

// A bounded is a value, with the limit that holds if it is a number.
type bounded struct {
	Value
	limit int64
}

// store follows the path down from at, and decodes the value into what it finds there.
func store(at reflect.Value, path []string, v bounded) error {
	_, whole := reflect.TypeAssert[json.Unmarshaler](at.Addr())
	switch {
	case at.Kind() == reflect.Struct && !whole:
		return storeField(at, path, v)
	case at.Kind() == reflect.Map && len(path) > 0:
		return storeElement(at, path, v)
	case len(path) > 0:
		return fmt.Errorf("the key should end before %q", path[0])
	}
	err := json.Unmarshal(v.JSON, at.Addr().Interface())
	if _, mismatch := errors.AsType[*json.UnmarshalTypeError](err); mismatch {
		return fmt.Errorf("expected %s, but found %s", describe(at.Type()), v.JSON)
	}
	if n := reflect.Indirect(at); err == nil && n.CanInt() && (n.Int() > v.limit || n.Int() < -v.limit) {
		return fmt.Errorf("a number may be at most %d", v.limit)
	}
	return err
}

func storeField(at reflect.Value, path []string, v bounded) error {
	keys := keysOf(at.Type())
	if len(path) > 0 {
		if index, ok := keys.fieldIndex[path[0]]; ok {
			return store(at.Field(index), path[1:], v)
		}
	}
	names := keys.names
	if len(path) == 0 {
		return fmt.Errorf("this is a group; name one of its keys: %s", strings.Join(names, ", "))
	}
	if meant, ok := orders.Nearest(strings.ToLower(path[0]), names); ok {
		return fmt.Errorf("%q is not a key; did you mean %q?", path[0], meant)
	}
	return fmt.Errorf("%q is not a key; choose from: %s", path[0], strings.Join(names, ", "))
}

// structKeys are the keys that a struct's json tags name.
type structKeys struct {
	names      []string // in the order of the fields
	fieldIndex map[string]int
}

// knownKeys maps a reflect.Type to its structKeys. Each mail decodes a whole scenario, and reading tags is slow.
var knownKeys sync.Map

func keysOf(t reflect.Type) structKeys {
	known, _ := knownKeys.Load(t)
	if keys, ok := known.(structKeys); ok {
		return keys
	}
	keys := structKeys{fieldIndex: map[string]int{}}
	for field := range t.Fields() {
		if name := field.Tag.Get("json"); name != "" {
			keys.names = append(keys.names, name)
			keys.fieldIndex[name] = field.Index[0]
		}
	}
	knownKeys.Store(t, keys)
	return keys
}

func storeElement(at reflect.Value, path []string, v bounded) error {
	key := reflect.New(at.Type().Key())
	element := reflect.New(at.Type().Elem()).Elem()
	name, _ := json.Marshal(path[0]) // a string always encodes
	if err := json.Unmarshal(name, key.Interface()); err != nil {
		return err
	}
	if at.IsNil() {
		at.Set(reflect.MakeMap(at.Type()))
	}
	if old := at.MapIndex(key.Elem()); old.IsValid() {
		element.Set(old)
	}
	if err := store(element, path[1:], v); err != nil {
		return err
	}
	at.SetMapIndex(key.Elem(), element)
	return nil
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	case reflect.Map:
		return "a group of keys"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Int {
			return "a list of whole numbers, such as [1, 2]"
		}
		return `a list, such as ["a", "b"]`
	}
	return "text in quotes"
}
