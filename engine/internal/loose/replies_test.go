package loose_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A reply was written from a report alone, and then put into exact orders. Both are model-written.
type reply struct {
	Game  string `json:"game"`
	Move  int    `json:"move"`
	Typed string `json:"typed"`
	Means string `json:"means"` // empty if nothing legal was meant
	// Missed marks a reply that is still asked about or refused.
	Missed bool `json:"missed"`
}

// An outcome is what becomes of a mail, beside what was meant.
type outcome string

const (
	asMeant outcome = "played as meant"
	asked   outcome = "asked about"
	refused outcome = "refused"
	wrong   outcome = "played wrongly"
)

// try reads a mail in the game's position, and compares what it does with what the exact orders do.
func (g *game) try(seat engine.Seat, typed, means string) (result outcome, details string) {
	g.t.Helper()
	u, problems := g.understand(seat, typed)
	read := strings.Join(orders.Texts(u.Orders), "\n")
	details = fmt.Sprintf("typed: %q\nmeans: %q\n read: %q", typed, means, read)
	exact, err := g.Check(seat, g.Read(seat, []string{means}))
	must(g.t, err)
	switch {
	case means != "" && orders.Refuses(exact) && slices.Equal(causesOf(exact), causesOf(problems)):
		return asMeant, details // it was understood, and the rules refuse it
	case orders.Refuses(problems):
		return refused, fmt.Sprint(details, "\n", problems)
	case len(u.Doubts) > 0:
		return asked, fmt.Sprint(details, "\n", u.Doubts)
	case means != "" && !orders.Refuses(exact) && g.sameEffect(seat, read, means):
		return asMeant, details
	}
	return wrong, details
}

// bombsByName finds the name in "FLY ... to E4 bomb Docks".
var bombsByName = regexp.MustCompile(`(?m)^(FLY .* bomb) [A-Za-z]+( then\b|$)`)

// An exact roll needs a purpose, so a label makes one up where the reply gives none.
const noPurpose = `"no purpose stated"`

var rollsFor = regexp.MustCompile(`(?mi)^(ROLL \S+ )"(roll|for me|two dice|die|dice|no .*|unspecified)"$`)

// sameEffect compares two mails of exact orders. A raid on a named place is read as one on
// its square, where the player is asked again only if there is a choice, and that counts as meant.
func (g *game) sameEffect(seat engine.Seat, read, means string) bool {
	if exact, err := orders.Normalize(means); err == nil && strings.Join(exact, "\n") == read {
		return true
	}
	if strings.Contains(read, noPurpose) {
		means = rollsFor.ReplaceAllString(means, "$1"+noPurpose)
	}
	got := g.effectOf(seat, read)
	return got == g.effectOf(seat, means) || got == g.effectOf(seat, bombsByName.ReplaceAllString(means, "$1$2"))
}

// On the players' own map a counter's name is free text, so 3RD-ARMORED is as good as 3-ARM.
var counterName = regexp.MustCompile(`\b([0-9]+)(ST|ND|RD|TH)?-[A-Z]{2,}[A-Z-]*|\b([0-9]+)(st|nd|rd|th)-[A-Za-z-]+`)

// A claim is told in the words of its order, so "3 army" would differ from "3 armies". What it does is compared.
var claimsWords = regexp.MustCompile(`(ATTACK|BOMB|DECLARE|EVENT) [^."]*`)

// effectOf plays orders in a copy of the game, and then defaults to the end of the turn.
// It returns who is asked next, all that is told, and every seat's page at the end.
func (g *game) effectOf(seat engine.Seat, exact string) string {
	const mostDefaults = 30
	twin := g.clone()
	decisions := []engine.Decision{twin.play(seat, exact)}
	seen := []any{twin.Waiting()}
	for twin.Turn() == g.Turn() && !twin.Over() && len(decisions) < mostDefaults {
		decisions = append(decisions, twin.play(twin.Waiting()[0], "default"))
	}
	for _, d := range decisions {
		for _, line := range d.Public.Lines {
			seen = append(seen, line.Text, strings.TrimSuffix(line.Quote, "."), fmt.Sprint(line.Map))
		}
	}
	for _, each := range twin.Seats() {
		seen = append(seen, twin.Page(each))
	}
	text, err := json.Marshal(seen)
	must(g.t, err)
	text = claimsWords.ReplaceAll(counterName.ReplaceAll(text, []byte("$1$3")), nil)
	items := listSeparator.Split(string(text), -1)
	slices.Sort(items) // a list is the same in any order
	return strings.Join(items, "\n")
}

