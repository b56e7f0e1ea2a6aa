package ledger

// A Tournament is kept for its organizer, who alone reads its body.
type Tournament struct {
	Name string
	Over bool
	Body string
}

var tournaments = table[Tournament]{
	name:    "tournaments",
	columns: []string{"name", "over", "body"},
	fields:  func(r *Tournament) []any { return []any{&r.Name, &r.Over, &r.Body} },
}

// PutTournament adds or replaces a tournament.
func (t *Tx) PutTournament(r Tournament) error {
	return tournaments.replace(t, r)
}

// Tournament returns the tournament of that name.
func (t *Tx) Tournament(name string) (Tournament, error) {
	return tournaments.one(t, "WHERE name = ?", name)
}

// RunningTournaments returns the names of those that are not over.
func (t *Tx) RunningTournaments() ([]string, error) {
	return queryAll(t, "listing tournaments", soleField[string],
		"SELECT name FROM tournaments WHERE NOT over ORDER BY name")
}
