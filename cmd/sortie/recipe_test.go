package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem"
)

// follow carries out one line of a recipe. A recipe says how a game is played
// for the record, and "#" starts a comment line.
//
//	scenario NAME-or-FILE  the game's terms,
//	set KEY=VALUE
//	dice shared
//	host-plays SEAT
//	start SEED             and its start, after which every seat joins
//	SEAT: ORDERS           must be accepted
//	seal SEAT: ORDERS      the seat sends COMMIT, and reveals when it is asked
//	bots SEAT TOPIC        bots play until the seat is asked that
//	defaults SEAT TOPIC    the same, with DEFAULT for every answer
//	deadline               the grace runs out
//	rule ACTION ARGS...    the referee rules
//	look SEAT              the referee looks at the seat's secrets
//	restore                the host goes back to a backup, and loses a mail
//	keep                   the ledger is kept as it stands; only orders may follow
//	finish                 bots play to the end
func (r *recording) follow(line string) {
	keyword, rest, _ := strings.Cut(line, " ")
	switch keyword {
	case "", "#":
	case "scenario":
		r.chooseScenario(rest)
	case "set":
		must(r.t, r.plan.Scenario.Set(rest))
	case "dice":
		r.plan.SharedDice = true
	case "host-plays":
		r.plan.HostPlays = engine.Seat(rest)
	case "start":
		r.start(rest)
	case "seal":
		seat, text, _ := strings.Cut(rest, ": ")
		r.seal(engine.Seat(seat), text)
	case "bots":
		r.playUntil(rest, r.botOrders)
	case "defaults":
		r.playUntil(rest, func(engine.Seat) string { return "DEFAULT" })
	case "deadline":
		r.clock = r.clock.Add(30 * 24 * time.Hour)
		must(r.t, r.host.Expire(r.t.Context(), r.clock))
	case "rule":
		r.rule(strings.Fields(rest))
	case "look":
		must(r.t, r.host.Look(r.t.Context(), r.plan.Name, engine.Seat(rest)))
	case "restore":
		r.restore()
	case "keep":
		r.keep()
	case "finish":
		r.playUntil("", r.botOrders)
	default:
		seat := engine.Seat(strings.TrimSuffix(keyword, ":"))
		r.reply(seat, rest)
	}
	r.sendMail()
	r.answerFormalities()
}

func (r *recording) chooseScenario(name string) {
	var err error
	if filepath.Ext(name) == ".toml" {
		text, missing := os.ReadFile(filepath.Join(r.folder, name))
		must(r.t, missing)
		r.plan.Scenario, err = rulesets.ParseScenario(name, string(text))
	} else {
		r.plan.Scenario, err = rulesets.Scenario(name)
	}
	must(r.t, err)
}

func (r *recording) start(seedText string) {
	seed, err := strconv.ParseUint(seedText, 10, 8)
	must(r.t, err)
	r.host.Entropy = rand.NewChaCha8([32]byte{byte(seed)})
	r.random = rand.New(rand.NewPCG(seed, 0))

	seats, err := rulesets.Seats(r.plan.Scenario)
	must(r.t, err)
	r.plan.Players = map[engine.Seat]string{}
	for _, seat := range seats {
		r.plan.Players[seat] = string(seat) + "@example.org"
	}
	must(r.t, r.host.Start(r.t.Context(), r.plan))
}

func (r *recording) seal(seat engine.Seat, text string) {
	const salt = "0f1e2d3c4b5a6978"
	normal, err := orders.Normalize(text)
	must(r.t, err)
	r.reveals[seat] = "REVEAL " + salt + "\n" + text
	r.reply(seat, "COMMIT "+orders.Commitment(r.plan.Name, r.game().Step(), string(seat), salt, normal))
}

// answerFormalities sends each JOIN, LUCK and REVEAL that the game waits for.
func (r *recording) answerFormalities() {
	for r.plan.Players != nil {
		game := r.game()
		phase := game.Phase()
		if phase != engine.Joining && phase != engine.Lucking && phase != engine.Revealing {
			return
		}
		seat := game.Waiting()[0]
		switch phase {
		case engine.Joining:
			r.reply(seat, "JOIN "+r.nextWords(seat))
		case engine.Lucking:
			r.reply(seat, "LUCK "+r.nextWords(seat))
		default:
			r.reply(seat, r.reveals[seat])
		}
	}
}

// nextWords returns the next link of the seat's own chain, which suits every kind of dice.
func (r *recording) nextWords(seat engine.Seat) string {
	r.linksGiven[seat]++
	return dice.Chain{Last: string(seat), Length: 500}.Link(r.linksGiven[seat])
}

// playUntil answers for every seat until a question, given as "SEAT TOPIC", is
// open. With no question it plays to the end.
func (r *recording) playUntil(question string, answer func(engine.Seat) string) {
	for !r.game().Over() {
		if slices.Contains(r.openQuestions(), question) {
			return
		}
		seat := r.game().Waiting()[0]
		r.reply(seat, answer(seat))
		r.answerFormalities()
	}
	if question != "" {
		r.t.Fatalf("the game ended before the question %q", question)
	}
}

func (r *recording) openQuestions() []string {
	var questions []string
	game := r.game()
	for _, seat := range game.Waiting() {
		form, err := game.Form(seat)
		must(r.t, err)
		questions = append(questions, fmt.Sprint(seat, " ", form.Topic))
	}
	return questions
}

func (r *recording) botOrders(seat engine.Seat) string {
	normal, err := r.game().Bot(seat, r.random)
	must(r.t, err)
	return strings.Join(normal, "\n")
}

func (r *recording) rule(words []string) {
	ruling := pbem.Ruling{Action: engine.Action(words[0]), Game: r.plan.Name, Args: words[1:], Reason: "For the record"}
	must(r.t, r.host.Ledger.Update(r.t.Context(), func(tx *ledger.Tx) error {
		_, err := r.host.Rule(tx, ruling)
		return err
	}))
}

func (r *recording) restore() {
	backup := r.backUp()
	r.reply(r.game().Waiting()[0], "DEFAULT")
	r.openLedger(backup)
	_, err := r.host.Restored(r.t.Context())
	must(r.t, err)
}
