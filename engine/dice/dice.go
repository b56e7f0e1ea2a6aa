// Package dice holds the protocol's formulas for dice that anyone can check.
//
// The host commits to a hash chain before the players choose their words, so
// neither it nor they can steer a die. docs/protocol.md explains the scheme.
package dice

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Hash is the protocol's H: SHA-256 in lower-case hex.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// A Chain is the host's secret: link[Length], from which every earlier link follows.
type Chain struct {
	Last   string
	Length int
}

// Link returns link[n], at the cost of Length-n hashes, or "" past the chain's
// end. Link 0 is the anchor.
func (c Chain) Link(n int) string {
	if n > c.Length {
		return ""
	}
	return Back(c.Last, c.Length-n)
}

// Back returns the link that comes steps before the given one.
func Back(link string, steps int) string {
	buf := []byte(link)
	for range steps {
		sum := sha256.Sum256(buf)
		buf = hex.AppendEncode(buf[:0], sum[:])
	}
	return string(buf)
}

// A Share is one seat's part in every seed.
type Share struct {
	Seat  string `json:"seat"`
	Words string `json:"words"` // in normal form
}

// Hash returns the share as it enters a seed.
func (s Share) Hash() string { return Hash("sortie/1 share|" + s.Words) }

// A Die is one die of a roll.
type Die struct {
	Sides int    `json:"sides"`
	Value int    `json:"value"`
	For   string `json:"for"`
	Seat  string `json:"seat,omitempty"` // whose luck it is, if anyone's
}

// A Roll is all the dice between two inputs.
type Roll struct {
	N      int     `json:"n"`
	Link   string  `json:"link"`
	Shares []Share `json:"shares"`
	Seed   string  `json:"seed"`
	Dice   []Die   `json:"dice"`
}

// SeedText returns the text whose hash is the seed of r.
func (r Roll) SeedText(game string) string {
	parts := []string{"sortie/1 seed", game, strconv.Itoa(r.N), r.Link}
	bySeat := func(a, b Share) int { return strings.Compare(a.Seat, b.Seat) }
	for _, s := range slices.SortedFunc(slices.Values(r.Shares), bySeat) {
		parts = append(parts, s.Hash())
	}
	return strings.Join(parts, "|")
}

// A Mismatch is a seed or a die that is not what the formulas give.
type Mismatch struct{ Cause, Expected, Found string }

func (m *Mismatch) Error() string { return m.Cause }

// Verify checks that the seed follows from the link and shares, and each die from
// the seed. Whether the link belongs to the game's chain is for the caller to check.
func (r Roll) Verify(game string) error {
	if seed := Hash(r.SeedText(game)); seed != r.Seed {
		return &Mismatch{
			Cause:    fmt.Sprintf("roll %d: its link and words give another seed", r.N),
			Expected: seed,
			Found:    r.Seed,
		}
	}
	for i, d := range r.Dice {
		if d.Sides < 1 {
			return fmt.Errorf("roll %d: die %d has %d sides", r.N, i+1, d.Sides)
		}
		if value := Value(r.Seed, i+1, d.Sides); value != d.Value {
			return &Mismatch{
				Cause:    fmt.Sprintf("roll %d: its seed makes die %d a %d, not a %d", r.N, i+1, value, d.Value),
				Expected: strconv.Itoa(value),
				Found:    strconv.Itoa(d.Value),
			}
		}
	}
	return nil
}

// Value returns die k of a seed, counting from 1.
func Value(seed string, k, sides int) int {
	// The text is built by appending, as this runs for every die of every audit.
	text := make([]byte, 0, 96)
	text = append(text, "sortie/1 die|"...)
	text = append(text, seed...)
	text = append(text, '|')
	text = strconv.AppendInt(text, int64(k), 10)
	sum := sha256.Sum256(text)
	var first12 int64 // hex digits
	for _, b := range sum[:6] {
		first12 = first12<<8 | int64(b)
	}
	return 1 + int(first12%int64(sides))
}

// HiddenSeed returns what takes the place of a roll's seed for hidden draws.
func HiddenSeed(secret, seed string) string {
	return Hash("sortie/1 hidden|" + secret + "|" + seed)
}
