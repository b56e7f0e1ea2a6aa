package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// A mail is one seat's orders, sorted by what they do.
type mail struct {
	answer                     []orders.Order // the ruleset's orders, and DEFAULT
	join, commit, reveal, luck *orders.Order
	standing, press            []orders.Order
	table                      []orders.Order // see tableVerbs
	free                       []orders.Order // the ruleset's, that may be sent at any time
}

// Sealable returns the orders that a commitment covers: the ruleset's, and DEFAULT.
func Sealable(list []orders.Order) []orders.Order {
	return slices.DeleteFunc(slices.Clone(list), func(o orders.Order) bool { return o.Common && o.Verb != "default" })
}

func (g *Game) sortMail(list []orders.Order) (m mail, problems []orders.Problem) {
	m.answer = Sealable(list)
	single := map[string]**orders.Order{"join": &m.join, "commit": &m.commit, "reveal": &m.reveal, "luck": &m.luck}
	for _, o := range list {
		slot := single[o.Verb]
		switch {
		case o.Fault != nil:
		case slot != nil && *slot != nil:
			problems = append(problems, o.Refuse("A mail may hold one %s. Remove the other.", strings.ToUpper(o.Verb)))
		case slot != nil:
			*slot = &o
		case o.Verb == "standing" && !o.Has("list"):
			m.standing = append(m.standing, o)
		case o.Verb == "press" && o.Has("seat") && !slices.Contains(g.Seats(), Seat(o.Word("seat"))):
			problems = append(problems, o.Refuse("There is no such seat. Choose from: %v.", g.Seats()))
		case o.Verb == "press":
			m.press = append(m.press, o)
		case slices.Contains(tableVerbs, o.Verb):
			m.table = append(m.table, o)
		case slices.ContainsFunc(g.ruleset.Forms, func(f orders.Form) bool { return f.Common && f.Verb() == o.Verb }):
			m.free = append(m.free, o)
		}
	}
	return m, problems
}

// Check returns all that is wrong with a mail from the seat, by line. It changes
// nothing, and looks at nothing that the seat may not know.
func (g *Game) Check(seat Seat, r orders.Reading) ([]orders.Problem, error) {
	m, problems := g.sortMail(r.Orders)
	if g.Over() && len(m.answer)+len(m.standing)+len(m.press)+len(m.table)+len(m.free) > 0 {
		return []orders.Problem{{
			Kind:  orders.NotAllowed,
			Cause: "The game is over and its ledger is closed. STATUS gets the last report.",
		}}, nil
	}
	problems = append(problems, r.Layout...)
	for _, o := range r.Orders {
		// Under REVEAL the commitment decides, and faulty orders are skipped later.
		if o.Fault != nil && (m.reveal == nil || o.Common) {
			problems = append(problems, *o.Fault)
		}
	}
	if _, joined := g.desk.Words[seat]; joined && m.join != nil {
		problems = append(problems, m.join.Refuse(
			"You have joined already, and only your first JOIN counts. There is no need to send it again."))
	}
	_, unfree := g.position.Anytime(seat, m.free)
	problems = slices.Concat(problems, g.checkStanding(m.standing), g.checkTable(seat, slices.Concat(m.table, m.free)), unfree, g.checkStrict(seat, m))
	more, err := g.checkAnswer(seat, m)
	problems = append(problems, more...)
	if err == nil && !orders.Refuses(problems) {
		more, err = g.checkAfterInterposed(seat, m)
		problems = append(problems, more...)
	}
	slices.SortStableFunc(problems, byLine)
	return problems, err
}

func (g *Game) checkAnswer(seat Seat, m mail) ([]orders.Problem, error) {
	var first orders.Order
	switch {
	case m.reveal != nil:
		first = *m.reveal
	case m.commit != nil:
		first = *m.commit
	case len(m.answer) > 0:
		first = m.answer[0]
	default:
		return nil, nil
	}
	if cause := g.outOfTurn(seat, m); cause != "" {
		return []orders.Problem{first.Refuse("%s", cause)}, nil
	}
	if m.reveal != nil || m.commit != nil {
		return nil, nil
	}
	q, err := g.pose(seat)
	if err != nil {
		return nil, err
	}
	sound := slices.DeleteFunc(slices.Clone(m.answer), func(o orders.Order) bool { return o.Fault != nil })
	_, problems := g.plan(q, sound)
	if len(sound) < len(m.answer) {
		// What is said of the whole answer may be cured by the faulty lines.
		problems = slices.DeleteFunc(problems, func(p orders.Problem) bool { return p.Line == 0 })
	}
	return problems, nil
}

