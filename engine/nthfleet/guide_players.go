package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is the guide's part where the players keep the board.

func (b playersBoard) victory(view) []string {
	return []string{
		"You win by the scenario on your own board, for which you need the base game. " +
			"Sortie keeps only the aircraft: it fights their combats, and tells you what reaches each target.",
		fmt.Sprintf("The game ends when both seats add FINISH to a plot, or after %s. "+
			"A winner is recorded only if both name the same one, as in %s.",
			prose.Count(b.Turns, "turn"), orders.Display(finishOrder(b.seats()[0]))),
	}
}

func (b playersBoard) aid(view) []report.Table {
	t := report.Table{Title: "Left to your board"}
	t.Add("Range and detection", "Plot only what your board allows. A target is any hex or name. "+
		"Effective RECON comes with a d10 for submarine detection.")
	meeting := "When you are raided, DEFEND says which base's CAP can meet which raid. Each meets one in an activation."
	if b.takesWishes {
		meeting += " To save a mail, send WISH DEFEND with the plot, a line for each likely target."
	}
	t.Add("CAP", meeting)
	t.Add("Raids", `The report gives the value that arrives. Resolve it with ROLL 2d6-2 "purpose", `+
		"and allow for any effective coordination or AEW.")
	t.Add("Ships", "Add SAIL to a plot to record a move. DECLARE records damage to a ship or a base of yours.")
	t.Add("Other changes", "Send LOSE, REINFORCE or TRANSFER at any time.")
	if b.recordsCombats {
		t.Add("Disputes", "If aircraft could not have got to an air combat, send CHALLENGE with the number of its "+
			"first line. It is struck out if the other seat sends ACCEPT, or the referee so rules.")
	}
	t.Add("Going on", fmt.Sprintf("A turn ends after an activation, unless a seat adds ACTIVATE again. "+
		"It has at most %d.", b.Activations))
	return []report.Table{t}
}

func (playersBoard) scoreTables(v view) []report.Table {
	t := v.lossesTable()
	t.Add("Victory points are on your own board.")
	return []report.Table{t}
}

func (playersBoard) verdict(view, seat) string { return "" }

func (b playersBoard) reachFrom(_ view, base place, t aircraftType) report.Table {
	table := report.Table{Title: fmt.Sprintf("%s at %s (%s)", t, base, b.name(b.site(base).Side))}
	table.Add("Range", "as on your own board; Sortie does not check it")
	return table
}

func (playersBoard) promise(view, duty, float64) string { return "Your board says what it then does." }

func (playersBoard) raidYield(_ view, raid raidArrives) chances { return certain(raid.Value) }

func (playersBoard) describeYield(_ duty, values chances) string {
	return fmt.Sprintf("the value that arrives is %s.", values)
}

func (playersBoard) describeRoll(view, duty) string {
	return "Your board says whether it is in range, which CAP can meet it, and what it does."
}
