package loose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/orders"
)

var (
	colonOrDash = regexp.MustCompile(`: | [-=] `)
	hasQuotes   = regexp.MustCompile(`"|\B'[^']+'\B`)
)

func inQuotes(text string) string { return `"` + strings.ReplaceAll(text, `"`, "'") + `"` }

// withQuotes adds the quotes that an order's free text lacks, as in: SECRET 2nd Army to Metz
func (r *reader) withQuotes(text string, piece orders.Piece, later []orders.Piece) (string, doubt) {
	if !r.takesText || hasQuotes.MatchString(text) {
		return text, doubt{}
	}
	var d doubt
	head, tail, found := r.cutAtColon(text)
	if !found {
		head, tail, found = r.cutAfterVerb(text)
		// "Secret plans are afoot" is a sentence.
		verb := head[strings.LastIndex(head, " ")+1:]
		isCapitalised := verb != strings.ToUpper(verb) && !isLowerCase(verb)
		if isCapitalised && startsWith(tail, unicode.IsLower) {
			d = doubtf("The text has no double quotes, so this may be no order.")
		}
	}
	if !found {
		return text, doubt{}
	}
	if piece.CutShort || len(later) > 0 && isProseBelow(later[0], piece) {
		d = doubtf("The text has no double quotes, so it is not clear where it ends.")
	}
	return head + " " + inQuotes(strings.ReplaceAll(tail, "\n", " ")), d
}

// cutAtColon cuts "my secret order: to Metz" in two.
func (r *reader) cutAtColon(text string) (head, tail string, found bool) {
	halves := colonOrDash.Split(text, 2)
	if len(halves) < 2 {
		return "", "", false
	}
	takesText := func(p phrase) bool {
		return slices.ContainsFunc(p.verbs, func(verb string) bool { return r.takes(verb, textTerm) })
	}
	return halves[0], halves[1], r.findPhrases(tokenize(halves[0])).has(takesText)
}

// cutAfterVerb cuts "SECRET to Metz" in two, at the first sentence that opens with such a verb.
// Only an answer is all text: a card that is played goes by its name.
func (r *reader) cutAfterVerb(text string) (head, tail string, found bool) {
	for sentence := range strings.SplitAfterSeq(text, ". ") {
		if r.opensText(sentence) {
			return head + r.bareVerbs[0], text[len(head):], true
		}
		verb, _, _ := strings.Cut(listMark.ReplaceAllString(sentence, ""), " ")
		verbs := r.words[key(verb)].verbs
		if len(verbs) > 0 && r.takes(verbs[0], textTerm) && !r.isAnytime(verbs[0]) {
			tail = strings.TrimSpace(text[len(head)+strings.Index(sentence, verb)+len(verb):])
			tail = strings.TrimPrefix(tail, "is ")
			return head + verb, tail, tail != ""
		}
		head += sentence
	}
	return "", "", false
}

// opensText reports whether a sentence starts as only the text of an answer would: "I bid 7".
func (r *reader) opensText(sentence string) bool {
	return slices.ContainsFunc(r.Topics[r.Question.Topic].OpensText, func(words string) bool {
		return strings.HasPrefix(strings.ToLower(sentence), words+" ")
	})
}

// isProseBelow reports whether the next line could be more of a piece's text, and not a sign-off.
func isProseBelow(next, piece orders.Piece) bool {
	const longestSignOff = 2 // words
	return next.Line == piece.Line+1 && next.Order == nil && len(strings.Fields(next.Raw)) > longestSignOff
}

// proseAsText takes a mail's one line of prose for its answer, where the answer is text.
func (r *reader) proseAsText(statements []*statement) (*statement, reading) {
	prose := only(statements, func(s *statement) bool {
		saysSomething := s.chat || s.kept.has(phrase.ofTheGame)
		return saysSomething && s.exact == nil && s.verdict.orders == nil && !s.sentence.has(phrase.isTalk)
	})
	if len(r.bareVerbs) == 0 || !r.takes(r.bareVerbs[0], textTerm) || len(prose) != 1 {
		return nil, reading{}
	}
	return prose[0], reading{
		orders: []string{r.bareVerbs[0] + " " + inQuotes(prose[0].typed())},
		doubt:  doubtf("This has no verb, and is taken for your text."),
	}
}
