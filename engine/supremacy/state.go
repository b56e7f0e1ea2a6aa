package supremacy

import (
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
)

// These own territories but are not seats. Each warlord rules one territory.
const (
	nobody  seat = ""
	warlord seat = "warlord"
)

// A state is the world, and the orders that have yet to be carried out in it.
type state struct {
	world
	Orders  map[seat][]string `json:"orders"` // in normal form
	Tactics map[seat]tactics  `json:"tactics"`
}

// A world is the part of the state that everybody knows.
type world struct {
	config *config
	*spellings

	Turn        int                 `json:"turn"`
	FirstLead   seat                `json:"first-lead"`
	Powers      map[seat]power      `json:"powers"`
	Territories map[place]territory `json:"territories"` // one that is missing is empty land
	Offers      []offer             `json:"offers"`
	Attacks     []attacked          `json:"attacks"`
	LastAttacks []attacked          `json:"last-attacks"`
	Incidents   []incidentDeclared  `json:"incidents"` // in this round
	Votes       []seat              `json:"votes"`     // for détente, this turn
	Winners     []seat              `json:"winners"`
	Claims      []claim             `json:"claims,omitempty"` // while they are heard
}

type power struct {
	Stock  stock `json:"stock"`
	Tech   int   `json:"tech"`
	Assets int   `json:"assets"` // declared, for détente
	Out    bool  `json:"out"`
}

type territory struct {
	Owner         seat      `json:"owner,omitempty"`
	Home          seat      `json:"home,omitempty"`
	Sea           bool      `json:"sea,omitempty"`
	Force         force     `json:"force,omitempty"`
	Cargo         force     `json:"cargo,omitempty"` // aboard its laden air units
	Installations buildings `json:"installations,omitempty"`
	Ruins         buildings `json:"ruins,omitempty"`
}

func (t territory) aircraft() int { return t.Force.only(unit.isAircraft).size() }
func (t territory) troops() int   { return t.Force.only(unit.isGround).size() }

// A view is the world as one seat sees it. It holds nobody's waiting orders.
type view struct {
	*world
	seat seat
	// midTurn says that the battles are about to be fought, so income and salaries have been settled.
	midTurn bool
	wished  tactics // for a preview
}

func (s *state) view(viewer seat) view {
	w := s.world
	return view{world: &w, seat: viewer, midTurn: len(s.Orders) > 0}
}

// plays reports whether the viewer is a seat, and not the public.
func (v view) plays() bool { return slices.Contains(v.config.Seats, v.seat) }

// unconquered returns those of the seats that are not out.
func (w *world) unconquered(seats []seat) []seat {
	return slices.DeleteFunc(slices.Clone(seats), func(who seat) bool { return w.Powers[who].Out })
}

// scratch returns a state that events can be applied to without changing w.
func (w *world) scratch() *state {
	s := &state{world: *w}
	s.Powers = maps.Clone(w.Powers)
	s.Territories = maps.Clone(w.Territories)
	s.Offers = slices.Clone(w.Offers)
	s.Attacks = slices.Clone(w.Attacks)
	s.Votes = slices.Clone(w.Votes)
	return s
}

// places returns the territories in the order that reports list them.
func (w *world) places() []place { return w.config.board.places(w) }

func (w *world) holdings(who seat) []place {
	return slices.DeleteFunc(w.places(), func(p place) bool { return w.Territories[p].Owner != who })
}

// homes returns the home territories that the seat still holds.
func (w *world) homes(who seat) []place {
	return slices.DeleteFunc(w.holdings(who), func(p place) bool { return w.Territories[p].Home != who })
}

func (w *world) holdsHome(who seat) bool { return len(w.homes(who)) > 0 }

// pieces returns all of a seat's units, with laden air units and their cargo counted apart.
func (w *world) pieces(who seat) force {
	all := force{}
	for _, t := range w.Territories {
		if t.Owner != who {
			continue
		}
		for u, n := range t.Force.plus(t.Cargo) {
			all[u.piece()] += n
		}
	}
	return all
}

func (w *world) aircraft(who seat) int { return w.pieces(who)[air] }

// airRoom returns how many more air units the seat, or the warlord of that territory, may own.
func (w *world) airRoom(who seat, at place) int {
	if who == warlord {
		return w.config.Warlords.AirLimit - w.Territories[at].aircraft()
	}
	return w.config.AirLimit - w.aircraft(who)
}

func (w *world) tech(who seat) int {
	if who == warlord {
		return w.config.Warlords.Tech
	}
	return w.Powers[who].Tech
}

func (w *world) isLastHome(p place) bool {
	t := w.Territories[p]
	return t.Home != nobody && t.Home == t.Owner && len(w.homes(t.Owner)) == 1
}

func (w *world) neighbours(p place) []place { return w.config.board.neighbours(w, p) }

// land returns the seat's territories that are not seas.
func (w *world) land(who seat) []place {
	return rules.Where(w.holdings(who), func(p place) bool { return !w.Territories[p].Sea })
}

// opposedFrom returns the land beside a territory that a warlord or another seat holds.
func (w *world) opposedFrom(p place, who seat) []place {
	return rules.Where(w.neighbours(p), func(beside place) bool {
		t := w.Territories[beside]
		return !t.Sea && t.Owner != who && t.Owner != nobody
	})
}
