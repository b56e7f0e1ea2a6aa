package loose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/orders"
)

// A statement is one sentence of a mail, or one exact order, on its way to a reading.
type statement struct {
	piece    orders.Piece
	sentence part
	whole    bool          // it is all of its piece
	exact    *orders.Order // set if it stays as the exact reader took it
	heading  part          // the one that it stands under, if any

	sifted
	strange   bool // what is kept has unknown words
	wordings  []wording
	divisions [][]division // of each wording that has any
	doubts    []doubt      // of those
	verdict   verdict
	answers   bool // another statement has taken it over
}

// typed returns the statement as a reply should quote it.
func (s *statement) typed() string {
	if s.whole {
		return s.piece.Raw
	}
	var b strings.Builder
	for i, p := range s.sentence {
		if i > 0 {
			b.WriteString(map[gap]string{hyphen: "-", colon: ": ", comma: ", ", and: " and ", fullStop: ". "}[p.gap])
			if p.gap == space || p.gap == lineEnd {
				b.WriteByte(' ')
			}
		}
		b.WriteString(p.typed)
	}
	return b.String()
}

// guess returns the statement's orders as far as they are known.
func (s *statement) guess() []string {
	switch {
	case s.piece.OutsideBlock:
		return nil
	case s.exact != nil && s.exact.Fault == nil:
		return []string{s.exact.Text}
	case s.verdict.orders != nil:
		return s.verdict.orders
	case s.divisions != nil:
		return guess(s.divisions[0][0].clauses)
	}
	return nil
}

// mustBeOrder reports whether a statement that was not understood refuses the mail.
func (r *reader) mustBeOrder(s *statement) bool {
	saysNothing := s.declines || s.no || s.yes || s.suggested || len(s.sentence) == 0
	if s.piece.InBlock && !saysNothing && !s.answers {
		return true
	}
	verb := slices.IndexFunc(s.kept, func(p phrase) bool { return neededVerb(p) || p.offTopic })
	if verb < 0 {
		return false
	}
	opens := !s.kept[:verb].has(phrase.unknown) && !s.kept[:verb].is(definite|indefinite|enemy)
	wishes := verb > 0 && !s.kept.has(names) && s.kept.has(phrase.unknown)
	return r.commands(s.kept) || opens && !wishes && !s.sentence.is(chatty) && !s.kept[verb].offTopic
}

// statements cuts a mail into sentences, and sorts out what in each may be an order.
func (r *reader) statements(pieces []orders.Piece) (list []*statement) {
	refused := r.refusedExactOrders(pieces)
	for i := 0; i < len(pieces); i++ {
		piece := pieces[i]
		text := piece.Raw
		staysExact := r.staysExact(piece)
		if staysExact && (piece.Order.Common || piece.Order.Fault != nil) {
			list = append(list, &statement{piece: piece, whole: true, exact: piece.Order})
			continue
		}
		for !staysExact && i+1 < len(pieces) && !r.staysExact(pieces[i+1]) && r.runsOn(text, pieces[i+1]) {
			i++
			text += "\n" + pieces[i].Raw
			piece.Raw += " " + pieces[i].Raw
		}

		text, textDoubt := r.withQuotes(text, piece, pieces[i+1:])
		cut := sentences(r.phrases(tokenize(text)))
		if staysExact || len(cut) == 0 {
			cut = []part{slices.Concat(cut...)}
		}
		for _, sentence := range cut {
			s := &statement{piece: piece, sentence: sentence, whole: len(cut) == 1}
			if staysExact && !refused[i] && !piece.OutsideBlock {
				s.exact = piece.Order
			}
			s.doubt = textDoubt
			list = append(list, s)
		}
	}
	list = r.underHeadings(list)
	for i, s := range list {
		r.prepare(s, list[:i])
	}
	return list
}

