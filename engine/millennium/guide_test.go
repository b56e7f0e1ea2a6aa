package millennium

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

func TestHelpExplainsEveryNameAndResult(t *testing.T) {
	words := slices.Concat(
		prose.Texts(unitTypes),
		prose.Texts(missions),
		prose.Texts(terrains),
		prose.Texts(combatTables),
		prose.Texts(rules.Keys(branches)),
	)
	c := load("kashmir").config
	for _, name := range append([]tableName{groundTable, weaponsTable, reactionTable, infowarTable}, combatTables...) {
		for _, row := range c.shapes[name].Rows {
			words = append(words, strings.Fields(strings.ReplaceAll(row, "+", " "))...)
		}
	}

	rs := Ruleset()
	grammar := engine.Grammar(rs)
	for _, word := range words {
		o := grammar.Parse("help " + strings.ToLower(word))[0]
		if help := engine.Help(rs, o.Word("jargon")); !o.Has("jargon") || !strings.Contains(fmt.Sprint(help), "means") {
			t.Errorf("HELP does not explain %s", word)
		}
	}
}
