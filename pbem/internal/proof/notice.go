package proof

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
)

// A Notice is the signed copy of a mail that belongs to no one game, such as a tournament's pairings.
type Notice struct {
	Time    engine.Time
	Subject string
	Lines   []string
	Key     string
}

const noticeTitle = "sortie/1 notice"

// IsNotice reports whether the text is a notice.
func IsNotice(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), noticeTitle) }

// NewNotice returns the notice of a mail.
func NewNotice(at engine.Time, subject, text, key string) Notice {
	n := Notice{Time: at, Subject: strings.Join(strings.Fields(subject), " "), Key: key}
	for line := range strings.Lines(text) {
		n.Lines = append(n.Lines, strings.TrimRight(line, " \t\r\n"))
	}
	return n
}

// Text returns what the mail says.
func (n Notice) Text() string { return strings.Join(n.Lines, "\n") }

// statement returns the text that is signed.
func (n Notice) statement() string {
	return fmt.Sprintf("%s\ntime %s\nsubject %s\ntext %s\n", noticeTitle, n.Time, n.Subject, dice.Hash(n.Text()))
}

// Sign returns the text of notice.txt.
func (n Notice) Sign(privateKey string) (string, error) {
	signed, err := chain.Sign(n.statement(), privateKey)
	if err != nil {
		return "", fmt.Errorf("signing a notice: %w", err)
	}
	return signedFile(n.statement(), `Keep this mail. "sortie verify FILE" checks it.`, n.Lines, n.Key, signed), nil
}

// OpenNotice reads a notice, and checks that its key has signed all of it.
func OpenNotice(text string) (Notice, error) {
	var n Notice
	var signed string
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r", ""))
	for line := range strings.Lines(text) {
		switch keyword, rest, _ := strings.Cut(strings.TrimRight(line, " \t\n"), " "); keyword {
		case "time":
			n.Time = engine.Time(rest)
		case "subject":
			n.Subject = rest
		case ">":
			n.Lines = append(n.Lines, rest)
		case "key":
			n.Key = rest
		case "signed":
			signed = rest
		}
	}
	statement, err := chain.Open(signed, n.Key)
	if err != nil {
		return n, fmt.Errorf("the notice %w", err)
	}
	if statement != n.statement() || !strings.HasPrefix(text, statement) {
		return n, errors.New("the notice does not say what was signed")
	}
	return n, nil
}
