package chain

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/sumdb/note"
)

// A Head is the host's word that a game's chain holds an entry.
type Head struct {
	Game string
	Seq  int
	Hash string
}

const headFormat = "sortie/1 head\n%s\n%d\n%s\n"

// NewKey makes a host's Ed25519 key pair, in the text form of signed notes.
func NewKey() (private, public string, err error) { return note.GenerateKey(rand.Reader, "sortie") }

// Sign returns text as a signed note. It is armoured in base64, because mail
// changes the line ends and the dash that a note needs.
func Sign(text, privateKey string) (string, error) {
	signer, err := note.NewSigner(privateKey)
	if err != nil {
		return "", fmt.Errorf("the host's key is damaged: %w", err)
	}
	signed, err := note.Sign(&note.Note{Text: text}, signer)
	return base64.StdEncoding.EncodeToString(signed), err
}

// Open checks what [Sign] returned, and returns its text. An error reads on from
// the name of the thing signed.
func Open(armoured, publicKey string) (string, error) {
	verifier, err := note.NewVerifier(publicKey)
	if err != nil {
		return "", errors.New("has a key that is not well formed")
	}
	signed, err := base64.StdEncoding.Strict().DecodeString(strings.Join(strings.Fields(armoured), ""))
	if err != nil {
		return "", errors.New("is not base64")
	}
	n, err := note.Open(signed, note.VerifierList(verifier))
	if err != nil {
		return "", errors.New("is not signed by the host's key")
	}
	return n.Text, nil
}

// SignHead returns the head that ends at e.
func (e Entry) SignHead(privateKey string) (string, error) {
	return Sign(fmt.Sprintf(headFormat, e.Game, e.Seq, e.Hash), privateKey)
}

// OpenHead checks a head's signature and returns what it says.
func OpenHead(armoured, publicKey string) (Head, error) {
	text, err := Open(armoured, publicKey)
	if err != nil {
		return Head{}, fmt.Errorf("the head %w", err)
	}
	var h Head
	if _, err := fmt.Sscanf(text, headFormat, &h.Game, &h.Seq, &h.Hash); err != nil {
		return Head{}, errors.New("the signed note is not a head")
	}
	return h, nil
}

// VerifyHead checks that the export's head is signed by the key, and names its last entry.
func (x Export) VerifyHead(publicKey string) error {
	last := x.Entries[len(x.Entries)-1]
	head, err := OpenHead(x.Head, publicKey)
	switch {
	case err != nil:
		return err
	case head.Seq > last.Seq:
		return Faultf(last.Seq+1, "it is missing; the signed head is at entry %d", head.Seq)
	case head.Seq < last.Seq:
		return Faultf(head.Seq+1, "the signed head does not cover it")
	case head != Head{Game: last.Game, Seq: last.Seq, Hash: last.Hash}:
		return &Fault{
			Seq:      last.Seq,
			Cause:    "it is not the entry that the host signed, so it or one before it was rewritten",
			Expected: head.Hash,
			Found:    last.Hash,
		}
	}
	return nil
}
