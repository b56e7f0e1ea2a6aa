package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/cmd/sortie/internal/client"
)

// latestMail returns the file and the text of the seat's latest mail in a home's Maildir.
func latestMail(t testing.TB, home, seat string) (string, client.Mail) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(home, "*", "new", "*")) // a fixture keeps its own in "mail"
	must(t, err)
	for _, file := range slices.Backward(files) {
		raw, err := os.ReadFile(file)
		must(t, err)
		if m, err := client.Read(raw); err == nil && strings.Contains(m.To, seat+"@") {
			return file, m
		}
	}
	t.Fatalf("%s has had no mail", seat)
	return "", client.Mail{}
}

// answer replies to the seat's latest mail, and expects to be obeyed.
func answer(t testing.TB, home, seat, text string) {
	t.Helper()
	replyExpecting(t, "accepted", home, seat, text)
}

// replyExpecting replies to the seat's latest mail, and fails the test at any other outcome.
func replyExpecting(t testing.TB, want, home, seat, text string) {
	t.Helper()
	_, m := latestMail(t, home, seat)
	file := filepath.Join(t.TempDir(), "reply.eml")
	must(t, os.WriteFile(file, m.Reply(seat+"@example.org", "sortie@localhost", text), 0o600))
	if outcome := sortie(t, home, "deliver", file); outcome != want+"\n" {
		_, m = latestMail(t, home, seat)
		t.Fatalf("%q was %s%s", text, outcome, m.Text)
	}
}

// sortie runs a command in this process, and returns what it prints.
func sortie(t testing.TB, home string, args ...string) string {
	t.Helper()
	var out, failure bytes.Buffer
	a := &app{in: strings.NewReader(""), raw: &out, out: &terminal{w: &out}, err: &terminal{w: &failure}}
	if run(t.Context(), a, append(args, "--home", home)) != 0 {
		t.Fatalf("sortie %v: %s", args, &failure)
	}
	return out.String()
}

// skipIfShort leaves a slow test out of the quick loop, go test -short.
func skipIfShort(t testing.TB, why string) {
	t.Helper()
	if testing.Short() {
		t.Skip(why)
	}
}
