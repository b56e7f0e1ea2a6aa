package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sortie/sortie/cmd/sortie/internal/client"
)

func TestMain(m *testing.M) {
	// By default the race detector makes each command sleep for a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	if at, err := time.Parse(time.RFC3339, os.Getenv("NOW")); err == nil {
		now = func() time.Time { return at }
	}
	testscript.Main(m, map[string]func(){"sortie": main})
}

func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("testdata")
	must(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SORTIE_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("TESTDATA", testdata)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":   exits,
			"mailto":  mailTo,
			"reply":   reply,
			"replace": replace,
			"confirm": confirm,
			"finish":  finish,
			"unzip":   unzip,
			"envfile": envFile,
		},
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// exits STATUS ARGS... runs sortie, and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("sortie", args[1:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(failure.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

func latest(ts *testscript.TestScript, seat string) (raw []byte, m client.Mail) {
	files, err := filepath.Glob(filepath.Join(ts.Getenv("SORTIE_HOME"), "outbox", "new", "*"))
	ts.Check(err)
	for _, file := range slices.Backward(files) {
		raw = []byte(ts.ReadFile(file))
		m, err = client.Read(raw)
		ts.Check(err)
		if strings.Contains(m.To, seat+"@") {
			return raw, m
		}
	}
	ts.Fatalf("%s has had no mail", seat)
	return nil, m
}

// mailto SEAT prints the text of the seat's latest mail, and saves it as SEAT.eml.
func mailTo(ts *testscript.TestScript, _ bool, args []string) {
	raw, m := latest(ts, args[0])
	_, err := io.WriteString(ts.Stdout(), m.Text)
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[0]+".eml"), raw, 0o600)))
}

// reply SEAT [LINE...] answers the seat's latest mail with the lines, or with the last output.
func reply(ts *testscript.TestScript, _ bool, args []string) {
	body := strings.Join(args[1:], "\n")
	if body == "" {
		body = ts.ReadFile("stdout")
	}
	_, m := latest(ts, args[0])
	ts.Check(os.WriteFile(ts.MkAbs("reply.eml"), m.Reply(args[0]+"@example.org", "sortie@localhost", body), 0o600))
	ts.Check(ts.Exec("sortie", "deliver", "reply.eml"))
}

// replace FILE PATTERN TEXT edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	changed := regexp.MustCompile(args[1]).ReplaceAllString(ts.ReadFile(args[0]), args[2])
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(changed), 0o600))
}

// envfile NAME FILE sets a variable to a file's text.
func envFile(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], ts.ReadFile(args[1]))
}

// confirm SEAT replies with the code that the seat's latest mail asks for.
func confirm(ts *testscript.TestScript, _ bool, args []string) {
	_, m := latest(ts, args[0])
	reply(ts, false, []string{
		args[0],
		strings.Join(strings.Fields(regexp.MustCompile(`CONFIRM\s+\w+`).FindString(m.Text)), " "),
	})
}

// finish PLAYER... has each take the default, or give words, until the game is over.
func finish(ts *testscript.TestScript, _ bool, args []string) {
	for i := range 500 {
		player := args[i%len(args)]
		switch _, m := latest(ts, player); {
		case strings.Contains(m.Text, "GAME OVER"):
			return
		case strings.Contains(m.Text, "YOUR LUCK"):
			reply(ts, false, []string{player, "LUCK words " + strconv.Itoa(i)})
		case strings.Contains(m.Text, "YOUR MOVE"):
			reply(ts, false, []string{player, "DEFAULT"})
		}
	}
	ts.Fatalf("the game does not end")
}

// unzip SEAT saves the export that the seat's latest mail holds.
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	_, m := latest(ts, args[0])
	archive, err := zip.NewReader(bytes.NewReader(m.Archive), int64(len(m.Archive)))
	ts.Check(err)
	ts.Check(os.CopyFS(ts.MkAbs("."), archive))
}
