package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// An Action is one of the things that a referee can do.
type Action string

// The actions. The host carries out the first five, which the engine only records.
const (
	Extend     Action = "extend"
	Pause      Action = "pause"
	Resume     Action = "resume"
	Substitute Action = "substitute"
	Look       Action = "look" // at what only one seat may see
	Correct    Action = "correct"
	Amend      Action = "amend"
	Rewind     Action = "rewind"
	Adjudicate Action = "adjudicate"
)

// A Ruling is a referee's act. All of it is public.
type Ruling struct {
	Action Action `json:"action"`
	Reason string `json:"reason,omitempty"`

	Until   Time     `json:"until,omitempty"`   // Extend
	Seat    Seat     `json:"seat,omitempty"`    // Substitute, Look
	Bot     bool     `json:"bot,omitempty"`     // Substitute: the newcomer is one
	Holds   Seat     `json:"holds,omitempty"`   // Substitute: another seat that the newcomer plays
	Result  string   `json:"result,omitempty"`  // Correct: its number
	Facts   string   `json:"facts,omitempty"`   // Correct: as a CHALLENGE would give them
	Key     string   `json:"key,omitempty"`     // Amend
	Value   string   `json:"value,omitempty"`   // Amend
	Step    int      `json:"step,omitempty"`    // Rewind
	Outcome *Outcome `json:"outcome,omitempty"` // Adjudicate
}

// Try returns what a ruling would announce. It stops short of any play that
// follows, so it shows no die. The game must be rebuilt afterwards.
func (g *Game) Try(r Ruling) ([]report.Line, error) {
	s := g.begin(Input{Kind: Ruled, Ruling: &r}, Secrets{})
	err := s.rule(r)
	return s.Public.Lines, err
}

func (s *session) rule(r Ruling) error {
	announce := func(format string, a ...any) {
		s.Announce(report.Line{
			Text:  "The referee " + fmt.Sprintf(format, a...) + ", for this reason:",
			Quote: r.Reason,
		})
	}
	if err := s.checkRuling(r); err != nil {
		return err
	}
	s.Public.Ruling = &r
	switch r.Action {
	case Extend:
		announce("extends the deadline to %s", strings.NewReplacer("T", " ", "Z", " UTC").Replace(string(r.Until)))
	case Pause:
		announce("pauses the game, so that no deadline runs")
	case Resume:
		announce("resumes the game, with a fresh deadline")
	case Substitute:
		announce("gives the seat %s to %s", r.Seat, r.newcomer())
		s.handOver(r.Seat)
	case Look:
		s.say("The referee has looked at what only %s may see.", r.Seat)
	case Correct:
		announce("corrects the facts of %s to %q", r.Result, r.Facts)
		return s.correct(r)
	case Amend:
		announce("sets %s to %q", r.Key, r.Value)
		return s.amendValue(r.Key, r.Value)
	case Rewind:
		announce("calls for a rewind to step %d", r.Step)
		return s.callRewind(r.Step)
	case Adjudicate:
		announce("adjudicates the game")
		s.conclude(*r.Outcome, r.Outcome.String()+", by adjudication")
	default:
		return fmt.Errorf("a referee cannot %q", r.Action)
	}
	return nil
}

func (r Ruling) newcomer() string {
	switch {
	case r.Bot:
		return "a bot"
	case r.Holds != "":
		return fmt.Sprintf("the player of %s, who then sees the secrets of both", r.Holds)
	}
	return "a substitute"
}

// handOver deals with orders that the seat's last player sealed, as the newcomer lacks their salt.
func (s *session) handOver(seat Seat) {
	switch a := s.desk.Asks[seat]; {
	case !a.unrevealed(), s.setup.SharedDice: // its new anchor asks every question again
	case s.Phase() == Revealing, s.setup.binds(seat), s.desk.NeedsLuck:
		s.orphan(seat)
	default:
		s.desk.Asks[seat] = ask{Question: a.Question}
		s.say("The commitment of %s is withdrawn, and the seat is asked again.", seat)
	}
}

func (g *Game) checkRuling(r Ruling) error {
	var named []Seat
	if r.Outcome != nil {
		named = r.Outcome.Winners
	} else if r.Action == Substitute || r.Action == Look {
		named = []Seat{r.Seat}
	}
	for _, seat := range named {
		if !slices.Contains(g.Seats(), seat) {
			return fmt.Errorf("the game has no seat %q; its seats are %v", seat, g.Seats())
		}
	}
	switch changesPlay := r.Action == Correct || r.Action == Amend || r.Action == Rewind; {
	case r.Action != Look && strings.TrimSpace(r.Reason) == "":
		return errors.New("a ruling needs a reason")
	case r.Action == Adjudicate && r.Outcome == nil:
		return errors.New("an adjudication needs a result")
	case changesPlay && g.Phase() == Joining:
		return errors.New("play is halted until every seat has joined; rule on it then")
	case changesPlay && r.Action != Rewind && g.setup.Strict():
		return errors.New(
			"this game does not trust its host with the dice, " +
				"so only its players can change a result or a value, with CHALLENGE or AMEND")
	}
	return nil
}

// correct has the ruleset read a result again, with its die and the true facts.
func (s *session) correct(r Ruling) error {
	if !slices.ContainsFunc(s.ruleset.Forms, func(f orders.Form) bool { return f.Verb() == "challenge" }) {
		return fmt.Errorf("%s keeps no declarations to correct; rewind instead", s.ruleset.Title)
	}
	normal, err := orders.Normalize("challenge " + r.Result + " " + r.Facts)
	if err != nil || len(normal) != 1 {
		return errors.New("give the facts on one line, as a CHALLENGE would")
	}
	o := s.grammar.Parse(normal[0])[0]
	if o.Fault != nil {
		return errors.New(o.Fault.Cause)
	}
	job, err := s.position.Correct(o)
	if err != nil {
		return err
	}
	return s.work(job)
}
