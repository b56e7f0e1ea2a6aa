package sealing

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
	"github.com/sortie/sortie/pbem"
)

// The mail that reveals the orders also holds REVEAL, its salt and what a mail client adds.
const (
	mostOrders = orders.MaxOrders - 1
	mostBytes  = orders.MaxOwnBytes - 1000
)

// safeWidth is the longest line that mail clients leave whole.
const safeWidth = 72

// A Draft is a text that a player wants to seal, as one ruleset reads it.
type Draft struct {
	Ruleset *engine.Ruleset
	Orders  []string // in normal form
	// Problems forbid the sealing, unless they are only slips.
	Problems []orders.Problem

	sound int // how many of its orders fit a form
}

// Read checks a text file or a saved mail. Only exact orders pass, as no reading of
// plain words can be asked about once it is sealed.
func Read(rs *engine.Ruleset, raw []byte) Draft {
	grammar := engine.Grammar(rs)
	reading := pbem.ReadFileExactly(grammar, raw)
	d := Draft{Ruleset: rs, Orders: orders.Texts(reading.Orders), Problems: reading.Problems()}
	if len(reading.Orders) == 0 && len(reading.Unread) > 0 {
		d.Problems = nil // they would speak of quoted mail
		d.refuse("None of this is an exact order. \"sortie rules %s\" shows their forms.", rs.Name)
	}
	for _, text := range reading.Unread {
		d.refuse("Not read as an order: %s\n  Correct it, or put # before it to make it a comment.", text)
	}
	for _, o := range reading.Orders {
		if o.Fault == nil {
			d.sound++
			d.Problems = append(d.Problems, checkOrder(grammar, o)...)
		}
	}
	if !orders.Refuses(d.Problems) {
		d.checkTogether(reading.Orders)
	}
	return d
}

// ReadByAny is [Read] by the first ruleset that takes the text or, failing that, understands the most of it.
func ReadByAny(all engine.Rulesets, raw []byte) Draft {
	var best Draft
	for i, rs := range all {
		d := Read(rs, raw)
		if !orders.Refuses(d.Problems) {
			return d
		}
		if i == 0 || d.sound > best.sound {
			best = d
		}
	}
	return best
}

func (d *Draft) refuse(format string, a ...any) {
	d.Problems = append(d.Problems, orders.Problem{Kind: orders.NotAllowed, Cause: fmt.Sprintf(format, a...)})
}

// checkOrder checks an order that fits a form.
func checkOrder(grammar *orders.Grammar, o orders.Order) []orders.Problem {
	// The host brings the reveal to normal form once more, which changes a few texts.
	readBack := orders.Texts(grammar.Read([]string{o.Text}).Orders)
	switch {
	case len(engine.Sealable([]orders.Order{o})) == 0:
		return []orders.Problem{o.Refuse("A commitment covers only the game's own orders and DEFAULT. " +
			"Take this out, and mail it beside your COMMIT.")}
	case !slices.Equal(readBack, []string{o.Text}):
		return []orders.Problem{o.Refuse("The host would not read this back as it was sealed, " +
			"so its reveal would be refused. Type it again, without invisible characters or text from Sortie's mail.")}
	case utf8.RuneCountInString(o.Text) > safeWidth:
		return []orders.Problem{o.Query("A mail client may break a line this long. " +
			"If your reveal is refused, attach it as a .txt file.")}
	}
	return nil
}

// checkTogether checks that the orders could be one answer, in one mail.
func (d *Draft) checkTogether(list []orders.Order) {
	var verbs []string
	for _, o := range list {
		if !slices.Contains(verbs, o.Verb) {
			verbs = append(verbs, o.Verb)
		}
	}
	takesAll := func(taken []string) bool {
		return !slices.ContainsFunc(verbs, func(verb string) bool { return !slices.Contains(taken, verb) })
	}
	isDefault := slices.Contains(verbs, "default")
	switch {
	case len(list) > mostOrders || len(strings.Join(d.Orders, "\n")) > mostBytes:
		d.refuse("A reveal may hold %d orders or %d kB, and this would have more. Seal fewer.",
			mostOrders, mostBytes/1000)
	case isDefault && len(list) > 1:
		d.refuse("DEFAULT stands for the whole answer. Seal it alone, or only your own orders.")
	case !isDefault && !slices.ContainsFunc(verbsByTopic(d.Ruleset), takesAll):
		d.refuse("No one question takes all of %s, so some would be skipped. Seal only what your report asks for.",
			strings.ToUpper(strings.Join(verbs, ", ")))
	}
}

// verbsByTopic returns the verbs that each kind of question takes.
func verbsByTopic(rs *engine.Ruleset) [][]string {
	var verbs [][]string
	for _, topic := range rs.Topics {
		verbs = append(verbs, topic.Verbs)
	}
	return verbs
}
