package loose

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/sortie/sortie/orders"
)

// This file says why a line is refused, and finds the legal orders that are nearest to it.

const (
	mostSuggestions = 3
	// workOfSuggesting is spent on a mail's suggestions, however many of its lines are refused.
	workOfSuggesting = 60_000
)

func (r *reader) whyNotUnderstood(s *statement) string {
	verb := s.kept.index(phrase.isOrderVerb)
	o := s.piece.Order
	if o != nil && o.Fault != nil && s.whole && (verb < 0 || s.kept[verb].means(o.Verb)) {
		// The exact reader's own guess has not been tried against the rules.
		cause, _, _ := strings.Cut(o.Fault.Cause, " Did you mean")
		return cause
	}
	if verb < 0 && s.kept.has(phrase.isOffTopic) {
		if r.Question.Topic == "" {
			return "You are not asked for anything now. Wait for the next report."
		}
		verbs := strings.ToUpper(strings.Join(r.Question.Verbs, ", "))
		return "This does not answer the open question, which takes " + verbs + "."
	}
	if verb < 0 {
		return "This is not an order. Correct it, or put # before it to make it a comment."
	}
	meant := r.openFirst(s.kept[verb].verbs)[0]
	i := slices.IndexFunc(r.forms, func(f *form) bool { return f.verb == meant })
	return fmt.Sprintf("This seems to be an order to %s, but a detail is missing or does not fit. For example: %s",
		strings.ToUpper(meant), cmp.Or(r.forms[i].example, "DEFAULT"))
}

// addNearest finds suggestions for each line that is refused. Each is legal beside the mail's sound orders.
func (r *reader) addNearest(result *Result, statements []*statement) {
	if !r.hasGame() {
		return
	}
	r.workLeft = workOfSuggesting
	sound, refused := r.sortByCheck(result.Orders)
	c := context{before: sound}
	result.nearest = map[location][]string{}
	add := func(at location, candidates []string) {
		for _, normal := range candidates {
			if len(result.nearest[at]) < mostSuggestions && r.acceptsWhole(c, normal) {
				result.nearest[at] = union(result.nearest[at], []string{normal})
			}
		}
	}

	for _, s := range statements {
		at := location{line: s.piece.Line, typed: s.typed()}
		for _, rival := range s.verdict.rivals {
			add(at, []string{strings.Join(rival, "; ")})
		}
		if s.exact == nil && s.verdict.orders == nil && len(s.wordings) > 0 && !s.piece.OutsideBlock {
			add(at, mostAlikeFirst(r.lenientReadings(s), strings.ToLower(clip(s.typed()))))
		}
	}
	for _, o := range refused {
		at := locationOf(o)
		if !o.Common && !r.answers(o.Verb) {
			add(at, r.asWishes(o))
		}
		for _, variants := range r.variants(o) {
			if result.nearest[at] == nil {
				add(at, inPlaceOf(o, variants, result.Orders))
			}
		}
	}
}

func locationOf(o orders.Order) location { return location{line: o.Line, typed: o.Raw} }

// inPlaceOf returns the whole line of an order, with each variant put in its place.
func inPlaceOf(o orders.Order, variants []string, mail []orders.Order) (lines []string) {
	line := orders.Texts(only(mail, func(other orders.Order) bool { return locationOf(other) == locationOf(o) }))
	at := slices.Index(line, o.Text)
	for _, variant := range variants {
		line[at] = variant
		lines = append(lines, strings.Join(line, "; "))
	}
	return lines
}

// sortByCheck returns the orders that the rules refuse, and the texts of those on the other lines.
func (r *reader) sortByCheck(list []orders.Order) (sound []string, refused []orders.Order) {
	list = without(list, isFaulty)
	if len(list) == 0 {
		return nil, nil
	}
	problems := r.Check(orders.Texts(list))
	for i, o := range list {
		refusesIt := func(p orders.Problem) bool { return p.Kind != orders.Slip && p.Line == i+1 }
		if slices.ContainsFunc(problems, refusesIt) {
			refused = append(refused, o)
		}
	}
	for _, o := range list {
		sharesLine := func(other orders.Order) bool { return locationOf(other) == locationOf(o) }
		if !slices.ContainsFunc(refused, sharesLine) {
			sound = append(sound, o.Text)
		}
	}
	return sound, refused
}

