package pbem

import (
	"maps"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
	"github.com/sortie/sortie/ledger"
	"github.com/sortie/sortie/pbem/internal/proof"
	"github.com/sortie/sortie/templates"
)

// describe fills a mail and its proof with the game as the seat knows it.
func (s *sitting) describe(m *templates.Mail, evidence *proof.Proof, to ledger.Seat, news bool) (err error) {
	seat := viewer(to.Name)
	m.Game = s.row.Name
	m.Seat = to.Name
	m.Step = s.row.Step
	m.Paused = s.row.Paused
	m.Observer = seat == ""
	m.HostPlays = string(s.game.Setup().HostPlays)
	m.Luck = s.game.Phase() == engine.Lucking
	m.Joining = s.game.Phase() == engine.Joining
	m.LuckWelcome = s.game.WelcomesLuck(seat)
	m.Due = s.due().In(zone(to))
	m.SharedDice = s.game.Setup().SharedDice
	if m.SharedDice {
		m.LastLink = s.game.Words(seat)
	}
	m.Page = s.game.Page(seat)
	m.Over = s.game.Over()
	m.Standing = s.game.Standing(seat)
	m.YourMove = slices.Contains(s.row.Waiting, m.Seat)
	m.Sealed = s.game.Phase() == engine.Sealing
	m.Waiting = slices.DeleteFunc(slices.Clone(s.row.Waiting), func(name string) bool { return name == m.Seat })
	m.Form, err = s.game.Form(seat)
	if err != nil {
		return err
	}
	if m.Over {
		evidence.Secret = s.row.Hidden
	}
	sealed := s.game.Commitments()
	if normal, salt := s.game.Held(seat); salt != "" {
		m.Held = &templates.Held{Orders: normal, Salt: salt}
		if slices.Equal(normal, m.Understood) {
			m.Held.Orders = nil
		}
	} else if s.game.Phase() == engine.Revealing && m.YourMove {
		m.Reveal = sealed[seat]
	}
	decisions := s.news
	switch m.Kind {
	case templates.Refusal, templates.Notice:
		if !news {
			return nil
		}
	case templates.Invitation:
		rs := s.game.Ruleset()
		m.Tables = append(m.Tables, s.game.Setup().Scenario.HouseTable())
		m.Terms = &templates.Terms{
			Ruleset:    rs.Title,
			Credit:     rs.Credit,
			Deadline:   s.row.Deadline,
			Grace:      s.row.Grace,
			Allowance:  s.row.Allowance,
			Anchor:     s.row.Anchor,
			SecretHash: evidence.SecretHash,
			Key:        evidence.Key,
		}
		if !m.Joining || m.Lines != nil { // a substitute's, which holds the whole story already
			return nil
		}
		fallthrough
	case templates.Report:
		decisions, err = s.reported()
	case templates.Receipt:
	}
	narrate(m, evidence, decisions)
	if len(decisions) > 0 {
		m.Revision = s.game.Revision()
	}
	for _, owner := range slices.Sorted(maps.Keys(sealed)) {
		m.Commitments = append(m.Commitments, templates.Quote{From: string(owner), Lines: []string{sealed[owner]}})
		evidence.Seals = append(evidence.Seals, engine.Opening{Step: m.Step, Seat: owner, Commitment: sealed[owner]})
	}
	return err
}

// narrate adds what the decisions tell the mail's seat.
func narrate(m *templates.Mail, evidence *proof.Proof, decisions []engine.Decision) {
	for _, d := range decisions {
		m.Lines = append(m.Lines, d.Lines(viewer(m.Seat))...)
		evidence.Seals = append(evidence.Seals, d.Public.Openings...)
		for _, o := range d.Public.Openings {
			if len(o.Orders) > 0 {
				m.Opened = append(m.Opened, templates.Quote{From: string(o.Seat), Lines: o.Orders})
			}
		}
		if r := d.Public.Roll; r != nil {
			roll := templates.Roll{N: r.N, Seed: r.Seed}
			for _, die := range r.Dice {
				roll.Dice = append(roll.Dice, templates.Die{Sides: die.Sides, Value: die.Value, For: die.For})
			}
			m.Rolls = append(m.Rolls, roll)
			evidence.Rolls = append(evidence.Rolls, proof.Roll{Roll: *r, Anchor: dice.Back(r.Link, r.N)})
		}
	}
}
