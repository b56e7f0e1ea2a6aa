package rules

import "fmt"

// Dice are what a player's ROLL asks for, such as 3d6+1.
type Dice struct {
	Count int
	Sides int
	Plus  int
}

func (d Dice) String() string {
	if d.Plus == 0 {
		return fmt.Sprintf("%dd%d", d.Count, d.Sides)
	}
	return fmt.Sprintf("%dd%d%+d", d.Count, d.Sides, d.Plus)
}
