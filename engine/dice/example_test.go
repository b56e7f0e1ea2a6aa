package dice_test

import (
	"fmt"

	"github.com/sortie/sortie/engine/dice"
)

// A player checks a roll with the anchor from the invitation, and the link and words from a report.
func ExampleRoll_Verify() {
	// The host makes a chain, and publishes only its anchor.
	chain := dice.Chain{Last: dice.Hash("the host's secret"), Length: 100}
	anchor := chain.Link(0)

	// For the first roll, it discloses the first link.
	roll := dice.Roll{
		N:    1,
		Link: chain.Link(1),
		Shares: []dice.Share{
			{Seat: "india", Words: "monsoon over leh"},
			{Seat: "pakistan", Words: "seven crows"},
		},
	}
	roll.Seed = dice.Hash(roll.SeedText("kashmir"))
	roll.Dice = []dice.Die{{Sides: 6, Value: dice.Value(roll.Seed, 1, 6)}}

	fmt.Println("the link leads back to the anchor:", dice.Back(roll.Link, roll.N) == anchor)
	fmt.Println("the die holds:", roll.Verify("kashmir") == nil)

	roll.Dice[0].Value = roll.Dice[0].Value%6 + 1
	fmt.Println("a changed die holds:", roll.Verify("kashmir") == nil)
	// Output:
	// the link leads back to the anchor: true
	// the die holds: true
	// a changed die holds: false
}
