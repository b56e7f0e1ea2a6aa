package orders

import (
	"regexp"
	"slices"
	"strings"
)

// This file reads the lines of a journal that are no orders by the rule, but may be meant as orders.

const asProse = " As it stands, it goes to everybody as prose."

// readDoubtful takes a line as an order if that is its likely meaning, and otherwise as prose.
// It doubts any that could be either.
func (r *journalReader) readDoubtful(i int) (next int) {
	l := r.lines[i]
	form, isLike := r.formLike(i)
	verb := strings.ToUpper(form.Verb())
	// A sentence that a client has wrapped may start a line with any word.
	isWrapped := len(r.prose) > 0 && r.prose[len(r.prose)-1].runsOnInto(l) && !l.opensInCapitals()
	if isLike && (!isWrapped || form.Private) {
		if meant, next := r.meantAt(i, form); meant != nil {
			r.endProse()
			r.Orders = append(r.Orders, meant...)
			r.doubt(l, "This is taken for the order %s, though only that verb in capitals makes one. "+
				"If it is prose, start the line with another word.", verb)
			return next
		}
	}
	switch buried := r.buriedVerb(l); {
	case isLike && !isWrapped && r.resembles(l, form) && !r.isAboutTheMap(i, form):
		r.doubt(l, "This looks like the order %s, but cannot be played as one. For example: %s."+asProse,
			verb, form.Example)
	case buried != "":
		r.doubt(l, "%s is an order only at the start of a line."+asProse, buried)
	}
	r.prose = append(r.prose, l)
	return i + 1
}

// formLike returns the form whose verb starts the line in any case, or with a slip.
func (r *journalReader) formLike(i int) (Form, bool) {
	l := r.lines[i]
	word := unaccented(strings.ToLower(l.firstWord()))
	if form, isVerb := r.formOf(word); isVerb {
		return form, true
	}
	if len(word) <= 2 {
		return Form{}, false
	}
	for _, verb := range r.g.verbs {
		if form, isVerb := r.formOf(verb); isVerb && isNear(word, verb) && r.isSlipFor(i, form) {
			return form, true
		}
	}
	verb, hasNearest := Nearest(word, r.g.verbs)
	form, isVerb := r.formOf(verb)
	// In lower case, too many words are one letter from a verb: those count only before a quote or a number.
	return form, hasNearest && isVerb && (l.opensInCapitals() || opensLikeOrder.MatchString(l.normal()))
}

// isSlipFor reports whether the rest of a line shows that its first word was meant for the form's verb.
func (r *journalReader) isSlipFor(i int, form Form) bool {
	word, rest, _ := strings.Cut(r.lines[i].normal(), " ")
	if rest == "" && !sameLetters(word, form.Verb()) {
		return false // such as "None", or the name Drew
	}
	if form.Private && tellsOfSecret.MatchString(rest) && r.g.match(form.Verb()+" "+rest).fits {
		return true
	}
	meant, _ := r.meantAt(i, form)
	return meant != nil
}

var (
	tellsOfSecret = regexp.MustCompile(`"|\bface down\b`)
	// No order goes on like "Give me a day" or "Press on".
	figureOfSpeech = regexp.MustCompile(`^(me|your|yourself|up|on)\b`)
)

var opensLikeOrder = regexp.MustCompile(`^\S+ ("|[0-9]*d[0-9]|[0-9]+ (face|to|for) )`)

// meantAt returns the orders that a line would be with its verb put right, if the game would take the first.
func (r *journalReader) meantAt(i int, form Form) (meant []Order, next int) {
	trial := journalReader{reader: reader{g: r.g, asked: r.asked}, lines: slices.Clone(r.lines)}
	l := &trial.lines[i]
	_, rest, _ := strings.Cut(l.text, l.firstWord())
	l.text = form.Verb() + strings.TrimLeft(rest, ":*_")
	pieces, next := trial.orderAt(i)
	for _, p := range pieces {
		p = r.withLabelQuoted(p)
		p.raw = l.typed
		trial.take(p)
	}
	meant = trial.Orders
	isFaulty := func(o Order) bool { return o.Fault != nil }
	if len(meant) == 0 || len(trial.Layout) > 0 || slices.ContainsFunc(meant, isFaulty) || !r.allowed(meant[0]) {
		return nil, 0
	}
	return meant, next
}

// resembles reports whether a line that is no sound order should still be asked about.
func (r *journalReader) resembles(l journalLine, form Form) bool {
	normal := l.normal()
	_, rest, _ := strings.Cut(normal, " ")
	if opensLikeOrder.MatchString(normal) {
		return true
	}
	if form.Private {
		return !figureOfSpeech.MatchString(rest) || tellsOfSecret.MatchString(rest)
	}
	m := r.g.match(strings.TrimSpace(form.Verb() + " " + rest))
	if !m.fits {
		return false
	}
	// Any words fit some terms, so "Play resumes" and "PLAN B is to wait" are prose. It takes a number or a fixed word.
	isTelling := func(p part) bool { return p.name == "n" || p.name == p.value }
	return rest == "" || slices.ContainsFunc(m.parts[1:], isTelling) || l.opensInCapitals() && len(m.tokens) <= 3
}

// isAboutTheMap reports whether a line that starts with a card's verb is a sentence such as "Return Mago to Carthage."
func (r *journalReader) isAboutTheMap(i int, form Form) bool {
	l := r.lines[i]
	if !strings.Contains(form.Pattern, "<card>") || l.opensInCapitals() {
		return false
	}
	_, rest, _ := strings.Cut(l.text, l.firstWord())
	if i+1 < len(r.lines) && l.mayWrapOnto(r.lines[i+1]) {
		rest += " " + r.lines[i+1].text
	}
	if strings.Contains(rest, `"`) || SaysFaceDown(rest) {
		return false
	}
	isHandedOver := form.Verb() == "give" || form.Verb() == "show"
	if m := recipient.FindStringSubmatch(rest); m != nil && isHandedOver {
		rest += " " + m[1] + "'s" // to give a card to a seat is to name its hand
	}
	return !r.namesCards(rest)
}

var recipient = regexp.MustCompile(`\bto ([\w-]+)\W*$`)

var inCapitals = regexp.MustCompile(`\b[A-Z]{3,}\b`)

// buriedVerb returns a verb in capitals that seems to start an order in the middle of a line, or "".
func (r *journalReader) buriedVerb(l journalLine) string {
	for _, at := range inCapitals.FindAllStringIndex(l.text, mostBuried) {
		word := l.text[at[0]:at[1]]
		order, _, _ := cut(l.text[at[0]:], false)
		if form, isVerb := r.formOf(word); isVerb && (form.Private || r.g.match(normalize(order)).fits) {
			return word
		}
	}
	return ""
}

// mostBuried bounds the work on one line.
const mostBuried = 50
