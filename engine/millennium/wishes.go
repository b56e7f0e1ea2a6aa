package millennium

import "slices"

// This file has the wishes that each question suggests, in normal form.

// landWishes are a board's wishes for the land war.
type landWishes struct {
	attacking []string // for what a side's own impulse brings
	defending []string // for the enemy's attacks
	infowar   []string // for the enemy's information warfare
}

var sortieMapWishes = landWishes{
	attacking: []string{"wish retreat toward home"},
	defending: []string{"wish resist free", "wish retreat toward home", "wish advance none"},
	infowar:   []string{"wish defend with all"},
}

var playersMapWishes = landWishes{
	attacking: []string{"wish recover none"},
	defending: []string{"wish resist none"},
	infowar:   []string{"wish defend with 0 land"},
}

// allocationWishes are for air superiority, and for the first player's turn, which may come next.
func (v view) allocationWishes() []string {
	wishes := []string{"wish sead all aborts", "wish losses then default"}
	if v.seat != v.config.First {
		wishes = append(wishes, v.board().hints().wishes.infowar...)
	}
	return wishes
}

// impulseWishes are for an impulse's own attacks and, after the first player's last, for the enemy's turn.
func (v view) impulseWishes(n int) []string {
	wishes := v.board().hints().wishes
	if v.seat == v.config.First && n >= v.own().C4I {
		return slices.Concat(wishes.attacking, wishes.infowar)
	}
	return wishes.attacking
}
