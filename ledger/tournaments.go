package ledger

// A Tournament is kept for its organizer, who alone reads its body.
type Tournament struct {
	Name string
	Over bool
	Body string
}

func tournamentFields(r *Tournament) []any { return []any{&r.Name, &r.Over, &r.Body} }

// PutTournament adds or replaces a tournament.
func (t *Tx) PutTournament(r Tournament) error {
	return t.exec("INSERT OR REPLACE INTO tournaments (name, over, body) VALUES (?, ?, ?)", tournamentFields(&r)...)
}

// Tournament returns the tournament of that name.
func (t *Tx) Tournament(name string) (Tournament, error) {
	return one(t, tournamentFields, "SELECT name, over, body FROM tournaments WHERE name = ?", name)
}

// RunningTournaments returns the names of those that are not over.
func (t *Tx) RunningTournaments() ([]string, error) {
	return all(t, func(name *string) []any { return []any{name} },
		"SELECT name FROM tournaments WHERE NOT over ORDER BY name")
}
