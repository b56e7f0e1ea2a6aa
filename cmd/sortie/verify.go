package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/pbem/audit"
)

func (a *app) verifyCommand() *cobra.Command {
	return a.command("verify FILE...", "Check the text, dice, commitments and signatures in saved mail, offline",
		cobra.MinimumNArgs(1), func(_ context.Context, args []string) error {
			saved, err := readSaved(args)
			if err != nil {
				return err
			}
			return a.verdict(saved.Verify())
		})
}

// readSaved reads files, and all the files below folders.
func readSaved(paths []string) (saved audit.Mail, err error) {
	for _, root := range paths {
		err := filepath.WalkDir(resolved(root), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			if path != root && isMaildirIndex(path) {
				return nil
			}
			raw, err := readFile(path, largestSaved)
			saved.Add(path, raw)
			return err
		})
		if err != nil {
			return saved, fmt.Errorf("reading saved mail: %w", err)
		}
	}
	return saved, nil
}

// isMaildirIndex reports whether the file is one of those that a server keeps beside a Maildir's mail.
func isMaildirIndex(path string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(path), "cur"))
	return err == nil && filepath.Ext(path) != ".eml"
}

// resolved follows a link to a folder, which a walk would take for a file.
func resolved(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return path + string(filepath.Separator)
	}
	return path
}
