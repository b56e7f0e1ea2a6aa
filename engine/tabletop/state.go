package tabletop

import (
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/internal/values"
	"github.com/sortie/sortie/orders"
)

type state struct {
	Seats []seat // in the order of play
	Out   []seat

	Mover     seat       // whose move it is, unless it has asked a question
	Questions []question // those not yet answered, with the latest last
	CameBack  bool       // the latest thing to happen to the move was an answer
	Moves     int        // how often the move has been passed on
	Turn      int
	Label     string
	Round     *round // the sealed round that has been called, if any

	Votes  map[seat]vote
	Agreed *vote

	Cards    []card // all that have been made; which deck has which is public
	Decks    map[string]deck
	Dice     map[string][]string // the faces of each named die
	Tables   map[string]table
	Counters map[string]int

	Files  []rules.File
	Limits fileLimits
}

// A config is a scenario's values.
type config struct {
	Seats      []seat   `json:"seats"`
	Order      []seat   `json:"order"` // of play, if not that of Seats
	First      seat     `json:"first"`
	Setup      []string `json:"setup"` // orders that make decks, dice, tables and counters
	FileMB     int      `json:"file-mb"`
	AllFilesMB int      `json:"all-files-mb"`
}

// notSeats are words that orders use where a seat could stand.
var notSeats = []seat{"all", "and", "cancel", "none"}

func setUp(set values.Set, _ rules.Revision) (*state, task, error) {
	var c config
	faults := values.Decode(set, &c)
	sorted := slices.Sorted(slices.Values(c.Seats))
	distinct := len(slices.Compact(slices.Clone(sorted)))
	if distinct < 2 || distinct > 8 || distinct != len(c.Seats) {
		faults.Add("seats", "name 2 to 8 different seats")
		return nil, nil, faults.Err()
	}
	if i := slices.IndexFunc(c.Seats, func(who seat) bool { return slices.Contains(notSeats, who) }); i >= 0 {
		faults.Add("seats", "orders use the word %q; give that seat another name", c.Seats[i])
	}
	if c.Order == nil {
		c.Order = c.Seats
	}
	if !slices.Equal(slices.Sorted(slices.Values(c.Order)), sorted) {
		faults.Add("order", "name each of the seats once: %v", c.Seats)
		return nil, nil, faults.Err()
	}
	if c.First == "" {
		c.First = c.Order[0]
	}
	if !slices.Contains(c.Seats, c.First) {
		faults.Add("first", "name one of the seats: %v", c.Seats)
	}
	if c.FileMB < 0 || c.AllFilesMB < 0 {
		faults.Add("file-mb", "this and all-files-mb must be 0 or more")
	}

	s := &state{
		Seats:    c.Order,
		Mover:    c.First,
		Turn:     1,
		Votes:    map[seat]vote{},
		Decks:    map[string]deck{},
		Dice:     map[string][]string{},
		Tables:   map[string]table{},
		Counters: map[string]int{},
		Limits:   fileLimits{OneMB: c.FileMB, AllMB: c.AllFilesMB},
	}
	for _, text := range c.Setup {
		if refusal := s.prepare(text); refusal != "" {
			faults.Add("setup", "%.40s: %s", text, refusal)
		}
	}
	return s, playOn{}, faults.Err()
}

// prepare carries out one of a scenario's orders.
func (s *state) prepare(text string) (refusal string) {
	normal, err := orders.Normalize(text)
	if err != nil {
		return err.Error()
	}
	for _, o := range grammar().Parse(normal...) {
		if !slices.Contains([]string{"deck", "die", "table", "counter"}, o.Verb) {
			return "A scenario can hold only DECK, DIE, TABLE and COUNTER."
		}
		if o.Fault != nil {
			return o.Fault.Cause
		}
		if refusal := (actor{stage: &rehearsal{state: s}}).do(o); refusal != "" {
			return refusal
		}
	}
	return ""
}

// A view is the table as one seat knows it: a state in which each card that it cannot see is [unseen].
type view struct {
	*state
	seat  seat
	lists map[string][]cardID // all the cards of each deck, wherever they are
}

func (s *state) view(viewer seat) view {
	known := &state{
		Seats:     s.Seats,
		Out:       s.Out,
		Mover:     s.Mover,
		Questions: s.Questions,
		CameBack:  s.CameBack,
		Moves:     s.Moves,
		Turn:      s.Turn,
		Label:     s.Label,
		Round:     s.Round,
		Votes:     maps.Clone(s.Votes),
		Agreed:    s.Agreed,
		Cards:     slices.Clip(s.Cards),
		Decks:     map[string]deck{},
		Dice:      maps.Clone(s.Dice),
		Tables:    maps.Clone(s.Tables),
		Counters:  maps.Clone(s.Counters),
		Files:     slices.Clip(s.Files),
		Limits:    s.Limits,
	}
	lists := map[string][]cardID{}
	for name, d := range s.Decks {
		known.Decks[name] = d.seenBy(viewer)
		lists[name] = d.all()
	}
	return view{state: known, seat: viewer, lists: lists}
}
