package engine

import "github.com/sortie/sortie/engine/dice"

// A diceState is the dice chain in use, and how far it has been spent.
type diceState struct {
	Anchor string          `json:"anchor"`
	Words  map[Seat]string `json:"words"` // of each seat that has joined
	Rolls  int             `json:"rolls"` // since the anchor
	// Disclosures counts the rolls and the openings of the whole game. While it
	// stays the same, no seat has learnt anything.
	Disclosures int `json:"disclosures"`
}

func (d *diceState) hasJoined(seat Seat) bool {
	_, joined := d.Words[seat]
	return joined
}

// A roller gives the dice of one decision. They all come from one roll, which
// spends one link of the chain.
type roller struct {
	game    string
	seats   []Seat
	state   *diceState
	secrets Secrets

	roll  *dice.Roll // nil until the first die or hidden draw
	draws int
}

// die rolls one die in public.
func (r *roller) die(seat Seat, sides int, purpose string) int {
	r.start()
	value := dice.Value(r.roll.Seed, len(r.roll.Dice)+1, sides)
	r.roll.Dice = append(r.roll.Dice, dice.Die{Sides: sides, Value: value, For: purpose, Seat: string(seat)})
	return value
}

// draw returns a number from 1 to n, which nobody can work out until the game is over.
func (r *roller) draw(n int) int {
	r.start()
	r.draws++
	seed := dice.HiddenSeed(r.secrets.Hidden, r.roll.Seed)
	return dice.Value(seed, r.draws, n)
}

// start spends the next link, unless this decision has done so already.
func (r *roller) start() {
	if r.roll != nil {
		return
	}
	r.state.Rolls++
	r.state.Disclosures++
	r.roll = &dice.Roll{N: r.state.Rolls, Link: r.secrets.Link, Dice: []dice.Die{}}
	for _, seat := range r.seats {
		r.roll.Shares = append(r.roll.Shares, dice.Share{Seat: string(seat), Words: r.state.Words[seat]})
	}
	r.roll.Seed = dice.Hash(r.roll.SeedText(r.game))
}
