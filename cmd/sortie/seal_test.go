package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
)

// A verdict is what comes of trying to seal a text.
type verdict struct {
	Orders   []string // nil if it is refused
	Warnings int
}

func (v verdict) equal(other verdict) bool {
	return slices.Equal(v.Orders, other.Orders) && v.Warnings == other.Warnings
}

// A sealCase is a text that is put to both "sortie seal" and the sealing page.
type sealCase struct {
	Scenario, Seat, Text string

	want   verdict
	reason string // part of what both say, if they refuse it or warn
}

func sealCases() []sealCase {
	const (
		tac    = "allocate 2 tac bombardment"
		ssm    = "allocate 1 ssm reserve"
		marker = "=== SORTIE k7m2-q9xd-4hfa: write above this line ==="
	)
	seals := func(text string, orders ...string) sealCase {
		return sealCase{Scenario: "kashmir", Seat: "india", Text: text, want: verdict{Orders: orders}}
	}
	refuses := func(text, reason string) sealCase {
		return sealCase{Scenario: "kashmir", Seat: "india", Text: text, reason: reason}
	}
	freeform := func(c sealCase) sealCase {
		c.Scenario = "freeform"
		c.Seat = "north"
		return c
	}
	warns := func(scenario, seat, order, reason string) sealCase {
		want := verdict{Orders: []string{order}, Warnings: 1}
		return sealCase{Scenario: scenario, Seat: seat, Text: order, want: want, reason: reason}
	}
	secrets := func(n, length int) string {
		return strings.Repeat(`secret "`+strings.Repeat("x", length)+"\"\n", n)
	}
	return []sealCase{
		seals("Default.", "default"),
		seals("\ufeff1. ALLOCATE 2\u00a0TAC bombardment.\r\n• "+ssm+" # why not\r\n", tac, ssm),
		seals("ORDERS k7m2-q9xd-4hfa\n"+tac+"; "+ssm+"\nEND", tac, ssm),
		seals("allocate 2 tac\nbombardment\n> "+ssm+"\n-- \nAsha", tac),
		seals(tac+"\n"+marker+"\n"+ssm, tac),
		seals("\x1b[1m"+tac+"\x1b[0m", tac),
		freeform(seals("SECRET “Köln;\n#1”", `secret "Köln; #1"`)),
		freeform(seals("SECRET \"a\x07b\"", "secret \"a\ufffdb\"")),
		freeform(seals(secrets(199, 1), slices.Repeat([]string{`secret "x"`}, 199)...)),

		refuses("", "orders"),
		refuses("# "+tac, "orders"),
		refuses("allocate 2 tac bombardmnet", "a mission, but found"),
		refuses("alocate 2 tac bombardment", "not an order"),
		refuses("allocate 2 tac", "stops short"),
		refuses("two TAC on bombardment", "put # before it"),
		refuses("Hi Sam,\n"+tac, "put # before it"),
		refuses("ORDERS\n"+tac+"\nEND\n"+ssm, "put # before it"),
		refuses(tac+"\nEND\n"+ssm, "put # before it"),
		refuses(`SECRET "2nd Army to Metz"`, "Millennium Wars"),
		refuses(tac+"\nPRESS \"Good luck\"", "covers only"),
		refuses(tac+"\nWISH SEAD none", "covers only"),
		refuses(tac+"\nDEFAULT", "whole answer"),
		refuses(tac+"\nSEAD none", "No one question takes all of ALLOCATE, SEAD"),
		freeform(refuses("TAKE 2 from events", "covers only")),
		freeform(refuses(`SECRET "Metz`, "never closed")),
		freeform(refuses("SECRET \"Metz\n\nor not\"", "never closed")),
		freeform(refuses("pass..", "put # before it")),
		freeform(refuses("- - pass", "put # before it")),
		freeform(refuses("SECRET \"e\u200d\u0301\"", "read this back")),
		freeform(refuses("SECRET \""+strings.Replace(marker, " k", "\tk", 1)+"\"", "read this back")),
		freeform(refuses(secrets(200, 1), "199 orders")),
		freeform(refuses(secrets(1, 4000), "4000 bytes")),
		freeform(refuses(secrets(25, 3970), "99 kB")),
		freeform(refuses(secrets(30, 3970), "100 kB")),
		{Scenario: "kashmir", Seat: "inda", Text: tac, reason: "no seat inda. Choose from: india, pakistan"},
		{Seat: "india", Text: "alocate 2 tac bombardment", reason: "Nothing was sealed"},

		warns("freeform", "north", `secret "`+strings.Repeat("on ", 30)+`"`, "attach it"),
		warns("freeform", "east", "pass", "Only the host can tell"),
		warns("millennium", "india", tac, "Only the host can tell"),
		warns("", "india", `secret "Metz"`, "orders of Freeform"),
	}
}

