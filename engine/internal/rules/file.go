package rules

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/orders"
)

// A File is what the ledger holds of an attached file. The host keeps its bytes.
type File struct {
	Seat   Seat   `json:"seat"`
	Name   string `json:"name"`
	Size   int    `json:"size"`
	SHA256 string `json:"sha256"`
}

// FileVerb starts the order that records a file. Its form is "attached <text> <size> <sha256>".
const FileVerb = "attached"

// Order returns the order that records the file, in normal form.
func (f File) Order() string {
	return fmt.Sprintf("%s %s %d %s", FileVerb, orders.Quote(f.Name), f.Size, f.SHA256)
}

// FileIn returns the file that a seat's order records.
func FileIn(o orders.Order, from Seat) File {
	name := strings.Join(strings.Fields(orders.Unescape(o.Word("text"))), " ")
	return File{Seat: from, Name: name, Size: o.Int("size", 0), SHA256: o.Word("sha256")}
}
