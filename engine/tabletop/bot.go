package tabletop

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/engine/internal/rules"
)

// The bot has no map and knows no game. It is a partner for trying the orders out:
// it writes, rolls and plays cards, and agrees to whatever end is proposed.

// botPatience is how often the move is passed on before the bot proposes a draw.
const botPatience = 16

const botDeck = `deck practice "Forced March" number 1, "Rain, Then Mud" number 2, "Ambush" number 3, ` +
	`"Fresh Troops" number 4, 4 x "Lull" number 5`

func (v view) botMove(r *rand.Rand) []string {
	if end := v.botVote(); end != "" {
		return []string{end, "done"}
	}
	if len(v.Questions) > 0 {
		return []string{`say "No, go ahead."`, "done"}
	}
	others := v.others()
	if !v.CameBack && r.IntN(5) == 0 {
		return []string{fmt.Sprintf(`ask %s "Do you intercept?"`, others[r.IntN(len(others))])}
	}
	list := append(v.botCards(r), `say "I attack along the river."`, `roll 2d6 "the attack"`)
	if r.IntN(6) == 0 && v.Round == nil {
		list = append(list, `seal "Choose a card, or bid"`)
	}
	return append(list, "done")
}

func (v view) botVote() string {
	for _, who := range v.others() {
		if proposed, cast := v.voteOf(who); cast && len(without(proposed.Winners, v.Out...)) == len(proposed.Winners) {
			return proposed.order()
		}
	}
	if v.Moves >= botPatience {
		return vote{}.order()
	}
	return ""
}

func (v view) botCards(r *rand.Rand) []string {
	if len(v.Decks) == 0 {
		return []string{botDeck, "draw 2"}
	}
	if hand := v.handAsNamed(); len(hand) > 0 {
		return []string{"play " + hand[r.IntN(len(hand))] + " for ops"}
	}
	name, refusal := v.deckFor(v.seat, "")
	if refusal != "" {
		name = rules.Keys(v.Decks)[0]
	}
	if left := v.Decks[name].left(); left > 0 {
		return []string{fmt.Sprintf("draw %d from %s", min(left, 2), name)}
	}
	return []string{"reshuffle " + name}
}
