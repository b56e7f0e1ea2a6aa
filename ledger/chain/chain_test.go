package chain_test

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/ledger/chain"
)

func vectors(t *testing.T) []chain.Entry {
	t.Helper()
	var v struct{ Entries []chain.Entry }
	raw, err := os.ReadFile("../../docs/vectors.json")
	if err == nil {
		err = json.Unmarshal(raw, &v)
	}
	if err != nil || len(v.Entries) == 0 {
		t.Fatal("no vectors:", err)
	}
	return v.Entries
}

func TestVectors(t *testing.T) {
	got := chain.Origin("kashmir-1")
	for _, want := range vectors(t) {
		at := time.Date(2027, 1, 5, 19, 0, 0, 7, time.FixedZone("", 3600))
		got = got.Next(at, want.Kind, want.Audience, want.Salt, *want.Body)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestEveryChangedFieldIsAFault(t *testing.T) {
	entries := vectors(t)
	public := chain.Export{Entries: entries}.For()
	if err := errors.Join(chain.Verify(entries), chain.Verify(public.Entries)); err != nil {
		t.Fatal(err)
	}
	for i := range entries {
		for field := range reflect.TypeFor[chain.Entry]().Fields() {
			twin := slices.Clone(entries)
			switch v := reflect.ValueOf(&twin[i]).Elem().FieldByIndex(field.Index).Addr().Interface().(type) {
			case *int:
				*v++
			case **string:
				*v = new(**v + " ")
			default:
				reflect.ValueOf(v).Elem().SetString("x")
			}
			if fault, ok := errors.AsType[*chain.Fault](chain.Verify(twin)); !ok || fault.Seq != i+1 {
				t.Errorf("a changed %s in entry %d gives %v", field.Name, i+1, fault)
			}
		}
	}
}

func TestHeads(t *testing.T) {
	last := vectors(t)[1]
	private, public, _ := chain.NewKey()
	_, other, _ := chain.NewKey()
	signed, err := last.SignHead(private)
	if err != nil {
		t.Fatal(err)
	}
	head, err := chain.OpenHead(signed[:50]+"\r\n"+signed[50:], public)
	if err != nil || head != (chain.Head{Game: "kashmir-1", Seq: 2, Hash: last.Hash}) {
		t.Errorf("got %+v, %v", head, err)
	}
	if _, err := chain.OpenHead(signed, other); err == nil {
		t.Error("a head opens with another key")
	}
	// The last digits are padding, which a signature does not cover.
	for i := range len(signed) - 12 {
		flipped := signed[:i] + map[bool]string{true: "B", false: "A"}[signed[i] == 'A'] + signed[i+1:]
		if _, err := chain.OpenHead(flipped, public); err == nil {
			t.Errorf("a head opens with digit %d changed", i)
		}
	}
}

func TestExport(t *testing.T) {
	x := chain.Export{Entries: vectors(t), Head: "head"}
	var all, public strings.Builder
	if err := errors.Join(x.Write(&all), x.For(chain.Public).Write(&public)); err != nil {
		t.Fatal(err)
	}
	got, err := chain.ParseExport(strings.ReplaceAll(all.String(), "\n", "\r\n\r\n"))
	if err != nil || !reflect.DeepEqual(got, x) {
		t.Errorf("read back %+v, %v", got, err)
	}
	text := public.String()
	oneIsOpen := strings.Count(text, `"salt"`) == 1 && strings.Count(text, `"body"`) == 1
	if !oneIsOpen || !strings.HasSuffix(text, "{\"head\":\"head\"}\n") {
		t.Errorf("the public export is %s", text)
	}
	text = all.String()
	for _, damaged := range []string{
		"",
		text[:len(text)-20],
		strings.Replace(text, `{"head":"head"}`, "", 1),
		text + text,
		strings.Replace(text, `"body"`, `"body":"forged","Body"`, 1),
		strings.Replace(text, `"seq"`, `"x":1,"seq"`, 1),
	} {
		if _, err := chain.ParseExport(damaged); err == nil {
			t.Errorf("read %q", damaged)
		}
	}
}
