// Package client does what a player's mail client does: it shows a mail, and replies to it.
package client

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/emersion/go-message"
)

// A Mail is one from Sortie.
type Mail struct {
	ID, To, Subject string
	Text            string
	Archive         []byte
	Picture         []byte
}

// Read opens a mail.
func Read(raw []byte) (m Mail, err error) {
	entity, err := message.Read(bytes.NewReader(raw))
	if err != nil {
		return m, err
	}
	m.ID = entity.Header.Get("Message-Id")
	m.To = entity.Header.Get("To")
	m.Subject = entity.Header.Get("Subject")
	err = entity.Walk(func(_ []int, part *message.Entity, err error) error {
		switch kind, _, _ := part.Header.ContentType(); {
		case err != nil:
		case kind == "application/zip":
			m.Archive, err = io.ReadAll(part.Body)
		case kind == "image/png":
			m.Picture, err = io.ReadAll(part.Body)
		case kind == "text/plain" && m.Text == "":
			var text []byte
			text, err = io.ReadAll(part.Body)
			m.Text = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
		return err
	})
	return m, err
}

// Reply returns a reply, with the text on top of a quote.
func (m Mail) Reply(from, to, text string) []byte {
	var b strings.Builder
	fmt.Fprintf(&b,
		"From: %s\nTo: %s\nSubject: Re: %s\nDate: %s\nMessage-ID: <%s.%[1]s>\nIn-Reply-To: %[6]s\n"+
			"Content-Type: text/plain; charset=utf-8\n\n%s\n\n",
		from, to, m.Subject, time.Now().Format(time.RFC1123Z), rand.Text(), m.ID, text)
	for line := range strings.Lines(m.Text) {
		b.WriteString("> " + line)
	}
	return []byte(strings.ReplaceAll(b.String(), "\n", "\r\n"))
}
