package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is what players settle over the table, whatever the rules: a die of
// their own, a corrected value, a draw, a resignation.

var tableVerbs = []string{"roll", "amend", "draw", "resign", "rewind"}

const outOfGame = "You are out of the game, and can only watch and write."

func (g *Game) checkTable(seat Seat, list []orders.Order) (problems []orders.Problem) {
	for _, o := range list {
		var cause string
		switch o.Verb {
		case "roll":
			if n, sides, _ := readDice(o.Word("dice")); n < 1 || n > 12 || sides < 2 {
				cause = "Roll 1 to 12 dice, of at least 2 sides."
			}
		case "amend":
			if _, err := g.amendment(o.Word("key"), o.Word("text")); err != nil {
				cause = fmt.Sprintf("That cannot be done: %v.", err)
			}
		case "rewind":
			if step, ok := g.AwaitsConsent(seat); !ok || step != o.Int("step", 0) {
				cause = "No rewind to that step waits for your consent. Only the referee can call for one."
			}
		}
		if g.Phase() == Joining {
			cause = "Play starts once every seat has joined. Send this then."
		}
		if slices.Contains(g.desk.Out, seat) {
			cause = outOfGame
		}
		if cause != "" {
			problems = append(problems, o.Refuse("%s", cause))
		}
	}
	return problems
}

// readDice reads "3d6+1", which has the shape of the term <dice>.
func readDice(text string) (n, sides, plus int) {
	if text[0] == 'd' {
		text = "1" + text
	}
	_, _ = fmt.Sscanf(text, "%dd%d%d", &n, &sides, &plus) // the last is optional
	return n, sides, plus
}

// amendment returns the value that an AMEND asks for, if the game could go on with it.
func (g *Game) amendment(key, value string) (values.Set, error) {
	old := g.setup.Scenario.Values
	if len(g.ruleset.Amendable) == 0 {
		return nil, fmt.Errorf("%s has no values to amend", g.ruleset.Title)
	}
	if !old.House(key) || !slices.ContainsFunc(g.ruleset.Amendable, func(table string) bool { return strings.HasPrefix(key, table+".") }) {
		return nil, fmt.Errorf("only house values can be amended, in these tables: %s",
			strings.Join(g.ruleset.Amendable, ", "))
	}
	change, err := values.ParseSetting(key + "=" + value)
	if err != nil {
		return nil, err
	}
	trial := maps.Clone(old)
	maps.Copy(trial, change)
	_, _, err = g.ruleset.Setup(trial, g.Revision())
	return change, err
}

// amend changes values from now on. Past events stand as they are.
func (g *Game) amend(change values.Set) error {
	g.setup.Scenario.Values = maps.Clone(g.setup.Scenario.Values)
	maps.Copy(g.setup.Scenario.Values, change)
	return g.rebuild()
}

func (s *session) settle(seat Seat, o orders.Order) error {
	switch o.Verb {
	case "resign":
		s.desk.Out = append(s.desk.Out, seat)
		s.say("The seat %s resigns.", seat)
		if len(s.playing()) == 1 {
			s.conclude(Outcome{Winners: s.playing()}, fmt.Sprintf("%s wins by resignation", s.playing()[0]))
		}
	case "draw":
		if s.agreed(seat, "draw") {
			s.conclude(Outcome{}, "a draw, by agreement")
		}
	case "amend":
		if s.agreed(seat, fmt.Sprintf(`amend %s "%s"`, o.Word("key"), o.Word("text"))) {
			return s.amendValue(o.Word("key"), o.Word("text"))
		}
	case "rewind":
		return s.consent(seat)
	}
	return nil
}

func (s *session) amendValue(key, value string) error {
	change, err := s.amendment(key, value)
	if err != nil {
		return err
	}
	if s.Record.Amended == nil {
		s.Record.Amended = values.Set{}
	}
	maps.Copy(s.Record.Amended, change)
	return s.amend(change)
}

// agreed counts a seat's vote for an order, and reports whether all have now sent it.
// A proposal lapses at the end of the turn after its own.
func (s *session) agreed(seat Seat, order string) bool {
	turn := s.position.Turn()
	maps.DeleteFunc(s.desk.Proposals, func(_ string, p proposal) bool { return p.Turn < turn-1 })
	p := proposal{Turn: turn, Ayes: append(slices.Clip(s.desk.Proposals[order].Ayes), seat)}
	if slices.ContainsFunc(s.playing(), func(other Seat) bool { return !slices.Contains(p.Ayes, other) }) {
		if s.desk.Proposals == nil {
			s.desk.Proposals = map[string]proposal{}
		}
		s.desk.Proposals[order] = p
		s.Announce(report.Line{
			Text:  fmt.Sprintf("The seat %s proposes this. It is done once every seat has sent the same:", seat),
			Quote: orders.Display(order),
		})
		return false
	}
	delete(s.desk.Proposals, order)
	s.Announce(report.Line{Text: "Every seat has agreed to this:", Quote: orders.Display(order)})
	return true
}

type proposal struct {
	Turn int    `json:"turn"`
	Ayes []Seat `json:"ayes"`
}

func (g *Game) playing() []Seat {
	return slices.DeleteFunc(g.Seats(), func(seat Seat) bool { return slices.Contains(g.desk.Out, seat) })
}

func (s *session) conclude(o Outcome, result string) {
	s.say("The game is over: %s.", result)
	s.desk.Outcome = &o
	s.desk.Result = result
	s.desk.Asks = nil
}

func (s *session) say(format string, a ...any) {
	s.Announce(report.Line{Text: fmt.Sprintf(format, a...)})
}
