package tabletop

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// This file is the move: who has it, and how DONE and ASK hand it on.

// mostQuestions is how many ASKs may wait for their answers at once.
const mostQuestions = 8

// A question is an ASK.
type question struct {
	From seat   `json:"from"`
	To   seat   `json:"to"`
	Text string `json:"text"`
}

// openQuestion returns the ASK that is to be answered next.
func (s *state) openQuestion() (question, bool) {
	if len(s.Questions) == 0 {
		return question{}, false
	}
	return s.Questions[len(s.Questions)-1], true
}

// holder returns the seat that has the move now.
func (s *state) holder() seat {
	if q, open := s.openQuestion(); open {
		return q.To
	}
	return s.Mover
}

// after returns the next seat in the order of play that is still in the game.
func (s *state) after(who seat) seat {
	i := slices.Index(s.Seats, who)
	return without(slices.Concat(s.Seats[i+1:], s.Seats[:i+1]), s.Out...)[0]
}

type passed struct {
	To seat `json:"to"`
}

func (e passed) Apply(s *state) {
	s.Mover = e.To
	s.Moves++
	s.CameBack = false
}

type asked question

func (e asked) Apply(s *state) {
	s.Questions = append(s.Questions, question(e))
	s.CameBack = false
}

type answered struct{}

func (answered) Apply(s *state) {
	s.Questions = s.Questions[:len(s.Questions)-1]
	s.CameBack = true
}

// left notes that a seat has resigned or been put out.
type left struct {
	Seat seat `json:"seat"`
}

func (e left) Apply(s *state) { s.Out = append(s.Out, e.Seat) }

func noteWhoLeft(c ctx) {
	s := c.State()
	for _, who := range without(s.Seats, slices.Concat(c.Playing(), s.Out)...) {
		c.Emit(left{Seat: who})
	}
}

// playOn is the whole sequence of play: a sealed round if one is called, and otherwise the move.
type playOn struct{}

func (playOn) Run(c ctx) {
	s := c.State()
	noteWhoLeft(c)
	switch {
	case s.Round != nil:
		beginRound(c)
	case slices.Contains(s.Out, s.holder()):
		c.Then(finish{})
	default:
		c.Ask(rules.Ask[state, view]{Seat: s.holder(), Question: askMove{}})
	}
	c.Then(playOn{})
}

// finish is DONE.
type finish struct {
	To seat `json:"to,omitempty"`
}

func (t finish) Run(c ctx) {
	s := c.State()
	noteWhoLeft(c)
	if q, open := s.openQuestion(); open {
		c.Emit(answered{})
		c.Announce(prose.Line("%s hands the move back to %s.", title(q.To), q.From))
		return
	}
	from := s.Mover
	to := t.To
	if !slices.Contains(c.Playing(), to) {
		to = s.after(from)
	}
	c.Emit(passed{To: to})
	c.Announce(prose.Line("%s passes the move to %s.", title(from), to))
}

// put is ASK.
type put question

func (t put) Run(c ctx) {
	c.Emit(asked(t))
	c.Announce(report.Line{Text: fmt.Sprintf("%s asks %s:", title(t.From), t.To), Quote: t.Text})
}

// askMove waits for the seat that has the move, whether in its own right or for an answer.
type askMove struct{}

const howToWrite = "Write as you please: it goes to the others, with each order's result in its place. " +
	"An order is a line that starts with its verb in capitals, such as ROLL, DRAW or PLAY."

func (askMove) Form(v view) rules.Form {
	form := rules.Form{
		Facts:     map[string]int{"turn": v.Turn},
		Again:     v.CameBack,
		Withdrawn: v.Round != nil,
	}
	form.Examples = []string{"DONE"}
	if q, open := v.openQuestion(); open {
		form.Topic = "answer"
		form.Prompt = fmt.Sprintf("%s asks you: \"%s\"", title(q.From), q.Text)
		form.Choices = []string{
			howToWrite,
			fmt.Sprintf("End your answer with DONE, and the move goes back to %s.", q.From),
		}
		form.Default = []string{"done"}
		return form
	}
	next := v.after(v.seat)
	form.Topic = "move"
	form.Prompt = "You have the move, and keep it until you send DONE."
	form.Choices = []string{
		howToWrite,
		fmt.Sprintf(`DONE passes the move to %s. ASK %[1]s "Do you intercept?" hands it over for an answer.`, next),
	}
	return form
}

func (askMove) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	if len(list) == 0 { // the deadline has passed
		return nil, nil
	}
	if len(list) > 1 {
		return nil, []orders.Problem{list[1].Refuse(
			"A mail hands the move on once. Keep one DONE or one ASK: after an ASK, the move comes back to you.")}
	}
	o := list[0]
	if refusal := v.whyNotHandOn(o); refusal != "" {
		return nil, []orders.Problem{o.Refuse("%s", refusal)}
	}
	to := seat(o.Word("seat"))
	if o.Verb == "ask" {
		return []task{put{From: v.seat, To: to, Text: labelOf(o)}}, nil
	}
	return []task{finish{To: to}}, nil
}

func (v view) whyNotHandOn(o orders.Order) string {
	to := seat(o.Word("seat"))
	q, answering := v.openQuestion()
	switch {
	case to == v.seat:
		return "That is your own seat. Name another: you keep the move until you hand it on."
	case o.Verb == "ask" && len(v.Questions) == mostQuestions:
		return fmt.Sprintf("%d questions wait for their answers already. Answer this one with DONE.", mostQuestions)
	case o.Verb == "done" && answering && to != "" && to != q.From:
		return fmt.Sprintf("You were asked by %s, so the move goes back there. Send DONE alone, or ASK %s.", q.From, to)
	}
	return whyNotSeats(o, v.others())
}

// others returns the other seats that are still in the game.
func (v view) others() []seat { return without(without(v.Seats, v.Out...), v.seat) }

func (askMove) Choices(v view, draft []orders.Order) []choice.Choice {
	if len(draft) > 0 {
		return nil
	}
	others := choice.OneOf("seat", v.others()...)
	choices := []choice.Choice{{choice.Words("done")}}
	if len(v.Questions) == 0 {
		choices = append(choices, choice.Choice{choice.Words("done to"), others})
	}
	if len(v.Questions) < mostQuestions {
		choices = append(choices, choice.Choice{choice.Words("ask"), others, choice.Any("text", `"Do you intercept?"`)})
	}
	return choices
}

func (askMove) Bot(v view, r *rand.Rand) []string { return v.botMove(r) }
