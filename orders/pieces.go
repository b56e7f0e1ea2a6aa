package orders

// A Piece is a player's own text up to a line end or a semicolon. It is for readers
// that go beyond exact orders; [Grammar.Read] is the one that the protocol defines.
type Piece struct {
	Line int
	Raw  string
	// Order is set if the piece starts like an order. It may have a fault.
	Order *Order

	Wrapped  bool // it may be the rest of the long line above
	CutShort bool // a semicolon or a comment follows it on its line
	// In a mail that has ORDERS and END, each piece is one or the other.
	InBlock      bool
	OutsideBlock bool
}

// Pieces cuts up a mail as [Grammar.Read] does. It returns nil for a mail that is too long.
func (g *Grammar) Pieces(parts []string, asked ...string) []Piece {
	r := reader{g: g, asked: asked}
	all, tooLong := r.ownPieces(parts)
	if tooLong {
		return nil
	}

	var list []Piece
	add := func(pieces []piece, where Piece) {
		for i, p := range pieces {
			if !ordersLine.MatchString(p.text) {
				where.Wrapped = i > 0 && directlyBelow(pieces[i-1], p) && pieces[i-1].width >= wrapWidth
				list = append(list, r.export(p, where))
			}
		}
	}
	all = r.unwrapSoundOrders(all)
	inside, outside := blocks(all)
	add(inside, Piece{InBlock: true})
	add(outside, Piece{OutsideBlock: inside != nil})
	return list
}

// unwrapSoundOrders is unwrap, but leaves apart the lines that make no sound order together.
func (r *reader) unwrapSoundOrders(pieces []piece) (kept []piece) {
	for _, p := range r.unwrap(pieces) {
		if p.joined == nil || r.g.match(p.text).fits {
			kept = append(kept, p)
		} else {
			kept = append(kept, p.joined...)
		}
	}
	return kept
}

func (r *reader) export(p piece, exported Piece) Piece {
	exported.Line = p.line
	exported.Raw = p.raw
	exported.CutShort = !p.closesLine
	switch {
	case r.startsOrder(p) || exported.InBlock:
		exported.Order = new(r.g.order(p))
	case r.isLooseCheck(p):
		fault := Problem{Line: p.line, Order: p.raw, Cause: writeCheckAlone}
		exported.Order = &Order{Line: p.line, Raw: p.raw, Text: p.text, Verb: "check", Common: true, Fault: &fault}
	}
	return exported
}
