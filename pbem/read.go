package pbem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem/internal/letter"
	"github.com/sortie/sortie/pbem/internal/shown"
)

// ReadFile finds the orders in a saved mail or a text file, as the host would in
// a game of that ruleset.
func ReadFile(rs *engine.Ruleset, raw []byte) orders.Reading {
	return readLetter(letter.ParseFile(raw), func(parts []string) engine.Understanding {
		// No mail that holds a ruleset's orders is an answer to an invitation.
		r := engine.Understand(rs, parts, "luck")
		if len(engine.Sealable(r.Orders)) == 0 {
			r = engine.Understand(rs, parts, "join", "luck")
		}
		return engine.Understanding{Reading: r}
	}).Reading
}

// ReadFileExactly is [ReadFile] as the host reads a mail with a REVEAL: no word is changed.
func ReadFileExactly(grammar *orders.Grammar, raw []byte) orders.Reading {
	return readLetter(letter.ParseFile(raw), func(parts []string) engine.Understanding {
		return engine.Understanding{Reading: grammar.Read(parts, "luck")}
	}).Reading
}

// A finder finds the orders in the texts of a mail.
type finder func(parts []string) engine.Understanding

func unreadable(cause string) engine.Understanding {
	return engine.Understanding{Reading: orders.Reading{Layout: []orders.Problem{{Cause: cause}}}}
}

// readAlternatives reads a mail that may have both text and HTML. If they disagree on
// its orders, and not just because the text cannot show what is struck out, it refuses the mail.
func readAlternatives(l letter.Letter, find finder) engine.Understanding {
	text := find(l.Parts)
	if l.HTMLParts == nil {
		return text
	}
	written := func(u engine.Understanding) []string { return orders.Texts(withoutProse(u.Orders)) }
	agree := func(a, b engine.Understanding) bool { return slices.Equal(written(a), written(b)) }
	html := find(l.HTMLParts)
	mayBeWrapped := l.TakesFiles() && len(text.Doubts) > len(html.Doubts) // as a journal's long comment is
	isLetter := len(html.Orders) > 0 && (mayBeWrapped || hasProse(slices.Concat(text.Orders, html.Orders)))
	switch {
	case isLetter && (agree(text, html) || slices.Equal(wordsAboveQuote(l.Parts), wordsAboveQuote(l.HTMLParts))):
		// The text has been wrapped and marked up by a client, which may even have put a verb at the start of a line.
		return html
	case len(html.Orders) == 0 && isOnlyProse(text.Orders) && l.UnstruckParts == nil:
		return text
	case agree(text, html) && len(html.Problems()) <= len(text.Problems()) && l.UnstruckParts == nil:
		return text
	case agree(text, html), len(text.Orders) == 0, l.UnstruckParts != nil && agree(text, find(l.UnstruckParts)):
		return html
	case len(html.Orders) == 0 && l.UnstruckParts == nil:
		return text
	}
	list := func(u engine.Understanding) string {
		return clip(strings.Join(written(u), "; "))
	}
	return unreadable(fmt.Sprintf("Your mail has a text form and an HTML form, and their orders differ. "+
		"The text has: %s. The HTML has: %s. Write the orders that you mean in a new reply.", list(text), list(html)))
}

func wordsAboveQuote(parts []string) shown.Words {
	own, _, _ := strings.Cut(strings.Join(parts, "\n"), "=== SORTIE")
	return shown.WordsOf(own)
}

// readLetter finds a mail's orders, and adds a problem for any part of it that could not be read.
func readLetter(l letter.Letter, find finder) engine.Understanding {
	if l.Fault != "" {
		return unreadable(l.Fault)
	}
	r := readAlternatives(l, find)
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
