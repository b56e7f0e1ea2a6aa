package main

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/emersion/go-message/mail"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem"
)

// This file saves Sortie's mail again as clients do, and changes it as a forger would.

// A keptMail is a mail from Sortie, taken apart.
type keptMail struct {
	t       *testing.T
	home    string // of its host
	raw     string // as it was sent
	subject string
	parts   [partCount]string
}

// A mailPart is one of the texts in a mail.
type mailPart int

const (
	inText mailPart = iota
	inHTML
	inProof
	inReceipt
	inNotice
	partCount
)

var attachmentNames = [partCount]string{inProof: "proof.txt", inReceipt: "receipt.txt", inNotice: "notice.txt"}

func keepMail(t *testing.T, home, file string) keptMail {
	t.Helper()
	raw, err := os.ReadFile(file)
	must(t, err)
	r, err := mail.CreateReader(bytes.NewReader(raw))
	must(t, err)
	m := keptMail{t: t, home: home, raw: string(raw)}
	m.subject, err = r.Header.Subject()
	must(t, err)
	for {
		part, err := r.NextPart()
		if errors.Is(err, io.EOF) {
			return m
		}
		must(t, err)
		body, err := io.ReadAll(part.Body)
		must(t, err)
		_, name, _ := strings.Cut(part.Header.Get("Content-Disposition"), "filename=")
		which := mailPart(slices.Index(attachmentNames[:], name))
		if strings.HasPrefix(part.Header.Get("Content-Type"), "text/html") {
			which = inHTML
		}
		if which >= 0 {
			m.parts[which] = strings.ReplaceAll(string(body), "\r\n", "\n")
		}
	}
}

// keepAll returns a home's mail, oldest first.
func keepAll(t *testing.T, home string) (mails []keptMail) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(home, "*", "new", "*"))
	must(t, err)
	for _, file := range files {
		mails = append(mails, keepMail(t, home, file))
	}
	return mails
}

// firstWith returns the first mail whose parts, run together, have a match.
func firstWith(t *testing.T, mails []keptMail, pattern string) keptMail {
	t.Helper()
	shape := regexp.MustCompile(pattern)
	i := slices.IndexFunc(mails, func(m keptMail) bool { return shape.MatchString(strings.Join(m.parts[:], "")) })
	if i < 0 {
		t.Fatalf("no mail has %s", pattern)
	}
	return mails[i]
}

// replaceFirst fails the test if there is no match.
func replaceFirst(t *testing.T, text, pattern, replacement string) string {
	t.Helper()
	shape := regexp.MustCompile(pattern)
	at := shape.FindStringSubmatchIndex(text)
	if at == nil {
		t.Fatalf("there is no %s in:\n%s", pattern, text)
	}
	return text[:at[0]] + string(shape.ExpandString(nil, replacement, text, at)) + text[at[1]:]
}

func (m keptMail) change(part mailPart, pattern, replacement string) keptMail {
	m.t.Helper()
	return m.with(part, replaceFirst(m.t, m.parts[part], pattern, replacement))
}

func (m keptMail) with(part mailPart, text string) keptMail {
	m.parts[part] = text
	return m
}

func (m keptMail) without(parts ...mailPart) keptMail {
	for _, part := range parts {
		m.parts[part] = ""
	}
	return m
}

// signAgain has the host sign the proof as it now stands, with a change to the statement's JSON.
func (m keptMail) signAgain(pattern, replacement string) keptMail {
	m.t.Helper()
	var keys pbem.Keys
	_, err := toml.DecodeFile(filepath.Join(m.home, "keys.toml"), &keys)
	must(m.t, err)
	proof, signed, _ := strings.Cut(m.parts[inProof], "# statement ")
	note, err := base64.StdEncoding.DecodeString(strings.TrimSpace(signed))
	must(m.t, err)

	lines := regexp.MustCompile(`(?m)^[^#\n].*`).FindAllString(proof, -1)
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	statement, _, _ := strings.Cut(string(note), "\n— ")
	statement = replaceFirst(m.t, statement, `"proof":"\w+"`, `"proof":"`+dice.Hash(strings.Join(lines, "\n"))+`"`)
	signed, err = chain.Sign(replaceFirst(m.t, statement, pattern, replacement), keys.Private)
	must(m.t, err)
	return m.with(inProof, proof+"# statement "+signed+"\n")
}

