package airwars

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// A roll is one side's fire in a square, as a card sees it.
type roll struct {
	by        seat
	effect    effect
	at        square
	strengths []strength
	volleys   func(bonus) []volley // what is thrown, with some cards
}

// A volley is dice that are read on one table.
type volley struct {
	table tableName
	chart chart
	dice  int
	house bool // the table or a strength is a house value
}

// differs reports whether two sets of cards would make different throws of the roll.
func (r roll) differs(a, b bonus) bool {
	return !slices.EqualFunc(r.volleys(a), r.volleys(b), func(v, w volley) bool {
		return v.dice == w.dice && slices.Equal(v.chart.table, w.chart.table)
	})
}

// combatBonus plays the readied cards that change a roll, the phasing
// player's first, and returns them with the lasting ones.
func combatBonus(c ctx, r roll) bonus {
	s := c.State()
	all := s.inForce(r.by).on(r)
	// One side's card can make the other's count, so they go on until neither has another.
	for played := true; played; {
		played = false
		for _, who := range []seat{s.Phasing, enemyOf(s.Phasing)} {
			for _, name := range s.setOff(who, s.Secrets[who].Readied, r, all) {
				playInCombat(c, who, name, r.at)
				all = append(all, s.added(who, name, r)...)
				played = true
			}
		}
	}
	return all
}

func playInCombat(c ctx, who seat, name cardName, at square) {
	card := show(c, who, name)
	if !card.isSimple() {
		c.Emit(recorded{Seat: who, Play: c.State().playedNow(name, at)}) // it may change the next roll too
	}
	if card.Text != "" {
		wakeForText(c, seats...) // not even its player knew when it would come
	}
}

// added returns what a player's combat card would bring to a roll.
func (b openState) added(who seat, name cardName, r roll) bonus {
	return b.bearing(r.by, who, b.playedNow(name, r.at)).on(r)
}

// setOff returns those of a player's readied cards that change a roll, on top of the cards that count already.
func (b openState) setOff(who seat, readied map[cardName]square, r roll, counted bonus) []cardName {
	names := rules.Where(rules.Keys(readied), func(name cardName) bool {
		return (readied[name] == "" || readied[name] == r.at) && len(b.added(who, name, r)) > 0
	})
	switch {
	case len(names) == 0, b.barredFromCards(who):
		return nil
	case !b.config.rulebook.savesUselessCards:
		return rules.Where(names, func(name cardName) bool {
			only := b.added(who, name, r)[0]
			return slices.ContainsFunc(r.strengths, func(u strength) bool { return only.names(u.of) })
		})
	}
	with := func(names []cardName) bonus {
		all := slices.Clone(counted)
		for _, name := range names {
			all = append(all, b.added(who, name, r)...)
		}
		return all
	}
	// Cards are left out one by one, as two may change together what neither would alone.
	for _, name := range slices.Backward(names) {
		if fewer := without(names, name); !r.differs(with(names), with(fewer)) {
			names = fewer
		}
	}
	return names
}