var listSeparator = regexp.MustCompile(`[,;:] | and |\.?"`)

// A tally counts outcomes.
type tally map[outcome]int

func (c tally) String() string {
	return fmt.Sprintf("%d of %d as meant, %d asked about, %d refused, %d wrong",
		c[asMeant], c[asMeant]+c[asked]+c[refused]+c[wrong], c[asked], c[refused], c[wrong])
}

// eachReply tries a folder's replies in their games. One that means nothing counts only if it is played.
func eachReply(t *testing.T, folder string, use func(scenario string, r reply, result outcome, details string)) {
	replies := readLines[reply](t, filepath.Join(folder, "replies.jsonl"))
	for _, recorded := range readLines[recordedGame](t, filepath.Join(folder, "games.jsonl")) {
		g := newGameAt(t, cmp.Or(recorded.Revision, rules.FirstRevision), recorded.Name, recorded.Scenario)
		for i, m := range recorded.Moves {
			for _, r := range replies {
				if r.Game != recorded.Name || r.Move != i {
					continue
				}
				if result, details := g.try(m.Seat, r.Typed, r.Means); r.Means != "" || result == wrong {
					use(recorded.Scenario, r, result, fmt.Sprintf("%s, move %d: %s\n%s", r.Game, i, result, details))
				}
			}
			g.play(m.Seat, m.Orders)
		}
	}
}

// A firstTry is a model-written reply, in a position that a few exact orders set up.
type firstTry struct {
	Scenario string
	Set      []string
	Setup    [][2]string // each a seat and its orders
	Seat     engine.Seat
	Typed    string
	Means    string
}

func TestFirstTry(t *testing.T) {
	for _, r := range readLines[firstTry](t, "testdata/first-try.jsonl") {
		g := newGameAt(t, rules.FirstRevision, "first-try", r.Scenario, r.Set...)
		for _, m := range r.Setup {
			g.play(engine.Seat(m[0]), m[1])
		}
		if result, details := g.try(r.Seat, r.Typed, r.Means); result != asMeant {
			t.Errorf("%s: %s\n%s", r.Scenario, result, details)
		}
	}
}

// The stored replies have been used to improve the reader, so they only keep it from getting worse.
// The traps were written to be misread: corrections, exceptions, drafts and talk of the enemy's moves.
func TestReplies(t *testing.T) {
	folders, err := filepath.Glob("testdata/replies/*")
	must(t, err)
	if testing.Short() {
		folders = nil
	}
	for _, folder := range append(folders, "testdata/traps") {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			eachReply(t, folder, func(_ string, r reply, result outcome, details string) {
				if result == wrong || result != asMeant && !r.Missed {
					t.Error(details)
				}
			})
		})
	}
}

var measuredFolders = flag.String("replies", "", "measure the replies in the folders that match this `pattern`")

func TestMeasure(t *testing.T) {
	if *measuredFolders == "" {
		t.Skip("a tool: name folders with -replies")
	}
	folders, err := filepath.Glob(*measuredFolders)
	must(t, err)
	tallies := map[string]tally{}
	for _, folder := range folders {
		eachReply(t, folder, func(scenario string, _ reply, result outcome, details string) {
			if result != asMeant {
				t.Log(details)
			}
			for _, row := range []string{scenario, "in all"} {
				if tallies[row] == nil {
					tallies[row] = tally{}
				}
				tallies[row][result]++
			}
		})
	}
	for _, row := range append(rulesets.Scenarios(), "in all") {
		t.Logf("%s: %v", row, tallies[row])
	}
}
