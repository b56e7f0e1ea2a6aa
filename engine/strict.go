package engine

import "slices"

// This file is strict dice, for games in which the host is not trusted with them.
// Each roll waits for LUCK. If the host plays, that is new words from the other
// seat. With shared dice, it is the next link of every seat's own chain.

// Strict reports whether rolls wait for LUCK.
func (s Setup) Strict() bool { return s.HostPlays != "" || s.SharedDice }

// GivesLuck reports whether rolls wait for that seat's LUCK, while it plays.
func (s Setup) GivesLuck(seat Seat) bool { return s.Strict() && seat != s.HostPlays }

// binds reports whether the seat could learn another's LUCK early. Such a seat may
// change nothing once that LUCK is asked for.
func (s Setup) binds(seat Seat) bool { return s.SharedDice || seat == s.HostPlays }

// A luckState is how far the LUCK for the next roll has come in.
type luckState struct {
	NeedsLuck bool   `json:"needs_luck,omitempty"` // a roll is waiting
	Lucky     []Seat `json:"lucky,omitempty"`      // the seats that have given LUCK
}

// strictDice collects LUCK. In a game without strict dice, nobody owes any.
type strictDice struct {
	setup *Setup
	luck  *luckState
	// playing returns the seats that are still in the game.
	playing func() []Seat
	words   map[Seat]string
	spent   map[string]bool
}

func (g *Game) strictDice() strictDice {
	return strictDice{
		setup:   &g.setup,
		luck:    &g.state.luckState,
		playing: g.playing,
		words:   g.state.Words,
		spent:   g.spent,
	}
}

// owing returns the seats whose LUCK the next roll still needs.
func (s strictDice) owing() []Seat {
	if !s.setup.Strict() {
		return nil
	}
	var owing []Seat
	for _, seat := range without(s.playing(), s.luck.Lucky) {
		if s.setup.GivesLuck(seat) {
			owing = append(owing, seat)
		}
	}
	return owing
}

func (s strictDice) owes(seat Seat) bool { return slices.Contains(s.owing(), seat) }

// takeLuck makes the words the seat's part in the next roll.
func (s strictDice) takeLuck(seat Seat, words string, record *Record) {
	s.words[seat] = words
	s.luck.Lucky = append(s.luck.Lucky, seat)
	if len(s.owing()) == 0 {
		s.luck.NeedsLuck = false
	}
	s.spend(words, record)
}

// spend notes words that the host has seen, so that they can never serve as LUCK.
func (s strictDice) spend(words string, record *Record) {
	if s.setup.Strict() {
		s.spent[words] = true
		record.Spent = append(record.Spent, words)
	}
}

// waitsForHost reports whether the seat must wait for the commitment of a host who plays.
func (g *Game) waitsForHost(seat Seat) bool {
	host, hostIsAsked := g.state.Asks[g.setup.HostPlays]
	return hostIsAsked && !host.committed() && seat != g.setup.HostPlays
}

// Words returns the seat's part in the dice. With shared dice, that is the last
// link that it has given.
func (g *Game) Words(seat Seat) string { return g.state.Words[seat] }

// WelcomesLuck reports whether the seat may send LUCK with its answer, as nothing
// more can arrive from the others before the dice are rolled.
func (g *Game) WelcomesLuck(seat Seat) bool {
	for other, a := range g.state.Asks {
		stillToCome := a.Salt == "" && !a.Orphaned
		if other != seat && stillToCome {
			return false
		}
	}
	return g.setup.GivesLuck(seat) && slices.Equal(g.Waiting(), []Seat{seat})
}

// CanClaim reports whether a roll waits for the LUCK of others than the seat.
func (g *Game) CanClaim(seat Seat) bool {
	return g.Phase() == Lucking && slices.Contains(g.playing(), seat) && !g.strictDice().owes(seat)
}
