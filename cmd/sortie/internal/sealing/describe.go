package sealing

import (
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/orders"
)

// A Description is all that the sealing page knows of the rules.
type Description struct {
	Rulesets []ruleset `json:"rulesets"`
	Limits   limits    `json:"limits"`
}

type ruleset struct {
	Name    string     `json:"name"`
	Title   string     `json:"title"`
	Forms   []form     `json:"forms"`
	Terms   []term     `json:"terms"`
	Topics  [][]string `json:"topics"` // the verbs of each
	Targets []Target   `json:"targets"`
}

type form struct {
	Pattern string `json:"pattern"`
	Attempt string `json:"attempt,omitempty"`
	Example string `json:"example"`
	Common  bool   `json:"common,omitempty"`
}

type term struct {
	Name   string   `json:"name"`
	About  string   `json:"about"`
	Words  []string `json:"words,omitempty"`
	Shape  string   `json:"shape,omitempty"`
	Except []string `json:"except,omitempty"`
}

type limits struct {
	Orders     int `json:"orders"`
	Bytes      int `json:"bytes"`
	OrderBytes int `json:"orderBytes"`
	MailLines  int `json:"mailLines"`
	MailBytes  int `json:"mailBytes"`
	SafeWidth  int `json:"safeWidth"`
}

// Describe returns the rulesets' declared order forms, their scenarios, and the limits of a reveal.
func Describe(all engine.Rulesets) (Description, error) {
	d := Description{Limits: limits{
		Orders:     mostOrders,
		Bytes:      mostBytes,
		OrderBytes: orders.MaxOrderBytes,
		MailLines:  orders.MaxLines,
		MailBytes:  orders.MaxOwnBytes,
		SafeWidth:  safeWidth,
	}}
	for _, rs := range all {
		described, err := describeRuleset(rs)
		if err != nil {
			return Description{}, err
		}
		d.Rulesets = append(d.Rulesets, described)
	}
	return d, nil
}

func describeRuleset(rs *engine.Ruleset) (ruleset, error) {
	targets, err := scenarioTargets(rs)
	if err != nil {
		return ruleset{}, err
	}
	if !slices.ContainsFunc(targets, func(t Target) bool { return t.Name == rs.Name }) {
		targets = append(targets, RulesetTarget(rs))
	}
	described := ruleset{Name: rs.Name, Title: rs.Title, Topics: verbsByTopic(rs), Targets: targets}

	forms, terms := engine.Grammar(rs).Declared()
	for _, f := range forms {
		described.Forms = append(described.Forms, form{
			Pattern: f.Pattern,
			Attempt: f.Attempt,
			Example: f.Example,
			Common:  f.Common,
		})
	}
	for _, t := range terms {
		shape := ""
		if t.Shape != nil {
			shape = t.Shape.String()
		}
		described.Terms = append(described.Terms, term{
			Name:   t.Name,
			About:  t.About,
			Words:  t.Words,
			Shape:  shape,
			Except: t.Except,
		})
	}
	return described, nil
}
