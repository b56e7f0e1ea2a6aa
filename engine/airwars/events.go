package airwars

import "slices"

// dayBegan clears away all that lasts a day.
type dayBegan struct {
	Day int `json:"day"`
}

func (e dayBegan) Apply(s *state) {
	s.Day = e.Day
	s.Hour = 0
	s.Phasing = ""
	for _, who := range seats {
		side := s.Sides[who]
		side.Today = nil
		side.Alarms = nil
		side.Trails = nil
		side.Objections = 0
		s.Secrets[who].Wait = waitOrder{}
		s.Secrets[who].Priorities = nil
	}
	for _, u := range s.Units {
		*u = status{Where: u.Where, At: u.At, Intercept: u.Intercept}
	}
}

type hourBegan struct {
	Hour int  `json:"hour"`
	Seat seat `json:"seat"`
}

func (e hourBegan) Apply(s *state) {
	s.Hour = e.Hour
	s.Phasing = e.Seat
	s.Sides[e.Seat].Trails = nil
}

type scored struct {
	Seat   seat `json:"seat"`
	Points int  `json:"points"`
}

func (e scored) Apply(s *state) { s.Sides[e.Seat].Points += e.Points }

type ended struct {
	Winner seat `json:"winner"`
}

func (e ended) Apply(s *state) { s.Winner = e.Winner }

type picked struct {
	Seat seat     `json:"seat"`
	Card cardName `json:"card"`
}

func (e picked) Apply(s *state) {
	own := s.Secrets[e.Seat]
	own.Hand = append(own.Hand, e.Card)
	slices.Sort(own.Hand)
}

type readied struct {
	Seat seat     `json:"seat"`
	Card cardName `json:"card"`
	At   square   `json:"at,omitempty"`
}

func (e readied) Apply(s *state) { s.Secrets[e.Seat].Readied[e.Card] = e.At }

type kept struct {
	Seat seat     `json:"seat"`
	Card cardName `json:"card"`
}

func (e kept) Apply(s *state) { delete(s.Secrets[e.Seat].Readied, e.Card) }

// shown is a card leaving a hand, face up.
type shown struct {
	Seat    seat     `json:"seat"`
	Card    cardName `json:"card"`
	Returns bool     `json:"returns,omitempty"` // to the deck
}

func (e shown) Apply(s *state) {
	own := s.Secrets[e.Seat]
	side := s.Sides[e.Seat]
	own.Hand = without(own.Hand, e.Card)
	delete(own.Readied, e.Card)
	if e.Returns {
		side.ToReshuffle = append(side.ToReshuffle, e.Card)
	} else {
		side.Spent = append(side.Spent, e.Card)
	}
}

type tookEffect struct {
	Seat      seat     `json:"seat"`
	Card      cardName `json:"card"`
	Permanent bool     `json:"permanent,omitempty"`
}

func (e tookEffect) Apply(s *state) {
	if side := s.Sides[e.Seat]; e.Permanent {
		side.Permanent = append(side.Permanent, e.Card)
	} else {
		side.Today = append(side.Today, e.Card)
	}
}

type reshuffled struct {
	Seat seat `json:"seat"`
}

func (e reshuffled) Apply(s *state) { s.Sides[e.Seat].ToReshuffle = nil }

type placed struct {
	Unit  unitName    `json:"unit"`
	Where whereabouts `json:"where"`
	At    square      `json:"at"`
}

func (e placed) Apply(s *state) {
	s.Units[e.Unit].Where = e.Where
	s.Units[e.Unit].At = e.At
}

type boxed struct {
	Units []unitName  `json:"units"`
	Box   whereabouts `json:"box"`
}

func (e boxed) Apply(s *state) {
	s.change(e.Units, func(u *status) { *u = status{Where: e.Box, Intercept: u.Intercept} })
	if e.Box == damaged {
		for _, u := range s.force().named(e.Units...) {
			s.Sides[u.side].Lost = append(s.Sides[u.side].Lost, u.name)
		}
	}
}

type revealed struct {
	Units []unitName `json:"units"`
}

func (e revealed) Apply(s *state) { s.change(e.Units, func(u *status) { u.Revealed = true }) }

type planned struct {
	Units []unitName `json:"units"`
	Plan  *plan      `json:"plan"`
}

func (e planned) Apply(s *state) { s.change(e.Units, func(u *status) { u.Plan = e.Plan }) }

type interceptSet struct {
	Units     []unitName      `json:"units"`
	Intercept *interceptOrder `json:"guard"`
}

func (e interceptSet) Apply(s *state) {
	s.change(e.Units, func(u *status) { u.Intercept = e.Intercept })
}

// stacked puts units above all others, the first on top.
type stacked struct {
	Units []unitName `json:"units"`
}

func (e stacked) Apply(s *state) {
	s.Layers += len(e.Units)
	for i, name := range e.Units {
		s.Units[name].Layer = s.Layers - i
	}
}

type tookOff struct {
	Units []unitName `json:"units"`
}

func (e tookOff) Apply(s *state) {
	s.change(e.Units, func(u *status) {
		u.Where = airborne
		u.TookOff = s.Hour
		u.From = u.At
	})
}

type flew struct {
	Seat  seat       `json:"seat"`
	Units []unitName `json:"units"`
	Path  []square   `json:"path"` // from the square that they leave
}

func (e flew) Apply(s *state) {
	s.change(e.Units, func(u *status) { u.At = u.At.end(e.Path) })
	s.Sides[e.Seat].Trails = append(s.Sides[e.Seat].Trails, e.Path)
}

type landed struct {
	Units []unitName `json:"units"`
}

func (e landed) Apply(s *state) {
	s.change(e.Units, func(u *status) {
		u.Where = based
		u.Plan = nil
	})
}

// dropped is bombers using up the day's bombs.
type dropped struct {
	Units []unitName `json:"units"`
}

func (e dropped) Apply(s *state) { s.change(e.Units, func(u *status) { u.Dropped = true }) }

type bombed struct {
	Installation installationName `json:"installation"`
}

func (e bombed) Apply(s *state) { s.Bombed = append(s.Bombed, e.Installation) }

type waitSet struct {
	Seat seat      `json:"seat"`
	Wait waitOrder `json:"pause"`
}

func (e waitSet) Apply(s *state) { s.Secrets[e.Seat].Wait = e.Wait }

type prioritiesSet struct {
	Seat       seat       `json:"seat"`
	Priorities []priority `json:"priorities,omitempty"`
}

func (e prioritiesSet) Apply(s *state) { s.Secrets[e.Seat].Priorities = e.Priorities }

type alarmsChanged struct {
	Seat   seat    `json:"seat"`
	Alarms []alarm `json:"alarms"`
}

func (e alarmsChanged) Apply(s *state) { s.Sides[e.Seat].Alarms = e.Alarms }

func (s *state) change(names []unitName, apply func(*status)) {
	for _, name := range names {
		apply(s.Units[name])
	}
}
