package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// A past is the game as a step opened.
type past struct {
	desk   json.RawMessage
	events []rules.Item
}

func (g *Game) remember(r Record) {
	if r.Opens > 0 {
		g.pasts[r.Opens] = past{desk: r.Desk, events: slices.Clip(g.events)}
	}
}

// deskAt returns the desk of a step that the game can be rewound to.
func (g *Game) deskAt(step int) (d desk, err error) {
	p, ok := g.pasts[step]
	if !ok || step == g.desk.Step {
		return d, fmt.Errorf("the game has had no step %d before this one, which is %d", step, g.desk.Step)
	}
	err = json.Unmarshal(p.desk, &d)
	if err == nil && len(d.Words) < len(g.Seats()) {
		err = fmt.Errorf("step %d only asked the seats to join; name a later one", step)
	}
	return d, err
}

// callRewind rewinds at once if nobody has learnt anything from a die or an opening
// since, and otherwise asks for every seat's consent. A strict game always asks.
func (s *session) callRewind(step int) error {
	then, err := s.deskAt(step)
	if err != nil {
		return err
	}
	if then.Disclosures == s.desk.Disclosures && !s.setup.Strict() {
		return s.rewind(step)
	}
	s.desk.Rewind = &consent{Step: step, Disclosures: s.desk.Disclosures}
	s.Announce(report.Line{
		Text: "That would take back what the seats have seen, " +
			"so it is done only if each sends this before the next roll or opening:",
		Quote: fmt.Sprint("REWIND ", step),
	})
	return nil
}

// A consent is a rewind that waits for the seats.
type consent struct {
	Step        int    `json:"step"`
	Disclosures int    `json:"disclosures"`
	Ayes        []Seat `json:"ayes,omitempty"`
}

// lapseRewind keeps the last seat to consent from waiting to see how the dice fall.
func (s *session) lapseRewind() {
	if c := s.desk.Rewind; c != nil && (c.Disclosures != s.desk.Disclosures || s.Public.Luck != nil) {
		s.say("Play has gone on, so the call for a rewind to step %d lapses.", c.Step)
		s.desk.Rewind = nil
	}
}

// AwaitsConsent reports whether a rewind waits for the seat, and to which step it goes.
func (g *Game) AwaitsConsent(seat Seat) (step int, ok bool) {
	if c := g.desk.Rewind; c != nil && slices.Contains(g.playing(), seat) && !slices.Contains(c.Ayes, seat) {
		return c.Step, true
	}
	return 0, false
}

func (s *session) consent(seat Seat) error {
	step, ok := s.AwaitsConsent(seat)
	if !ok {
		return nil // the mail said it twice
	}
	s.desk.Rewind.Ayes = append(s.desk.Rewind.Ayes, seat)
	s.say("The seat %s consents to the rewind to step %d.", seat, step)
	if slices.ContainsFunc(s.playing(), func(other Seat) bool { return !slices.Contains(s.desk.Rewind.Ayes, other) }) {
		return nil
	}
	return s.rewind(step)
}

// rewind puts the position and its questions back. The dice go on from where they
// are, so none is rolled twice, and amendments and resignations stand.
func (s *session) rewind(step int) error {
	then, err := s.deskAt(step)
	if err != nil {
		return err
	}
	d := &s.desk
	d.Asks = then.Asks
	d.Agenda = then.Agenda
	d.Standing = then.Standing
	d.Auto = then.Auto
	d.NeedsLuck = false
	d.Lucky = nil
	d.Interposed = nil
	d.Rewind = nil
	d.Proposals = nil
	back := func(seat Seat) bool { return slices.Contains(d.Retired, seat) && !slices.Contains(then.Retired, seat) }
	d.Out = slices.DeleteFunc(d.Out, back)
	d.Retired = then.Retired
	s.askAgain()
	s.say("The game is rewound to step %d. All play since is void, and standing orders are as they were then.", step)
	d.Lines.skipUsed()
	s.events = s.pasts[step].events
	s.Record.Events = nil
	s.Record.Rewound = step
	return s.rebuild()
}

// A lineCount numbers narration within a turn. No number is given twice.
type lineCount struct {
	Turn    int `json:"turn"`
	N       int `json:"n"`
	Highest int `json:"highest"` // in any turn
	// After a rewind, the turns up to Replayed are numbered from Base.
	Replayed int `json:"replayed,omitempty"`
	Base     int `json:"base,omitempty"`
}

func (c *lineCount) next(turn int) string {
	if turn != c.Turn {
		c.Turn = turn
		c.N = 0
		if turn <= c.Replayed {
			c.N = c.Base
		}
	}
	c.N++
	c.Highest = max(c.Highest, c.N)
	return fmt.Sprintf("%d.%d", c.Turn, c.N)
}

func (c *lineCount) skipUsed() {
	c.Replayed = max(c.Replayed, c.Turn)
	c.Base = (c.Highest/100 + 1) * 100
	c.N = c.Base
}