// acceptsWhole reports whether the mail would be accepted with these orders added.
func (r *reader) acceptsWhole(c context, joined string) bool {
	normal, err := orders.Normalize(joined)
	mail := slices.Concat(c.before, normal)
	return err == nil && r.spend(workOfCheck+workOfOrder*len(mail)) && !orders.Refuses(r.Check(mail))
}

// lenientReadings returns what a statement could be with anything filled in, and then with one phrase less.
func (r *reader) lenientReadings(s *statement) (candidates []string) {
	list := resolver{reader: r}.resolve(s.wordings[0]).phrases
	attempts := []part{list}
	for i, p := range slices.Backward(list) {
		if !p.isOrderVerb() {
			attempts = append(attempts, slices.Delete(slices.Clone(list), i, i+1))
		}
	}
	for _, attempt := range attempts {
		for _, d := range r.divisions(attempt, true) {
			if len(d.clauses) > 1 {
				continue
			}
			for _, open := range atMost(d.clauses[0], mostSuggestions) {
				for _, whole := range r.fillBlanks(open) {
					candidates = append(candidates, strings.Join(whole.orders, "; "))
				}
			}
		}
	}
	return candidates
}

// variants returns the orders that differ from one in a single word, in groups from the most alike.
func (r *reader) variants(o orders.Order) [][]string {
	if strings.Contains(o.Text, `"`) {
		return nil
	}
	words := strings.Fields(strings.ReplaceAll(o.Text, ",", " ,"))
	with := func(i int, replacements ...string) (texts []string) {
		for _, word := range replacements {
			changed := slices.Concat(words[:i], strings.Fields(word), words[i+1:])
			texts = append(texts, strayComma.Replace(strings.Join(changed, " ")))
		}
		return texts
	}

	var fewer, shorter, nearby, renamed []string
	for i := 1; i < len(words); i++ {
		word := words[i]
		p, _ := r.lookUp(word)
		p.meaning = p.with(r.figure(word))
		if p.isNumber() {
			n := p.number()
			for less := n - 1; less > 0 && len(fewer) < n; less-- {
				fewer = append(fewer, with(i, strconv.Itoa(less))...)
			}
			continue
		}
		if r.isThing(p) {
			shorter = append(shorter, with(i, "")...)
		}
		if r.isPlace(p) && r.Near != nil {
			nearby = append(nearby, with(i, r.Near(word)...)...)
		}
		if !p.isPreposition() && word != "," {
			renamed = append(renamed, with(i, r.othersLike(word, o)...)...)
		}
	}
	return [][]string{atMost(fewer, mostOrders), shorter, nearby, renamed}
}

var strayComma = strings.NewReplacer(" , ,", ",", " with ,", " with", " ,", ",")

// othersLike returns what else could fill the term that a word of an order fills, the most alike first.
func (r *reader) othersLike(word string, o orders.Order) (others []string) {
	for term := range r.terms {
		if slices.Contains(o.Words(term), word) {
			others = union(others, r.valuesOf(term))
		}
	}
	others = without(others, func(other string) bool { return other == word })
	slices.SortFunc(others, func(a, b string) int {
		return cmp.Or(levenshtein.ComputeDistance(word, a)-levenshtein.ComputeDistance(word, b), cmp.Compare(a, b))
	})
	return others
}

// mostAlikeFirst sorts orders by how far each of their words is from the nearest that was typed.
func mostAlikeFirst(candidates []string, typed string) []string {
	unlike := map[string]int{}
	candidates = union(nil, atMost(candidates, mostOrders))
	for _, text := range candidates {
		for word := range strings.FieldsSeq(text) {
			nearest := len(word)
			for other := range strings.FieldsSeq(typed) {
				nearest = min(nearest, levenshtein.ComputeDistance(word, other))
			}
			unlike[text] += 10 * nearest / len(word) // in tenths of a word
		}
	}
	slices.SortStableFunc(candidates, func(a, b string) int { return unlike[a] - unlike[b] })
	return candidates
}
