// Package ticket makes the codes that stand in for passwords.
package ticket

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// Claims are what a ticket is good for.
type Claims struct {
	Game, Seat string
	Step       int
	// A new anchor or generation voids the tickets before it.
	Anchor     string
	Generation int
}

// Code returns the ticket: 62 bits of a MAC, shaped xxxx-xxxx-xxxx.
func (c Claims) Code(key string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write(fmt.Appendf(nil, "sortie/1 ticket|%s|%s|%d|%s|%d", c.Game, c.Seat, c.Step, c.Anchor, c.Generation))
	digits := new(big.Int).SetBytes(mac.Sum(nil)).Text(36)
	digits = digits[len(digits)-12:]
	return digits[:4] + "-" + digits[4:8] + "-" + digits[8:]
}

// Ahead returns the later step, if any, for which code is a true ticket. Only a
// newer copy of the database could have issued it.
func (c Claims) Ahead(key, code string) (step int, ok bool) {
	// A code cannot be read, only made again, so this many later steps and generations are tried.
	const steps, generations = 500, 3
	for g := range generations {
		for n := range steps {
			later := c
			later.Step = c.Step + 1 + n
			later.Generation = c.Generation + g
			if hmac.Equal([]byte(later.Code(key)), []byte(code)) {
				return later.Step, true
			}
		}
	}
	return 0, false
}

const shape = `([a-z0-9]{4}-[a-z0-9]{4}-[a-z0-9]{4})`

var (
	inMessageID = regexp.MustCompile(`(?:^|<)` + shape + `\.[0-9a-f]+@`)
	inSubject   = regexp.MustCompile(`\(` + shape + `\)`)
)

// MessageID returns a Message-ID, without brackets, that carries the ticket.
func MessageID(code, unique, domain string) string { return code + "." + unique + "@" + domain }

// Subject returns a subject that carries the ticket.
func Subject(code, subject string) string { return subject + " (" + code + ")" }

// InHeaders returns the ticket that a reply carries, or "".
func InHeaders(inReplyTo, subject string) string {
	if m := inMessageID.FindStringSubmatch(inReplyTo); m != nil {
		return m[1]
	}
	if m := inSubject.FindStringSubmatch(strings.ToLower(subject)); m != nil {
		return m[1]
	}
	return ""
}

var ownMessageID = regexp.MustCompile(`<(` + shape + `\.[0-9a-f]{16}@[^<>\s]+)>`)

// Returned returns the Message-ID of Sortie's that a bounce holds, or "".
func Returned(bounce []byte) string {
	if m := ownMessageID.FindSubmatch(bounce); m != nil {
		return string(m[1])
	}
	return ""
}

var returnedSubject = regexp.MustCompile(`(?i)Subject:(?:.|\n[ \t]){0,400}?\(` + shape + `\)`)

// InReturnedSubject returns the ticket in the Subject that a bounce quotes, or "".
// Some servers give a mail a Message-ID of their own, and then only this is left.
func InReturnedSubject(bounce []byte) string {
	if m := returnedSubject.FindSubmatch(bounce); m != nil {
		return strings.ToLower(string(m[1]))
	}
	return ""
}
