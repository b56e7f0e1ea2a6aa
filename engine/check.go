package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// Check returns all that is wrong with a mail from the seat, by line. It changes
// nothing, and looks at nothing that the seat may not know.
func (g *Game) Check(seat Seat, r orders.Reading) ([]orders.Problem, error) {
	mail, problems := g.sortOrders(r.Orders)
	if g.Over() && mail.wouldGoOnRecord() {
		return []orders.Problem{{
			Kind:  orders.NotAllowed,
			Cause: "The game is over and its ledger is closed. STATUS gets the last report.",
		}}, nil
	}
	problems = append(problems, r.Layout...)
	for _, o := range r.Orders {
		// Revealed orders are judged by their commitment. The faulty ones are skipped later.
		revealed := mail.reveal != nil && !o.Common
		if o.Fault != nil && !revealed {
			problems = append(problems, *o.Fault)
		}
	}

	c := checker{game: g, seat: seat, mail: mail}
	problems = append(problems, c.join()...)
	problems = append(problems, c.standing()...)
	problems = append(problems, c.inPerson()...)
	problems = append(problems, c.wishes()...)
	problems = append(problems, c.inquiries()...)
	problems = append(problems, c.withoutQuestion()...)
	problems = append(problems, c.ownRound()...)
	problems = append(problems, c.strictDice()...)
	more, err := c.answer()
	problems = append(problems, more...)
	if err == nil && !orders.Refuses(problems) {
		more, err = c.answerAfterInterposed()
		problems = append(problems, more...)
	}
	slices.SortStableFunc(problems, func(a, b orders.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return problems, err
}

// A checker checks one mail from one seat. Each method checks one kind of order.
type checker struct {
	game *Game
	seat Seat
	mail sortedOrders
}

const outOfGame = "You are out of the game, and can only watch and write."

func (c checker) join() []orders.Problem {
	if c.mail.join == nil || !c.game.state.hasJoined(c.seat) {
		return nil
	}
	return []orders.Problem{c.mail.join.Refuse(
		"You have joined already, and only your first JOIN counts. There is no need to send it again.")}
}

func (c checker) standing() []orders.Problem {
	var problems []orders.Problem
	for _, o := range c.mail.standing {
		if !o.Has("order") {
			continue
		}
		topic := c.game.topic(o.Word("topic"))
		verb := c.game.grammar.Parse(o.Word("order"))[0].Verb
		if verb != "default" && !slices.Contains(topic.Verbs, verb) {
			problems = append(problems, o.Refuse(
				"The topic %s is answered with %s or DEFAULT. Change the topic or the order.",
				topic.Name, verbList(topic.Verbs)))
		}
		problems = append(problems, unknownFact(o, topic)...)
	}
	return problems
}

// unknownFact refuses a standing order or a wish whose condition the topic cannot test.
func unknownFact(o orders.Order, topic rules.Topic) []orders.Problem {
	if !o.Has("fact") || slices.Contains(topic.Facts, o.Word("fact")) {
		return nil
	}
	return []orders.Problem{o.Refuse("The topic %s has no fact %s. Choose from: %s.",
		topic.Name, o.Word("fact"), strings.Join(topic.Facts, ", "))}
}

// withoutQuestion checks the orders that may be sent at any time.
func (c checker) withoutQuestion() []orders.Problem {
	var problems []orders.Problem
	for _, o := range slices.Concat(c.mail.outsideRules, withoutTalk(c.mail.anytime)) {
		if cause := c.whyNotNow(o); cause != "" {
			problems = append(problems, o.Refuse("%s", cause))
		}
	}
	if len(problems) > 1 && c.game.Phase() == Joining {
		problems = []orders.Problem{{Kind: orders.NotAllowed, Cause: problems[0].Cause}} // it is the same for all
	}
	_, ofRuleset := c.game.position.Anytime(c.seat, c.mail.anytime)
	return append(problems, ofRuleset...)
}

// mostOwnDice is the most dice in one ROLL.
const mostOwnDice = 12

// whyNotNow says why an order that needs no question is refused, or returns "".
func (c checker) whyNotNow(o orders.Order) string {
	g := c.game
	if g.state.isOut(c.seat) {
		return outOfGame
	}
	if g.Phase() == Joining {
		return "Play starts once every seat has joined. Send this then."
	}
	if takesAnytime(g.ruleset, o.Verb) {
		return ""
	}
	switch o.Verb {
	case "roll":
		dice := readDice(o.Word("dice"))
		if dice.Count < 1 || dice.Count > mostOwnDice || dice.Sides < 2 {
			return fmt.Sprintf("Roll 1 to %d dice, of at least 2 sides.", mostOwnDice)
		}
	case "amend":
		if _, err := g.checkAmendment(o.Word("key"), o.Word("text")); err != nil {
			return fmt.Sprintf("That cannot be done: %v.", err)
		}
	case "rewind":
		step, awaited := g.AwaitsConsent(c.seat)
		if !awaited || step != o.Int("step", 0) {
			return "No rewind to that step waits for your consent. Only the referee can call for one."
		}
	}
	return ""
}

// answer checks the mail's answer to the open question, its COMMIT or its REVEAL.
func (c checker) answer() ([]orders.Problem, error) {
	mail := c.mail
	var first orders.Order
	switch {
	case mail.reveal != nil:
		first = *mail.reveal
	case mail.commit != nil:
		first = *mail.commit
	case len(mail.answer) > 0:
		first = mail.answer[0]
	default:
		return nil, nil
	}
	if cause := c.whyOutOfTurn(); cause != "" {
		return []orders.Problem{first.Refuse("%s", cause)}, nil
	}
	if mail.commit != nil {
		return c.commitTags(), nil
	}
	if mail.reveal != nil || c.game.givesUp(c.seat, mail) {
		return nil, nil
	}

	question, err := c.game.pose(c.seat)
	if err != nil {
		return nil, err
	}
	understood := slices.DeleteFunc(slices.Clone(mail.answer), func(o orders.Order) bool { return o.Fault != nil })
	_, problems := c.game.plan(question, understood)
	if len(understood) < len(mail.answer) {
		// A problem with the answer as a whole may go away once the faulty lines are mended.
		problems = slices.DeleteFunc(problems, func(p orders.Problem) bool { return p.Line == 0 })
	}
	return problems, nil
}

// answerAfterInterposed tries the answer on a copy of the game in which the mail's orders that
// need no question have been carried out. If those want a die, it cannot tell, and finds nothing.
func (c checker) answerAfterInterposed() ([]orders.Problem, error) {
	mail := c.mail
	acts := withoutTalk(mail.anytime)
	if len(acts) == 0 || len(mail.answer) == 0 || mail.reveal != nil {
		return nil, nil
	}
	if c.game.answersInPlace(mail) {
		return nil, nil // what is written below the answer does not count first
	}
	trial := *c.game
	trial.events = slices.Clip(trial.events)
	if err := trial.rebuild(); err != nil {
		return nil, err
	}
	trial.state.Interposed, _ = trial.position.Anytime(c.seat, acts)
	d := trial.newDecider(Input{}, Secrets{})
	if err := d.runner.runInterposed(); err != nil {
		return nil, err
	}
	if d.roller.roll != nil || trial.state.NeedsLuck || trial.Over() {
		return nil, nil
	}

	problems, err := checker{game: &trial, seat: c.seat, mail: mail}.answer()
	problems = refusals(problems)
	verb := strings.ToUpper(acts[0].Verb)
	for i, p := range problems {
		problems[i].Cause = fmt.Sprintf("This mail's %s counts first. %s", verb, p.Cause)
	}
	return problems, err
}

// whyOutOfTurn says why the open step cannot take this kind of answer, or returns "".
func (c checker) whyOutOfTurn() string {
	g := c.game
	mail := c.mail
	phase := g.Phase()
	a, asked := g.state.Asks[c.seat]
	switch {
	case g.state.isOut(c.seat):
		return outOfGame
	case phase == Joining:
		return "Play starts once every seat has joined. " +
			"Send JOIN now if you have not, and these orders when you are asked for them."
	case phase == Lucking:
		return "The next roll waits for LUCK, and nothing else can be answered until then."
	case g.waitsForHost(c.seat):
		return "The host plays, and must commit first. You will be asked then."
	case g.setup.binds(c.seat) && phase == Sealing && a.committed():
		return "In this game your commitment is for good, as the other side's LUCK will answer it."
	case !asked && g.ruleset.Journal:
		return "You are not asked for anything now. Leave this line out: prose, rolls and cards do not need the move."
	case !asked:
		return "You are not asked for anything now. Wait for the next report, or store an answer with STANDING."
	case mail.commit != nil && phase == Answering:
		return "This step is not sealed, so there is nothing to hide. Send plain orders."
	case mail.commit != nil && (mail.reveal != nil || len(mail.answer) > 0):
		return "Send COMMIT without the orders, or the host could read them. You will be asked to reveal them."
	case phase == Revealing && !a.unrevealed():
		return "Every seat has committed, so your orders are locked. Wait for the next report."
	case phase == Revealing && mail.reveal == nil && !g.givesUp(c.seat, mail):
		return "Every seat has committed, so your commitment is locked. " +
			"Send REVEAL with its salt and the orders that you sealed. " + howToGiveUp
	case phase != Revealing && mail.reveal != nil:
		return "You have not been asked to reveal. " +
			"Nothing is opened until every seat has committed; wait for that mail."
	case mail.reveal != nil && a.Commitment != c.revealedCommitment():
		return fmt.Sprintf("This salt and these orders do not give your commitment for step %d, %s. "+
			"Send exactly what you sealed; you may try again. %s", g.state.Step, a.Commitment, howToGiveUp)
	}
	return ""
}

// revealedCommitment returns the commitment that the mail's REVEAL and orders give.
func (c checker) revealedCommitment() string {
	return c.game.commitment(c.seat, c.mail.reveal.Word("salt"), orders.Texts(c.mail.answer))
}
