package ledger

import (
	"embed"
	"errors"
	"fmt"
)

// applicationID is "SRTE". It tells a ledger from any other SQLite file.
const applicationID = 0x53525445

//go:embed migrations
var migrationFiles embed.FS

// migrations returns the scripts in order. Script n takes a ledger to format
// version n. A released one is never edited.
func migrations() (scripts []string) {
	for {
		script, err := migrationFiles.ReadFile(fmt.Sprintf("migrations/%d.sql", len(scripts)+1))
		if err != nil {
			return scripts
		}
		scripts = append(scripts, string(script))
	}
}

// version returns the format version, or 0 for an empty file.
func (t *Tx) version() (int, error) {
	var id, version, objects int
	err := t.tx.QueryRowContext(t.ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &objects)
	known := len(migrations())
	switch {
	case err != nil:
		return 0, storeError("reading the format's version", err)
	case version > known:
		return 0, fmt.Errorf(
			"this ledger has format %d, from a newer Sortie; this one knows format %d. Upgrade Sortie. "+
				"Nothing was changed",
			version, known)
	case id == backupID:
		return 0, errors.New(
			"this is a backup, whose games could roll their dice a second time. Bring it back with sortie restore")
	case id != applicationID && objects > 0:
		return 0, errors.New("this database is not a Sortie ledger. Move it, or choose another home folder")
	}
	return version, nil
}

func (t *Tx) migrate(scripts []string) error {
	// Another process may have got here first.
	version, err := t.version()
	if err != nil {
		return err
	}
	for i, script := range scripts[version:] {
		if err := t.exec(fmt.Sprint("migrating to format ", version+i+1), script); err != nil {
			return err
		}
	}
	return t.exec("storing the format's version",
		fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(scripts)))
}
