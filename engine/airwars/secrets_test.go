package airwars

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/report"
)

// disguise changes all that the seat may not know of the others: hands, readied
// cards, flight plans, intercept orders, and which hidden unit is which.
func disguise(s *state, from seat, r *rand.Rand) (undo func()) {
	units := s.Units
	staffs := s.Secrets
	s.Units = map[unitName]*status{}
	s.Secrets = maps.Clone(staffs)
	for name, u := range units {
		s.Units[name] = new(*u)
	}
	for _, who := range without(seats, from) {
		deck := s.unseen(who)
		r.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		hand := deck[:len(staffs[who].Hand)]
		s.Secrets[who] = &secrets{Hand: hand, Readied: map[cardName]square{}, Wait: waitOrder{Until: r.IntN(9)}}
		for _, name := range first(hand, r.IntN(2)) {
			s.Secrets[who].Readied[name] = ""
		}
		s.Secrets[who].Priorities = []priority{{At: squareAt(r.IntN(2), 0)}}
		tradePlaces(s, who, from, r)
		replot(s, who, r)
	}
	return func() {
		s.Units = units
		s.Secrets = staffs
	}
}

// tradePlaces deals hidden aircraft, decoys among them, anew; and likewise ground units.
func tradePlaces(s *state, who, from seat, r *rand.Rand) {
	all := s.force().of(who)
	hidden := all.where(func(u unit) bool {
		onRadar := from != "" && u.At != "" && s.radar(from).holds(u.At)
		inSight := u.Where == airborne && (onRadar || all.in(airborne).at(u.At).topFirst()[0].name == u.name)
		return u.At != "" && !u.Revealed && !inSight
	})
	for _, q := range all.in(airborne).squares() {
		s.Units[all.in(airborne).at(q).topFirst()[0].name].Layer = s.Layers + 1 // it stays on top
	}
	for _, alike := range []force{hidden.in(airborne, based), hidden.in(onGround)} {
		for i, j := range r.Perm(len(alike)) {
			*s.Units[alike[i].name] = alike[j].status
		}
	}
}

func replot(s *state, who seat, r *rand.Rand) {
	squares := s.config.grid.squares()
	for _, u := range s.force().of(who).in(airborne, based) {
		goal := squares[r.IntN(len(squares))]
		s.Units[u.name].Plan = &plan{Speed: u.Speed, Leaves: r.IntN(4), Route: []square{goal}, Attack: bomb, Home: true}
		s.Units[u.name].Intercept = &interceptOrder{Of: goal}
	}
}

// askedOnPublicGrounds runs the tasks that decide whether to ask, before and after
// all secrets are changed. Everybody sees who is asked, so it must be the same.
func askedOnPublicGrounds(s *state) error {
	tasks := []task{
		cardPick{Seat: intruder},
		cardPick{Seat: interceptor},
		stacking{Seat: intruder},
		stacking{Seat: interceptor},
	}
	for _, who := range seats {
		for _, q := range s.force().of(who).in(airborne).squares() {
			tasks = append(tasks, lossProbe{seat: who, at: q})
		}
	}
	if s.Phasing != "" {
		tasks = append(tasks, flying{}, antiAircraft{})
	}
	overhear := func() []string {
		e := &eavesdropper{state: s}
		for _, t := range tasks {
			t.Run(e)
		}
		return e.heard
	}
	before := overhear()
	staffs := s.Secrets
	defer disguise(s, "", rand.New(rand.NewPCG(uint64(s.Layers), uint64(s.Hour))))()
	for _, who := range seats {
		s.Secrets[who].Wait = staffs[who].Wait // a WAIT shows, as any standing order does
	}
	if after := overhear(); !slices.Equal(before, after) {
		return fmt.Errorf("a secret changed who is asked, from %q to %q", before, after)
	}
	return nil
}

// A lossProbe tells aloud whether the game would stop for a loss in a square.
type lossProbe struct {
	seat seat
	at   square
}

func (p lossProbe) Run(c ctx) {
	form := askLosses{At: p.at, Hits: hits{Aborts: 1}}.Form(c.State().view(p.seat))
	c.Announce(report.Line{Text: fmt.Sprint(p.at, " waived: ", form.Waived)})
}

// An eavesdropper notes what a task does in public. It lacks the means to change anything.
type eavesdropper struct {
	ctx
	state *state
	heard []string
}

func (e *eavesdropper) State() *state { return e.state }
func (e *eavesdropper) Then(...task)  {}

func (e *eavesdropper) Announce(l report.Line) {
	e.heard = append(e.heard, l.Text)
}

func (e *eavesdropper) Ask(asks ...ask) {
	for _, a := range asks {
		e.heard = append(e.heard, fmt.Sprintf("%s %T", a.Seat, a.Question))
	}
}
