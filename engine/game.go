// Package engine is the referee: seats, steps, sealed orders, the agenda and
// standing orders. It reads no clock, file, network or random source.
//
// [Game.Decide] turns an [Input] into a [Decision], which is all that needs to be
// stored. [Game.Replay] rebuilds a game from stored decisions and runs no rules.
package engine

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// A Setup is all that is fixed when a game is made.
type Setup struct {
	Game       string   `json:"game"`
	Scenario   Scenario `json:"scenario"`
	SecretHash string   `json:"secret_hash"` // of the secret behind hidden draws
	HostPlays  Seat     `json:"host_plays,omitempty"`
	SharedDice bool     `json:"shared_dice,omitempty"`
}

// A Game is one game in progress. It is not safe for concurrent use.
type Game struct {
	setup    Setup
	ruleset  *Ruleset
	grammar  *orders.Grammar
	position rules.Position
	state    refereeState

	events    []rules.Item     // all that no rewind has made void
	pastSteps map[int]pastStep // by step, for rewinds
	spent     map[string]bool  // words that have been in the dice of a strict game
}

// Open returns the game before its first input, which is an [Anchor].
func (all Rulesets) Open(setup Setup) (*Game, error) {
	rs, err := all.Named(setup.Scenario.Ruleset)
	if err != nil {
		return nil, err
	}
	revision := setup.Scenario.RulesRevision()
	if revision < rules.FirstRevision || revision > rs.Revision {
		return nil, fmt.Errorf("this Sortie lacks revision %d of the rules; upgrade it", revision)
	}
	position, first, err := rs.Setup(setup.Scenario.Values, revision)
	if err != nil {
		return nil, err
	}
	seats := position.Seats()
	for _, name := range append(slices.Clone(seats), Seat(setup.Game)) {
		if err := CheckName(string(name)); err != nil {
			return nil, err
		}
	}
	hostCanPlay := len(seats) == 2 && slices.Contains(seats, setup.HostPlays)
	if setup.HostPlays != "" && !hostCanPlay {
		return nil, fmt.Errorf("the host can play one seat of a game for two; this one's seats are %v", seats)
	}
	if setup.HostPlays != "" && setup.SharedDice {
		return nil, errors.New("shared dice are fair to a host who plays, too; choose one of the two")
	}
	return &Game{
		setup:     setup,
		ruleset:   rs,
		grammar:   Grammar(rs),
		position:  position,
		state:     refereeState{Agenda: agenda{{Task: &first}}},
		pastSteps: map[int]pastStep{},
		spent:     map[string]bool{},
	}, nil
}

// Setup returns the game's set-up, with the values now in force.
func (g *Game) Setup() Setup { return g.setup }

// Ruleset returns the rules in play.
func (g *Game) Ruleset() *Ruleset { return g.ruleset }

// Revision returns the revision of the rules that the game keeps for life.
func (g *Game) Revision() int { return g.setup.Scenario.RulesRevision() }

// Seats returns the seats in order of name.
func (g *Game) Seats() []Seat { return slices.Sorted(slices.Values(g.position.Seats())) }

// Step returns the number of the open round of questions.
func (g *Game) Step() int { return g.state.Step }

// Turn returns the ruleset's number for the turn in play.
func (g *Game) Turn() int { return g.position.Turn() }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.state.Outcome != nil }

// NextRoll returns the number of the link that the next roll needs.
func (g *Game) NextRoll() int { return g.state.Rolls + 1 }

// Page returns the position as the seat knows it.
func (g *Game) Page(seat Seat) report.Page {
	page := g.position.Page(seat)
	page.Title = g.setup.Scenario.Title + ", " + page.Title
	if g.state.Result != "" {
		page.Tables = slices.Insert(page.Tables, 0, report.Table{
			Title: "The end",
			Rows:  [][]string{{"Result", g.state.Result}},
		})
	}
	return page
}

// Read finds the orders in the text parts of a mail from the seat.
func (g *Game) Read(seat Seat, parts []string) orders.Reading {
	r := g.grammar.Read(parts, g.askedVerbs(seat)...)
	if len(r.Orders) == 0 {
		// A second JOIN deserves a better answer than "no orders".
		return g.grammar.Read(parts, "join")
	}
	return r
}

// askedVerbs returns those of JOIN and LUCK that count in a mail from the seat.
func (g *Game) askedVerbs(seat Seat) []string {
	var asked []string
	if g.setup.GivesLuck(seat) {
		asked = []string{"luck"}
	}
	if !g.state.hasJoined(seat) {
		asked = append(asked, "join")
	}
	return asked
}

// Form returns the question that is open for the seat, or nil.
func (g *Game) Form(seat Seat) (*report.Form, error) {
	if _, asked := g.state.Asks[seat]; !asked {
		return nil, nil
	}
	question, err := g.pose(seat)
	if err != nil {
		return nil, err
	}
	form := question.Form().Form
	form.Minor = g.topic(form.Topic).Minor
	form.Default = slices.Clone(form.Default)
	form.Wishes = g.usefulWishes(seat, form.Wishes)
	if form.Lesson != "" {
		// A lesson's example is the bot's answer, seeded so that a step always shows the same one.
		seeded := rand.New(rand.NewPCG(0, uint64(g.state.Step)))
		form.Examples = nil
		for _, normal := range question.Bot(seeded) {
			form.Examples = append(form.Examples, orders.Display(normal))
		}
	}
	return &form, nil
}

// Bot returns orders, in normal form, for a seat that the game waits for.
func (g *Game) Bot(seat Seat, r *rand.Rand) ([]string, error) {
	if g.Phase() == Joining {
		return []string{fmt.Sprintf("join %016x", r.Uint64())}, nil
	}
	if g.Phase() == Lucking {
		return []string{fmt.Sprintf("luck %016x", r.Uint64())}, nil
	}
	question, err := g.pose(seat)
	if err != nil {
		return nil, err
	}
	return slices.Clone(question.Bot(r)), nil // a ruleset may hand out one slice again and again
}