// staysExact reports whether a piece is left as the exact reader took it: a sound order,
// or a faulty one of a kind that is not read loosely.
func (r *reader) staysExact(p orders.Piece) bool {
	if p.Order == nil {
		return false
	}
	readLoosely := slices.ContainsFunc(r.forms, func(f *form) bool { return f.verb == p.Order.Verb })
	isFaultyCommon := p.Order.Common && !readLoosely && (!p.InBlock || len(r.words[p.Order.Verb].verbs) == 0)
	return p.Order.Fault == nil || isFaultyCommon || strings.Count(p.Raw, `"`)%2 == 1
}

// refusedExactOrders marks the pieces that fit a form but not the rules, as "bomb it" does not.
// Read loosely, they may come to something legal.
func (r *reader) refusedExactOrders(pieces []orders.Piece) map[int]bool {
	var normal []string
	var pieceOf []int
	for i, p := range pieces {
		if p.Order != nil && p.Order.Fault == nil && !p.OutsideBlock {
			normal = append(normal, p.Order.Text)
			pieceOf = append(pieceOf, i)
		}
	}
	refused := map[int]bool{}
	if r.Check == nil || len(normal) == 0 || len(normal) > mostOrders {
		return refused
	}
	for _, p := range r.Check(normal) {
		if p.Kind != orders.Slip && p.Line > 0 {
			refused[pieceOf[p.Line-1]] = true
		}
	}
	return refused
}

// runsOn reports whether a piece is the rest of a sentence that a mail client wrapped.
func (r *reader) runsOn(text string, next orders.Piece) bool {
	if !next.Wrapped || listMark.MatchString(next.Raw) || strings.ContainsAny(text[len(text)-1:], ".!?:") {
		return false
	}
	lastWord := text[strings.LastIndexAny(text, " \n")+1:]
	last := r.words[key(lastWord)]
	_, endsInGap := gaps[strings.ToLower(lastWord)]
	hangs := endsInGap || strings.HasSuffix(text, ",") || last.preposition != "" || last.is(definite|indefinite|lightVerb|negation)
	return hangs || startsWith(text, unicode.IsUpper) && startsWith(next.Raw, unicode.IsLower)
}

func startsWith(text string, test func(rune) bool) bool { return strings.IndexFunc(text, test) == 0 }

const textTerm = "text"

var colonOrDash = regexp.MustCompile(`: | [-=] `)

var hasQuotes = regexp.MustCompile(`"|\B'[^']+'\B`)

// withQuotes adds the quotes that an order's free text lacks, as in: SECRET 2nd Army to Metz
func (r *reader) withQuotes(text string, piece orders.Piece, later []orders.Piece) (string, doubt) {
	if !r.takesText || hasQuotes.MatchString(text) {
		return text, doubt{}
	}
	takesText := func(p phrase) bool {
		return slices.ContainsFunc(p.verbs, func(verb string) bool { return r.takes(verb, textTerm) })
	}
	var head, tail string
	at := colonOrDash.FindStringIndex(text)
	hasColon := at != nil
	if hasColon {
		head = text[:at[0]]
		tail = text[at[1]:]
	}
	if !hasColon || !part(r.phrases(tokenize(head))).has(takesText) {
		head, tail, _ = strings.Cut(listMark.ReplaceAllString(text, ""), " ")
		verbs := r.words[key(head)].verbs
		// Only an answer is all text. A card that is played or discarded goes by its name.
		if len(verbs) == 0 || !r.takes(verbs[0], textTerm) || r.isAnytime(verbs[0]) || tail == "" {
			return text, doubt{}
		}
		hasColon = false
	}

	var d doubt
	goesOn := len(later) > 0 && later[0].Line == piece.Line+1 && later[0].Order == nil && strings.Count(later[0].Raw, " ") > 2
	switch {
	case piece.CutShort || goesOn:
		d = doubtf("The text has no double quotes, so it is not clear where it ends.")
	case !hasColon && head != strings.ToUpper(head) && head != strings.ToLower(head) && startsWith(tail, unicode.IsLower):
		d = doubtf("The text has no double quotes, so this may be no order.")
	}
	return head + ` "` + strings.ReplaceAll(tail, "\n", " ") + `"`, d
}

