package audit_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/millennium"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/audit"
)

// This audits an export, and then a copy in which somebody has changed an order.
func ExampleGame() {
	file, err := os.ReadFile("../testdata/kashmir-1.jsonl") // from: sortie export kashmir-1
	if err != nil {
		log.Fatal(err)
	}
	honest := string(file)
	forged := strings.Replace(honest, "allocate 1 tac", "allocate 2 tac", 1)

	rulesets := engine.Rulesets{millennium.Ruleset()}
	for _, text := range []string{honest, forged} {
		export, err := chain.ParseExport(text)
		if err != nil {
			log.Fatal(err)
		}
		result := audit.Game(rulesets, audit.Evidence{Export: export})
		fmt.Println("passed:", result.Passed)
		for _, finding := range result.Findings {
			fmt.Println(finding.Kind, "in entry", finding.Seq)
		}
	}
	// Output:
	// passed: true
	// passed: false
	// fault in entry 14
}
