// Package tournament pairs players round by round, starts their games and ranks them.
package tournament

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/pbem"
)

// A Format is how players are paired.
type Format string

// The formats.
const (
	RoundRobin Format = "round-robin"
	Swiss      Format = "swiss"
	Knockout   Format = "knockout"
)

// A Tournament is stored whole, as JSON.
type Tournament struct {
	Name    string   `json:"name"`
	Format  Format   `json:"format"`
	Length  int      `json:"length"` // in rounds
	Terms   Terms    `json:"terms"`
	Players []Player `json:"players"` // in order of seeding
	Rounds  []Round  `json:"rounds"`
	Over    bool     `json:"over"`
	// LateListed is the last day on which the referee was mailed the late players.
	LateListed string `json:"chased,omitempty"`
}

// Terms are what every game is played on.
type Terms struct {
	Scenario   engine.Scenario `json:"scenario"`
	Seats      [2]engine.Seat  `json:"seats"`
	Deadline   time.Duration   `json:"deadline"`
	Grace      time.Duration   `json:"grace"`
	Allowance  time.Duration   `json:"allowance"`
	Misses     int             `json:"misses"`
	SharedDice bool            `json:"shared_dice,omitempty"`
}

// A Player is a row of the roster.
type Player struct {
	Name      string `json:"name"`
	Address   string `json:"address"`
	Withdrawn bool   `json:"withdrawn,omitempty"`
}

// A seed is a player's place in the roster, from 0.
type seed int

// nobody is the opponent of a player who has a bye.
const nobody seed = -1

// A Round is its pairings, by board. A knockout's replay follows them, with the same board.
type Round []Pairing

// A Pairing is one game, or a bye, or a forfeit that needed no game.
type Pairing struct {
	Board  int     `json:"board"`
	Sides  [2]seed `json:"sides"` // in the order of [Terms.Seats]
	Game   string  `json:"game,omitempty"`
	Done   bool    `json:"done,omitempty"`
	Halves [2]int  `json:"halves"` // each side's score, in half points
	// Unstarted says that its game has a name, but has yet to be made.
	Unstarted bool `json:"unstarted,omitempty"`
}

const (
	halvesForWin = 2
	mostPlayers  = 1000
	// longestName leaves room in a game's name for the round and the board.
	longestName = 22
)

// New returns a tournament that has not begun. Only a Swiss one takes a number of
// rounds, and 0 gives it enough to leave one player unbeaten.
func New(
	name string, format Format, rounds int, players []Player, games pbem.Plan, seats []engine.Seat,
) (*Tournament, error) {
	n := len(players)
	roundsToMeetAll := n - 1 + n%2 // with an odd number, each sits one round out
	switch {
	case engine.CheckName(name) != nil || len(name) > longestName:
		return nil, fmt.Errorf("name the tournament with 1 to %d of a-z, 0-9 and -", longestName)
	case n < 2 || n > mostPlayers:
		return nil, fmt.Errorf("a tournament takes 2 to %d players, and the roster has %d", mostPlayers, n)
	case len(seats) != 2:
		return nil, fmt.Errorf("a tournament needs a scenario for two seats, and this one has %v", seats)
	case rounds != 0 && format != Swiss:
		return nil, errors.New("only a Swiss tournament takes --rounds")
	case rounds < 0 || rounds > roundsToMeetAll:
		return nil, fmt.Errorf("%d players have all met after %d rounds; ask for no more", n, roundsToMeetAll)
	case games.SharedDice && slices.ContainsFunc(players, func(p Player) bool { return p.Address == pbem.Bot }):
		return nil, errors.New("a bot cannot play with shared dice; take it off the roster")
	}
	t := &Tournament{
		Name:    name,
		Format:  format,
		Length:  rounds,
		Players: players,
		Terms: Terms{
			Scenario:   games.Scenario,
			Seats:      [2]engine.Seat(seats),
			Deadline:   games.Deadline,
			Grace:      games.Grace,
			Allowance:  games.Allowance,
			Misses:     games.Misses,
			SharedDice: games.SharedDice,
		},
	}
	switch {
	case format == RoundRobin:
		t.Length = roundsToMeetAll
	case format != Swiss && format != Knockout:
		return nil, fmt.Errorf("the format is %s, %s or %s", RoundRobin, Swiss, Knockout)
	case rounds == 0:
		t.Length = bits.Len(uint(n - 1))
	}
	return t, nil
}

// Games returns the names of the games that have been started.
func (t *Tournament) Games() (names []string) {
	for _, p := range slices.Concat(t.Rounds...) {
		if p.Game != "" && !p.Unstarted {
			names = append(names, p.Game)
		}
	}
	return names
}

// playing returns the pairings whose games are not known to be over.
func (t *Tournament) playing() (open []*Pairing) {
	for _, round := range t.Rounds {
		for i := range round {
			if !round[i].Done {
				open = append(open, &round[i])
			}
		}
	}
	return open
}

// underWay returns the open pairings whose games have been made.
func (t *Tournament) underWay() []*Pairing {
	return slices.DeleteFunc(t.playing(), func(p *Pairing) bool { return p.Unstarted })
}

func (t *Tournament) unstarted() []*Pairing {
	return slices.DeleteFunc(t.playing(), func(p *Pairing) bool { return !p.Unstarted })
}

func (t *Tournament) present(s seed) bool { return s != nobody && !t.Players[s].Withdrawn }

func (t *Tournament) plan(p Pairing) pbem.Plan {
	terms := t.Terms
	return pbem.Plan{
		Name:       p.Game,
		Scenario:   terms.Scenario,
		Deadline:   terms.Deadline,
		Grace:      terms.Grace,
		Allowance:  terms.Allowance,
		Misses:     terms.Misses,
		SharedDice: terms.SharedDice,
		Players: map[engine.Seat]string{
			terms.Seats[0]: t.Players[p.Sides[0]].Address,
			terms.Seats[1]: t.Players[p.Sides[1]].Address,
		},
	}
}