func (l *Language) isAnytime(verb string) bool {
	return slices.ContainsFunc(l.forms, func(f *form) bool { return f.verb == verb && f.anytime })
}

// underHeadings applies each heading to the list below it. Under "Moves:", each line gets the
// verb. Under "Strike Olenya with:", the lines make one sentence.
func (r *reader) underHeadings(list []*statement) (applied []*statement) {
	var heading *statement
	for i, s := range list {
		endsPiece := i+1 == len(list) || list[i+1].piece.Line != s.piece.Line
		switch {
		case s.exact == nil && endsPiece && i+1 < len(list) && r.isHeading(s):
			heading = s
		case heading == nil || len(s.sentence) == 0 || s.exact != nil || !s.sentence.has(phrase.needed):
		case heading.sentence.is(future | past):
			s.doubt = doubtf("This stands under %q, so it may be no order.", heading.typed())
		case !heading.sentence.has(phrase.ofTheGame) || heading.sentence.has(neededVerb) && s.sentence.has(neededVerb):
		case heading.sentence.has(names) && !s.sentence.has(neededVerb) && applied[len(applied)-1] == heading &&
			len(heading.sentence) < longestSentence:
			heading.absorb(s)
			continue
		default:
			heading.answers = !heading.whole || heading.answers || !heading.sentence.has(names) || s.sentence.has(neededVerb)
			s.heading = heading.sentence
		}
		applied = append(applied, s)
	}
	return applied
}

func (r *reader) isHeading(s *statement) bool {
	return strings.HasSuffix(strings.TrimRight(s.piece.Raw, "*_ "), ":")
}

// absorb adds another statement's words to the end of this one.
func (s *statement) absorb(next *statement) {
	more := slices.Clone(next.sentence)
	more[0].gap = comma
	if strings.HasSuffix(s.piece.Raw, ":") {
		more[0].gap = colon
	}
	s.sentence = slices.Concat(s.sentence, more)
	if next.piece.Raw != s.piece.Raw {
		s.piece.Raw += " " + next.piece.Raw
	}
	s.whole = s.whole && next.whole
}

// prepare sifts a statement, and lists the wordings that it may have.
func (r *reader) prepare(s *statement, before []*statement) {
	earlier := s.doubt
	if len(s.sentence) > 0 && !s.answers {
		s.sifted = r.sift(r.withOpenNames(s.sentence, r.bareVerbs()))
	}
	s.doubt = earlier.or(s.doubt)
	if s.exact != nil {
		s.doubt = doubt{}
		if len(before) > 0 && s.piece.Wrapped && r.endsUnfinishedAside(before[len(before)-1], s.piece) {
			s.doubt = doubtf("This may be the end of the sentence above, which is no order.")
		}
	} else if r.isChat(s.kept, s.sentence) {
		s.passedOver = s.kept.has(neededVerb)
		s.chat = true
		s.kept = nil
		s.withFacts = nil
		s.withRemarks = nil
	}

	var attempts []part
	for _, attempt := range []part{s.withFacts, s.kept, s.withRemarks} {
		isNew := !slices.ContainsFunc(attempts, func(other part) bool { return len(other) == len(attempt) })
		if isNew && (s.kept.has(phrase.ofTheGame) || s.kept.is(lightVerb)) {
			attempts = append(attempts, attempt)
		}
	}
	if s.heading != nil && s.kept.has(phrase.needed) {
		under := slices.Concat(s.heading, s.withFacts)
		under[len(s.heading)].gap = colon
		attempts = slices.Insert(attempts, 0, under)
		if s.heading.has(names) {
			attempts = attempts[:1]
		}
	}
	s.wordings = nil
	for _, attempt := range attempts {
		if attempt.has(phrase.needed) || attempt.has(phrase.ofTheGame) && attempt.has(func(p phrase) bool { return len(p.senses) > 0 || p.is(one) }) {
			s.wordings = append(s.wordings, r.mark(attempt, r.bareVerbs()))
		}
	}
	s.strange = len(s.wordings) > 0 && len(s.wordings[0].strange) > 0
}

