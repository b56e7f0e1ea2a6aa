package orders

import (
	"regexp"
	"slices"
)

// This file asks about a card that an order would show, though the words beside it say "face down".

var faceDown = regexp.MustCompile(`(?i)\bface[-\s]*down\b`)

// SaysFaceDown reports whether a text has the words "face down", however they are joined.
func SaysFaceDown(text string) bool { return faceDown.MatchString(text) }

func (r *journalReader) doubtFaceUp() {
	for _, o := range r.Orders {
		inComment := slices.ContainsFunc(o.comments, SaysFaceDown)
		switch {
		case o.Fault != nil, o.Has("face"):
		case o.Verb == "discard" && (inComment || r.saysFaceDownBeside(o)):
			r.doubts = append(r.doubts, o.Query(`This discards face up, for all to see: the "face down" beside it `+
				"is no part of the order. To hide the card, end the order itself with: face down"))
		case inComment && slices.Contains([]string{"play", "leave", "remove"}, o.Verb):
			r.doubts = append(r.doubts, o.Query("This shows the card to everybody, whatever its comment says. "+
				"Only DISCARD can end with: face down"))
		}
	}
}

// saysFaceDownBeside looks at the line above an order, and at those below it as far as the next order.
func (r *journalReader) saysFaceDownBeside(o Order) bool {
	isOrder := func(l journalLine) bool {
		return slices.ContainsFunc(r.Orders, func(other Order) bool { return !other.Prose && other.Line == l.number })
	}
	at := slices.IndexFunc(r.lines, func(l journalLine) bool { return l.number == o.Line })
	if at > 0 && !isOrder(r.lines[at-1]) && SaysFaceDown(r.lines[at-1].text) {
		return true
	}
	for _, l := range r.lines[at+1:] {
		if isOrder(l) {
			break
		}
		if SaysFaceDown(l.text) {
			return true
		}
	}
	return false
}
