package orders

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The limits on what a player writes in one mail.
const (
	MaxOrders   = 200
	MaxLines    = 2000
	MaxOwnBytes = 100_000
)

// A client may have wrapped a line this long.
const wrapWidth = 60

// A Reading is what was found in a mail.
type Reading struct {
	Orders []Order   // faulty ones too
	Layout []Problem // what is wrong apart from the orders' own faults
	Unread []string  // the player's own text that was not taken for orders
}

// Find returns the first order that has the verb.
func (r Reading) Find(verb string) (Order, bool) {
	i := slices.IndexFunc(r.Orders, func(o Order) bool { return o.Verb == verb })
	if i < 0 {
		return Order{}, false
	}
	return r.Orders[i], true
}

// Problems returns everything that kept the mail from being understood, by line.
func (r Reading) Problems() []Problem {
	problems := slices.Clone(r.Layout)
	for _, o := range r.Orders {
		if o.Fault != nil {
			problems = append(problems, *o.Fault)
		}
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return problems
}

// Read finds the orders in the text parts of a mail. Verbs whose forms are
// marked Asked count only if they are named in asked.
func (g *Grammar) Read(parts []string, asked ...string) Reading {
	r := reader{g: g, asked: asked}
	pieces, tooLong := r.ownPieces(parts)
	if tooLong {
		return Reading{Layout: []Problem{{Cause: fmt.Sprintf(
			"A mail may hold %d lines or %d kB of your own, and this one has more. Send only your orders.",
			MaxLines, MaxOwnBytes/1000)}}}
	}
	pieces = r.unwrap(pieces)
	if inside, outside := blocks(pieces); inside != nil {
		r.readBlocks(inside, outside)
	} else {
		r.readProse(pieces)
	}
	switch {
	case len(r.Orders) == 0:
		r.Layout = append(r.Layout, Problem{Cause: noOrdersFound})
	case len(r.Orders) > MaxOrders:
		r.Orders = nil
		r.Layout = []Problem{{Cause: fmt.Sprintf("A mail may hold %d orders, and this one has more. Send fewer.",
			MaxOrders)}}
	}
	return r.Reading
}

const noOrdersFound = "No orders were found. " +
	"Each starts with its verb: HELP lists them, and RULES explains the game. " +
	"Write them as your own text, above any quoted mail: " +
	"quoted lines, signatures and copies of Sortie's mail are never read."

// A reader fills in the Reading of one mail.
type reader struct {
	Reading
	g     *Grammar
	asked []string
}

// ownPieces returns the player's own text, without what a mail client put above a quote.
func (r *reader) ownPieces(parts []string) (pieces []piece, tooLong bool) {
	lines, tooMany := ownLines(parts)
	pieces = split(lines, r.isOrder)
	if tooMany || len(pieces) > MaxLines {
		return nil, true
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return p.heading && !r.startsOrder(p) }), false
}

// blocks sorts pieces by whether they stand between ORDERS and END. If there is
// no such block, inside is nil.
func blocks(pieces []piece) (inside, outside []piece) {
	start := -1
	for i, p := range pieces {
		switch {
		case start < 0 && ordersLine.MatchString(p.text):
			start = i
		case start < 0:
			outside = append(outside, p)
		case p.text == "end":
			if inside == nil {
				inside = []piece{}
			}
			inside = append(inside, pieces[start+1:i]...)
			start = -1
		}
	}
	if start >= 0 {
		outside = append(outside, pieces[start:]...)
	}
	return inside, outside
}

func (r *reader) readBlocks(inside, outside []piece) {
	for _, p := range inside {
		if !ordersLine.MatchString(p.text) {
			r.take(p)
		}
	}
	for _, p := range outside {
		r.Unread = append(r.Unread, clip(p.raw))
	}
}

// looseCheck matches a CHECK gone slightly wrong. Taking it for prose would play
// orders that were only being tried, and a die is never taken back.
var looseCheck = regexp.MustCompile(`^(please )?check( please| only| orders| these| this)*[ :?!,-]*$`)

const writeCheckAlone = "To try your orders without playing them, write CHECK alone on its line. " +
	"To play them, remove this line."

func (r *reader) isLooseCheck(p piece) bool {
	return looseCheck.MatchString(p.text) && r.isOrder("check")
}

// readProse takes everything from the first order to the last.
func (r *reader) readProse(pieces []piece) {
	var since []piece // the prose since the last order
	proseLine := 0
	for i, p := range pieces {
		// After a semicolon in a sentence, a verb alone proves nothing.
		if r.startsOrder(p) && (p.line != proseLine || r.g.match(p.text).fits) {
			if len(r.Orders) > 0 && len(since) > 0 {
				r.refuse(since[0],
					"This text stands between two orders and is not one. "+
						"Correct it, move it, or put # before it to make it a comment.")
			}
			r.take(p)
			since = nil
			continue
		}
		if len(r.Orders) > 0 && len(since) == 0 {
			above := r.Orders[len(r.Orders)-1]
			adjoins := p.line <= pieces[i-1].lastLine+1
			if r.looksLikeTail(above, p, adjoins) {
				r.refuse(p, "This looks like the end of the order above. Put the whole order on one line.")
				continue
			}
		}
		if r.isLooseCheck(p) {
			r.refuse(p, writeCheckAlone)
			continue
		}
		since = append(since, p)
		proseLine = p.line
		if !ordersLine.MatchString(p.text) {
			r.Unread = append(r.Unread, clip(p.raw))
		}
	}
}

func (r *reader) take(p piece) {
	if len(r.Orders) > MaxOrders {
		return
	}
	o := r.g.order(p)
	if forms := r.g.formsOf(o.Verb); len(forms) > 0 && forms[0].HostOnly {
		o.Fault = new(o.Refuse("Only Sortie writes this order, for a file that a mail has. Attach the file itself."))
	}
	r.Orders = append(r.Orders, o)
}

func (r *reader) refuse(p piece, cause string) {
	r.Layout = append(r.Layout, Problem{Line: p.line, Order: p.raw, Cause: cause})
}

// isOrder reports whether text is meant as an order, going by its verb.
func (r *reader) isOrder(text string) bool {
	m := r.g.matcher(text)
	return slices.ContainsFunc(r.g.formsOf(m.verb()), func(f compiledForm) bool {
		if f.Asked && !slices.Contains(r.asked, f.Verb()) {
			return false
		}
		return !f.Common || m.whole(f.pattern, 0) || f.attempt != nil && m.whole(f.attempt, 0)
	})
}

// startsOrder is isOrder with near misses.
func (r *reader) startsOrder(p piece) bool {
	if p.unclosed || p.spansLines || r.isOrder(p.text) {
		return true
	}
	// A lone word that is one letter from a verb is more often a name, unless that letter only has an accent.
	loneWord := !strings.Contains(p.text, " ")
	inCapitals := p.raw == strings.ToUpper(p.raw)
	if loneWord && !inCapitals && !slices.Contains(r.g.verbs, unaccented(p.text)) {
		return false
	}
	_, near := r.g.nearMiss(p.text)
	return near
}
