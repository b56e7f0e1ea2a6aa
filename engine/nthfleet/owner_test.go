package nthfleet

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
)

// joinedGame returns a game in which both seats have joined.
func joinedGame(t *testing.T, file string) *engine.Game {
	t.Helper()
	all := engine.Rulesets{Ruleset()}
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	scenario, err := all.ParseScenario(file, string(text))
	if err != nil {
		t.Fatal(err)
	}
	game, err := all.Open(engine.Setup{Game: "test", Scenario: scenario})
	if err != nil {
		t.Fatal(err)
	}
	decide(t, game, engine.Input{Kind: engine.Anchor})
	for _, side := range game.Seats() {
		send(t, game, side, "join")
	}
	return game
}

func send(t *testing.T, game *engine.Game, from seat, normal ...string) engine.Decision {
	t.Helper()
	return decide(t, game, engine.Input{Kind: engine.Orders, Seat: from, Orders: normal})
}

func decide(t *testing.T, game *engine.Game, in engine.Input) engine.Decision {
	t.Helper()
	d, err := game.Decide(in, engine.Secrets{Link: dice.Hash(fmt.Sprint(game.NextRoll()))})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestPlainWordsTakeAnySpacingOfAPrintedName(t *testing.T) {
	game := joinedGame(t, "testdata/printed.toml")
	send(t, game, "allies", "pass")
	send(t, game, "axis", "pass")
	for _, c := range []struct {
		from        seat
		typed, want string
	}{
		{"axis", "STRIKE Ark Royal with 4 Ju 88, 4 Bf 109", "strike ark-royal with 4 ju-88, 4 bf-109"},
		{"axis", "strike Prince of Wales with 4 Tu 22M and 2 Bf109s", "strike prince-of-wales with 4 tu-22m, 2 bf-109"},
		{"axis", "STRIKE 1412 with 4 Ju 88 bombing", "strike 1412 with 4 ju-88 bombing"},
		{"axis", "CAP Adm Kuznetsov with 4 Bf 109", "cap adm-kuznetsov with 4 bf-109"},
		{"axis", "lose 2 Bf 109 at Adm Kuznetsov", "lose 2 bf-109 at adm-kuznetsov"},
		{"allies", "hit 1412 with 4 A-6E and 4 F/A-18 as bombers", "strike 1412 with 4 a-6e, 4 f/a-18 bombing"},
		{"allies", "put all the Spitfires on CAP", "cap with all spitfire"},
		{"allies", "SAIL Ark Royal to 0614", "sail ark-royal to 0614"},
		{"allies", "move Ark Royal from 0412 to 0615 via 0514", "sail ark-royal from 0412 to 0615 via 0514"},
		{"allies", "move Ark Royal to 0614", "sail ark-royal to 0614"},
		{"allies", "Ark Royal sails to 0614", "sail ark-royal to 0614"},
		{"allies", "declare Prince of Wales sunk", "declare prince-of-wales sunk"},
		{"allies", "roll 2d5 for the weather", `roll 2d5 "the weather"`},
		{"allies", "sail TF 20 from 0101 to 0102", "sail tf-20 from 0101 to 0102"},
		{"allies", "finish, allies win", "finish allies wins"},
		{"allies", "strike 1412 with 4 A-6E", "strike 1412 with 4 a-6e"},
		{"allies", "go for 1412 with the Intruders", "strike 1412 with all a-6"},
		{"allies", "hit U 47 with 4 A-6E", "strike u-47 with 4 a-6e"},
	} {
		u, err := game.Understand(c.from, []string{c.typed})
		if err != nil {
			t.Fatal(err)
		}
		problems, err := game.Check(c.from, u.Reading)
		got := strings.Join(orders.Texts(u.Orders), "; ")
		if err != nil || orders.Refuses(problems) || len(u.Doubts) > 0 || got != c.want {
			t.Errorf("%q is read as %q, want %q: %v, %v, %v", c.typed, got, c.want, u.Doubts, problems, err)
		}
	}
}

func TestTheRefereeAmendsAKeyAsTheFileWritesIt(t *testing.T) {
	game := joinedGame(t, "testdata/printed.toml")
	ruling := engine.Ruling{Action: engine.Amend, Key: `defense."Ju 88"`, Value: "9", Reason: "A slip"}
	decide(t, game, engine.Input{Kind: engine.Ruled, Ruling: &ruling})
	if got := game.Setup().Scenario.Values["defense.Ju 88"].String(); got != "9" {
		t.Errorf("the defense is %s, want 9", got)
	}
}

func TestTheRefereeStrikesOutACombat(t *testing.T) {
	game := joinedGame(t, "testdata/printed.toml")
	before := fmt.Sprint(game.Page("").Tables[0])
	send(t, game, "allies", "intercept north-cape with 8 f4f")
	opening := send(t, game, "axis", "intercept north-cape with 8 bf-109").Public.Lines[2]
	if opening.Text != "Air combat at North-Cape." || fmt.Sprint(game.Page("").Tables[0]) == before {
		t.Fatalf("no losses follow %q", opening.Text)
	}

	ruling := engine.Ruling{Action: engine.Correct, Result: opening.Ref, Facts: "void", Reason: "Out of range"}
	decide(t, game, engine.Input{Kind: engine.Ruled, Ruling: &ruling})
	if after := fmt.Sprint(game.Page("").Tables[0]); after != before {
		t.Errorf("the sides were %s, and are %s", before, after)
	}
}

func TestTheRefereeLetsAChallengedCombatStand(t *testing.T) {
	game := joinedGame(t, "testdata/printed.toml")
	send(t, game, "allies", "intercept north-cape with 8 f4f")
	ref := send(t, game, "axis", "intercept north-cape with 8 bf-109").Public.Lines[2].Ref
	before := fmt.Sprint(game.Page("").Tables)
	send(t, game, "axis", "challenge "+ref)
	if !strings.Contains(fmt.Sprint(game.Page("").Tables), "Open challenges") {
		t.Fatal("the challenge is not listed")
	}

	ruling := engine.Ruling{Action: engine.Correct, Result: ref, Facts: `"stands"`, Reason: "It is four hexes"}
	if _, err := game.Try(ruling); !strings.Contains(fmt.Sprint(err), "with no quotes") {
		t.Fatalf("a verdict in quotes gives %v", err)
	}
	ruling.Facts = "stands"
	decide(t, game, engine.Input{Kind: engine.Ruled, Ruling: &ruling})
	if after := fmt.Sprint(game.Page("").Tables); after != before {
		t.Errorf("the page was %s, and is %s", before, after)
	}
}
