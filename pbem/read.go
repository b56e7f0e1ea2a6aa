package pbem

import (
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/letter"
)

// ReadFile finds the orders in a saved mail or a text file, as the host would in
// a game of that ruleset.
func ReadFile(rs *engine.Ruleset, raw []byte) orders.Reading {
	grammar := engine.Grammar(rs)
	return readLetter(letter.ParseFile(raw), func(parts []string) orders.Reading {
		// No mail that holds a ruleset's orders is an answer to an invitation.
		if r := grammar.Read(parts, "luck"); len(engine.Sealable(r.Orders)) > 0 {
			return r
		}
		return grammar.Read(parts, "join", "luck")
	})
}

// readLetter finds a mail's orders, and adds a problem for any part of it that could not be read.
func readLetter(l letter.Letter, find func(parts []string) orders.Reading) orders.Reading {
	if l.Fault != "" {
		return orders.Reading{Layout: []orders.Problem{{Cause: l.Fault}}}
	}
	r := find(l.Parts)
	if len(l.Skipped) == 0 {
		return r
	}
	skipped := orders.Problem{
		Kind: orders.Slip,
		Cause: "Sortie cannot read the attached " + clip(strings.Join(l.Skipped, ", ")) +
			". If it holds orders, put them in the mail itself or in a .txt file.",
	}
	if len(r.Orders) == 0 {
		skipped.Kind = orders.NotUnderstood
	}
	r.Layout = append([]orders.Problem{skipped}, r.Layout...)
	return r
}

// clip shortens text from a mail's headers, so that a reply can quote it.
func clip(text string) string {
	const most = 100
	if r := []rune(text); len(r) > most {
		return string(r[:most]) + "..."
	}
	return text
}