// trySeal runs "sortie seal", and returns what it prints on its two outputs.
func trySeal(t *testing.T, home, text string, flags ...string) (commit, said string) {
	t.Helper()
	var out, failure bytes.Buffer
	a := &app{in: strings.NewReader(text), raw: &out, out: &terminal{w: &out}, err: &terminal{w: &failure}}
	status := run(t.Context(), a, append([]string{"seal", "--home", home}, flags...))
	if (status == 0) != (out.Len() > 0) {
		t.Fatalf("%q: the status is %d, with %q", text, status, &out)
	}
	return out.String(), failure.String()
}

func revealOf(t *testing.T, home, commit string) string {
	t.Helper()
	return sortie(t, home, "seal", "--reveal", strings.Fields(commit)[1])
}

// ordersIn returns the lines of a reveal between its salt and END.
func ordersIn(reveal string) []string {
	lines := strings.Split(strings.TrimSpace(reveal), "\n")
	return lines[2 : len(lines)-1]
}

func (c sealCase) byCommand(t *testing.T, home string) (v verdict, said string) {
	t.Helper()
	commit, said := trySeal(t, home, c.Text, "--game", "g", "--step", "2", "--seat", c.Seat, "--scenario", c.Scenario)
	if commit != "" {
		v = verdict{Orders: ordersIn(revealOf(t, home, commit)), Warnings: strings.Count(said, "\nWarning: ")}
	}
	return v, said
}

func (c sealCase) expect(t *testing.T, got verdict, said string) {
	t.Helper()
	if !got.equal(c.want) || !strings.Contains(strings.ToLower(said), strings.ToLower(c.reason)) {
		t.Errorf("%.100q gives %v, want %v and %q:\n%.600s", c.Text, got, c.want, c.reason, said)
	}
}

func TestSealChecksWhatItCan(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	for _, c := range sealCases() {
		got, said := c.byCommand(t, home)
		c.expect(t, got, said)
	}
}

// garble makes a few of the changes that fingers, editors and mail clients make.
func garble(r *rand.Rand, text string) string {
	insertions := []string{
		" ", "\t", "\n", "\r\n", "\n\n", ", ", " and ", ";", ".", "..", "#", `"`, "“", "- ", "1. ", "\n> ", "\n-- \n",
		"s", "-", " 2 ", " to ", "É", "½", "\u00a0", "\u0085", "\u200d", "\u200d\u0301", "\u2028", "\ufeff", "\x07",
		"\nEND\n", "\nORDERS\n", "\nstatus\n", "=== SORTIE\tk7m2-q9xd-4hfa:",
	}
	words := strings.SplitAfter(text, " ")
	for range r.IntN(3) {
		i := r.IntN(len(words))
		switch r.IntN(6) {
		case 0:
			words[i] = ""
		case 1:
			words[i] += words[r.IntN(len(words))]
		case 2:
			words[i] = strings.Replace(words[i], " ", "\n", 1)
		default:
			words[i] += insertions[r.IntN(len(insertions))]
		}
	}
	return strings.Join(words, "")
}

// garbledExamples returns each example of the ruleset's orders, and then so many changed copies of it.
func garbledExamples(r *rand.Rand, rs *engine.Ruleset, copies int) (texts []string) {
	for _, form := range rs.Forms {
		texts = append(texts, form.Example)
		for range copies {
			texts = append(texts, garble(r, form.Example+strings.Repeat("\n"+form.Example, r.IntN(2))))
		}
	}
	return texts
}

var flagsInReport = regexp.MustCompile(`sortie seal (--game .*)`)

// sealAsTold seals with the flags that the seat's latest mail gives.
func sealAsTold(t *testing.T, home, seat, text string) (commit string) {
	t.Helper()
	_, m := latestMail(t, home, seat)
	commit, _ = trySeal(t, home, text, strings.Fields(flagsInReport.FindStringSubmatch(m.Text)[1])...)
	return commit
}

// freeformGame returns the home of a game whose first round is open.
func freeformGame(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	sortie(t, home, "new", "g", "--scenario", "freeform",
		"--player", "north=north@example.org", "--player", "south=south@example.org")
	answer(t, home, "north", "JOIN")
	answer(t, home, "south", "JOIN")
	return home
}

// wrapAt72 breaks lines as a mail client does.
func wrapAt72(text string) string {
	return regexp.MustCompile(`(.{1,72})(?: |\n|$)`).ReplaceAllString(text, "$1\n")
}

