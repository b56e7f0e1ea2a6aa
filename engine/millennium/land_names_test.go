package millennium

import "testing"

func TestPrintedNamesAreUnderstoodInPlainWords(t *testing.T) {
	g := rangeAtRedsTurn(t,
		`units.6 Mtn Div={power="red",type="infantry",strength=4,move=2,at="0403"}`,
		`units.1/XVI={power="red",type="armor",strength=4,move=2,at="0303"}`,
		`units.XV Corps={power="red",type="armor",strength=8,move=2,at="0303"}`,
		`units.Guards={power="red",type="infantry",strength=2,move=2,at="0403"}`,
		`units.21-Inf.at="0504"`,
	)
	g.understands("red", map[string]string{
		"move 6 Mtn Div to 0404":           "move 6-mtn-div to 0404",
		"move XV Corps to 0404":            "move xv-corps to 0404",
		"move 1/XVI to 0404":               "move 1/xvi to 0404",
		"MOVE Guards to 0404":              `move "guards" to 0404`,
		"ATTACK 0504 raid with Guards":     `attack 0504 raid with "guards"`,
		"attack 0504 raid with everything": "attack 0504 raid",
	})
}

func TestAFacilitysNameIsUnderstoodInPlainWords(t *testing.T) {
	g := rangeAtRedsTurn(t,
		`powers.red.initial.tac=3`,
		`units.1-Arm.at="0503"`,
		`facilities.Reactor={side="blue",at="0503"}`,
		`facilities.Depot 2={side="blue",at="0503"}`,
	)
	g.understands("red", map[string]string{
		"bombard the reactor at 0503 with 1 TAC": `bombard 0503 facility "reactor" with 1 tac`,
		"bombard Depot 2 at 0503 with 1 TAC":     "bombard 0503 facility depot-2 with 1 tac",
	})
}
