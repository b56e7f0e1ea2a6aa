// Package chain is a game's hash chain: its entries, their signed head, and the
// JSON Lines export. It needs no cgo, so an auditor can be built anywhere.
package chain

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// An Audience is who may read an entry's body while the game runs.
type Audience string

// The audiences that are not a seat.
const (
	Public  Audience = "public"
	Referee Audience = "referee"
)

// Seat returns the audience of one seat.
func Seat(name string) Audience { return Audience("seat:" + name) }

// A Kind names no game event, so that counting entries tells nothing.
type Kind string

// A game's first entries are of kind Game, and all the others of kind Input.
const (
	Game  Kind = "game"
	Input Kind = "input"
)

// An Entry is one link of a game's chain. Its hash covers its body only through
// a salted digest, so the chain can be checked with bodies left out.
type Entry struct {
	Game     string   `json:"game"`
	Seq      int      `json:"seq"`
	Time     string   `json:"time"` // as hashed
	Kind     Kind     `json:"kind"`
	Audience Audience `json:"audience"`
	Digest   string   `json:"digest"`
	Hash     string   `json:"hash"`
	Salt     string   `json:"salt,omitempty"`
	Body     *string  `json:"body,omitempty"` // nil if the reader may not see it
}

// Origin returns what stands before a game's first entry.
func Origin(game string) Entry { return Entry{Game: game, Hash: strings.Repeat("0", 64)} }

// Next returns the entry that follows e.
func (e Entry) Next(at time.Time, kind Kind, audience Audience, salt, body string) Entry {
	next := Entry{
		Game:     e.Game,
		Seq:      e.Seq + 1,
		Time:     at.UTC().Format(time.RFC3339),
		Kind:     kind,
		Audience: audience,
		Salt:     salt,
		Body:     &body,
	}
	next.Digest = hash(salt, body)
	next.Hash = next.hashAfter(e)
	return next
}

func (e Entry) hashAfter(previous Entry) string {
	seq := strconv.Itoa(e.Seq)
	return hash("sortie/1 entry", e.Game, seq, e.Time, string(e.Kind), string(e.Audience), e.Digest, previous.Hash)
}

// hash is the protocol's H of the fields, joined by "|".
func hash(fields ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(fields, "|")))
	return hex.EncodeToString(sum[:])
}

// A Fault is something wrong with one entry.
type Fault struct {
	Seq   int
	Cause string
	// Expected and Found are set if two values differ.
	Expected, Found string
}

func (f *Fault) Error() string { return fmt.Sprintf("entry %d: %s", f.Seq, f.Cause) }

// Faultf returns a fault in the entry with that number.
func Faultf(seq int, format string, a ...any) error {
	return &Fault{Seq: seq, Cause: fmt.Sprintf(format, a...)}
}

// Verify checks that the entries are one unbroken chain from a game's start, and
// that each body present is the one that was hashed. The error is a [*Fault].
func Verify(entries []Entry) error {
	if len(entries) == 0 {
		return Faultf(1, "it is missing")
	}
	previous := Origin(entries[0].Game)
	for _, e := range entries {
		seq := previous.Seq + 1
		switch {
		case e.Seq != seq:
			return &Fault{
				Seq:      seq,
				Cause:    "it is missing or out of place",
				Expected: fmt.Sprint("entry ", seq),
				Found:    fmt.Sprint("entry ", e.Seq),
			}
		case e.Game != previous.Game:
			return Faultf(seq, "it belongs to another game")
		case (e.Body == nil) != (e.Salt == ""):
			return Faultf(seq, "it has one of salt and body without the other")
		case e.Body != nil && (len(e.Salt) != 32 || hash(e.Salt, *e.Body) != e.Digest):
			return &Fault{
				Seq:      seq,
				Cause:    "its salt and body do not give its digest",
				Expected: e.Digest,
				Found:    hash(e.Salt, *e.Body),
			}
		case e.hashAfter(previous) != e.Hash:
			return &Fault{
				Seq:      seq,
				Cause:    "its hash does not follow from its fields and the entry before",
				Expected: e.hashAfter(previous),
				Found:    e.Hash,
			}
		}
		previous = e
	}
	return nil
}
