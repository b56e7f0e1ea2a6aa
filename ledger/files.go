package ledger

// A storedFile is the content of a file that a player has attached. Its name is in the game's entries.
type storedFile struct {
	game    string
	sha256  string
	content []byte
}

var attachments = table[storedFile]{
	name:    "attachments",
	columns: []string{"game", "sha256", "content"},
	fields:  func(f *storedFile) []any { return []any{&f.game, &f.sha256, &f.content} },
}

// PutFile stores a file's content under its hash. A game holds each content once.
func (t *Tx) PutFile(game, sha256 string, content []byte) error {
	return attachments.insert(t, storedFile{game: game, sha256: sha256, content: content}, "ON CONFLICT DO NOTHING")
}

// File returns the content of a game's file, or [ErrNotFound].
func (t *Tx) File(game, sha256 string) ([]byte, error) {
	file, err := attachments.one(t, "WHERE game = ? AND sha256 = ?", game, sha256)
	return file.content, err
}