// checkAfterInterposed tries an answer on a copy of the game in which the mail's orders that
// need no question have been carried out. If those want a die, it cannot tell, and finds nothing.
func (g *Game) checkAfterInterposed(seat Seat, m mail) ([]orders.Problem, error) {
	if len(m.free) == 0 || len(m.answer) == 0 || m.reveal != nil {
		return nil, nil
	}
	trial := *g
	trial.events = slices.Clip(g.events)
	if err := trial.rebuild(); err != nil {
		return nil, err
	}
	s := trial.begin(Input{}, Secrets{})
	s.desk.Interposed, _ = s.position.Anytime(seat, m.free)
	if err := s.workInterposed(); err != nil || s.Public.Roll != nil || s.desk.NeedsLuck {
		return nil, err
	}
	problems, err := trial.checkAnswer(seat, m)
	problems = slices.DeleteFunc(problems, func(p orders.Problem) bool { return !refuses(p) })
	for i := range problems {
		problems[i].Cause = fmt.Sprintf("This mail's %s counts first. %s", strings.ToUpper(m.free[0].Verb), problems[i].Cause)
	}
	return problems, err
}

// outOfTurn says why the open step cannot take this kind of answer, or returns "".
func (g *Game) outOfTurn(seat Seat, m mail) string {
	a, asked := g.desk.Asks[seat]
	switch phase := g.Phase(); {
	case slices.Contains(g.desk.Out, seat):
		return outOfGame
	case phase == Joining:
		return "Play starts once every seat has joined. Send JOIN now if you have not, and these orders when you are asked for them."
	case phase == Lucking:
		return "The next roll waits for LUCK, and nothing else can be answered until then."
	case g.afterHost(seat):
		return "The host plays, and must commit first. You will be asked then."
	case g.setup.binds(seat) && phase == Sealing && a.Commitment != "":
		return "In this game your commitment is for good, as the other side's LUCK will answer it."
	case !asked:
		return "You are not asked for anything now. Wait for the next report, or store an answer with STANDING."
	case m.commit != nil && phase == Answering:
		return "This step is not sealed, so there is nothing to hide. Send plain orders."
	case m.commit != nil && (m.reveal != nil || len(m.answer) > 0):
		return "Send COMMIT without the orders, or the host could read them. You will be asked to reveal them."
	case phase == Revealing && !a.unrevealed():
		return "Every seat has committed, so your orders are locked. Wait for the next report."
	case phase == Revealing && m.reveal == nil:
		return "Every seat has committed, so your commitment is locked. Send REVEAL with its salt and the orders that you sealed."
	case phase != Revealing && m.reveal != nil:
		return "You have not been asked to reveal. Nothing is opened until every seat has committed; wait for that mail."
	case m.reveal != nil && a.Commitment != g.commitment(seat, m.reveal.Word("salt"), orders.Texts(m.answer)):
		return fmt.Sprintf(
			"This salt and these orders do not give your commitment for step %d, %s. "+
				"Send exactly what you sealed; you may try again.",
			g.desk.Step, a.Commitment)
	}
	return ""
}

func (g *Game) commitment(seat Seat, salt string, normal []string) string {
	return orders.Commitment(g.setup.Game, g.desk.Step, string(seat), salt, normal)
}

// plan checks an answer to q, and returns the work that it sets.
func (g *Game) plan(q rules.Posed, answer []orders.Order) ([]rules.Job, []orders.Problem) {
	form := q.Form()
	if len(answer) == 1 && answer[0].Verb == "default" {
		jobs, problems := q.Plan(g.grammar.Parse(form.Default...))
		return jobs, slices.DeleteFunc(problems, func(p orders.Problem) bool { return p.Kind == orders.Slip })
	}
	topic := g.topic(form.Topic)
	var problems []orders.Problem
	var onTopic []orders.Order
	for _, o := range answer {
		switch {
		case o.Fault != nil:
			problems = append(problems, *o.Fault)
		case o.Verb == "default":
			problems = append(problems, o.Refuse(
				"DEFAULT stands for the whole answer. Send it alone, or only your own orders."))
		case !slices.Contains(topic.Verbs, o.Verb):
			problems = append(problems, o.Refuse("This order does not answer the open question, which takes %s.%s",
				verbList(topic.Verbs), g.standingHint(o)))
		default:
			onTopic = append(onTopic, o)
		}
	}
	if len(onTopic) == 0 {
		return nil, append(problems, orders.Problem{
			Kind:  orders.NotAllowed,
			Cause: "You are asked this: " + form.Prompt,
		})
	}
	jobs, more := q.Plan(onTopic)
	return jobs, append(problems, more...)
}
