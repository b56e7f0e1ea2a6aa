package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
)

var update = flag.Bool("update", false, "write docs/orders.md and docs/api.txt anew")

func TestTheManualListsTheDeclaredOrders(t *testing.T) {
	const path = "../../docs/orders.md"
	var b strings.Builder
	b.WriteString("# Orders\n\n<!-- Made from the declared forms by: go test ./cmd/sortie -run Manual -update -->\n\n" +
		"`[...]` is optional, `a | b` is a choice, and `...` repeats. `<n>` is a count, and is 1 if left out.\n")
	for _, rs := range rulesets {
		for _, table := range engine.Help(rs, "") {
			text := fmt.Sprintf("\n## %s\n\n", table.Title)
			var rows []string
			for _, row := range table.Rows {
				about, example, found := strings.Cut(row[1], " Example: ")
				if found {
					about += " Example: `" + example + "`"
				}
				rows = append(rows, fmt.Sprintf("- `%s`\\\n  %s\n", row[0], about))
			}
			text += strings.Join(rows, "")
			// The orders for every game are listed once, with the first ruleset's examples.
			if table.Title != "Orders for every game" || rs == rulesets[0] {
				b.WriteString(text)
			}
		}
	}
	if *update {
		must(t, os.WriteFile(path, []byte(b.String()), 0o644))
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != b.String() {
		t.Errorf("%s is out of date (%v); run: go test ./cmd/sortie -run Manual -update", path, err)
	}
}
