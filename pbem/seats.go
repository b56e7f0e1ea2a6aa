package pbem

import (
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/calendar"
)

// A seatList is everybody who has a place in a game: players, bots and observers.
type seatList []ledger.Seat

// named returns the seat of that name, which must exist.
func (l seatList) named(name string) *ledger.Seat {
	i := slices.IndexFunc(l, func(seat ledger.Seat) bool { return seat.Name == name })
	return &l[i]
}

// players returns the seats that a person plays.
func (l seatList) players() seatList {
	return slices.DeleteFunc(slices.Clone(l), func(seat ledger.Seat) bool {
		return isBot(seat) || isObserver(seat.Name)
	})
}

func (l seatList) hasAddress(address string) bool {
	return slices.ContainsFunc(l, func(seat ledger.Seat) bool {
		return strings.EqualFold(seat.Address, address)
	})
}

// isBot reports whether nobody gets the seat's mail. That is also true of an observer who has left.
func isBot(seat ledger.Seat) bool { return seat.Address == "" }

func zoneOf(seat ledger.Seat) *time.Location { return calendar.Zone(seat.Zone) }

func seatNames(seats []engine.Seat) []string {
	var names []string
	for _, seat := range seats {
		names = append(names, string(seat))
	}
	return names
}
