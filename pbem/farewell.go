package pbem

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
)

// A farewell is what everybody is sent when a game ends.
type farewell struct {
	tables []report.Table
	export []byte // zipped, as a long game's is bigger than providers take
}

func (s *sitting) farewell() (*farewell, error) {
	if s.ending != nil {
		return s.ending, nil
	}
	entries, err := s.tx.Entries(s.row.Name, 1)
	if err != nil {
		return nil, err
	}
	h, err := history.Read(entries)
	if err != nil {
		return nil, err
	}
	luck := report.Table{Title: "The dice"}
	for _, l := range h.Dice().Luck {
		luck.Add(string(l.Seat), l.Verdict)
	}
	evidence := report.Table{Title: "The evidence"}
	evidence.Add("Hidden secret", s.row.Hidden)
	evidence.Add("Export", fmt.Sprintf("attached; unzip it and run: sortie audit %s.jsonl", s.row.Name))

	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	file, err := zipped.CreateHeader(&zip.FileHeader{Name: s.row.Name + ".jsonl", Method: zip.Deflate, Modified: s.at})
	if err != nil {
		return nil, err
	}
	err = errors.Join(chain.Export{Entries: entries, Head: s.row.Head}.Write(file), zipped.Close())
	s.ending = &farewell{tables: []report.Table{luck, evidence}, export: archive.Bytes()}
	return s.ending, err
}