// endsUnfinishedAside reports whether a piece completes a wrapped sentence about another turn.
func (r *reader) endsUnfinishedAside(above *statement, piece orders.Piece) bool {
	return above.exact == nil && above.sentence.is(future|past|negation) && r.runsOn(above.piece.Raw, piece)
}

// isChat reports whether words of the game are only being talked about.
func (r *reader) isChat(kept, sentence part) bool {
	if !kept.has(phrase.ofTheGame) {
		return false
	}
	switch {
	case sentence.has(func(p phrase) bool { return p.asks }):
		politely := kept.has(func(p phrase) bool { return key(p.typed) == "please" })
		return !politely && (kept.has(phrase.unknown) || !r.commands(kept))
	case sentence.is(saying), kept.has(phrase.unknown) && (kept.has(talks) || kept.is(courtesy)):
		return !r.commands(kept) && !r.isShortAnswer(kept)
	}
	return false
}

// isShortAnswer reports whether a sentence opens with a word that is a whole answer by itself.
func (r *reader) isShortAnswer(list part) bool {
	first := slices.IndexFunc(list, phrase.needed)
	if first < 0 || list[:first].has(phrase.unknown) {
		return false
	}
	return r.isOnlyVerbBare() || slices.Contains(list[first].verbs, "default")
}

// couldBeOrder reports whether a statement that was not understood is too like an order to pass over.
func (r *reader) couldBeOrder(s *statement) bool {
	kept := s.kept
	if r.commands(kept) || kept.has(func(p phrase) bool { return p.value(textTerm) != "" && !p.isName }) {
		return true
	}
	opener := slices.IndexFunc(kept, func(p phrase) bool { return p.ofTheGame() || p.unknown() || p.is(lightVerb) && !p.is(filler) })
	if opener < 0 || kept.has(talks) {
		return false
	}
	bids := kept[opener].is(lightVerb) && kept[opener+1:].has(phrase.ofTheGame) || neededVerb(kept[opener])
	// A figure alone among other words may be a date or a telephone number.
	pointedAt := false
	for i, p := range kept[1:] {
		pointedAt = pointedAt || names(p) && kept[i].preposition != ""
	}
	inWords := kept.has(func(p phrase) bool { return names(p) && (p.isName || !strings.ContainsAny(p.typed, "0123456789")) })
	mostlyKnown := count(kept, phrase.unknown) <= count(kept, phrase.needed)
	return bids || kept.has(neededVerb) && kept.has(phrase.number) || inWords || kept.has(names) && (pointedAt || mostlyKnown)
}

// talks reports whether a word marks its sentence as conversation.
func talks(p phrase) bool { return p.is(chatty) && (p.unknown() || p.is(enemy)) }

// commands reports whether a verb or a counter is followed by a name, with only small words between.
func (r *reader) commands(list part) bool {
	begun := false
	talking := false
	for i, p := range list {
		talking = talking && p.gap < colon
		isNoun := i > 0 && list[i-1].is(enemy|definite) && p.gap == space
		switch {
		case begun && names(p):
			return true
		case (neededVerb(p) || p.offTopic) && !isNoun, p.is(lightVerb) && !talking, names(p) && r.isThing(p.meaning):
			begun = true
		case p.unknown() && p.is(chatty):
			begun = false
			talking = true
		}
	}
	return false
}