// forwardedInLine quotes the mail under a note, and keeps its attachments.
func (m keptMail) forwardedInLine() keptMail {
	m.subject = "Fwd: " + m.subject
	m.parts[inText] = "Is this right?\n\n> " + strings.ReplaceAll(m.parts[inText], "\n", "\n> ")
	if m.parts[inHTML] != "" {
		m.parts[inHTML] = "<p>Is this right?</p><blockquote>" + m.parts[inHTML] + "</blockquote>"
	}
	return m
}

// eml returns the mail as a file, encoded much as Sortie does.
func (m keptMail) eml() string { return m.encoded("quoted-printable", "utf-8") }

// encoded returns the mail as a file, with every part in one transfer encoding and charset.
func (m keptMail) encoded(transfer, charset string) string {
	var bodies, attachments []string
	for part, text := range m.parts {
		kind := "text/plain"
		if mailPart(part) == inHTML {
			kind = "text/html"
		}
		entity := mimeEntity(kind+"; charset="+charset, transfer, inCharset(m.t, charset, text))
		switch name := attachmentNames[part]; {
		case text == "":
		case name == "":
			bodies = append(bodies, entity)
		default:
			attachments = append(attachments, "Content-Disposition: attachment; filename="+name+"\r\n"+entity)
		}
	}
	parts := append([]string{multipart("alternative", bodies...)}, attachments...)
	return mailHeader(m.subject) + multipart("mixed", parts...)
}

func mailHeader(subject string) string {
	encoded := mime.QEncoding.Encode("utf-8", subject)
	return "From: player@example.org\r\nSubject: " + encoded + "\r\nMIME-Version: 1.0\r\n"
}

func inCharset(t *testing.T, charset, text string) string {
	t.Helper()
	encoding, err := htmlindex.Get(charset)
	must(t, err)
	encoded, err := encoding.NewEncoder().String(text)
	must(t, err)
	return encoded
}

func mimeEntity(kind, transfer, body string) string {
	switch transfer {
	case "base64":
		body = regexp.MustCompile(`.{76}`).ReplaceAllString(base64.StdEncoding.EncodeToString([]byte(body)), "$0\r\n")
	case "quoted-printable":
		var encoded strings.Builder
		w := quotedprintable.NewWriter(&encoded)
		_, _ = io.WriteString(w, body) // a builder takes everything
		_ = w.Close()
		body = encoded.String()
	}
	return fmt.Sprintf("Content-Type: %s\r\nContent-Transfer-Encoding: %s\r\n\r\n%s", kind, transfer, body)
}

func multipart(kind string, entities ...string) string {
	boundary := kind + "-" + dice.Hash(strings.Join(entities, ""))[:8]
	return fmt.Sprintf("Content-Type: multipart/%s; boundary=%q\r\n\r\n--%[2]s\r\n%s\r\n--%[2]s--\r\n",
		kind, boundary, strings.Join(entities, "\r\n--"+boundary+"\r\n"))
}

// attachedAs returns a mail that forwards others as attachments.
func attachedAs(kind, transfer string, mails ...string) string {
	entities := []string{mimeEntity("text/plain", "7bit", "Here they are.")}
	for _, m := range mails {
		entities = append(entities, mimeEntity(kind, transfer, m))
	}
	return mailHeader("Fwd") + multipart("mixed", entities...)
}

func mbox(mails ...string) string {
	var b strings.Builder
	for _, m := range mails {
		escaped := regexp.MustCompile(`(?m)^>*From `).ReplaceAllString(strings.ReplaceAll(m, "\r\n", "\n"), ">$0")
		fmt.Fprintf(&b, "From sortie@localhost Fri Jan  8 18:00:00 2027\n%s\n\n", escaped)
	}
	return b.String()
}
