package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	strict "github.com/go-json-experiment/json"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/internal/shown"
)

// A Statement is the host's signed word on the mail that a proof came with: what its words are,
// and which part of the ledger they tell. Like the proof, it holds no secret.
type Statement struct {
	Proof   string `json:"proof"`             // the hash of the proof's other lines
	Receipt string `json:"receipt,omitempty"` // the hash of the receipt's signed note
	Bodies  []Body `json:"bodies"`

	Seat engine.Seat `json:"seat,omitempty"` // the reader, unless that is an observer
	Due  time.Time   `json:"due,omitzero"`   // in the reader's zone
	Told
}

// A Body is one form of a mail's words.
type Body struct {
	Words string `json:"words"` // their fingerprint
	// Omits lists what the body does not show word for word, as a host's own template need not.
	Omits []shown.Topic `json:"omits,omitempty"`
}

// Told is the part of the ledger that a mail tells. It ends at the mail's head.
type Told struct {
	From int  `json:"from,omitempty"` // the first entry whose narration it has
	New  int  `json:"new,omitempty"`  // the first that no earlier mail has told, and whose press it has
	Turn *int `json:"turn,omitempty"` // if it tells only one

	Page    PageSize `json:"page,omitempty"`
	Wording int      `json:"wording,omitempty"` // of that page
}

// A PageSize is how much of the position a mail shows.
type PageSize string

// The sizes of a page. A mail that is not a report has none.
const (
	WholePage PageSize = "whole"
	BriefPage PageSize = "brief"
)

const (
	statementTitle = "sortie/1 mail\n"
	// statementMark starts the statement's line. It is a comment to the first release, which refuses new keywords.
	statementMark = "# statement "
)

// Sign returns the text of proof.txt, with the statement.
func (p Proof) Sign(s Statement, privateKey string) (string, error) {
	text := p.String()
	s.Proof = hashOfLines(text)
	encoded, err := json.Marshal(s)
	if err != nil {
		return "", fmt.Errorf("encoding a mail's statement: %w", err)
	}
	signed, err := chain.Sign(statementTitle+string(encoded)+"\n", privateKey)
	if err != nil {
		return "", fmt.Errorf("signing a mail: %w", err)
	}
	return text + statementMark + signed + "\n", nil
}

// hashOfLines returns the hash of a proof's lines, less blank ones and comments.
func hashOfLines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.Trim(line, " \t\r\n")
		if line != "" && !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return dice.Hash(strings.Join(lines, "\n"))
}

// findStatement returns the signed note in a proof's text. Like any other line, its own may have been indented.
func findStatement(text string) (signed string, found bool) {
	for line := range strings.Lines(text) {
		if signed, found := strings.CutPrefix(strings.Trim(line, " \t\r\n"), statementMark); found {
			return signed, true
		}
	}
	return "", false
}

// openStatement returns the statement in a proof's text, or nil if there is none. The key must have signed it.
func openStatement(text, key string) (*Statement, error) {
	signed, found := findStatement(text)
	if !found {
		return nil, nil
	}
	note, err := chain.Open(signed, key)
	if err != nil {
		return nil, fmt.Errorf("the proof's statement %w", err)
	}
	var s Statement
	encoded, isStatement := strings.CutPrefix(note, statementTitle)
	if !isStatement || strict.Unmarshal([]byte(encoded), &s) != nil {
		return nil, errors.New("the proof's statement is not in the form that Sortie writes")
	}
	if s.Proof != hashOfLines(text) {
		return nil, errors.New("the proof is not the one that the host signed")
	}
	return &s, nil
}

// Passages returns what a mail must show of its own attachments. The receipt may be nil.
func (p Proof) Passages(due time.Time, receipt *Receipt) []shown.Passage {
	var passages []shown.Passage
	for _, r := range p.Rolls {
		passages = append(passages, shown.OfRoll(r.Roll))
	}
	for _, seal := range p.Seals {
		if len(seal.Orders) > 0 && !slices.ContainsFunc(seal.Orders, hasEscape) {
			passages = append(passages, shown.OfOpening(seal))
		}
	}
	if !due.IsZero() {
		passages = append(passages, shown.OfDeadline(due))
	}
	if p.Invitation {
		passages = append(passages, shown.Alone(shown.Anchor, p.Anchor, p.SecretHash, p.Key)...)
	}
	if receipt != nil {
		isRetold := func(order string) bool { return hasEscape(order) || len(order) > LongestShown }
		whole := slices.DeleteFunc(slices.Clone(receipt.Orders), isRetold)
		passages = append(passages, shown.Alone(shown.Orders, whole...)...)
	}
	return passages
}

// LongestShown is the bytes of the longest order that a mail must repeat to its sender in full.
const LongestShown = 200

// hasEscape reports whether an order may hold prose, which a mail shows as it was typed. Its narration is compared.
func hasEscape(order string) bool { return strings.Contains(order, `\`) }
