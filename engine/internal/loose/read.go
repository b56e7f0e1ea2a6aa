package loose

import (
	"slices"

	"github.com/sortie/sortie/orders"
)

// A Result is a mail as exact orders. Each order's Raw is what the player typed.
type Result struct {
	orders.Reading
	// Doubts say why the reading is only probable. With any, nothing is played unasked.
	Doubts []Doubt
	// Chat says that some unread text is more than a greeting.
	Chat bool
	// OnlyYes and OnlyNo say that the mail says no more than that, apart from greetings.
	OnlyYes bool
	OnlyNo  bool

	nearest map[location][]string
}

// A Doubt is one reason to ask the player before a mail is played.
type Doubt struct {
	orders.Problem
	TypingSlip bool // all that was mended is a word's spelling
}

// A location is where in a mail a problem is.
type location struct {
	line  int
	typed string
}

// Nearest returns legal orders, in normal form, that are like the one that has the problem.
func (r Result) Nearest(p orders.Problem) []string {
	return r.nearest[location{line: p.Line, typed: p.Order}]
}

// The work that one mail may take. A unit is about what it takes to try one slot of a form.
const (
	mostWork    = 150_000
	workOfCheck = 100
	workOfOrder = 20 // for each order in a check
)

// mostMended is how many of a mail's unknown words are tried as typing slips.
const mostMended = 200

// mostOrders is as many as a mail of exact orders may hold.
const mostOrders = 200

// A reader reads one mail in one position.
type reader struct {
	*Language
	Position
	names       dictionary
	singles     map[sense]Name
	openSlots   []string // of the orders that could be sent now
	answerSlots []string // of those that answer the question
	gameWords   []string // made when first needed
	mendsTried  int
	workLeft    int
}

// spend reports whether there is that much work left, and uses it up.
func (r *reader) spend(work int) bool {
	r.workLeft -= work
	return r.workLeft >= 0
}

func (r *reader) answers(verb string) bool {
	return verb == "default" || slices.Contains(r.Question.Verbs, verb)
}

// mayOrder reports whether an order with the verb could be sent now.
func (r *reader) mayOrder(verb string) bool {
	return r.Check == nil || r.answers(verb) || r.isAnytime(verb)
}

// bareVerbs returns the verbs that an answer to the open question may leave out.
func (r *reader) bareVerbs() []string {
	return slices.DeleteFunc(slices.Clone(r.Topics[r.Question.Topic].Bare), func(verb string) bool {
		return !r.answers(verb)
	})
}

// Read reads the pieces of a mail.
func (l *Language) Read(pieces []orders.Piece, at Position) Result {
	r := &reader{Language: l, Position: at, names: l.namesIn(at.Known), singles: map[sense]Name{}, workLeft: mostWork}
	for _, name := range at.Known {
		for _, s := range name.meaning().senses {
			if name.Single {
				r.singles[s] = name
			}
		}
	}
	if l.Topics[at.Question.Topic].OnlyDue {
		r.Question.Verbs = nil
		for _, normal := range at.Question.Default {
			r.Question.Verbs = append(r.Question.Verbs, verbOf(normal))
		}
	}
	for _, f := range l.forms {
		if r.mayOrder(f.verb) {
			r.openSlots = union(r.openSlots, f.slots)
		}
		if r.answers(f.verb) {
			r.answerSlots = union(r.answerSlots, f.slots)
		}
	}

	statements := r.statements(pieces)
	r.divideAll(statements)
	r.chooseAll(statements)
	result := r.assemble(statements)
	if r.workLeft < 0 || len(result.Orders) > mostOrders {
		return Result{Reading: orders.Reading{Layout: []orders.Problem{{Cause: tooMuch}}}}
	}
	r.addNearest(&result, statements)
	return result
}

const tooMuch = "This mail has too much to work out. Send only your orders, one to a line, as HELP shows them."

// chooseAll settles each statement's reading, in the order written.
func (r *reader) chooseAll(statements []*statement) {
	var c context
	for i, s := range statements {
		if s.divisions != nil && r.workLeft > 0 {
			c.after = nil
			for _, later := range statements[i+1:] {
				c.after = append(c.after, later.guess()...)
			}
			r.settle(s, c)
		}
		// An exact order that the rules refuse stays as it is, unless it has a legal loose reading.
		if o := s.piece.Order; s.whole && o != nil && o.Fault == nil && o.Raw == s.piece.Raw && !s.verdict.legal && !s.answers {
			s.exact = o
		}
		if !s.piece.OutsideBlock && (s.exact != nil || s.verdict.legal) {
			c = c.following(s.guess())
		}
	}
}

// assemble puts the statements together as a mail of exact orders.
func (r *reader) assemble(statements []*statement) (result Result) {
	for _, s := range statements {
		switch {
		case s.piece.OutsideBlock:
			result.unread(s)
			if s.verdict.legal && !s.strange && s.kept.has(names) {
				result.doubt(s, doubtf("This stands outside ORDERS and END, so it is left out."))
			}
		case s.exact != nil:
			result.Orders = append(result.Orders, *s.exact)
			result.doubt(s, s.doubt)
		case s.verdict.rivals != nil:
			result.refuse(s, "This could mean more than one order. Say which.")
		case s.verdict.orders != nil:
			result.add(s, r.grammar.Parse(s.verdict.orders...))
			result.doubt(s, s.verdict.doubt)
		case r.mustBeOrder(s):
			result.refuse(s, r.whyNotUnderstood(s))
		case r.couldBeOrder(s):
			s.passedOver = true
			result.unread(s)
			result.doubt(s, doubtf("This was not understood, and is left out."))
		default:
			s.chat = s.chat || s.kept.has(phrase.needed)
			s.passedOver = s.passedOver || s.kept.has(neededVerb) || s.kept.has(r.isWord)
			result.unread(s)
			result.doubt(s, s.leftOut)
		}
	}
	if len(result.Orders)+len(result.Layout)+len(result.Doubts) == 0 {
		result.OnlyYes, result.OnlyNo = onlyYesOrNo(statements)
	}
	r.addBareAnswer(&result, statements)
	if len(result.Orders) == 0 {
		// With nothing to play, there is nothing to confirm.
		for _, d := range result.Doubts {
			d.Kind = orders.NotUnderstood
			d.Cause = "No order can be made of this. Start with a verb; HELP lists them."
			result.Layout = append(result.Layout, d.Problem)
		}
		result.Doubts = nil
	}
	return result
}

func (r *Result) add(s *statement, list []orders.Order) {
	for _, o := range list {
		o.Line = s.piece.Line
		o.Raw = s.typed()
		if o.Fault != nil {
			o.Fault = &orders.Problem{Line: o.Line, Order: o.Raw, Cause: o.Fault.Cause}
		}
		r.Orders = append(r.Orders, o)
	}
}

func (r *Result) refuse(s *statement, cause string) {
	r.Layout = append(r.Layout, orders.Problem{Line: s.piece.Line, Order: s.typed(), Cause: cause})
}

func (r *Result) doubt(s *statement, d doubt) {
	if d.exists() {
		problem := orders.Problem{Kind: orders.Slip, Line: s.piece.Line, Order: s.typed(), Cause: d.cause}
		r.Doubts = append(r.Doubts, Doubt{Problem: problem, TypingSlip: d.slip})
	}
}

func (r *Result) unread(s *statement) {
	r.Chat = r.Chat || s.chat
	if text := clip(s.typed()); text != "" && !s.answers {
		r.Unread = append(r.Unread, text)
	}
}

// clip keeps a runaway line from filling the reply.
func clip(text string) string {
	const most = 120
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "..."
	}
	return text
}
