package orders_test

import (
	"fmt"
	"regexp"

	"github.com/sortie/sortie/orders"
)

func ExampleGrammar_Read() {
	grammar := orders.MustCompile(
		[]orders.Form{{Pattern: "move <unit> to <hex>", Example: "MOVE tanks to 0304"}},
		[]orders.Term{
			{Name: "unit", About: "a unit", Words: []string{"tank|armor", "infantry"}},
			{Name: "hex", About: "a hex", Shape: regexp.MustCompile(`^[0-9]{4}$`)},
		},
	)
	mail := `Good evening,

MOVE Armor to 0304
move infantyr to 0305

> MOVE tank to 0101
`
	reading := grammar.Read([]string{mail})
	for _, order := range reading.Orders {
		if order.Fault != nil {
			fmt.Println(order.Fault)
			continue
		}
		fmt.Println(order.Verb, order.Word("unit"), order.Word("hex"))
	}
	// Output:
	// move tank 0304
	// Line 4: move infantyr to 0305
	//   Expected a unit, but found "infantyr". Did you mean: MOVE infantry to 0305
}

// A player mails the commitment first, and the salt and the orders once every seat has committed.
func ExampleCommitment() {
	const game, step, seat, salt = "kashmir", 2, "india", "0f1e2d3c4b5a6978"
	commit := func(typed string) string {
		normal, err := orders.Normalize(typed)
		if err != nil {
			panic(err)
		}
		return orders.Commitment(game, step, seat, salt, normal)
	}
	sealed := commit("ALLOCATE 2 TAC to bombardment")

	// The referee works the commitment out again from what is revealed.
	fmt.Println("retyped:", commit("allocate  2 tac to Bombardment.") == sealed)
	fmt.Println("changed:", commit("ALLOCATE 3 TAC to bombardment") == sealed)
	// Output:
	// retyped: true
	// changed: false
}
