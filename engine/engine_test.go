package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/engine/millennium"
	"github.com/sortie/sortie/orders"
)

// A match is a game with no random events, so that step 2 is the allocation.
type match struct {
	*testing.T
	*engine.Game
	inputs int
	last   engine.Decision
}

func start(t *testing.T, scenario string) *match {
	t.Helper()
	all := engine.Rulesets{millennium.Ruleset()}
	s, err := all.Scenario(scenario)
	for key := range s.Values {
		if err == nil && strings.HasPrefix(key, "random-events.") {
			err = s.Set(key + "=[0,0]")
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	game, err := all.Open(engine.Setup{Game: "g", Scenario: s})
	if err != nil {
		t.Fatal(err)
	}
	m := &match{T: t, Game: game}
	m.decide(engine.Input{Kind: engine.Anchor, Anchor: "a"})
	return m
}

func kashmir(t *testing.T) *match {
	t.Helper()
	m := start(t, "kashmir")
	m.send("india", "JOIN Monsoon over Leh")
	m.send("pakistan", "JOIN")
	return m
}

func (m *match) decide(in engine.Input) {
	m.Helper()
	m.inputs++
	in.Entropy = fmt.Sprint(m.inputs)
	var err error
	m.last, err = m.Decide(in, engine.Secrets{Link: fmt.Sprint("link", m.NextRoll()), Hidden: "hidden"})
	if err != nil {
		m.Fatal(err)
	}
}

func (m *match) send(seat engine.Seat, text string) {
	m.Helper()
	m.decide(engine.Input{Kind: engine.Orders, Seat: seat, Orders: orders.Texts(m.Read(seat, []string{text}).Orders)})
}

func (m *match) refuse(seat engine.Seat, text, want string) {
	m.Helper()
	problems, err := m.Check(seat, m.Read(seat, []string{text}))
	if got := fmt.Sprint(problems); err != nil || !orders.Refuses(problems) || !strings.Contains(got, want) {
		m.Errorf("%s: %q gives %s, %v; want a refusal with %q", seat, text, got, err, want)
	}
}

func (m *match) at(step int, phase engine.Phase, waiting ...engine.Seat) {
	m.Helper()
	if m.Step() != step || m.Phase() != phase || !slices.Equal(m.Waiting(), waiting) {
		m.Fatalf("at step %d, %s, waiting for %v; want %d, %s, %v",
			m.Step(), m.Phase(), m.Waiting(), step, phase, waiting)
	}
}

func (m *match) hears(seat engine.Seat, text string) bool {
	return strings.Contains(fmt.Sprint(m.last.Lines(seat)), text)
}

const salt = "0f1e2d3c4b5a6978"

func commit(seat string, normal ...string) string {
	return "COMMIT " + orders.Commitment("g", 2, seat, salt, normal)
}

func TestNothingIsRolledUntilAllHaveJoined(t *testing.T) {
	m := start(t, "kashmir")
	m.refuse("india", "JOIN\nALLOCATE 1 TAC reserve", "once every seat has joined")
	m.refuse("india", "JOIN a\nJOIN b", "one JOIN")
	m.send("india", "JOIN Monsoon over Leh")
	m.refuse("india", "JOIN better words", "only your first JOIN counts")
	m.at(1, engine.Joining, "pakistan")
	if m.last.Public.Roll != nil {
		t.Error("a die was rolled")
	}
	m.send("pakistan", "JOIN")
	roll := m.last.Public.Roll
	want := []dice.Share{{Seat: "india", Words: "monsoon over leh"}, {Seat: "pakistan"}}
	if roll.N != 1 || roll.Link != "link1" || !slices.Equal(roll.Shares, want) || roll.Verify("g") != nil {
		t.Errorf("the first roll is %+v", roll)
	}
}

func TestHeldOrdersCanBeReplacedUntilTheLastArrives(t *testing.T) {
	m := kashmir(t)
	m.send("india", "ALLOCATE 3 TAC bombardment")
	m.send("india", "ALLOCATE 3 TAC air-superiority")
	m.at(2, engine.Sealing, "pakistan")
	held := *m.last.Private["india"].Held
	want := orders.Commitment("g", 2, "india", held.Salt, []string{"allocate 3 tac air-superiority"})
	if m.last.Public.Commitments["india"] != want {
		t.Errorf("the public sees %v, want %s", m.last.Public.Commitments, want)
	}
	m.send("pakistan", "DEFAULT")
	opened := m.last.Public.Openings
	saltsAreOwn := len(opened) == 2 && opened[0].Salt == held.Salt && opened[1].Salt != held.Salt
	if !saltsAreOwn || !m.hears("", "Air-superiority: 3 TAC") {
		t.Errorf("opened %+v, and told %v", opened, m.last.Public.Lines)
	}
}

func TestSelfSealedOrders(t *testing.T) {
	m := kashmir(t)
	const mail = "REVEAL " + salt + "\nALLOCATE 2 TAC bombardment"
	m.refuse("india", commit("india", "default")+"\nDEFAULT", "without the orders")
	m.refuse("india", "COMMIT 9ac64162838b", "64 hex digits")
	m.send("india", commit("india", "allocate 2 tac bombardment"))
	m.refuse("india", mail, "not been asked to reveal")
	m.send("pakistan", "DEFAULT")
	m.at(2, engine.Revealing, "india")
	m.refuse("pakistan", "ALLOCATE 1 TAC air-superiority", "locked")
	m.refuse("india", commit("india", "default"), "locked")
	m.refuse("india", "ALLOCATE 2 TAC bombardment", "Send REVEAL")
	m.refuse("india", strings.Replace(mail, "2 TAC", "3 TAC", 1), "you may try again")
	m.send("india", mail+"\nPRESS \"done\"")
	if m.Step() != 3 || !m.hears("", "Bombardment: 2 TAC") {
		t.Errorf("step %d: %v", m.Step(), m.last.Public.Lines)
	}
}

func TestNothingIsOpenedUntilAllHaveRevealed(t *testing.T) {
	m := kashmir(t)
	m.send("india", commit("india", "allocate 2 tac bombardment"))
	m.send("pakistan", commit("pakistan", "default"))
	m.send("india", "REVEAL "+salt+"\nALLOCATE 2 TAC bombardment")
	m.at(2, engine.Revealing, "pakistan")
	seen := fmt.Sprintf("%+v %+v", m.last.Public, m.last.Private["pakistan"])
	if strings.Contains(seen, "bombardment") || strings.Contains(seen, salt) {
		t.Errorf("the other seat sees %s", seen)
	}
}

func TestIllegalRevealedOrdersAreSkippedAndTheCauseIsPrivate(t *testing.T) {
	m := start(t, "iraq")
	m.send("iraq", "JOIN")
	m.send("coalition", "JOIN")
	normal := []string{
		"allocate 9 tac bombardment",
		"allocate 1 tac moon",
		"strike 1412 with 1 tac",
		"allocate 1 ew c4i",
	}
	m.send("iraq", commit("iraq", normal...))
	m.send("coalition", "DEFAULT")
	m.send("iraq", "REVEAL "+salt+"\n"+strings.Join(normal, "\n"))
	for _, order := range normal[:3] {
		if !m.hears("coalition", "skipped: "+order) {
			t.Errorf("%q is not reported: %v", order, m.last.Public.Lines)
		}
	}
	if !m.hears("", "C4I: 1 EW") || !m.hears("iraq", "You have 2 TAC") || m.hears("coalition", "You have") {
		t.Errorf("Iraq hears %v", m.last.Lines("iraq"))
	}
}

func TestDeadline(t *testing.T) {
	m := kashmir(t)
	m.send("india", commit("india", "allocate 3 tac bombardment"))
	m.decide(engine.Input{Kind: engine.Deadline})
	m.at(2, engine.Revealing, "india")
	if !m.hears("", "pakistan sent nothing") {
		t.Error(m.last.Public.Lines)
	}
	m.decide(engine.Input{Kind: engine.Deadline})
	told := m.hears("", "india sent nothing") && m.hears("", "India allocates. Reserve: 3 TAC")
	if !told || m.last.Public.Openings[0].Orders != nil {
		t.Errorf("%+v", m.last.Public)
	}
}

func TestAnswersOutOfTurn(t *testing.T) {
	m := kashmir(t)
	m.refuse("india", "DEFAULT\nALLOCATE 1 TAC reserve", "whole answer")
	m.refuse("india", "LOSE TAC", "WISH LOSE tac")
	m.refuse("india", "CEASEFIRE no", "STANDING ceasefire THEN CEASEFIRE no")
	m.send("india", "DEFAULT")
	m.send("pakistan", "DEFAULT")
	m.at(3, engine.Answering, "india")
	m.refuse("pakistan", "PASS", "not asked")
	m.refuse("india", commit("india", "pass"), "not sealed")
	pass := engine.Input{Kind: engine.Orders, Seat: "pakistan", Orders: []string{"pass"}}
	if _, err := m.Decide(pass, engine.Secrets{}); err == nil {
		t.Error("Decide took orders that Check refuses")
	}
}

func TestStandingOrders(t *testing.T) {
	m := kashmir(t)
	m.refuse("india", "STANDING losses THEN PASS", "answered with LOSE, ABORT")
	m.refuse("india", "STANDING losses IF units > 1 THEN LOSE TAC", "has no fact units")
	m.refuse("india", "STANDING loses THEN LOSE TAC", "Did you mean: STANDING losses")
	m.send("india", "STANDING turn THEN BUY 1 SSM\nSTANDING sead THEN SEAD all\nSTANDING auto")
	m.send("india", `STANDING turn IF turn>=3 THEN BUY 9 TAC
		STANDING turn IF turn = 2 THEN BUY 1 EW
		STANDING turn IF turn = 2 THEN BUY 1 TAC
		STANDING turn THEN PASS
		STANDING cancel sead
		STANDING allocation THEN DEFAULT
		STANDING impulse THEN PASS`)
	got := m.Standing("india")
	if len(got) != 7 || got[0] != "STANDING turn IF turn >= 3 THEN BUY 9 tac" || got[6] != "STANDING auto" {
		t.Errorf("stored: %q", got)
	}
	m.at(2, engine.Sealing, "pakistan")

	m.send("pakistan", "STANDING allocation THEN DEFAULT\nSTANDING turn THEN PASS")
	m.at(3, engine.Answering, "india")
	if !m.hears("", "Turn 3 begins") || !m.hears("", "India buys 1 TAC, 1 EW") || m.hears("", "SSM. Index") {
		t.Error(m.last.Public.Lines)
	}
	if !m.hears("india", "does not fit this time") || m.hears("pakistan", "does not fit") {
		t.Error(m.last.Lines("india"))
	}
	m.send("india", "STANDING cancel")
	if m.Standing("india") != nil {
		t.Errorf("still stored: %q", m.Standing("india"))
	}
}

func TestWishes(t *testing.T) {
	m := kashmir(t)
	m.refuse("india", "WISH ALLOCATE 1 TAC reserve", "No wish can be kept for this")
	m.refuse("india", "WISH PASS", "Say which, as in: WISH aborted-weapon THEN PASS")
	m.refuse("india", "WISH losses IF units > 1 THEN LOSE TAC", "has no fact units")

	m.send("india", "DEFAULT\nWISH SEAD all\nWISH LOSE EW\nWish me luck!")
	m.send("india", "WISH LOSE TAC")
	want := []string{"WISH sead THEN SEAD all", "WISH losses THEN LOSE tac"}
	if got := m.Standing("india"); !slices.Equal(got, want) {
		t.Errorf("stored: %q", got)
	}

	m.send("pakistan", "DEFAULT\nWISH reaction THEN PASS")
	if opened := fmt.Sprint(m.last.Public); strings.Contains(strings.ToLower(opened), "wish") {
		t.Errorf("a wish is public: %s", opened)
	}
	m.at(3, engine.Answering, "india")
	if got := m.Standing("india"); got != nil {
		t.Errorf("wishes outlive the next main question: %q", got)
	}

	m.send("india", "MOVE 1-Arm to 1210")
	if !m.hears("pakistan", "Your wish answers for you: PASS") || m.hears("india", "wish") {
		t.Error(m.last.Lines("pakistan"), m.last.Lines("india"))
	}
}

func TestAnAnswerThatSuitsAnyPositionIsOfferedAsAStandingOrder(t *testing.T) {
	m := kashmir(t)
	offered := func(seat engine.Seat, mail string) string {
		return strings.Join(m.AsStanding(seat, m.Read(seat, []string{mail}).Orders), "; ")
	}
	if got := offered("india", "PASS"); got != "" {
		t.Errorf("for a main question: %q", got)
	}
	m.send("india", "DEFAULT")
	m.send("pakistan", "DEFAULT")
	m.send("india", "MOVE 1-Arm to 1210")
	for mail, want := range map[string]string{
		"PASS":                "STANDING reaction THEN PASS",
		"MOVE 2-Inf to 1310":  "",
		"PASS; STANDING auto": "",
	} {
		if got := offered("pakistan", mail); got != want {
			t.Errorf("for %q: %q", mail, got)
		}
	}
}

func TestComparisons(t *testing.T) {
	// Whether turn 1 compares so with 0, 1 and 2.
	for comparison, want := range map[string]string{
		"<":  "nny",
		"<=": "nyy",
		"=":  "nyn",
		"!=": "yny",
		">=": "yyn",
		">":  "ynn",
	} {
		for n, holds := range want {
			m := kashmir(t)
			m.send("india", fmt.Sprintf("STANDING allocation IF turn %s %d THEN DEFAULT", comparison, n))
			if answered := len(m.Waiting()) == 1; answered != (holds == 'y') {
				t.Errorf("1 %s %d is taken for %t", comparison, n, answered)
			}
		}
	}
}

func TestANewAnchorAsksAgain(t *testing.T) {
	m := kashmir(t)
	m.send("india", "ALLOCATE 3 TAC bombardment")
	m.decide(engine.Input{Kind: engine.Anchor, Anchor: "b", Lost: 7})
	m.at(8, engine.Joining, "india", "pakistan")
	m.send("india", "JOIN new")
	m.send("pakistan", "JOIN words")
	m.at(9, engine.Sealing, "india", "pakistan")
	if m.NextRoll() != 1 {
		t.Errorf("the next roll is %d", m.NextRoll())
	}
}

func TestTheEndDisclosesTheSecretAndClosesTheGame(t *testing.T) {
	m := kashmir(t)
	for !m.Over() {
		if m.last.Public.Secret != "" {
			t.Fatal("the secret is out early")
		}
		m.decide(engine.Input{Kind: engine.Deadline})
	}
	m.refuse("india", `PRESS "again?"`, "game is over")
	if m.last.Public.Secret != "hidden" {
		t.Errorf("the secret is given as %q", m.last.Public.Secret)
	}
}

func TestScenarioFiles(t *testing.T) {
	all := engine.Rulesets{millennium.Ruleset()}
	for text, want := range map[string]string{
		"title = 'x'":                    "starts with two lines",
		"title = 'x'\nruleset = 'chess'": "no ruleset",
		"title = 'x'\nturns = ":          "line 2",
		"turns = 1\n[house]\nturns = 2":  "given twice",
	} {
		if _, err := all.ParseScenario("mine.toml", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	s, err := all.Scenario("kashmir")
	if err == nil {
		err = s.Replace("mine.toml", "[printed]\nturns = 10\n[house]\nsides.india.air-defense = 5")
	}
	house := fmt.Sprint(s.HouseTable())
	if err != nil || strings.Contains(house, "turns") || !strings.Contains(house, "air-defense=5") {
		t.Errorf("house values: %s, %v", house, err)
	}
}
