package engine

import (
	_ "embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A glossary explains the words of reports. A key is a word and its other spellings, joined by "|".
type glossary map[string]string

//go:embed glossary.toml
var commonGlossary string

// glossaries holds each ruleset's by its name, as every rebuilding of a game needs one.
var glossaries sync.Map

// glossaryOf returns a ruleset's words with those of every game. Both are source code, so a fault panics.
func glossaryOf(rs *Ruleset) glossary {
	stored, found := glossaries.Load(rs.Name)
	if !found {
		own, _ := fs.ReadFile(rs.Data, "glossary.toml") // a ruleset needs none
		var read glossary
		if _, err := toml.Decode(commonGlossary+string(own), &read); err != nil {
			panic(fmt.Sprintf("engine: the glossary of %s: %v", rs.Name, err))
		}
		stored, _ = glossaries.LoadOrStore(rs.Name, read)
	}
	words, _ := stored.(glossary) // nothing else is stored
	return words
}

func (g glossary) term() orders.Term {
	return orders.Term{Name: "jargon", About: "a word of the reports", Words: rules.Keys(g)}
}

// explain returns the meaning of a word or, for "", the words that there are.
func (g glossary) explain(word string) report.Table {
	if word == "" {
		list := strings.Join(g.term().Choices(), ", ")
		return report.Table{Title: "Words that HELP explains", Rows: [][]string{{"HELP <jargon>", list}}}
	}
	table := report.Table{Title: "What it means"}
	for _, spellings := range rules.Keys(g) {
		if slices.Contains(strings.Split(spellings, "|"), word) {
			table.Add(word, g[spellings])
		}
	}
	return table
}
