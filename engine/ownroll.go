package engine

import (
	"encoding/json"
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// An ownRoll is the result of a player's ROLL.
type ownRoll struct {
	Seat    Seat   `json:"seat"`
	Dice    string `json:"dice"` // such as "3d6+1"
	Faces   []int  `json:"faces"`
	Total   int    `json:"total"`
	Purpose string `json:"purpose"`
}

// readDice reads text that has the shape of the term <dice>, such as "3d6+1".
func readDice(text string) (count, sides, plus int) {
	if text[0] == 'd' {
		text = "1" + text
	}
	_, _ = fmt.Sscanf(text, "%dd%d%d", &count, &sides, &plus) // the last number is optional
	return count, sides, plus
}

// rollOwnDice carries out a ROLL order. Its purpose is on the record before the dice fall.
func rollOwnDice(runner rules.Runner, seat Seat, o orders.Order) {
	count, sides, plus := readDice(o.Word("dice"))
	r := ownRoll{Seat: seat, Dice: o.Word("dice"), Total: plus, Purpose: o.Word("text")}
	for range count {
		face := runner.Roll(seat, sides, fmt.Sprintf("%s: ROLL %s", seat, r.Dice))
		r.Faces = append(r.Faces, face)
		r.Total += face
	}
	text := fmt.Sprintf("The seat %s rolls %s: %s, total %d. It is for:", seat, r.Dice, prose.Join(r.Faces), r.Total)
	runner.AnnounceStored(report.Line{Text: text, Quote: r.Purpose}, []rules.StoredResult{r.stored()})
}

func (r ownRoll) stored() rules.StoredResult {
	data, _ := json.Marshal(r) // numbers and text always encode
	return rules.StoredResult{Item: rules.Item{Type: "own-roll", Data: data}, InWording1: r.inWording1}
}

// inWording1 must never change: see [rules.Result].
func (r ownRoll) inWording1() rules.Told {
	phrase := fmt.Sprintf("The seat %s rolls %s: %s, total %d.", r.Seat, r.Dice, prose.Join(r.Faces), r.Total)
	return rules.Told{Phrases: []string{phrase}, Quote: r.Purpose}
}
