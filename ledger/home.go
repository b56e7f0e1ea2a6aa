package ledger

import "time"

// A Home is what the store knows of the host that runs on it.
type Home struct {
	Address string // that the players were last told to write to
	Account string // the mailbox that the cursors are for

	Ticked     time.Time // by the host's clock, at its last tick
	Fetched    time.Time // when the last fetch that succeeded began
	MailLost   time.Time // when the latest mail arrived that the server could not return
	WentBack   time.Time // what the clock said before it went back, until it says that again
	HandedOver time.Time // from then on, another home has the games
}

var home = table[Home]{
	name:    "home",
	columns: []string{"id", "address", "account", "ticked", "fetched", "mail_lost", "went_back", "handed_over"},
	fields: func(h *Home) []any {
		onlyRow := 1
		return []any{
			&onlyRow, &h.Address, &h.Account,
			asTime(&h.Ticked), asTime(&h.Fetched), asTime(&h.MailLost),
			asTime(&h.WentBack), asTime(&h.HandedOver),
		}
	},
}

// Home returns the host's own row.
func (t *Tx) Home() (Home, error) { return home.one(t, "") }

// ChangeHome changes the host's own row.
func (t *Tx) ChangeHome(change func(*Home)) error {
	row, err := t.Home()
	if err != nil {
		return err
	}
	change(&row)
	return home.replace(t, row)
}

// LatestTime returns the latest time at which a mail was tried or a game's clock was started.
func (t *Tx) LatestTime() (time.Time, error) {
	return t.queryTime("finding the latest time stored",
		"SELECT max(coalesce((SELECT max(tried) FROM outbox), 0), coalesce((SELECT max(since) FROM games), 0))")
}
