package nthfleet

type turnBegan struct {
	Turn int `json:"turn"`
}

func (e turnBegan) Apply(s *state) {
	s.Turn = e.Turn
	s.Activation = 0
}

type dayBegan struct{}

func (dayBegan) Apply(s *state) {
	s.Effective = nil
	clear(s.Found)
}

type activationBegan struct {
	Activation int `json:"activation"`
}

func (e activationBegan) Apply(s *state) {
	s.Activation = e.Activation
	clear(s.Guards)
	clear(s.Requests)
	clear(s.Claims)
}

type closingBegan struct{}

func (closingBegan) Apply(s *state) {
	clear(s.Requests)
	clear(s.Claims)
}

type stationed struct {
	Site place `json:"site"`
	Zone place `json:"zone"`
}

func (e stationed) Apply(s *state) { s.Stations[e.Site] = e.Zone }

type found struct {
	Site place `json:"site"`
}

func (e found) Apply(s *state) { s.Found[e.Site] = true }

type provedEffective struct {
	Duty duty `json:"duty"`
}

func (e provedEffective) Apply(s *state) { s.Effective = append(s.Effective, e.Duty) }

type launched struct {
	Flights force `json:"flights"`
}

func (e launched) Apply(s *state) {
	s.Airborne = s.Airborne.plus(e.Flights...)
	for _, f := range e.Flights {
		s.Displays[f.Base].add(f.Type, unused, -f.Points)
	}
}

type landed struct {
	Flights force `json:"flights"`
}

func (e landed) Apply(s *state) {
	s.Airborne = s.Airborne.minus(e.Flights...)
	for _, f := range e.Flights {
		s.Displays[f.Base].add(f.Type, used, f.Points)
	}
}

type shotDown struct {
	Flights force  `json:"flights"`
	Combat  string `json:"combat,omitempty"` // if it is on record
}

func (e shotDown) Apply(s *state) {
	s.Airborne = s.Airborne.minus(e.Flights...)
	for _, f := range e.Flights {
		s.ShotDown[f.Side] += f.Points
	}
	if past := s.combatAt(e.Combat); past != nil {
		past.Killed = past.Killed.plus(e.Flights...)
	}
}

type fought struct {
	Combat pastCombat `json:"combat"`
}

func (e fought) Apply(s *state) { s.Combats = append(s.Combats, e.Combat) }

type disputed struct {
	Ref        string   `json:"ref"`
	Standing   standing `json:"standing"`
	Challenger seat     `json:"challenger,omitempty"`
}

func (e disputed) Apply(s *state) {
	if past := s.combatAt(e.Ref); past != nil {
		past.Standing = e.Standing
		past.Challenger = e.Challenger
	}
}

// restored gives back air points that were shot down.
type restored struct {
	Flights force `json:"flights,omitempty"`
	Track   track `json:"track"`
}

func (e restored) Apply(s *state) {
	for _, f := range e.Flights {
		s.ShotDown[f.Side] -= f.Points
		s.Displays[f.Base].add(f.Type, e.Track, f.Points)
	}
}

type logged struct {
	Name place `json:"name"`
	Ship ship  `json:"ship"`
}

func (e logged) Apply(s *state) { s.Logged[e.Name] = e.Ship }

type trackChanged struct {
	Base  place        `json:"base"`
	Type  aircraftType `json:"type"`
	Track track        `json:"track"`
	By    int          `json:"by"`
}

func (e trackChanged) Apply(s *state) { s.Displays[e.Base].add(e.Type, e.Track, e.By) }

type guarded struct {
	Base   place `json:"base"`
	Target place `json:"target"`
}

func (e guarded) Apply(s *state) { s.Guards[e.Base] = e.Target }

type scored struct {
	Side   seat  `json:"side"`
	Points int   `json:"points"`
	Target place `json:"target,omitempty"` // revision 1 does not record it
}

func (e scored) Apply(s *state) {
	s.Score[e.Side] += e.Points
	s.Raids = append(s.Raids, pastRaid{scored: e, Turn: s.Turn})
}

type requested struct {
	Side   seat        `json:"side"`
	Kind   requestKind `json:"wish"`
	Winner seat        `json:"winner,omitempty"`
}

func (e requested) Apply(s *state) {
	s.Requests[e.Kind] = append(s.Requests[e.Kind], e.Side)
	if e.Winner != "" {
		s.Claims[e.Side] = e.Winner
	}
}

type ended struct {
	Winner seat `json:"winner,omitempty"`
}

func (e ended) Apply(s *state) {
	s.Over = true
	s.Winner = e.Winner
}
