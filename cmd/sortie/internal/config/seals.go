package config

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sortie/sortie/engine/dice"
)

// KeepReveal stores what a player must send to open a commitment, and returns where.
func (h Home) KeepReveal(commitment, text string) (string, error) {
	name := filepath.Join("seals", commitment+".txt")
	if err := h.create(name, []byte(text)); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return h.path(name), nil
}

// Reveal returns what was stored for the commitment that starts with prefix.
func (h Home) Reveal(prefix string) ([]byte, error) {
	seals := os.DirFS(h.path("seals"))
	names, err := fs.Glob(seals, prefix+"*.txt")
	if err != nil || len(names) != 1 {
		return nil, fmt.Errorf(
			"%d commitments in %s start with %q; "+
				"copy it from the mail that asks you to reveal, on the machine where you sealed",
			len(names), h.path("seals"), prefix)
	}
	return fs.ReadFile(seals, names[0])
}

// chainLinks is the length of a player's dice chain. The sealing page uses the same.
const chainLinks = 20_000

// NewChain makes and keeps a player's chain for shared dice.
func (h Home) NewChain() (anchor, path string, err error) {
	last := dice.Hash(rand.Text() + rand.Text())
	anchor = dice.Back(last, chainLinks)
	name := filepath.Join("chains", anchor+".txt")
	return anchor, h.path(name), h.create(name, []byte(last+"\n"))
}

// LinkAfter returns the link that hashes to the one that starts with prefix.
func (h Home) LinkAfter(prefix string) (string, error) {
	chains := os.DirFS(h.path("chains"))
	names, _ := fs.Glob(chains, "*.txt") // the pattern is valid
	for _, name := range names {
		last, err := fs.ReadFile(chains, name)
		if err != nil {
			return "", fmt.Errorf("reading a dice chain: %w", err)
		}
		link := strings.TrimSpace(string(last))
		for range chainLinks {
			before := dice.Hash(link)
			if strings.HasPrefix(before, prefix) {
				return link, nil
			}
			link = before
		}
	}
	return "", fmt.Errorf(
		"no chain in %s has a link that starts with %s; use the machine on which you ran \"sortie seal --chain\"",
		h.path("chains"), prefix)
}
