package loose

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/orders"
)

// A context is the rest of the mail, in which a sentence's orders must be legal.
type context struct {
	before []string
	after  []string // as far as they can be guessed
}

func (c context) following(normal []string) context {
	c.before = slices.Concat(c.before, normal)
	return c
}

// allows reports whether the rules have nothing against these orders themselves.
func (r *reader) allows(c context, normal []string) bool {
	if slices.ContainsFunc(r.grammar.Parse(normal...), func(o orders.Order) bool { return o.Fault != nil }) {
		return false
	}
	if r.Check == nil {
		return true
	}
	mail := slices.Concat(c.before, normal, c.after)
	if !r.spend(workOfCheck + workOfOrder*len(mail)) {
		return false
	}
	return !slices.ContainsFunc(r.Check(mail), func(p orders.Problem) bool {
		return p.Kind != orders.Slip && p.Line > len(c.before) && p.Line <= len(c.before)+len(normal)
	})
}

// A verdict is what a clause or a sentence comes to.
type verdict struct {
	reading
	legal bool
	// rivals are the equally good readings, if there are several. Nothing can then be played.
	rivals [][]string
}

// choose returns the cheapest legal reading of a sentence or, if none is legal, the cheapest
// of all, which the engine will then refuse with its reason.
func (r *reader) choose(c context, divisions []division) (best verdict) {
	for i, d := range divisions {
		if best.legal && best.cost < d.cost {
			break
		}
		v := r.chooseIn(c, d)
		switch {
		case i == 0, v.legal && (!best.legal || v.cost < best.cost):
			best = v
		case v.legal && v.cost == best.cost && best.rivals == nil && !r.sameEffect(c, v.orders, best.orders):
			best.rivals = [][]string{best.orders, v.orders}
		}
	}
	return best
}

func (r *reader) chooseIn(c context, d division) verdict {
	whole := verdict{legal: true, reading: reading{cost: d.cost}}
	for i, readings := range d.clauses {
		around := c.following(whole.orders)
		around.after = slices.Concat(guess(d.clauses[i+1:]), c.after)
		v := r.chooseReading(around, readings)
		v.cost -= readings[0].cost // the division's cost holds that much already
		whole.reading = whole.plus(v.reading)
		whole.legal = whole.legal && v.legal
		if whole.rivals == nil {
			whole.rivals = v.rivals
		}
	}
	return whole
}

// guess returns the cheapest reading of each clause that has no gap.
func guess(clauses [][]reading) (normal []string) {
	for _, readings := range clauses {
		if gapIn(readings[0].orders) == "" {
			normal = append(normal, readings[0].orders...)
		}
	}
	return normal
}

func (r *reader) chooseReading(c context, readings []reading) verdict {
	var legal []reading
	for _, candidate := range readings {
		if len(legal) > 0 && candidate.cost > legal[0].cost {
			break
		}
		for _, whole := range r.fillGaps(candidate) {
			repeats := func(other reading) bool { return r.sameEffect(c, other.orders, whole.orders) }
			if r.allows(c, whole.orders) && !slices.ContainsFunc(legal, repeats) {
				legal = append(legal, whole)
			}
		}
	}
	if len(legal) == 0 {
		for _, candidate := range readings {
			if filled := r.fillGaps(candidate); len(filled) > 0 {
				return verdict{reading: filled[0]}
			}
		}
		return verdict{}
	}

	v := verdict{reading: legal[0], legal: true}
	if len(legal) > 1 {
		for _, rival := range legal {
			v.rivals = append(v.rivals, rival.orders)
		}
	}
	return v
}

// sameEffect reports whether two readings come to the same thing.
func (r *reader) sameEffect(c context, a, b []string) bool {
	if slices.Equal(a, b) {
		return true
	}
	if r.Effect == nil || !r.spend(2*workOfCheck) {
		return false
	}
	effect := func(normal []string) string {
		answer := slices.DeleteFunc(slices.Concat(c.before, normal, c.after), func(order string) bool {
			return !r.answers(verbOf(order)) && !slices.Contains(normal, order)
		})
		return r.Effect(answer)
	}
	return effect(a) == effect(b)
}

func verbOf(normal string) string {
	verb, _, _ := strings.Cut(normal, " ")
	return verb
}

// gapIn returns the first word that stands for a term which was left out, or "".
func gapIn(normal []string) string {
	for _, order := range normal {
		order, _, _ = strings.Cut(order, `"`)
		for word := range strings.FieldsSeq(order) {
			if strings.HasPrefix(word, gapMark) {
				return strings.TrimSuffix(word, ",")
			}
		}
	}
	return ""
}

// fillGaps returns the reading with each value that its gaps could have.
func (r *reader) fillGaps(open reading) (filled []reading) {
	gap := gapIn(open.orders)
	if gap == "" {
		return []reading{open}
	}
	for _, value := range r.valuesOf(strings.TrimPrefix(gap, gapMark)) {
		if !r.spend(1) {
			break
		}
		one := open
		one.orders = slices.Clone(open.orders)
		for i, order := range one.orders {
			one.orders[i] = strings.ReplaceAll(order, gap, value)
		}
		filled = append(filled, r.fillGaps(one)...)
	}
	return filled
}

// valuesOf returns all that the seat knows which could fill a term.
func (r *reader) valuesOf(term string) (values []string) {
	if term == countTerm {
		return []string{"1"}
	}
	for _, name := range r.Known {
		if slices.Contains(name.Terms, term) {
			values = union(values, []string{name.Value})
		}
	}
	if _, isTerm := r.terms[term]; !isTerm && term != textTerm {
		return []string{term} // a fixed word
	}
	if values == nil {
		return r.terms[term].Choices()
	}
	return values
}
