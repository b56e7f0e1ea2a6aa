package ledger

// A Ticket is a code that was mailed to a seat.
type Ticket struct {
	Code, Game, Seat string
	Step, Generation int
}

var tickets = table[Ticket]{
	name:    "tickets",
	columns: []string{"code", "game", "seat", "step", "generation"},
	fields: func(k *Ticket) []any {
		return []any{&k.Code, &k.Game, &k.Seat, &k.Step, &k.Generation}
	},
}

// PutTicket records that a ticket has been issued.
func (t *Tx) PutTicket(k Ticket) error {
	return tickets.insert(t, k, "ON CONFLICT DO NOTHING")
}

// Ticket looks a code up.
func (t *Tx) Ticket(code string) (Ticket, error) {
	return tickets.one(t, "WHERE code = ?", code)
}

// TicketsSince returns for how many later steps the ticket's seat has had one.
func (t *Tx) TicketsSince(k Ticket) (int, error) {
	return t.queryNumber("counting tickets",
		"SELECT count(DISTINCT step) FROM tickets WHERE game = ? AND seat = ? AND step > ?", k.Game, k.Seat, k.Step)
}
