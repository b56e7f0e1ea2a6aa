package ruletest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

// This file is a careless player, who sends orders that no bot would.

var (
	smallNumber = regexp.MustCompile(`\b[0-9]{1,2}\b`)
	fourDigits  = regexp.MustCompile(`\b[0-9]{4}\b`)
)

// carelessInput returns a guess that is legal, with or without wishes, a standing order, or a missed deadline.
// After three illegal guesses it returns the bot's answer.
func (g *testGame[S, V]) carelessInput(seat engine.Seat, r *rand.Rand) engine.Input {
	form := g.form(seat)
	if form == nil {
		return g.botInput(seat, r)
	}
	for range 3 {
		text := g.guess(seat, r)
		switch r.IntN(30) {
		case 0:
			return engine.Input{Kind: engine.Deadline}
		case 1:
			firstOrder, _, _ := strings.Cut(text, "\n")
			text = "STANDING " + form.Topic + " THEN " + firstOrder
		case 2, 3, 4:
			text += "\n" + strings.Join(form.Wishes, "\n")
		}
		if in, problems := g.check(seat, text); !orders.Refuses(problems) {
			return in
		}
	}
	return g.botInput(seat, r)
}

// guess returns up to three altered examples. Many are illegal.
func (g *testGame[S, V]) guess(seat engine.Seat, r *rand.Rand) string {
	form := g.form(seat)
	if form == nil {
		return g.botOrders(seat, r)
	}
	examples := slices.Concat(form.Examples, form.Default, strings.Split(g.botOrders(seat, r), "\n"))
	examples = append(examples, g.someExamples(form.Topic, r)...)
	hexes := fourDigits.FindAllString(strings.Join(examples, " "), -1)

	var lines []string
	for range 1 + r.IntN(3) {
		example := examples[r.IntN(len(examples))]
		lines = append(lines, g.alter(example, hexes, r))
	}
	return strings.Join(lines, "\n")
}

// someExamples returns about a third of the grammar's examples that could answer the topic.
func (g *testGame[S, V]) someExamples(topicName string, r *rand.Rand) []string {
	var examples []string
	for _, topic := range g.def.Topics {
		for _, f := range g.def.Forms {
			fits := topic.Name == topicName && (f.Common || slices.Contains(topic.Verbs, f.Verb()))
			if fits && r.IntN(3) == 0 {
				examples = append(examples, f.Example)
			}
		}
	}
	return examples
}

// alter may change an order's numbers, its words of one term, and its hexes.
func (g *testGame[S, V]) alter(text string, hexes []string, r *rand.Rand) string {
	if r.IntN(3) == 0 {
		text = smallNumber.ReplaceAllStringFunc(text, func(string) string { return strconv.Itoa(r.IntN(5)) })
	}
	words := g.def.Terms[r.IntN(len(g.def.Terms))].Choices()
	for _, word := range words {
		other := words[r.IntN(len(words))]
		text = strings.Replace(strings.ToLower(text)+" ", " "+word+" ", " "+other+" ", 1)
	}
	// Several orders at one hex try what each relies on from the others.
	if hexes != nil && r.IntN(3) == 0 {
		text = fourDigits.ReplaceAllString(text, hexes[r.IntN(len(hexes))])
	}
	return text
}
