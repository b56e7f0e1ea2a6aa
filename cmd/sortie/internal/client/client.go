// Package client does what a player's mail client does: it shows a mail, and replies to it.
package client

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/emersion/go-message"
)

// A Mail is one from Sortie.
type Mail struct {
	ID, To, Subject string

	// These come from Sortie's own headers.
	Game    string
	Step    int
	Refused bool

	Text    string
	Archive []byte
	Picture []byte // the whole map
	CloseUp []byte
	Files   map[string][]byte // that players have attached, by name
}

// Read opens a mail.
func Read(raw []byte) (Mail, error) {
	entity, err := message.Read(bytes.NewReader(raw))
	if err != nil {
		return Mail{}, fmt.Errorf("reading a mail: %w", err)
	}
	header := entity.Header
	m := Mail{
		ID:      header.Get("Message-Id"),
		To:      header.Get("To"),
		Subject: header.Get("Subject"),
		Game:    header.Get("Sortie-Game"),
		Files:   map[string][]byte{},
		Refused: header.Has("Sortie-Refused"),
	}
	m.Step, _ = strconv.Atoi(header.Get("Sortie-Step")) // a plain mail has none
	err = entity.Walk(func(_ []int, part *message.Entity, err error) error {
		if err != nil {
			return err
		}
		return m.readPart(part)
	})
	return m, err
}

func (m *Mail) readPart(part *message.Entity) (err error) {
	kind, params, _ := part.Header.ContentType()
	switch {
	case params["name"] != "":
		m.Files[params["name"]], err = io.ReadAll(part.Body)
	case kind == "application/zip":
		m.Archive, err = io.ReadAll(part.Body)
	case kind == "image/png" && m.Picture == nil:
		m.Picture, err = io.ReadAll(part.Body)
	case kind == "image/png":
		m.CloseUp, err = io.ReadAll(part.Body)
	case kind == "text/plain" && m.Text == "":
		var text []byte
		text, err = io.ReadAll(part.Body)
		m.Text = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return err
}

// Body returns the text without its first and last lines, which only mark where Sortie's words begin and end.
func (m Mail) Body() string {
	lines := slices.Collect(strings.Lines(m.Text))
	if len(lines) < 2 {
		return m.Text
	}
	return strings.Join(lines[1:len(lines)-1], "")
}

// Reply returns a reply, with the text on top of a quote.
func (m Mail) Reply(from, to, text string) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "From: %s\n", from)
	fmt.Fprintf(&b, "To: %s\n", to)
	fmt.Fprintf(&b, "Subject: Re: %s\n", m.Subject)
	fmt.Fprintf(&b, "Date: %s\n", time.Now().Format(time.RFC1123Z))
	fmt.Fprintf(&b, "Message-ID: <%s.%s>\n", rand.Text(), from)
	fmt.Fprintf(&b, "In-Reply-To: %s\n", m.ID)
	fmt.Fprintf(&b, "Content-Type: text/plain; charset=utf-8\n\n%s\n\n", text)
	for line := range strings.Lines(m.Text) {
		b.WriteString("> " + line)
	}
	return []byte(strings.ReplaceAll(b.String(), "\n", "\r\n"))
}