// divideAll finds the ways to cut each statement into orders. One that has none may be the
// end of the statement before it, as in "Fly to F2. Bomb it and come home."
func (r *reader) divideAll(list []*statement) {
	var used []use
	for _, s := range list {
		if len(s.wordings) > 0 && !s.piece.OutsideBlock {
			used = append(used, r.uses(s.wordings[0].phrases, r.bareVerbs())...)
		}
	}
	var last *statement // the latest that has orders, or words for one
	for _, s := range list {
		if r.workLeft < 0 {
			return
		}
		if s.exact == nil {
			r.divide(s, used)
		}
		stands := s.exact != nil || s.divisions != nil
		wasRefused := s.piece.Order != nil && s.piece.Order.Fault == nil
		mayJoin := last != nil && !wasRefused && s.piece.OutsideBlock == last.piece.OutsideBlock
		usesFact := last != nil && s.kept.is(lightVerb) && r.isOnlyVerbBare() && last.divisions == nil
		if mayJoin && (s.withFacts.has(phrase.needed) || usesFact) && (!stands || last.exact == nil && last.divisions == nil && r.isOnlyVerbBare()) {
			r.tryAsTail(last, s, used)
		}
		if s.withFacts.has(phrase.needed) && (stands || last == nil || last.exact == nil && last.divisions == nil || r.couldBeOrder(s)) {
			last = s
		}
	}
}

func (r *reader) divide(s *statement, used []use) {
	s.divisions = nil
	s.doubts = nil
	for _, w := range s.wordings {
		for _, narrow := range []bool{false, true} {
			if narrow && !part(w.phrases).is(rest) {
				continue
			}
			resolved := counter{reader: r, bare: r.bareVerbs(), used: used, narrow: narrow}.resolve(w)
			if found := r.divisions(resolved.phrases, false); found != nil {
				s.divisions = append(s.divisions, found)
				s.doubts = append(s.doubts, r.doubtOf(resolved, s))
			}
		}
	}
}

func (r *reader) doubtOf(w wording, s *statement) doubt {
	d := s.doubt.or(s.leftOut)
	// A fact that the rules have a word for is never dropped unasked.
	if count(w.source, r.isWord) < count(s.withFacts, r.isWord) {
		d = d.or(doubtf("What it says beside the order was not understood, and is left out."))
	}
	if len(w.strange) > 0 {
		d = d.or(doubtf("These words were not understood, and are left out: %s.", clip(w.strange.String())))
	}
	if s.sentence.has(func(p phrase) bool { return p.asks }) {
		d = d.or(doubtf("This is a question, so it may be no order."))
	}
	for _, p := range w.phrases {
		d = d.or(p.doubt)
	}
	if len(s.sentence) >= longestSentence {
		d = d.or(doubtf("This sentence is too long to be sure of."))
	}
	return d
}

func (r *reader) tryAsTail(head, tail *statement, used []use) {
	if len(head.sentence)+len(tail.sentence) > longestSentence {
		return
	}
	joined := *head
	joined.exact = nil
	joined.sifted = sifted{doubt: head.doubt.or(tail.doubt)}
	joined.absorb(tail)
	r.prepare(&joined, nil)
	r.divide(&joined, used)
	if joined.divisions == nil || !slices.ContainsFunc(joined.doubts, func(d doubt) bool { return !d.exists() }) {
		return
	}
	*head = joined
	*tail = statement{piece: tail.piece, answers: true}
}

// settle chooses among a statement's readings: the first wording that has a legal one.
func (r *reader) settle(s *statement, c context) {
	for i, divisions := range s.divisions {
		v := r.choose(c, divisions)
		v.doubt = s.doubts[i].or(v.doubt)
		better := v.legal && (!s.verdict.legal || s.verdict.doubt.exists() && !v.doubt.exists())
		if i == 0 || better {
			s.verdict = v
		}
		if s.verdict.legal && !s.verdict.doubt.exists() {
			break
		}
	}
}
