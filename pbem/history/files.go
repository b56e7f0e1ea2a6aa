package history

import (
	"encoding/json"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger/chain"
)

// A File is one that a seat has attached.
type File struct {
	engine.File
	Entry int    `json:"entry"` // the public one that records it
	Time  string `json:"time"`
}

// Files returns every file that the public entries record, with the latest last. A rewind takes none away.
func (h *History) Files() ([]File, error) {
	var files []File
	for _, m := range h.Moments {
		for _, result := range m.Public.Results {
			if result.Type != "attached" {
				continue
			}
			file := File{Entry: m.Entries[0].Seq, Time: m.Entries[0].Time}
			if err := json.Unmarshal(result.Data, &file.File); err != nil {
				return nil, chain.Faultf(file.Entry, "its record of a file cannot be read")
			}
			files = append(files, file)
		}
	}
	return files, nil
}
