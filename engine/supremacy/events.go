package supremacy

import "slices"

type leadRolled struct {
	Seat seat `json:"seat"`
}

func (e leadRolled) Apply(s *state) { s.FirstLead = e.Seat }

type turnBegan struct{}

func (turnBegan) Apply(s *state) {
	s.Turn++
	s.Votes = nil
	s.LastAttacks = s.Attacks
	s.Attacks = nil
}

type ordersFiled struct {
	Seat   seat     `json:"seat"`
	Orders []string `json:"orders"`
}

func (e ordersFiled) Apply(s *state) {
	if s.Orders == nil {
		s.Orders = map[seat][]string{}
	}
	s.Orders[e.Seat] = e.Orders
}

type tacticsChosen struct {
	Seat    seat    `json:"seat"`
	Tactics tactics `json:"tactics"`
}

func (e tacticsChosen) Apply(s *state) {
	if s.Tactics == nil {
		s.Tactics = map[seat]tactics{}
	}
	s.Tactics[e.Seat] = e.Tactics
}

type roundEnded struct{}

func (roundEnded) Apply(s *state) {
	s.Orders = nil
	s.Tactics = nil
	s.Incidents = nil
}

func (w *world) changePower(who seat, change func(*power)) {
	p := w.Powers[who]
	change(&p)
	w.Powers[who] = p
}

type stockChanged struct {
	Seat seat  `json:"seat"`
	By   stock `json:"by"`
}

func (e stockChanged) Apply(s *state) {
	s.changePower(e.Seat, func(p *power) { p.Stock = p.Stock.plus(e.By) })
}

type techChanged struct {
	Seat  seat `json:"seat"`
	Level int  `json:"level"`
}

func (e techChanged) Apply(s *state) { s.changePower(e.Seat, func(p *power) { p.Tech = e.Level }) }

type assetsDeclared struct {
	Seat  seat `json:"seat"`
	Worth int  `json:"worth"`
}

func (e assetsDeclared) Apply(s *state) {
	s.changePower(e.Seat, func(p *power) { p.Assets = e.Worth })
}

type eliminated struct {
	Seat seat `json:"seat"`
}

func (e eliminated) Apply(s *state) { s.changePower(e.Seat, func(p *power) { p.Out = true }) }

func (w *world) changeTerritory(at place, change func(*territory)) {
	t := w.Territories[at]
	change(&t)
	w.Territories[at] = t
}

type forceChanged struct {
	At place `json:"at"`
	By force `json:"by"`
}

func (e forceChanged) Apply(s *state) {
	s.changeTerritory(e.At, func(t *territory) { t.Force = t.Force.plus(e.By) })
}

type cargoChanged struct {
	At place `json:"at"`
	By force `json:"by"`
}

func (e cargoChanged) Apply(s *state) {
	s.changeTerritory(e.At, func(t *territory) { t.Cargo = t.Cargo.plus(e.By) })
}

type ownerChanged struct {
	At    place `json:"at"`
	Owner seat  `json:"owner"`
}

func (e ownerChanged) Apply(s *state) {
	s.changeTerritory(e.At, func(t *territory) { t.Owner = e.Owner })
}

// installationsChanged turns ruins into installations or, if negative, the reverse.
type installationsChanged struct {
	At place     `json:"at"`
	By buildings `json:"by"`
}

func (e installationsChanged) Apply(s *state) {
	s.changeTerritory(e.At, func(t *territory) {
		t.Installations = t.Installations.plus(e.By)
		t.Ruins = t.Ruins.minus(e.By)
	})
}

type territoryDeclared struct {
	At        place     `json:"at"`
	Territory territory `json:"territory"`
}

func (e territoryDeclared) Apply(s *state) { s.Territories[e.At] = e.Territory }

type incidentDeclared struct {
	Seat     seat     `json:"seat"`
	Incident incident `json:"incident"`
}

func (e incidentDeclared) Apply(s *state) { s.Incidents = append(slices.Clip(s.Incidents), e) }

// attacked is kept for the picture's arrows.
type attacked struct {
	Seat seat    `json:"seat"`
	Path []place `json:"path"`
}

func (e attacked) Apply(s *state) { s.Attacks = append(s.Attacks, e) }

type offerMade struct {
	Offer offer `json:"offer"`
}

func (e offerMade) Apply(s *state) { s.Offers = append(s.Offers, e.Offer) }

type offerClosed struct {
	Seller seat `json:"seller"`
	Buyer  seat `json:"buyer"`
}

func (e offerClosed) Apply(s *state) {
	s.Offers = slices.DeleteFunc(slices.Clone(s.Offers), func(o offer) bool {
		return o.Seller == e.Seller && o.Buyer == e.Buyer
	})
}

// claimChanged adds a claim, or replaces the one that has its number.
type claimChanged struct {
	Claim claim `json:"claim"`
}

func (e claimChanged) Apply(s *state) {
	s.Claims = slices.Clone(s.Claims)
	if i := slices.IndexFunc(s.Claims, func(c claim) bool { return c.Ref == e.Claim.Ref }); i >= 0 {
		s.Claims[i] = e.Claim
	} else {
		s.Claims = append(s.Claims, e.Claim)
	}
}

type claimsClosed struct{}

func (claimsClosed) Apply(s *state) { s.Claims = nil }

type voted struct {
	Seat seat `json:"seat"`
}

func (e voted) Apply(s *state) { s.Votes = append(s.Votes, e.Seat) }

type ended struct {
	Winners []seat `json:"winners"`
}

func (e ended) Apply(s *state) { s.Winners = e.Winners }
