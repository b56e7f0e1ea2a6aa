package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/orders"
)

// This file is the stricter games, in which the host is not trusted with the dice.
// Each roll waits for LUCK: new words from the guest of a host who plays or, with
// shared dice, the next link of every seat's own chain. A seat that could learn
// another's LUCK early is bound: it may change nothing once that LUCK is asked for.

// Strict reports whether rolls wait for LUCK.
func (s Setup) Strict() bool { return s.HostPlays != "" || s.SharedDice }

// GivesLuck reports whether rolls wait for that seat's LUCK, while it plays.
func (s Setup) GivesLuck(seat Seat) bool { return s.Strict() && seat != s.HostPlays }

func (s Setup) binds(seat Seat) bool { return s.SharedDice || seat == s.HostPlays }

// owingLuck returns the seats whose LUCK the next roll still needs.
func (g *Game) owingLuck() []Seat {
	if !g.setup.Strict() {
		return nil
	}
	return slices.DeleteFunc(g.playing(), func(seat Seat) bool { return !g.setup.GivesLuck(seat) || slices.Contains(g.desk.Lucky, seat) })
}

// afterHost reports whether the seat must wait for the commitment of a host who plays.
func (g *Game) afterHost(seat Seat) bool {
	a, asked := g.desk.Asks[g.setup.HostPlays]
	return asked && a.Commitment == "" && seat != g.setup.HostPlays
}

// Words returns the seat's part in the dice. With shared dice, that is the last
// link that it has given.
func (g *Game) Words(seat Seat) string { return g.desk.Words[seat] }

var linkShape = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (g *Game) checkStrict(seat Seat, m mail) (problems []orders.Problem) {
	// A rewind changes no roll without the consent of the seat that gave the LUCK, and
	// a resignation that ends the game leaves no roll to change.
	acts := slices.DeleteFunc(slices.Concat(m.standing, m.free, m.table), func(o orders.Order) bool {
		return o.Verb == "rewind" || o.Verb == "resign" && len(g.playing()) == 2
	})
	switch {
	case len(acts) == 0 || !g.setup.Strict():
	case g.Phase() == Revealing, g.Phase() == Lucking:
		problems = append(problems, acts[0].Refuse(
			"The orders for the next roll are fixed. Send this after the next report."))
	case g.setup.binds(seat) && !slices.Contains(g.Waiting(), seat):
		problems = append(problems, acts[0].Refuse(
			"In this game you may send this only when it is your move: "+
				"the other side's LUCK must answer all that you have ordered."))
	}
	switch _, joined := g.desk.Words[seat]; {
	case m.join == nil || joined || !g.setup.SharedDice:
	case !linkShape.MatchString(m.join.Word("words")):
		problems = append(problems, m.join.Refuse(
			"This game has shared dice, so you join with the anchor of a chain of your own. "+
				"Send the line that this prints: sortie seal --chain"))
	case g.spent[m.join.Word("words")]:
		problems = append(problems, m.join.Refuse(
			"That chain has served in this game, and is spent. "+
				"Make a new one, and send the line that this prints: sortie seal --chain"))
	}
	if m.luck != nil {
		if cause := g.refuseLuck(seat, m); cause != "" {
			problems = append(problems, m.luck.Refuse("%s", cause))
		}
	}
	return problems
}

func (g *Game) refuseLuck(seat Seat, m mail) string {
	answers := len(m.answer) > 0 || m.reveal != nil || m.join != nil && !g.setup.SharedDice
	switch words := m.luck.Word("words"); {
	case !slices.Contains(g.owingLuck(), seat):
		return "Nobody asks you for LUCK. Leave it out."
	case g.Phase() != Lucking && (!answers || !g.WelcomesLuck(seat)):
		return "LUCK goes only with the last answer of a step. Leave it out; you will be asked when a roll needs it."
	case g.setup.SharedDice && dice.Hash(words) != g.desk.Words[seat]:
		return fmt.Sprintf(
			"That is not the next link of your chain. Send the line that this prints: sortie seal --luck %.12s",
			g.desk.Words[seat])
	case g.spent[words]:
		return "Those words have been used, so the host could foresee the dice. Choose new ones."
	}
	return ""
}

// WelcomesLuck reports whether the seat may send LUCK with its answer, as nothing
// more can arrive from the others before the dice are rolled.
func (g *Game) WelcomesLuck(seat Seat) bool {
	for other, a := range g.desk.Asks {
		if other != seat && a.Salt == "" && !a.Orphaned {
			return false
		}
	}
	return g.setup.GivesLuck(seat) && slices.Equal(g.Waiting(), []Seat{seat})
}

func (s *session) takeLuck(seat Seat, words string) {
	s.desk.Words[seat] = words
	s.desk.Lucky = append(s.desk.Lucky, seat)
	s.desk.NeedsLuck = s.desk.NeedsLuck && len(s.owingLuck()) > 0
	s.spend(words)
	s.Public.Luck = &dice.Share{Seat: string(seat), Words: words}
}

// spend notes words that the host has seen, and that so can never be LUCK.
func (s *session) spend(words string) {
	if s.setup.Strict() {
		s.spent[words] = true
		s.Record.Spent = append(s.Record.Spent, words)
	}
}

// CanClaim reports whether a roll waits for the LUCK of others than the seat.
func (g *Game) CanClaim(seat Seat) bool {
	return g.Phase() == Lucking && slices.Contains(g.playing(), seat) && !slices.Contains(g.owingLuck(), seat)
}

// claim puts the seats that have withheld their LUCK out of the game.
func (s *session) claim(seat Seat) error {
	if !s.CanClaim(seat) {
		return errors.New("there is nothing to claim")
	}
	s.noteSilence()
	for _, silent := range s.owingLuck() {
		s.say("The seat %s gave no LUCK in time, and is out of the game.", silent)
		s.desk.Out = append(s.desk.Out, silent)
	}
	s.desk.NeedsLuck = false
	if len(s.playing()) == 1 {
		s.conclude(Outcome{Winners: s.playing()}, fmt.Sprintf("%s claims the game", seat))
	}
	return nil
}

// A mark is how far a session had got.
type mark struct {
	lines, results, matches int
	count                   lineCount
	private                 map[Seat]Private
	out, retired            []Seat
}

// takeBack undoes a task that wanted a die before all LUCK was in. The task was
// shown no die, so nothing has been learnt.
func (s *session) takeBack(to mark) error {
	s.Public.Lines = s.Public.Lines[:to.lines]
	s.Public.Results = s.Public.Results[:to.results]
	if s.older != nil {
		s.older.matches = s.older.matches[:to.matches]
	}
	s.desk.Lines = to.count
	s.Private = to.private
	s.desk.Outcome = nil
	s.desk.Out = to.out
	s.desk.Retired = to.retired
	s.desk.NeedsLuck = true
	s.unlucky = false
	return s.rebuild()
}
