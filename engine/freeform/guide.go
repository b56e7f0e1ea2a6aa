package freeform

import (
	"fmt"

	"github.com/sortie/sortie/engine/report"
)

func (v view) victory() []string {
	return []string{
		"You and the other players keep the rules of your own game, and settle who has won.",
		fmt.Sprintf("It ends when every seat sends FINISH in the same round, or after %d rounds.", v.rounds),
	}
}

func (view) aid() []report.Table {
	round := report.Table{Title: "Each round"}
	round.Add("1", "Every seat sends SECRET and its text in double quotes, or PASS.")
	round.Add("2", "When the last has answered, all the texts are opened together.")

	anytime := report.Table{Title: "At any time"}
	anytime.Add("Dice", "ROLL rolls in public. State the purpose, which is on the record before the dice fall.")
	anytime.Add("Cards", fmt.Sprintf("DECK makes a deck of up to %d cards. TAKE draws up to %d, unseen by the others. "+
		"PLAY shows one, DISCARD hides it, and RESHUFFLE puts the discards back.", mostCards, mostDrawn))
	anytime.Add("Counters", "COUNTER changes a public number, such as a side's money.")
	return []report.Table{round, anytime}
}
