package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/templates"
)

func (a *app) fileCommand() *cobra.Command {
	list := a.command("list GAME-or-FILE", "List the files that the players have attached", cobra.ExactArgs(1),
		a.listFiles)
	check := a.command("check GAME-or-FILE FILE...", "Check that each file is one that the ledger records",
		cobra.MinimumNArgs(2), a.checkFiles)

	var output string
	get := a.command("get GAME NUMBER-or-NAME -o FILE", "Write a stored file; of several with one name, the latest",
		cobra.ExactArgs(2),
		func(ctx context.Context, args []string) error { return a.getFile(ctx, args[0], args[1], output) })
	get.Flags().StringVarP(&output, "output", "o", "", "write to this `file`, or to standard output for -")

	cmd := group("file", "List, check and fetch the files of a tabletop game")
	cmd.AddCommand(list, check, get)
	return cmd
}

func (a *app) files(ctx context.Context, game string) ([]history.File, error) {
	h, err := a.history(ctx, game, "")
	if err != nil {
		return nil, err
	}
	return h.Files()
}

func (a *app) listFiles(ctx context.Context, args []string) error {
	files, err := a.files(ctx, args[0])
	if err != nil {
		return err
	}
	table := report.Table{Title: "Files", Head: []string{"Number", "Time", "From", "Bytes", "SHA-256", "Name"}}
	for i, f := range files {
		table.Add(strconv.Itoa(i+1), f.Time, string(f.Seat), strconv.Itoa(f.Size), f.SHA256, f.Name)
	}
	a.out.printf("%s", templates.Table(table))
	return nil
}

func (a *app) checkFiles(ctx context.Context, args []string) error {
	files, err := a.files(ctx, args[0])
	if err != nil {
		return err
	}
	var faults []error
	for _, name := range args[1:] {
		faults = append(faults, a.checkFile(name, files))
	}
	return errors.Join(faults...)
}

func (a *app) checkFile(name string, recorded []history.File) error {
	content, err := readFile(name, largestSaved)
	if err != nil {
		return err
	}
	hash := fmt.Sprintf("%x", sha256.Sum256(content))
	at := slices.IndexFunc(recorded, func(f history.File) bool { return f.SHA256 == hash })
	if at < 0 {
		return fmt.Errorf("%s is none of the %d files that this ledger records; its SHA-256 is %s",
			name, len(recorded), hash)
	}
	f := recorded[at]
	a.out.printf("%s is file %d, which %s attached as %q at %s (entry %d).\n",
		name, at+1, f.Seat, f.Name, f.Time, f.Entry)
	return nil
}

func (a *app) getFile(ctx context.Context, game, which, output string) error {
	if output == "" {
		return usage("name the file to write with -o") // a player's bytes could steer a terminal
	}
	if _, _, err := a.hosted(ctx, game); err != nil {
		return err // an export holds only hashes
	}
	files, err := a.files(ctx, game)
	if err != nil {
		return err
	}
	hash := ""
	for i, f := range files {
		if which == f.Name || which == strconv.Itoa(i+1) {
			hash = f.SHA256
		}
	}
	if hash == "" {
		return fmt.Errorf("%s has no file %q; \"sortie file list %[1]s\" lists them", game, which)
	}
	var content []byte
	err = a.db.View(ctx, func(tx *ledger.Tx) (err error) {
		content, err = tx.File(game, hash)
		return err
	})
	if errors.Is(err, ledger.ErrNotFound) || err == nil && fmt.Sprintf("%x", sha256.Sum256(content)) != hash {
		return errors.New("that file is lost or damaged in this home; get it from an older backup, or from a player")
	}
	if err != nil {
		return err
	}
	return a.writeOutput(output, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
