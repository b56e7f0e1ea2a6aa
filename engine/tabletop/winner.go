package tabletop

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/orders"
)

// A vote is a seat's WINNER. With no winner it is for a draw.
type vote struct {
	Winners []seat `json:"winners,omitempty"`
	Move    int    `json:"move"` // how often the move had been passed on by then
}

func (v vote) String() string {
	if len(v.Winners) == 0 {
		return "a draw"
	}
	return "a win for " + prose.Spell(v.Winners)
}

// order returns the order that agrees with the vote.
func (v vote) order() string { return "winner " + prose.OrNone(prose.Spell(v.Winners)) }

// voteOf returns a seat's vote. One lapses when the move has gone round the table,
// so that an old offer cannot be taken up after the game has turned.
func (s *state) voteOf(who seat) (vote, bool) {
	v, cast := s.Votes[who]
	return v, cast && s.Moves <= v.Move+len(s.Seats)
}

type voted struct {
	Seat seat  `json:"seat"`
	Vote *vote `json:"vote,omitempty"` // none takes it back
}

func (e voted) Apply(s *state) {
	delete(s.Votes, e.Seat)
	if e.Vote != nil {
		s.Votes[e.Seat] = *e.Vote
	}
}

type agreed vote

func (e agreed) Apply(s *state) { s.Agreed = new(vote(e)) }

// endGame follows each mail that has a WINNER.
type endGame struct{}

func (endGame) Run(c ctx) {
	if end := c.State().Agreed; end != nil {
		c.Announce(prose.Line("The game is over: %s, by agreement.", end))
		c.End()
	}
}

func (a actor) vote(o orders.Order) (refusal string) {
	s := a.State()
	if s.Agreed != nil {
		return "The WINNER above ends the game. Keep only one."
	}
	if o.Has("cancel") {
		if _, cast := s.voteOf(a.seat); !cast {
			return "You have no WINNER to take back. Leave this out."
		}
		a.Emit(voted{Seat: a.seat})
		a.announce("no longer proposes to end the game.")
		return ""
	}

	own := vote{Winners: slices.Sorted(slices.Values(seatsOf(o))), Move: s.Moves}
	a.Emit(voted{Seat: a.seat, Vote: &own})
	differs := func(who seat) bool {
		other, cast := s.voteOf(who)
		return !cast || !slices.Equal(other.Winners, own.Winners)
	}
	if slices.ContainsFunc(a.Playing(), differs) {
		a.announce("proposes %s. The game ends once every seat has sent: %s", own, orders.Display(own.order()))
		return ""
	}
	a.Emit(agreed(own))
	a.announce("agrees to %s.", own)
	return ""
}
