package pbem

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/news"
	"github.com/sortie/sortie/pbem/internal/proof"
)

// This file reads a game's past back from its entries, for mail that tells of it.

// readHistory reads the whole game, and returns its entries too.
func readHistory(g *hostedGame) (*history.History, []chain.Entry, error) {
	entries, err := g.tx.Entries(g.row.Name, 1)
	if err != nil {
		return nil, nil, err
	}
	past, err := history.Read(entries)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the history of %s: %w", g.row.Name, err)
	}
	return past, entries, nil
}

// reportedDecisions returns the decisions that the current report tells of.
func reportedDecisions(g *hostedGame) ([]engine.Decision, error) {
	entries, err := g.tx.Entries(g.row.Name, g.row.ReportFrom)
	if err != nil {
		return nil, err
	}
	moments, err := history.ReadMoments(entries, len(g.engine.Seats()))
	return news.Decisions(moments), err
}

// everyTurn asks addHistory for the whole game.
const everyTurn = -1

// addHistory fills a message with a turn as its seat saw it.
func addHistory(msg *message, g *hostedGame, turn int) error {
	past, _, err := readHistory(g)
	if err != nil {
		return err
	}
	seat := viewer(msg.seat)
	decisions := news.Decisions(past.Moments)
	msg.told = proof.Told{From: 1, New: 1}
	if turn == everyTurn {
		msg.Lines = news.Lines(seat, decisions)
		msg.Press = news.Press(seat, decisions)
		return nil
	}
	msg.told.Turn = &turn
	msg.Lines, msg.Press = news.OfTurn(seat, decisions, turn)
	for _, d := range decisions {
		if page := d.Private[seat].Page; page != nil && d.Public.Turn == turn {
			msg.Tables = page.Tables
		}
	}
	return nil
}

// finalPapers are what the last report of a game adds for everybody.
type finalPapers struct {
	tables []report.Table
	export []byte // zipped, as a long game's is bigger than providers take
}

func newFinalPapers(g *hostedGame) (*finalPapers, error) {
	past, entries, err := readHistory(g)
	if err != nil {
		return nil, err
	}
	luck := report.Table{Title: "The dice"}
	for _, l := range past.Dice().Luck {
		luck.Add(string(l.Seat), l.Verdict)
	}
	file := g.row.Name + ".jsonl"
	evidence := report.Table{Title: "The evidence"}
	evidence.Add("Hidden secret", g.row.Hidden)
	evidence.Add("Export", "attached; unzip it and run: sortie audit "+file)

	export, err := zipExport(chain.Export{Entries: entries, Head: g.row.Head}, file, g.now)
	if err != nil {
		return nil, fmt.Errorf("zipping the export of %s: %w", g.row.Name, err)
	}
	return &finalPapers{tables: []report.Table{luck, evidence}, export: export}, nil
}

func zipExport(export chain.Export, name string, modified time.Time) ([]byte, error) {
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	file, err := zipped.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
	if err != nil {
		return nil, err
	}
	err = errors.Join(export.Write(file), zipped.Close())
	return archive.Bytes(), err
}
