package pbem

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/ledger/chain"
	"github.com/sortie/sortie/pbem/history"
	"github.com/sortie/sortie/pbem/internal/record"
)

// A sitting is one game during one transaction.
type sitting struct {
	*Host
	tx      *ledger.Tx
	at      time.Time
	arrived time.Time // of the mail being answered

	row      ledger.Game
	seats    []ledger.Seat
	game     *engine.Game
	phase    engine.Phase // as it was found
	last     chain.Entry
	news     []engine.Decision // made in this sitting
	newcomer string            // the seat, if any, that a substitute has just taken
	ending   *farewell
}

// sit rebuilds a game from its entries.
func (h *Host) sit(tx *ledger.Tx, name string) (s *sitting, err error) {
	s = &sitting{Host: h, tx: tx, at: h.now()}
	s.row, err = tx.Game(name)
	if errors.Is(err, ledger.ErrNotFound) {
		return nil, fmt.Errorf("the game %q was %w", name, err)
	} else if err != nil {
		return nil, err
	}
	s.seats, err = tx.Seats(name)
	if err != nil {
		return nil, err
	}
	entries, err := tx.RefereeEntries(name)
	if err != nil {
		return nil, err
	}
	var key string
	s.game, key, err = history.Resume(h.Rulesets, entries)
	if err != nil {
		return nil, err
	}
	if key != h.Keys.Public {
		return nil, fmt.Errorf("%w: the game %s was made with other keys; put its keys.toml back",
			ledger.ErrStore, name)
	}
	s.last, s.phase = entries[len(entries)-1], s.game.Phase()
	return s, nil
}

func (s *sitting) seat(name string) *ledger.Seat {
	return &s.seats[slices.IndexFunc(s.seats, func(seat ledger.Seat) bool { return seat.Name == name })]
}

// newAnchor starts a new dice chain, and returns the input that announces it.
func (s *sitting) newAnchor(lost int) engine.Input {
	s.row.LastLink, s.row.Links = s.random(32), cmp.Or(s.Links, defaultLinks)
	s.row.Anchor = s.link(0)
	return engine.Input{Kind: engine.Anchor, Anchor: s.row.Anchor, Lost: lost}
}

func (s *sitting) link(n int) string {
	return dice.Chain{Last: s.row.LastLink, Length: s.row.Links}.Link(n)
}

// play decides an input, and plays on.
func (s *sitting) play(in engine.Input, r *reply) error {
	if err := s.decide(in); err != nil {
		return err
	}
	return s.playOn(r)
}

// playOn decides all that follows unasked, then tells the seats. The reply, if
// any, is to the mail that began the sitting.
func (s *sitting) playOn(r *reply) error {
	in, more, err := s.nextInput()
	if err != nil {
		return err
	}
	if more {
		return s.play(in, r)
	}
	return s.publish(r)
}

// publish stores where the game now stands, and tells the seats.
func (s *sitting) publish(r *reply) error {
	// A seat is asked anew when a step opens, when it wants another kind of answer, or once the host has committed.
	moved := s.game.Step() != s.row.Step
	asked := s.game.Phase() != s.phase
	for _, seat := range s.game.Waiting() {
		asked = asked || !slices.Contains(s.row.Waiting, string(seat))
	}
	if moved {
		s.row.ReportFrom = s.row.ReportUntil + 1
		s.row.ReportUntil = s.last.Seq
	}
	if moved || asked {
		s.startClock()
	}
	if err := s.save(); err != nil {
		return err
	}
	return s.tell(r, moved, asked)
}

// nextInput returns the input that needs no mail: a new chain, or a bot's orders.
func (s *sitting) nextInput() (in engine.Input, ok bool, err error) {
	if !s.game.Over() && s.game.NextRoll() > s.row.Links {
		return s.newAnchor(0), true, nil
	}
	for _, seat := range s.game.Seats() {
		if s.game.Over() || s.seat(string(seat)).Address != "" {
			continue
		}
		if step, ok := s.game.AwaitsConsent(seat); ok {
			return engine.Input{
				Kind:   engine.Orders,
				Seat:   seat,
				Orders: []string{fmt.Sprint("rewind ", step)},
			}, true, nil
		}
		if slices.Contains(s.game.Waiting(), seat) {
			normal, err := s.game.Bot(seat, rand.New(rand.NewChaCha8(sha256.Sum256([]byte(s.random(32))))))
			return engine.Input{Kind: engine.Orders, Seat: seat, Orders: normal}, true, err
		}
	}
	return in, false, nil
}

func (s *sitting) decide(in engine.Input) error {
	in.Entropy = s.random(16)
	// What follows unasked in a new step has met no deadline.
	if due := s.due(); !due.IsZero() && s.game.Step() == s.row.Step {
		in.Due = stamp(due)
		in.Expires = stamp(due.Add(s.row.Grace))
	}
	d, err := s.game.Decide(in, engine.Secrets{Link: s.link(s.game.NextRoll()), Hidden: s.row.Hidden})
	if err != nil {
		return err
	}
	kind := chain.Input
	charter := (*record.Charter)(nil)
	if s.last.Seq == 0 {
		kind = chain.Game
		charter = &record.Charter{
			Format: record.Format,
			Key:    s.Keys.Public,
			Seats:  s.game.Seats(),
			Setup:  s.game.Setup(),
		}
	}
	bodies, err := record.Bodies(d, charter)
	if err != nil {
		return err
	}
	for _, body := range bodies {
		s.last = s.last.Next(s.at, kind, body.Audience, s.random(16), body.Text)
		if err := s.tx.Append(s.last); err != nil {
			return err
		}
	}
	s.news = append(s.news, d)
	return nil
}

// save signs the new head and brings the index up to date.
func (s *sitting) save() (err error) {
	s.row.Head, err = s.last.SignHead(s.Keys.Private)
	if err != nil {
		return err
	}
	now := s.news[len(s.news)-1].Public
	s.row.Step = now.Step
	s.row.Turn = now.Turn
	s.row.Waiting = names(now.Waiting)
	if o := now.Outcome; o != nil {
		s.row.Over = true
		s.row.Winners = names(o.Winners)
		s.row.Void = o.Void
	}
	return put(s.tx, s.row)
}

func names(seats []engine.Seat) (list []string) {
	for _, seat := range seats {
		list = append(list, string(seat))
	}
	return list
}

// reported returns the decisions that the current report tells of.
func (s *sitting) reported() (decisions []engine.Decision, err error) {
	entries, err := s.tx.Entries(s.row.Name, s.row.ReportFrom)
	if err != nil {
		return nil, err
	}
	for group := range slices.Chunk(entries, len(s.game.Seats())+2) {
		d, err := record.ReadDecision(group)
		if err != nil {
			return nil, err
		}
		decisions = append(decisions, d)
	}
	return decisions, nil
}