func TestWhateverIsSealedOpensAtTheHost(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "it plays many rounds")
	home := freeformGame(t)
	r := rand.New(rand.NewPCG(1, 2))
	var texts []string
	for _, c := range sealCases() {
		texts = append(texts, c.Text)
	}
	for range 40 {
		texts = append(texts, garble(r, "SECRET \"2nd Army to Metz by the long road\"\nSECRET \"the rest stay put\""))
	}
	opened := 0
	for _, text := range texts {
		commit := sealAsTold(t, home, "north", text)
		if commit == "" {
			continue
		}
		answer(t, home, "north", wrapAt72(commit))
		answer(t, home, "south", "PASS")
		answer(t, home, "north", revealOf(t, home, commit))
		if _, m := latestMail(t, home, "north"); strings.Contains(m.Text, "skipped") {
			t.Errorf("%q was sealed, but:\n%s", text, m.Text)
		}
		opened++
	}
	if opened < 20 {
		t.Errorf("only %d texts were sealed", opened)
	}
}

func TestTheHostRefusesWhatWasSealedWithTheWrongFlags(t *testing.T) {
	t.Parallel()
	home := freeformGame(t)
	for flag, value := range map[string]string{"game": "h", "step": "3", "seat": "nort", "scenario": "airwars"} {
		right := strings.Fields("--game g --step 2 --seat north --scenario freeform")
		commit, _ := trySeal(t, home, "DEFAULT", append(right, "--"+flag, value)...)
		replyExpecting(t, "refused", home, "north", wrapAt72(commit))
		if _, m := latestMail(t, home, "north"); !strings.Contains(m.Text, value+", not") {
			t.Errorf("with --%s %s:\n%s", flag, value, m.Text)
		}
	}

	// A script may keep only the second word.
	commit, _ := trySeal(t, home, "PASS", strings.Fields("--game g --step 2 --seat north")...)
	if strings.Count(commit, "\n") != 1 || strings.Contains(commit, "ruleset") {
		t.Errorf("it prints %q", commit)
	}
	answer(t, home, "north", "COMMIT "+strings.Split(commit, " ")[1])
	answer(t, home, "south", "PASS")
	answer(t, home, "north", revealOf(t, home, commit))
}

func TestAReportNamesTheRulesetOfAHostsOwnScenario(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	builtIn, err := os.ReadFile("../../engine/millennium/scenarios/kashmir.toml")
	must(t, err)
	file := home + "/own.toml"
	must(t, os.WriteFile(file, bytes.ReplaceAll(builtIn, []byte("india"), []byte("bharat")), 0o600))
	args := []string{
		"new", "g", "--scenario", file,
		"--player", "bharat=bharat@example.org", "--player", "pakistan=pakistan@example.org",
	}
	own, err := scenario(file)
	must(t, err)
	// With no random event, the allocation comes first.
	for key := range own.Values {
		if strings.HasPrefix(key, "random-events.") {
			args = append(args, "--set", key+"=[0,0]")
		}
	}
	sortie(t, home, args...)
	answer(t, home, "bharat", "JOIN")
	answer(t, home, "pakistan", "JOIN")
	commit := sealAsTold(t, home, "bharat", "ALLOCATE 1 TAC reserve")
	if !strings.HasSuffix(commit, " #game:g #step:2 #seat:bharat #ruleset:millennium\n") {
		t.Errorf("it prints %q", commit)
	}
	answer(t, home, "bharat", commit)
}

func TestAHostWithTheFirstReleaseTakesTodaysCommit(t *testing.T) {
	t.Parallel()
	program := os.Getenv("SORTIE_FIRST_RELEASE")
	if program == "" {
		t.Skip("SORTIE_FIRST_RELEASE does not name the first release's program")
	}
	home := t.TempDir()
	host := func(stdin []byte, args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, append(args, "--home", home)...)
		cmd.Stdin = bytes.NewReader(stdin)
		out, err := cmd.Output()
		must(t, err)
		return string(out)
	}
	reply := func(seat, text string) {
		_, m := latestMail(t, home, seat)
		if outcome := host(m.Reply(seat+"@example.org", "sortie@localhost", text), "deliver"); outcome != "accepted\n" {
			t.Fatalf("%q was %s", text, outcome)
		}
	}
	host(nil, "new", "g", "--scenario", "freeform",
		"--player", "north=north@example.org", "--player", "south=south@example.org")
	reply("north", "JOIN")
	reply("south", "JOIN")
	player := t.TempDir()
	flags := strings.Fields("--game g --step 2 --seat north --scenario freeform")
	commit, _ := trySeal(t, player, `SECRET "Metz"`, flags...)
	reply("north", commit)
	reply("north", wrapAt72(commit)+`PRESS "Sealed"`)
	reply("south", "PASS")
	reply("north", revealOf(t, player, commit))
}
