package tabletop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

func (view) victory() []string {
	return []string{
		"You and the other players keep the map and the rules of your own game. " +
			"Sortie keeps the journal, the dice, the cards and the clock.",
		"It ends when every seat sends WINNER and the same seat, or WINNER none for a draw. " +
			"It also ends when all but one have resigned.",
	}
}

func (v view) aid() []report.Table {
	how := report.Table{Title: "How to play"}
	how.Add("Journal", howToWrite)
	how.Add("The move", `DONE passes it on. ASK SEAT "question" lends it for an answer. `+
		`TURN "Fall 1914" begins a turn. The order of play is `+prose.Spell(v.Seats)+".")
	how.Add("Secrets", "SEAL calls a round in which each seat sends SECRET or CHOOSE unseen. All are opened together.")
	how.Add("Dice", `ROLL 2d6+1 "attack on Metz" rolls in public. DIE and TABLE make dice and tables of your own.`)
	how.Add("Cards", "Attach a CSV file, or send DECK. Then DRAW, DEAL, PLAY, LEAVE, DISCARD, REMOVE, GIVE, SHOW, "+
		"RETRIEVE, RETURN, PEEK, TAKE, ADD and RESHUFFLE. HELP explains each.")
	how.Add("Files", fmt.Sprintf("Attach your log file, and it is passed on. "+
		"A file may have %d MB, and all together %d.", v.Limits.OneMB, v.Limits.AllMB))

	dice := report.Table{Title: "Dice with named faces"}
	for _, name := range rules.Keys(v.Dice) {
		dice.Add(name, prose.Spell(v.Dice[name]))
	}
	aid := []report.Table{how, dice}
	for _, name := range rules.Keys(v.Tables) {
		aid = append(aid, v.Tables[name].shown(name))
	}
	for _, name := range rules.Keys(v.Decks) {
		list := report.Table{Title: "The deck " + name}
		for _, r := range runsOf(v.lists[name]) {
			list.Add(v.inFull(r))
		}
		aid = append(aid, list)
	}
	return prose.Filled(aid...)
}

func (t table) shown(name string) report.Table {
	shown := report.Table{Title: "The table " + name}
	if t.Dice != "" {
		shown.Title += ", with " + t.Dice
	}
	// A phone has room for few columns, so each row is a list.
	for _, r := range t.Rows {
		cells := slices.Clone(r.Cells)
		for i, heading := range t.Columns {
			cells[i] = heading + " = " + cells[i]
		}
		shown.Add(r.Rolls.String(), strings.Join(cells, "; "))
	}
	return shown
}
