package chain

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	strict "github.com/go-json-experiment/json"
)

// An Export is a game's entries and its signed head.
type Export struct {
	Entries []Entry
	Head    string
}

// For returns the export with only the bodies that those audiences may read.
func (x Export) For(audiences ...Audience) Export {
	x.Entries = slices.Clone(x.Entries)
	for i := range x.Entries {
		if e := &x.Entries[i]; !slices.Contains(audiences, e.Audience) {
			e.Salt = ""
			e.Body = nil
		}
	}
	return x
}

// Write writes a JSON line for each entry, and a last one for the head.
func (x Export) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	lines := json.NewEncoder(buffered)
	lines.SetEscapeHTML(false)
	for _, e := range x.Entries {
		if err := lines.Encode(e); err != nil {
			return fmt.Errorf("writing entry %d: %w", e.Seq, err)
		}
	}
	return errors.Join(lines.Encode(map[string]string{"head": x.Head}), buffered.Flush())
}

// ParseExport reads what [Export.Write] wrote. It checks no hash.
func ParseExport(text string) (Export, error) {
	var x Export
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		var parsed struct {
			Entry
			Head string `json:"head"`
		}
		// The standard decoder would take "Body" for "body", and the last of two, where another reader would not.
		err := strict.Unmarshal([]byte(line), &parsed, strict.RejectUnknownMembers(true))
		switch {
		case err != nil:
			return x, Faultf(len(x.Entries)+1, "line %d is not an entry of an export: %v", number, err)
		case x.Head != "", parsed.Head != "" && parsed.Entry != Entry{}:
			return x, Faultf(len(x.Entries)+1, "line %d holds more than an export should", number)
		case parsed.Head != "":
			x.Head = parsed.Head
		default:
			x.Entries = append(x.Entries, parsed.Entry)
		}
	}
	if x.Head == "" {
		return x, fmt.Errorf("the export stops after %d entries, without its head; get a whole copy", len(x.Entries))
	}
	return x, nil
}
