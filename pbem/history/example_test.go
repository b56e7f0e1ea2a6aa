package history_test

import (
	"fmt"
	"log"
	"os"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/millennium"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
)

// This rebuilds a finished game as it stood at the start of its second turn.
func ExampleHistory_Rebuild() {
	text, err := os.ReadFile("../testdata/kashmir-1.jsonl") // from: sortie export kashmir-1
	if err != nil {
		log.Fatal(err)
	}
	export, err := chain.ParseExport(string(text))
	if err != nil {
		log.Fatal(err)
	}
	past, err := history.Read(export.Entries)
	if err != nil {
		log.Fatal(err)
	}

	moment, err := past.AtTurn(2)
	if err != nil {
		log.Fatal(err)
	}
	game, err := past.Rebuild(engine.Rulesets{millennium.Ruleset()}, moment+1)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println("Turn", game.Turn(), "waits for", game.Waiting())
	tracks := game.Page("india").Tables[0]
	fmt.Println(tracks.Rows[0])
	// Output:
	// Turn 2 waits for [india pakistan]
	// [Political Index 52 (par is 50; high favours India)]
}
