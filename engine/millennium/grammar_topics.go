package millennium

import (
	"slices"

	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

var (
	purchaseVerbs = []string{"buy", "replace", "repair", "upgrade"}
	attackVerbs   = []string{"strike", "bombard", "launch", "attack", "reassess"}
	idleVerbs     = []string{"declare", "pass"}
)

var topics = []rules.Topic{
	topic("ceasefire", "The UN demands a ceasefire.", []string{"ceasefire"}),
	topic("allocation", "The turn's missions.", append([]string{"allocate"}, idleVerbs...), "ready", "grounded"),
	minor(topic("sead", "Your air superiority result.", []string{"sead"}, "aborts", "kills", "enemy-defense")),
	minor(topic("boxes", "Where the enemy's losses fall.", []string{"target"}, "aborts", "kills")),
	minor(topic("losses", "Which of your air units are hit.", []string{"lose", "abort"}, "aborts", "kills")),
	wishable(topic("aborted-weapon", "Where an aborted special weapon falls.", []string{"launch", "pass"})),
	wishable(topic("interdiction", "Where your interdiction goes.", []string{"interdict", "pass"}, "units")),
	topic("turn", "The start of your player turn.",
		slices.Concat(purchaseVerbs, []string{"intervene", "infowar", "move"}, attackVerbs, idleVerbs), "repairable"),
	minor(topic("infowar-defense", "The enemy wages information warfare.", []string{"defend", "pass"}, "units")),
	minor(topic("infowar-effect", "Your information warfare succeeds.", []string{"choose"}, "dominance")),
	topic("impulse", "Your second or third impulse.",
		slices.Concat([]string{"move"}, attackVerbs, idleVerbs), "impulse"),
	minor(topic("reaction", "Moves and strikes in the enemy's impulse.",
		append([]string{"move", "strike", "reassess"}, idleVerbs...), "impulse", "units")),
	minor(topic("combat", "Attacks that you did not order with your moves.",
		slices.Concat(attackVerbs, idleVerbs), "impulse", "units")),
	minor(topic("defense", "The enemy attacks by land.", []string{"resist", "pass"}, "attack", "defense", "column")),
	minor(topic("casualty", "Which land unit a result falls on.", []string{"pick"})),
	minor(topic("retreat", "Where your units retreat.", []string{"retreat"})),
	minor(topic("advance", "Whether you advance after combat.", []string{"advance", "pass"}, "attacking")),
	wishable(topic("recovery", "On your own map, which disrupted units roll.",
		append([]string{"recover"}, idleVerbs...))),
	minor(topic("guerrillas", "Where your guerrillas rise.", []string{"place", "pass"})),
	topic("reckoning", "Last declarations before victory is judged.", idleVerbs),
	topic("extension", "Whether to play on after the last turn.", []string{"extend"}),
}

// topic describes a kind of question: the verbs that answer it, and the facts that a standing order may test.
func topic(name, about string, verbs []string, facts ...string) rules.Topic {
	return rules.Topic{Name: name, About: about, Verbs: verbs, Facts: append([]string{"turn", "index"}, facts...)}
}

// minor marks a topic that STANDING auto answers with its default, and that a wish may answer.
func minor(t rules.Topic) rules.Topic {
	t.Minor = true
	return wishable(t)
}

// wishable marks a topic that a wish may answer.
func wishable(t rules.Topic) rules.Topic {
	t.Consequence = true
	return t
}

// onlyOrder returns the one order that a question takes, and refuses any more.
func onlyOrder(list []orders.Order) (orders.Order, []orders.Problem) {
	var problems []orders.Problem
	for _, o := range list[1:] {
		problems = append(problems, o.Refuse(
			"This question takes one order, and line %d is one. Keep the one that you mean.",
			list[0].Line))
	}
	return list[0], problems
}

func notAllowed(cause string) orders.Problem {
	return orders.Problem{Kind: orders.NotAllowed, Cause: cause}
}

var pass = []string{"pass"}
