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
	Dice    string `json:"dice"`              // such as "3d6+1"
	Written string `json:"written,omitempty"` // the game's own name for those dice, if the order used one
	Faces   []int  `json:"faces"`
	Total   int    `json:"total"`
	Purpose string `json:"purpose"`
}

// readDice reads text that has the shape of the term <dice>, such as "3d6+1".
func readDice(text string) (dice rules.Dice) {
	if text[0] == 'd' {
		text = "1" + text
	}
	_, _ = fmt.Sscanf(text, "%dd%d%d", &dice.Count, &dice.Sides, &dice.Plus) // the last number is optional
	return dice
}

// rollOwnDice carries out a ROLL order. Its purpose is on the record before the dice fall.
func (r *runner) rollOwnDice(seat Seat, o orders.Order) {
	written := readDice(o.Word("dice"))
	dice := r.game.position.DiceMeant(written)
	roll := ownRoll{Seat: seat, Dice: o.Word("dice"), Total: dice.Plus, Purpose: o.Word("text")}
	if dice != written {
		roll.Written = roll.Dice
		roll.Dice = dice.String()
	}
	for range dice.Count {
		face := r.Roll(seat, dice.Sides, fmt.Sprintf("%s: ROLL %s", seat, roll.Dice))
		roll.Faces = append(roll.Faces, face)
		roll.Total += face
	}
	r.AnnounceStored(roll.line(), []rules.StoredResult{roll.stored()})
}

func (r ownRoll) line() report.Line {
	dice := r.Dice
	if r.Written != "" {
		dice = fmt.Sprintf("%s, which in this game is %s", r.Written, r.Dice)
	}
	text := fmt.Sprintf("The seat %s rolls %s: %s, total %d. It is for:", r.Seat, dice, prose.Join(r.Faces), r.Total)
	return report.Line{Text: text, Quote: r.Purpose}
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
