package ledger

import (
	"strings"
	"time"
)

// A Game is what the host keeps of a game besides its entries.
type Game struct {
	Name            string
	Created         time.Time // or restored; older mail is not answered
	Deadline, Grace time.Duration
	Allowance       time.Duration // of absence, for each seat
	Misses          int           // deadlines running, that open a seat
	Paused          bool
	Head            string // signed, for the last entry

	// The dice chain in use, and the secret behind hidden draws.
	Anchor, LastLink string
	Links            int
	Hidden           string

	// An index of where the game stands.
	Title      string
	Step, Turn int
	Over       bool
	Winners    []string
	Void       bool // it is over, and nobody scores
	Waiting    []string
	Since      time.Time // when the clock was last started, with a deadline or without
	Due        time.Time
	Stage      int       // how far the host has chased the deadline
	Wake       time.Time // when it next will
	// The current report tells of the entries from ReportFrom on. It was first
	// sent when the chain ended at ReportUntil.
	ReportFrom, ReportUntil int
}

const gameColumns = "name, created, deadline, grace, head, anchor, last_link, links, hidden, title, step, turn, over, winners, void, waiting, since, due, stage, wake, paused, allowance, misses, report_from, report_until"

func gameFields(g *Game) []any {
	return []any{
		&g.Name,
		timeColumn{field: &g.Created},
		durationColumn{field: &g.Deadline},
		durationColumn{field: &g.Grace},
		&g.Head,
		&g.Anchor,
		&g.LastLink,
		&g.Links,
		&g.Hidden,
		&g.Title,
		&g.Step,
		&g.Turn,
		&g.Over,
		namesColumn{field: &g.Winners},
		&g.Void,
		namesColumn{field: &g.Waiting},
		timeColumn{field: &g.Since},
		timeColumn{field: &g.Due},
		&g.Stage,
		timeColumn{field: &g.Wake},
		&g.Paused,
		durationColumn{field: &g.Allowance},
		&g.Misses,
		&g.ReportFrom,
		&g.ReportUntil,
	}
}

// PutGame adds or replaces a game's row.
func (t *Tx) PutGame(g Game) error {
	return t.exec("INSERT INTO games ("+gameColumns+") VALUES ("+marks(gameColumns)+") ON CONFLICT DO UPDATE SET ("+
		gameColumns+") = (excluded."+strings.ReplaceAll(gameColumns, ", ", ", excluded.")+")", gameFields(&g)...)
}

// Game returns a game's row.
func (t *Tx) Game(name string) (Game, error) {
	return one(t, gameFields, "SELECT "+gameColumns+" FROM games WHERE name = ?", name)
}

// Games returns every game, the oldest first.
func (t *Tx) Games() ([]Game, error) {
	return all(t, gameFields, "SELECT "+gameColumns+" FROM games ORDER BY created, name")
}

// FirstCreated returns when the oldest game was made, or the zero time.
func (t *Tx) FirstCreated() (time.Time, error) {
	return one(t, func(at *time.Time) []any { return []any{timeColumn{field: at}} },
		"SELECT coalesce(min(created), 0) FROM games")
}

// Waking returns the games whose clock had work by then. A game whose
// question is still in the outbox is not among them.
func (t *Tx) Waking(by time.Time) ([]Game, error) {
	return all(t, gameFields, "SELECT "+gameColumns+` FROM games WHERE wake > 0 AND wake <= ? AND NOT EXISTS
		(SELECT 1 FROM outbox WHERE game = games.name AND step = games.step AND purpose = ? AND state = 'queued') ORDER BY name`, unix(by), Question)
}

// A Seat is a player's place in a game.
type Seat struct {
	Game, Name string
	Address    string // empty for a bot
	Generation int    // rises when its tickets are replaced

	Zone   string        // a name, or the offset of its own mail
	Back   time.Time     // from an absence
	Absent time.Duration // in all
	Misses int           // deadlines running
}

const seatColumns = "game, name, address, generation, zone, back, absent, misses"

func seatFields(s *Seat) []any {
	return []any{
		&s.Game,
		&s.Name,
		&s.Address,
		&s.Generation,
		&s.Zone,
		timeColumn{field: &s.Back},
		durationColumn{field: &s.Absent},
		&s.Misses,
	}
}

// PutSeat adds or replaces a seat.
func (t *Tx) PutSeat(s Seat) error {
	return t.exec("INSERT INTO seats ("+seatColumns+") VALUES ("+marks(seatColumns)+") ON CONFLICT DO UPDATE SET (address, generation, zone, back, absent, misses) = (?3, ?4, ?5, ?6, ?7, ?8)", seatFields(&s)...)
}

// Seats returns a game's seats in order of name.
func (t *Tx) Seats(game string) ([]Seat, error) {
	return all(t, seatFields, "SELECT "+seatColumns+" FROM seats WHERE game = ? ORDER BY name", game)
}

// SeatsAt returns the seats that an address holds.
func (t *Tx) SeatsAt(address string) ([]Seat, error) {
	return all(t, seatFields, "SELECT "+seatColumns+" FROM seats WHERE address = ? AND address != '' ORDER BY game, name", address)
}

// A Ticket is a code that was mailed to a seat.
type Ticket struct {
	Code, Game, Seat string
	Step, Generation int
}

const ticketColumns = "code, game, seat, step, generation"

func ticketFields(k *Ticket) []any {
	return []any{&k.Code, &k.Game, &k.Seat, &k.Step, &k.Generation}
}

// PutTicket records that a ticket has been issued.
func (t *Tx) PutTicket(k Ticket) error {
	return t.exec("INSERT INTO tickets ("+ticketColumns+") VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", ticketFields(&k)...)
}

// Ticket looks a code up.
func (t *Tx) Ticket(code string) (Ticket, error) {
	return one(t, ticketFields, "SELECT "+ticketColumns+" FROM tickets WHERE code = ?", code)
}

// TicketsSince returns for how many later steps the ticket's seat has had one.
func (t *Tx) TicketsSince(k Ticket) (int, error) {
	return t.number("SELECT count(DISTINCT step) FROM tickets WHERE game = ? AND seat = ? AND step > ?",
		k.Game, k.Seat, k.Step)
}

// OpenSeats returns the seats of running games that have missed enough deadlines for a substitute.
func (t *Tx) OpenSeats() ([]Seat, error) {
	return all(t, seatFields, "SELECT "+seatColumns+" FROM seats WHERE misses >= (SELECT misses FROM games WHERE name = game AND misses > 0 AND NOT over) ORDER BY game, name")
}
